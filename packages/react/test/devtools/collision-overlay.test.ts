import { Area, Collider, createWorld, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { outlineCells, runningPhysics } from '#core/features/collision/outlines.js'
import { internalsOf } from '#core/kernel/world/world.js'
import { CollisionOverlay } from '../../src/devtools/collision-overlay.js'

test('an unknown drawing is refused with the names of the known ones', () => {
  const create = () => new CollisionOverlay(internalsOf(createWorld()), ['collider' as 'colliders'])
  expect(create).toThrow(
    '<Inspector> cannot draw "collider". Give a list of any of colliders, contacts, rays, cells, navigation.',
  )
})

test.each(['xy', 'xz'] as const)('the cells lie on the %s plane, round and among the shapes', (collisionPlane) => {
  const world = createWorld({ collisionPlane })
  const [up, across] = collisionPlane === 'xy' ? [1, 2] : [2, 1]
  for (let n = 0; n < 400; n++) {
    const position = [100 + (n % 20) * 2, 0, 0].with(up, -50 + Math.floor(n / 20) * 2)
    world.spawn([Transform, { position }], [Collider, { shape: 'circle' }], Area)
  }
  world.step()
  const [still, moving]: number[][][] = [[], []]
  const keepIn =
    (lines: number[][]) =>
    (...ends: number[]) =>
      void lines.push(ends)
  outlineCells(runningPhysics(internalsOf(world))!, keepIn(still), keepIn(moving))

  const along = (axis: number) => moving.flatMap((ends) => [ends[axis], ends[axis + 3]])
  expect(still).toEqual([])
  expect(new Set(along(across))).toEqual(new Set([0]))
  for (const [axis, from, to] of [
    [0, 100, 138],
    [up, -50, -12],
  ]) {
    expect(Math.min(...along(axis))).toBeLessThanOrEqual(from)
    expect(Math.max(...along(axis))).toBeGreaterThanOrEqual(to)
    expect(new Set(along(axis).filter((value) => value > from && value < to)).size).toBeGreaterThan(3)
  }
})
