import { Collider, Entity } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test, vi } from 'vitest'

test('two tags for one component are warned of, with the fix', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const game = await renderGame(
    <Entity name="cart">
      <Collider offset={[-3, 0]} />
      <Collider shape="circle" />
    </Entity>,
  )
  await game.unmount()
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/"cart".*two <Collider> tags.*child <Entity>/))
})
