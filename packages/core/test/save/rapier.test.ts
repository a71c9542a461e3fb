import { readFileSync } from 'node:fs'
import { version } from '@dimforge/rapier3d-deterministic-compat'
import {
  applyTorqueImpulse,
  Collider,
  MeshRenderer,
  RigidBody,
  Transform,
  type PlaysetError,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'
import { pack, unpack } from '../../src/services/saves/container.js'
import { SAVE } from '../../src/services/saves/save-file.js'
import type { SavedState } from '../../src/services/saves/saved-state.js'
import { emptyWorld, expectExactRestores, fixture, started, type Scene } from './collision-runs.js'
import { Heard, listen, yard } from './collision-scene.js'

const VALLEY = 'v -4 2 -4\nv -4 2 4\nv 0 0 -4\nv 0 0 4\nv 4 2 -4\nv 4 2 4\nf 1 2 4 3\nf 3 4 6 5\n'
const read = async () => new TextEncoder().encode(VALLEY)

const drop = (world: World, x: number, y: number, shape: 'box' | 'sphere' = 'box') =>
  world.spawn([Transform, { position: [x, y, 0] }], [Collider, { shape }], RigidBody)

const addValley = (world: World) => world.spawn([Collider, { shape: 'mesh' }], [MeshRenderer, { src: 'valley.obj' }])

/** Gives the save with one of the details of its 3D physics replaced. */
function altered(bytes: Uint8Array, place: number, value: unknown): Uint8Array {
  const state = unpack(SAVE, bytes) as SavedState
  const [, physics] = state[0][7].find(([name]) => name === 'playset/Physics')!
  ;(physics as unknown[][][])[2][1][place] = value
  return pack(SAVE, state)
}

test('a 3D yard runs on from any restore as if it had never stopped', async () => {
  await expectExactRestores(yard(true), 3, 54, 9)
}, 60_000)

test('so does a game that loads Rapier and a model as it goes, and whose bodies sleep and wake', async () => {
  const scene: Scene = {
    options: { read },
    use(world) {
      listen(world)
      world.addSystem(() => {
        if (world.tick === 3)
          world.spawn([Transform, { position: [20, -0.5, 0] }], [Collider, { shape: 'box', size: [9, 1, 9] }])
        if (world.tick === 3) for (const y of [0.5, 1.5]) drop(world, 20, y)
        if (world.tick === 40) addValley(world)
        if (world.tick === 50) drop(world, 2 + world.random(), 3, 'sphere')
        if (world.tick === 150) drop(world, 20.3, 3)
      })
    },
    build() {},
    meddle() {},
  }
  await expectExactRestores(scene, 1, 190, 41)
}, 60_000)

test('a restore that awaits Rapier and a model can be saved again, and keeps what is written meanwhile', async () => {
  const world = emptyWorld({ read })
  addValley(world)
  const [rolling, kicked, moved, gone] = [-3, -1, 1, 3].map((x) => drop(world, x, 2.2, 'sphere'))
  await world.ready()
  world.step(30)
  const fresh = emptyWorld({ read })
  fresh.restore(world.snapshot())
  expect(fresh.snapshot()).toEqual(world.snapshot())
  for (const each of [world, fresh]) {
    each.get(kicked, RigidBody).velocity.y = 5
    each.get(moved, Transform).position.z = 2
    each.destroy(gone)
    await each.ready()
    each.step(20)
  }
  expect(fresh.worldPosition(rolling).y).toBeGreaterThan(0.4)
  expect(fresh.hash()).toBe(world.hash())
})

test('bytes that Rapier cannot read leave a running game untouched', async () => {
  const worlds = [emptyWorld(), emptyWorld()]
  for (const world of worlds) {
    for (const y of [0, 0.9]) drop(world, y / 3, y)
    await world.ready()
    world.step(3)
  }
  const bad = altered(fixture('version-1-rapier.playset'), 1, Uint8Array.of(1, 2, 3))
  expect(() => worlds[0].restore(bad)).toThrow(expect.objectContaining({ code: 'SAVE_CORRUPT' }))
  for (const world of worlds) world.step(10)
  expect(worlds[0].hash()).toBe(worlds[1].hash())

  const errors: PlaysetError[] = []
  const loading = emptyWorld({ onError: (error) => errors.push(error) })
  loading.restore(bad)
  await loading.ready()
  expect(errors.map(({ code }) => code)).toEqual(['SAVE_CORRUPT'])
})

/** Each version of Rapier has a layout of its own, and refuses the bytes of the others. */
const fromAnotherRapier = (bytes: Uint8Array) => altered(altered(bytes, 0, '0.0.1'), 1, Uint8Array.of(1, 2, 3))

test.each([
  ['this', (bytes: Uint8Array) => bytes],
  ['another', fromAnotherRapier],
])('a turn that waits is hashed, and saved with %s version of Rapier', async (_, change) => {
  const [world, fresh] = [emptyWorld(), emptyWorld()]
  const crate = drop(world, 0, 0)
  await world.ready()
  world.step()
  const before = world.hash()
  applyTorqueImpulse(world, crate, [0, 1, 0])
  expect(world.hash()).not.toBe(before)
  fresh.restore(change(world.snapshot()))
  await fresh.ready()
  expect(fresh.hash()).toBe(world.hash())
  fresh.step(2)
  expect(fresh.get(crate, RigidBody).angularVelocity.y).toBeCloseTo(6, 2)
})

test('a running world opens a crowded save of another version of Rapier, the same way each time', async () => {
  const scene = yard(true)
  const [world, other] = [await started(scene, 1), await started(scene, 2)]
  world.step(10)
  const [bytes, saved] = [fromAnotherRapier(world.snapshot()), world.hash()]
  for (const each of [world, other]) {
    each.restore(bytes)
    await each.ready()
    expect(each.hash()).toBe(saved)
    each.step(10)
  }
  expect(other.hash()).toBe(world.hash())
})

test('every install of a release has the same Rapier, or a replay would not be exact on each', async () => {
  const world = emptyWorld()
  drop(world, 0, 0)
  await world.ready()
  const { dependencies } = JSON.parse(readFileSync(new URL('../../../../package.json', import.meta.url), 'utf8'))
  expect(dependencies['@dimforge/rapier3d-deterministic-compat']).toBe(version())
})

test.each([
  ['a version 1 save with Rapier', (bytes: Uint8Array) => bytes],
  ['a save of another version of Rapier', fromAnotherRapier],
])('%s opens and plays on', async (_, change) => {
  // A crate rests on a floor, and a ball is falling beside it, about to spin.
  const world = emptyWorld()
  world.restore(change(fixture('version-1-rapier.playset')))
  await world.ready()
  world.step(5)
  expect(world.get(world.find('ball')!, RigidBody).angularVelocity.y).toBeCloseTo(1, 2)
  expect(world.resource(Heard)).toMatchObject({ enters: 2, exits: 0 })
  world.step(90)
  expect(world.resource(Heard)).toMatchObject({ enters: 4, exits: 0 })
  for (const name of ['crate', 'ball']) expect(world.worldPosition(world.resolve(name)!).y).toBeCloseTo(0.5, 1)
})
