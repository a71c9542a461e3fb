import { RigidBody } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'
import { OPTIONS, Play } from '../src/scenes/pinball/rules.js'
import { Table } from '../src/scenes/pinball/table.js'

test('a bot launches the ball and flips it, and the ball neither leaves the table nor gets stuck', async () => {
  const game = await renderGame(<Table />, OPTIONS)
  onTestFinished(() => game.unmount())
  const { world } = game
  await game.step()
  const ball = world.find('ball')!
  let [shots, restingTicks, wasLow] = [0, 0, false]
  for (let tick = 0; tick < 2400; tick++) {
    const { x, y } = world.worldPosition(ball)
    const { velocity } = world.get(ball, RigidBody)
    restingTicks = Math.abs(velocity.x) + Math.abs(velocity.y) < 20 ? restingTicks + 1 : 0
    if (x < -200 || x > 240 || y > 740 || restingTicks > 120) expect.fail(`The ball is lost at ${x}, ${y}.`)
    if (wasLow && y > 350) shots++
    wasLow = x < 200 && y < 350 && (wasLow || y < 110)
    const isNear = Math.abs(x) < 60 && y < 104
    for (const action of ['left', 'right']) world.input.set(action, isNear ? 1 : 0)
    world.input.set('launch', x > 205 && y < 130 && tick % 70 === 0 ? 1 : 0)
    world.step()
  }
  expect(shots).toBeGreaterThan(1)
  expect(world.resource(Play).score).toBeGreaterThan(1000)
})
