import { Collider, NavAgent, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { emptyWorld, expectExactRestores } from './collision-runs.js'
import { town } from './navigation-scene.js'

test('agents walk on from any restore as if they had never stopped', async () => {
  await expectExactRestores(town, 1, 66, 11)
}, 60_000)

test('a collider that became an agent after the snapshot is a wall again', () => {
  const world = emptyWorld()
  const wall = world.spawn([Transform, { position: [5, 0, 0] }], [Collider, { size: [1, 10] }])
  const walker = world.spawn([NavAgent, { destination: [10, 0], speed: 0 }])
  const wayLength = () => (world.step(), world.get(walker, NavAgent).remainingDistance)
  const bytes = world.snapshot()
  world.add(wall, NavAgent)
  expect(wayLength()).toBeCloseTo(10)
  world.restore(bytes)
  expect(wayLength()).toBeGreaterThan(14)
})
