import {
  Area,
  CharacterBody,
  Collider,
  KinematicBody,
  MeshRenderer,
  NavAgent,
  raycast,
  RigidBody,
  Transform,
  type Component,
  type Entity,
  type World,
} from 'playset/core'
import { describe, expect, test, vi } from 'vitest'
import { Physics } from '../../src/features/collision/components.js'
import { emptyWorld, expectExactRestores, fixture, type Scene } from './collision-runs.js'
import { Heard, listen } from './collision-scene.js'

const at = (...position: number[]) => [Transform, { position }] as const

type Write = [entity: Entity, component: Component, values: Record<string, unknown>]

/** Restores as into a new release: the values are written after the saved rows, and no hook runs. */
function restoreUpdated(world: World, bytes: Uint8Array, ...writes: Write[]): void {
  const restore = Physics.restore!.bind(Physics)
  const spy = vi.spyOn(Physics, 'restore').mockImplementation((physics, saved) => {
    for (const [entity, component, values] of writes) {
      world.store(component).writeUnchecked(world.entities.indexOf(entity), values)
    }
    restore(physics, saved, { updated: new Set(writes.map(([entity]) => entity)) })
  })
  world.restore(bytes)
  spy.mockRestore()
}

async function run(world: World, ticks: number): Promise<void> {
  await world.ready()
  world.step(ticks)
}

const heightAt = (world: World, x: number) => raycast(world, { origin: [x, 50, 0.1], direction: [0, -1, 0] })?.point.y

/** Level ground of `side` by `side` squares from (-2, -2), with its far corner raised, as an OBJ file. */
function ground(height: number, side: number = 20): Uint8Array {
  const lines = []
  for (let z = 0; z <= side; z++) {
    for (let x = 0; x <= side; x++) lines.push(`v ${x - 2} ${height + (x + z === side * 2 ? 1 : 0)} ${z - 2}`)
  }
  for (let z = 0; z < side; z++) {
    for (let x = 0, i = z * (side + 1) + 1; x < side; x++, i++)
      lines.push(`f ${i} ${i + side + 1} ${i + side + 2} ${i + 1}`)
  }
  return new TextEncoder().encode(lines.join('\n'))
}

const read = async (url: string) => ground(url.includes('low') ? -2 : 0)

const TARGETS = ['the same world', 'a fresh world', 'a fresh world that is saved again as it loads'] as const

describe.each(TARGETS)('an update, in %s', (target) => {
  function reopen(world: World, ...writes: Write[]): World {
    const opened = target === 'the same world' ? world : emptyWorld({ read })
    opened.use(NavAgent)
    restoreUpdated(opened, world.snapshot(), ...writes)
    if (target === TARGETS[2]) opened.restore(opened.snapshot())
    return opened
  }

  describe.each(['rect', 'box'] as const)('of a %s', (shape) => {
    test('does not sweep an area from where it was, and ends and begins its contacts', async () => {
      const before = emptyWorld()
      for (const x of [0, 5, 10]) before.spawn(at(x, 0, 0), [Collider, { shape }])
      const group = before.spawn()
      before.spawnChild(group, [Collider, { shape }], [Area, { swept: true }])
      await run(before, 2)
      const world = reopen(before, [group, Transform, { position: [10, 0, 0] }])
      await run(world, 3)
      expect(world.resource(Heard)).toMatchObject({ enters: 4, exits: 2 })
    })

    test('carries no rider with a platform, and keeps the contact that still holds', async () => {
      const before = emptyWorld()
      const lift = before.spawn([Collider, { shape, size: [9, 1, 9] }], KinematicBody)
      const hero = before.spawn(at(0, 1.1, 0), [Collider, { shape }], [CharacterBody, { velocity: [0, -9, 0] }])
      await run(before, 5)
      const world = reopen(before, [lift, Transform, { position: [2, 0, 0] }])
      await run(world, 3)
      expect(world.worldPosition(hero).x).toBe(0)
      expect(world.get(hero, CharacterBody).onFloor).toBe(true)
      expect(world.resource(Heard)).toMatchObject({ enters: 2, exits: 0 })
    })

    test('follows its size and its layer', async () => {
      const before = emptyWorld()
      const walls = [0, 2].map((x) => before.spawn(at(x, 0, 0), [Collider, { shape, mask: [] }]))
      before.spawn(at(0.2, 0, 0), [Collider, { shape, mask: ['default'] }], Area)
      await run(before, 2)
      const world = reopen(before, [walls[0], Collider, { layer: 'other' }], [walls[1], Collider, { size: 4 }])
      await run(world, 2)
      expect(heightAt(world, 3)).toBeCloseTo(2)
      expect(world.resource(Heard)).toMatchObject({ enters: 2, exits: 1 })
    })
  })

  test('wakes a body on a floor that has moved, and follows the settings and place of others', async () => {
    const before = emptyWorld()
    const floors = [0, 10, 20].map((x) => before.spawn(at(x, -0.5, 0), [Collider, { shape: 'box', size: [9, 1, 9] }]))
    const crates = [0, 10, 20].map((x) => before.spawn(at(x, 0.5, 0), [Collider, { shape: 'box' }], RigidBody))
    await run(before, 200)
    expect(before.service(Physics).isAtRest).toBe(true)
    const world = reopen(
      before,
      [floors[0], Transform, { position: [0, -2.5, 0] }],
      [crates[1], RigidBody, { gravityScale: -1 }],
      [crates[2], Transform, { position: [22, 0.5, 0] }],
    )
    await run(world, 90)
    const [fallen, risen, moved] = crates.map((crate) => world.worldPosition(crate))
    expect(fallen.y).toBeCloseTo(-1.5, 1)
    expect(risen.y).toBeGreaterThan(5)
    expect(moved).toMatchObject({ x: expect.closeTo(22, 1), y: expect.closeTo(0.5, 1) })
    expect(world.resource(Heard)).toMatchObject({ enters: 8, exits: 4 })
  })

  test('follows another model, and what is added and removed straight after', async () => {
    const before = emptyWorld({ read })
    const land = before.spawn([Collider, { shape: 'mesh' }], [MeshRenderer, { src: 'high.obj' }])
    const post = before.spawn(at(30, 0, 0), [Collider, { shape: 'box' }])
    const crate = before.spawn(at(0, 0.5, 0), [Collider, { shape: 'box' }], RigidBody)
    await run(before, 200)
    const world = reopen(before, [land, MeshRenderer, { src: 'low.obj' }])
    world.destroy(post)
    world.spawn(at(40, 0, 0), [Collider, { shape: 'box' }])
    await run(world, 90)
    expect(world.worldPosition(crate).y).toBeCloseTo(-1.5, 1)
    expect([heightAt(world, 30), heightAt(world, 40)]).toEqual([undefined, expect.closeTo(0.5)])
  })

  test('turns a 2D collider into a 3D one, and back', async () => {
    const before = emptyWorld()
    const wall = before.spawn(Collider)
    await run(before, 1)
    vi.spyOn(console, 'warn').mockImplementation(() => {})
    const solid = reopen(before, [wall, Collider, { shape: 'sphere', radius: 2 }])
    await run(solid, 1)
    expect(heightAt(solid, 0)).toBeCloseTo(2, 1)
    const flat = reopen(solid, [wall, Collider, { shape: 'circle', radius: 1 }])
    await run(flat, 1)
    expect(heightAt(flat, 0)).toBeCloseTo(1)
    vi.restoreAllMocks()
  })

  test('sends an agent round a wall where it is now', async () => {
    const before = emptyWorld()
    const wall = before.spawn(at(5, 20, 0), [Collider, { size: [1, 10] }])
    const walker = before.spawn([NavAgent, { destination: [10, 0], speed: 0 }])
    await run(before, 1)
    const world = reopen(before, [wall, Transform, { position: [5, 0, 0] }])
    await run(world, 1)
    expect(world.get(walker, NavAgent).remainingDistance).toBeGreaterThan(14)
  })
})

describe('models', () => {
  test('add none of their triangles to a save', async () => {
    async function sizeOf(count: number, shape: 'mesh' | 'hull' | 'box') {
      const world = emptyWorld({ read })
      for (let i = 0; i < count; i++) {
        const pose = { position: [i * 99, 0, 0], rotation: [0, i, 0], scale: 1 + (i % 3) }
        world.spawn([Transform, pose], [MeshRenderer, { src: 'high.obj' }], [Collider, { shape }])
      }
      await run(world, 1)
      // Rapier still has these two as they were.
      world.destroy(1)
      world.set(2, Transform, { scale: 9 })
      return world.snapshot().length
    }
    const boxes = await sizeOf(6, 'box')
    for (const shape of ['mesh', 'hull'] as const) expect((await sizeOf(6, shape)) - boxes).toBeLessThan(400)
  })

  test('that come, go and change size restore exactly', async () => {
    const addModel = (world: World, isLand: boolean) => {
      const pose = at(world.random() * 4, isLand ? -world.random() : 1 + world.random(), world.random())
      if (isLand) world.spawn(pose, [MeshRenderer, { src: 'high.obj' }], [Collider, { shape: 'mesh' }])
      else world.spawn(pose, [MeshRenderer, { shape: 'cone' }], [Collider, { shape: 'hull' }], RigidBody)
    }
    const scene: Scene = {
      options: { read: async () => ground(0, 8) },
      use: listen,
      build(world) {
        for (let i = 0; i < 9; i++) addModel(world, i % 3 === 0)
      },
      meddle(world) {
        const { entities } = world.query(Collider)
        const entity = entities[1 + Math.floor(world.random() * (entities.length - 1))]
        const choice = world.random()
        if (choice < 0.15) addModel(world, choice < 0.05)
        else if (choice < 0.25) world.destroy(entity)
        else if (choice < 0.45) world.get(entity, Transform).scale.x = 1 + world.random()
      },
    }
    await expectExactRestores(scene, 5, 36, 5)
  }, 60_000)

  test('whose file has changed since the save are followed', async () => {
    const before = emptyWorld({ read })
    before.spawn([Collider, { shape: 'mesh' }], [MeshRenderer, { src: 'land.obj' }])
    const crate = before.spawn(at(0, 0.5, 0), [Collider, { shape: 'box' }], RigidBody)
    await run(before, 200)
    const world = emptyWorld({ read: async () => ground(-2, 5) })
    world.restore(before.snapshot())
    await world.ready()
    expect(heightAt(world, 2)).toBeCloseTo(-2)
    world.step(90)
    expect(world.worldPosition(crate).y).toBeCloseTo(-1.5, 1)
  })

  test.each([0, -2])('in a version 1 save follow a file with its ground at %i', async (height) => {
    // A crate sleeps on a mesh at 0. It is two levels below the root, and its collider two levels below it.
    const world = emptyWorld({ read: async () => ground(height, 4) })
    world.restore(fixture('version-1-mesh.playset'))
    await run(world, 2)
    expect(world.service(Physics).isAtRest).toBe(height === 0)
    world.step(90)
    expect(world.worldPosition(world.find('crate')!).y).toBeCloseTo(height + 0.5, 1)
  })
})
