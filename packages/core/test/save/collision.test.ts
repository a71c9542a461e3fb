import { Area, CharacterBody, Collider, overlap, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { Physics } from '../../src/features/collision/components.js'
import { emptyWorld, expectExactRestores, fixture } from './collision-runs.js'
import { Heard, yard } from './collision-scene.js'

test.each([1, 2])(
  'a 2D yard runs on from any restore as if it had never stopped (seed %i)',
  async (seed) => {
    await expectExactRestores(yard(false), seed, 70, 7)
  },
  60_000,
)

test('a swept area that moved before the snapshot still hits what it passed, and one that was teleported does not', () => {
  const world = emptyWorld()
  world.spawn([Transform, { position: [5, 0, 0] }], Collider)
  const bullet = world.spawn(Collider, [Area, { swept: true }])
  world.step()
  const entersAfterRestore = () => {
    const fresh = emptyWorld()
    fresh.restore(world.snapshot())
    fresh.get(bullet, Transform).position.x = 11
    fresh.step()
    return fresh.resource(Heard).enters
  }
  world.get(bullet, Transform).position.x = 10
  expect(entersAfterRestore()).toBe(2)
  world.teleport(bullet, [2, 0, 0])
  expect(entersAfterRestore()).toBe(0)
})

test('a query alone leaves no mark on the hash', () => {
  const [asked, left] = [emptyWorld(), emptyWorld()]
  overlap(asked, { shape: 'rect' })
  expect(asked.hash()).toBe(left.hash())
})

test.each(['rect', 'box'] as const)('a restore keeps each %s of a level that is as it was', async (shape) => {
  const world = emptyWorld()
  const walls = [0, 2, 4].map((x) =>
    world.spawn([Transform, { position: [x, 0, 0] }], [Collider, { shape, mask: ['a'] }]),
  )
  await world.ready()
  world.step()
  const bytes = world.snapshot()
  world.get(walls[1], Collider).size.y = 9
  world.step()
  const { placed } = world.service(Physics).colliders
  const before = [...placed]
  world.restore(bytes)
  expect(placed.map((collider, i) => collider === before[i])).toEqual([true, false, true])
  expect(overlap(world, { shape, position: [2, 3, 0] })).toEqual([])
})

test('a version 1 save with 2D contacts opens and plays on', () => {
  // A hero stands on a floor, within an area.
  const world = emptyWorld()
  world.restore(fixture('version-1-collision.playset'))
  const hero = world.resolve('hero')!
  world.step(5)
  expect(world.resource(Heard)).toMatchObject({ enters: 4, exits: 0 })
  world.get(hero, CharacterBody).velocity.x = 6
  world.step(30)
  expect(world.resource(Heard)).toMatchObject({ enters: 4, exits: 2 })
  expect(world.get(hero, CharacterBody).onFloor).toBe(true)
  expect(world.worldPosition(hero)).toEqual({ x: expect.closeTo(3), y: expect.closeTo(0.5), z: 0 })
})
