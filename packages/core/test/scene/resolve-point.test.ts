import { createWorld, resolvePoint, Transform } from 'playset/core'
import { expect, test } from 'vitest'

test('an entity, a name and a ref give the position in the world, and nothing once the entity is gone', () => {
  const world = createWorld()
  const parent = world.spawn([Transform, { position: [1, 2, 3] }])
  const child = world.spawnChild(parent, [Transform, { position: [10, 0, 0] }])
  world.setName(child, 'child')
  const targets = [child, 'child', { current: child }]
  for (const target of targets) expect(resolvePoint(world, target)).toEqual({ x: 11, y: 2, z: 3 })
  world.destroy(child)
  for (const target of targets) expect(resolvePoint(world, target)).toBeUndefined()
})

test('a point is copied, with a z of 0 by default', () => {
  const world = createWorld()
  const point = { x: 1, y: 2, z: 3 }
  expect(resolvePoint(world, point)).toEqual(point)
  expect(resolvePoint(world, point)).not.toBe(point)
  expect(resolvePoint(world, [1, 2, 3])).toEqual(point)
  expect(resolvePoint(world, [1, 2])).toEqual({ x: 1, y: 2, z: 0 })
  expect(resolvePoint(world, { x: 1, y: 2 })).toEqual({ x: 1, y: 2, z: 0 })
})
