// @vitest-environment jsdom
import { render } from '@testing-library/react'
import { Entity, Label, WorldProvider } from 'playset'
import { CarryContexts, useIsOnStage } from 'playset/extend'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test, vi } from 'vitest'

test('a label outside an entity says so', () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => error.mockRestore())
  expect(() =>
    render(
      <WorldProvider>
        <Label />
      </WorldProvider>,
    ),
  ).toThrow(expect.objectContaining({ code: 'NO_ENTITY', message: expect.stringContaining('<Label>') }))
})

test('a label renders nothing where there is no stage', () => {
  const { container, unmount } = render(
    <WorldProvider>
      <Entity>
        <Label>text</Label>
      </Entity>
    </WorldProvider>,
  )
  expect(container.innerHTML).toBe('')
  unmount()
})

test('JSX is on stage in a scene, but not once it is carried to another root', async () => {
  const seen: Record<string, boolean> = {}
  function Probe({ name }: { name: string }) {
    seen[name] = useIsOnStage()
    return null
  }
  render(<Probe name="outside" />).unmount()
  const game = await renderGame(
    <>
      <Probe name="scene" />
      <CarryContexts>{(carry) => carry(<Probe name="carried" />)}</CarryContexts>
    </>,
  )
  await game.unmount()
  expect(seen).toEqual({ outside: false, scene: true, carried: false })
})
