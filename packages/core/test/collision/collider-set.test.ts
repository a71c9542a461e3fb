import {
  Area,
  CharacterBody,
  Collider,
  convexParts,
  createWorld,
  getColliders,
  StaticBody,
  Transform,
  type WorldOptions,
} from 'playset/core'
import { expect, onTestFinished, test } from 'vitest'

const ARROWHEAD = [
  [0, 0],
  [2, 0],
  [0.5, 0.5],
  [0, 2],
] as const

function setUp(options: WorldOptions = {}) {
  const world = createWorld({ capacity: 64, ...options })
  onTestFinished(() => world.dispose())
  return { world, colliders: getColliders(world), at: (entity: number) => world.entities.indexOf(entity) }
}

test('a collider has its values, its body and its shape in the world, as of the last sync', () => {
  const { world, colliders, at } = setUp({ collisionPlane: 'xz' })
  const body = world.spawn([Transform, { position: [5, 9, 1], scale: 2 }], StaticBody)
  const wall = world.spawnChild(body, [Transform, { position: [1, 0, 1] }], [Collider, { size: [3, 1] }])
  expect(colliders.colliderAt(at(wall))).toBeUndefined()
  colliders.sync()

  const collider = colliders.colliderAt(at(wall))
  expect(collider).toMatchObject({ entity: wall, values: { shape: 'rect' }, body: { entity: body, kind: 'static' } })
  expect(colliders.bodyAt(at(body))!.colliders).toEqual([collider])
  expect(colliders.positionAt(at(wall), { x: 0, y: 0 })).toEqual({ x: 7, y: 3 })
  expect(colliders.geometryAt(at(wall))).toMatchObject({
    box: [-3, -1, 3, 1],
    parts: [{ vertices: [-3, -1, 3, -1, 3, 1, -3, 1], radius: 0 }],
  })
})

test('an invalid collider, and an entity with none, have no shape', () => {
  const { world, colliders, at } = setUp()
  const indices = [at(world.spawn([Collider, { shape: 'circle', radius: -1 }])), at(world.spawn()), -1]
  colliders.sync()
  for (const index of indices) {
    expect([colliders.colliderAt(index), colliders.geometryAt(index)]).toEqual([undefined, undefined])
    expect(() => colliders.positionAt(index, { x: 0, y: 0 })).toThrow(/no 2D collider.*geometryAt/)
  }
})

test('masks are tested against layers by id', () => {
  const { world, colliders, at } = setUp()
  const wall = world.spawn([Collider, { layer: 'walls' }])
  const hero = world.spawn([Collider, { mask: ['coins'] }], [CharacterBody, { blockedBy: ['walls'] }])
  colliders.sync()
  const { layerId } = colliders.colliderAt(at(wall))!
  const own = colliders.colliderAt(at(hero))!
  const masks = [colliders.maskId(null), colliders.maskId('walls'), colliders.blockingMaskId(own), own.maskId]
  expect(masks.map((mask) => colliders.covers(mask, layerId))).toEqual([true, true, true, false])
})

test('each reader of static changes hears of every static collider that comes, moves or goes', () => {
  const { world, colliders, at } = setUp()
  const parent = world.spawn()
  const wall = world.spawnChild(parent, Collider)
  const area = world.spawn(Collider, Area)
  const index = at(wall)
  const early = colliders.staticChanges()
  world.step()
  const late = colliders.staticChanges()
  const taken = () => [early, late].map((changes) => [...changes.take()])
  expect(taken()).toEqual([[index], [index]])

  world.get(area, Transform).position.x = 3
  world.step()
  expect(taken()).toEqual([[], []])

  const saved = world.snapshot()
  world.get(parent, Transform).position.x = 3
  expect(taken()).toEqual([[index], [index]])
  world.restore(saved)
  expect(taken()).toEqual([[index], [index]])

  early.dispose()
  world.destroy(wall)
  expect(taken()).toEqual([[], [index]])
})

test('convexParts cuts a concave polygon, and refuses one with no area', () => {
  expect(convexParts(ARROWHEAD).map(({ length }) => length)).toEqual([6, 6])
  expect(() => convexParts([ARROWHEAD[0], ARROWHEAD[1], ARROWHEAD[1]])).toThrow(
    expect.objectContaining({ code: 'INVALID_COLLIDER', message: expect.stringContaining('no area') }),
  )
})

test('physics needs a tick only while something has changed', () => {
  const { world } = setUp()
  expect(world.needsTick).toBe(false)
  const wall = world.spawn(Collider)
  for (const change of [() => {}, () => world.add(wall, Area), () => world.teleport(wall, [1, 0, 0])]) {
    change()
    expect(world.needsTick).toBe(true)
    world.step()
    expect(world.needsTick).toBe(false)
  }
})
