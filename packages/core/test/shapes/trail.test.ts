import {
  createWorld,
  Freeze,
  keepHistory,
  RenderLayer,
  renderLayerOf,
  Trail,
  Transform,
  type Entity,
  type PlaysetError,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'

/** A world in which everything without a parent moves a unit along x in each tick that is not frozen. */
function flying(): World {
  const world = createWorld()
  world.addSystem(
    () =>
      world.query(Transform).each((entity, { position }) => {
        if (!world.parent(entity)) position.x += 1
      }),
    { whileFrozen: false },
  )
  return world
}

/** The pieces of a trail along x, newest first. */
function piecesOf(world: World, entity: Entity): string {
  const { path } = world.get(entity, Trail)
  const pieces: string[] = []
  for (let at = 0; at < path.length; at += 4) if (path[at + 3]) pieces.push(`${path[at + 4]}-${path[at]}`)
  return pieces.join(' ')
}

const SHORT = { duration: 2 / 60 }

test('a trail keeps its last ticks, stands still in a Freeze, and runs out when it stops emitting', () => {
  const world = flying()
  const entity = world.spawn([Trail, SHORT])
  world.step(6)
  expect(piecesOf(world, entity)).toBe('5-6 4-5 3-4')
  world.resource(Freeze).active = true
  world.step(5)
  expect(piecesOf(world, entity)).toBe('5-6 4-5 3-4')
  world.resource(Freeze).active = false
  world.set(entity, Trail, { emitting: false })
  world.step(2)
  expect(piecesOf(world, entity)).toBe('5-6')
})

test('a teleport of an ancestor leaves a gap, within a tick or between two, also across a save', () => {
  const world = flying()
  const parent = world.spawn()
  const entity = world.spawn([Trail, SHORT])
  world.reparent(entity, parent)
  world.addSystem(
    () => {
      if (world.get(parent, Transform).position.x === 4) world.teleport(parent, [20, 0, 0])
    },
    {
      phase: 'late',
    },
  )
  world.step(5)
  expect(piecesOf(world, entity)).toBe('20-21 2-3')

  world.teleport(parent, [50, 0, 0])
  const saved = world.snapshot()
  world.step(2)
  expect(piecesOf(world, entity)).toBe('51-52 20-21')
  const hash = world.hash()
  world.restore(saved)
  world.step(2)
  expect([piecesOf(world, entity), world.hash()]).toEqual(['51-52 20-21', hash])
})

test('a trail comes back in a fresh world and after a rewind, and goes on the same', async () => {
  const world = flying()
  const entity = world.spawn([Trail, SHORT])
  const history = keepHistory(world)
  world.step(70)
  const saved = world.snapshot()
  world.step(20)
  const hash = world.hash()

  const fresh = flying()
  fresh.restore(saved)
  expect(piecesOf(fresh, entity)).toBe('69-70 68-69 67-68')
  fresh.step(20)
  expect(fresh.hash()).toBe(hash)

  await history.seek(65)
  expect(piecesOf(world, entity)).toBe('64-65 63-64 62-63')
  world.step(25)
  expect(world.hash()).toBe(hash)
})

test('a host stays awake until the trail of an entity that has stopped is gone', () => {
  const world = createWorld()
  const entity = world.spawn([Trail, SHORT])
  world.step()
  world.get(entity, Transform).position.x = 3
  world.step(3)
  expect([piecesOf(world, entity), world.needsTick]).toEqual(['0-3', true])
  world.step(2)
  expect([piecesOf(world, entity), world.needsTick]).toEqual(['', false])
})

test('a duration out of range is reported once, and takes no more room than the limit', () => {
  const errors: PlaysetError[] = []
  const world = createWorld({ onError: (error) => errors.push(error) })
  const entities = [Infinity, NaN, -1].map((duration) => world.spawn([Trail, { duration }]))
  world.step(2)
  expect(errors.map(({ code }) => code)).toEqual(['INVALID_SHAPE'])
  expect(entities.map((entity) => world.get(entity, Trail).path.length / 4)).toEqual([2050, 2, 2])
})

test('the trail of a destroyed entity reaches where that ended, runs out on its layer, and changes no hash', () => {
  const [world, unseen] = [flying(), flying()]
  for (const each of [world, unseen]) {
    const missile = each.spawn([RenderLayer, { name: 'map' }])
    each.spawnChild(missile, [Trail, { ...SHORT, visible: each === world }])
    each.addSystem(() => {
      if (each.tick === 5) each.destroyLater(missile)
    })
    each.step(6)
  }
  const [left] = world.query(Trail)
  expect([left < 0, renderLayerOf(world, left), unseen.query(Trail).count]).toEqual([true, 'map', 0])
  expect([piecesOf(world, left), world.hash()]).toEqual(['5-6 4-5 3-4', unseen.hash()])
  world.step(2)
  expect(piecesOf(world, left)).toBe('5-6')
  world.step(2)
  expect([...world.query(Transform)]).toEqual([])
})

test('a restore clears the trails that were left behind, and they never fill a world', () => {
  const world = createWorld({ capacity: 32 })
  const entities = Array.from({ length: 8 }, () => world.spawn(Trail))
  world.step()
  for (const entity of entities) world.get(entity, Transform).position.x = 1
  world.step()
  const saved = world.snapshot()
  for (const entity of entities) world.destroy(entity)
  expect(world.query(Trail).count).toBe(2)
  world.restore(saved)
  expect([...world.query(Trail)].filter((entity) => piecesOf(world, entity))).toEqual(entities)
  world.step()
  expect([...world.query(Trail)]).toEqual(entities)
})
