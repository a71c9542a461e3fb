// @vitest-environment jsdom
import { Embed, Entity, Game } from 'playset'
import { act, StrictMode } from 'react'
import { hydrateRoot } from 'react-dom/client'
import { renderToString } from 'react-dom/server'
import { expect, onTestFinished, test, vi } from 'vitest'

test.for([
  { name: 'Game', View: Game },
  { name: 'Embed', View: Embed },
])("a $name hydrates the server's box with no warning", async ({ View }) => {
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true)
  const logged = vi.spyOn(console, 'error')
  onTestFinished(() => void (logged.mockRestore(), vi.unstubAllGlobals()))
  const page = (
    <StrictMode>
      <View className="view" style={{ height: 96 }} fallback={<p>Loading</p>} onError={() => {}}>
        <Entity />
      </View>
    </StrictMode>
  )
  const container = document.createElement('div')
  container.innerHTML = renderToString(page)
  const box = container.querySelector('.view')!
  expect(box.textContent).toBe('Loading')

  const onRecoverableError = vi.fn<() => void>()
  const root = await act(async () => hydrateRoot(container, page, { onRecoverableError }))
  expect(container.querySelector('.view')).toBe(box)
  await act(async () => root.unmount())
  expect([logged.mock.calls, onRecoverableError.mock.calls]).toEqual([[], []])
})
