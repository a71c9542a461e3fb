import { expect, test } from 'vitest'
import { axis, createWorld, getInputChannel, wasd } from '../../src/index.js'

const setUp = () => createWorld({ capacity: 16, actions: { jump: 'Space', move: wasd, steer: axis('KeyQ', 'KeyE') } })

test('isHeldNow follows the controls of an action at once, whatever the tick has sampled', () => {
  const world = setUp()
  const jump = getInputChannel(world, 'jump')
  const seen: boolean[] = []
  world.addSystem(({ input }) => {
    input.set('Space', true)
    seen.push(input.held('jump'), jump.isHeldNow())
  })
  expect(jump.isHeldNow()).toBe(false)
  world.step()
  expect(seen).toEqual([false, true])
})

test('hasDirection tells which ways an action is bound', () => {
  const world = setUp()
  const directionsOf = (name: string) =>
    (['left', 'right', 'up', 'down'] as const).filter((way) => getInputChannel(world, name).hasDirection(way))
  expect(['jump', 'steer', 'move'].map(directionsOf)).toEqual([[], ['left', 'right'], ['left', 'right', 'up', 'down']])
})

test('a restore leaves what a device holds, and takes back what input.set gave', () => {
  const world = setUp()
  const save = world.snapshot()
  getInputChannel(world, 'move').setFromDevice([0, 1])
  world.input.set('jump', true)
  world.restore(save)
  world.step()
  expect([world.input.vector('move'), world.input.held('jump')]).toEqual([{ x: 0, y: 1 }, false])
})
