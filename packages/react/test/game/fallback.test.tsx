// @vitest-environment jsdom
import { cleanup, render } from '@testing-library/react'
import { Entity, Game, MeshRenderer } from 'playset'
import { StrictMode } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

const onError = vi.fn()
const game = (
  <StrictMode>
    <Game fallback={<p>No WebGL</p>} hud={<p>Score</p>} onError={onError}>
      <Entity>
        <MeshRenderer />
      </Entity>
    </Game>
  </StrictMode>
)

beforeEach(() => void vi.spyOn(console, 'error'))
afterEach(() => {
  cleanup()
  onError.mockClear()
  vi.restoreAllMocks()
})

test('without WebGL the fallback shows, and onError hears of it once', () => {
  expect(render(game).container.textContent).toBe('No WebGL')
  expect(onError.mock.calls).toMatchObject([[{ code: 'NO_WEBGL' }]])
  expect(console.error).not.toHaveBeenCalled()
})

test('the server renders the fallback, which hydrates', () => {
  const container = document.createElement('div')
  container.innerHTML = renderToString(game)
  expect([container.textContent, onError.mock.calls]).toEqual(['No WebGL', []])
  const paragraph = container.querySelector('p')
  render(game, { container, hydrate: true })
  expect(container.querySelector('p')).toBe(paragraph)
  expect(console.error).not.toHaveBeenCalled()
})
