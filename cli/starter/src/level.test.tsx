import { renderGame } from 'playset/testing'
import { expect, test } from 'vitest'
import { Score } from './gem'
import { Level } from './level'
import { options } from './options'

test('walking forward picks up a gem', async () => {
  const game = await renderGame(<Level />, options)
  game.keyDown('KeyW')
  await game.step(75) // ticks, at 60 a second
  expect(game.world.resource(Score).gems).toBe(1)
  await game.unmount()
})
