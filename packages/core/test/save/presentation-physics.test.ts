import {
  Area,
  CharacterBody,
  Collider,
  createWorld,
  KinematicBody,
  MeshRenderer,
  NavAgent,
  overlap,
  Presentation,
  raycast,
  RigidBody,
  Transform,
  type ComponentEntry,
  type World,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { Physics } from '../../src/features/collision/components.js'
import { emptyWorld, started, type Scene } from './collision-runs.js'
import { Heard, yard } from './collision-scene.js'
import { town } from './navigation-scene.js'

const at = (...position: number[]) => [Transform, { position }] as const

/** Gives a function that spawns, moves or destroys something presentation-only. It has a generator of its own. */
function litterer(world: World, is3D: boolean, seed: number, reach: number): () => void {
  const random = () => {
    seed = (seed * 48271) % 0x7fffffff
    return seed / 0x7fffffff
  }
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)]
  const somewhere = () => [random() * reach - 5, random() * (reach - 6), 0]
  const collider = [Collider, { shape: is3D ? 'box' : 'rect', size: 1.5 }] as const
  const kinds: ComponentEntry[][] = [
    [collider],
    [collider, KinematicBody],
    [collider, [Area, { swept: true }]],
    [collider, [CharacterBody, { velocity: [3, -5, 0] }]],
    [[CharacterBody, { velocity: [1, 0, 0] }]],
    [[NavAgent, { destination: [0, 0] }]],
    is3D ? [collider, [RigidBody, { mass: 50 }]] : [collider, CharacterBody, [NavAgent, { destination: [9, 9] }]],
    is3D ? [[Collider, { shape: 'hull' }], MeshRenderer, RigidBody] : [[Collider, { shape: 'circle' }]],
  ]
  return () => {
    const all = world.query(Transform).entities
    const shown = pick(all.filter((entity) => entity < 0))
    const choice = random()
    if (choice < 0.35 || !shown) world.spawn(Presentation, at(...somewhere()), ...pick(kinds))
    else if (choice < 0.55) world.spawnChild(pick(all), Presentation, at(0.5, 0, 0), ...pick(kinds))
    else if (choice < 0.75) world.destroy(shown)
    else if (choice < 0.8) world.teleport(shown, somewhere())
    else if (choice < 0.98) world.set(shown, Transform, { position: somewhere() })
    else for (const entity of all) if (entity < 0) world.destroy(entity)
  }
}

/** Makes what a tick's queries find part of the state. */
function withQueries(scene: Scene, is3D: boolean): Scene {
  return {
    ...scene,
    use(world) {
      scene.use(world)
      world.addSystem(function look() {
        const found = overlap(world, { shape: is3D ? 'sphere' : 'circle', radius: 3, position: [0, 2, 0] })
        const hit = raycast(world, { origin: [-6, 1, 0], direction: [1, 0, 0] })
        world.resource(Heard).story += found.length + (hit?.distance ?? 0)
      })
    },
  }
}

test.each([
  ['a 2D yard', yard(false), false, 10, 1],
  ['another 2D yard', yard(false), false, 10, 2],
  ['a 3D yard', yard(true), true, 10, 3],
  ['a town of agents', town, false, 25, 4],
])(
  '%s plays the same with presentation-only things as without, also across restores',
  async (_, game, is3D, reach, seed) => {
    const scene = withQueries(game, is3D)
    const [plain, littered] = [await started(scene, seed), await started(scene, seed)]
    const litter = litterer(littered, is3D, seed * 7919, reach)
    littered.addSystem(litter)
    const physicsOf = (world: World) => world.service(Physics).save()
    for (let tick = 1; tick <= 80; tick++) {
      litter()
      for (const world of [plain, littered]) {
        scene.meddle(world)
        world.step()
      }
      expect(littered.hash(), `at tick ${tick}`).toBe(plain.hash())
      if (tick === 19) expect(physicsOf(littered)).toEqual(physicsOf(plain))
      if (tick % 20 !== 0) continue
      const saved = (tick % 40 === 0 ? plain : littered).snapshot()
      littered.step(3)
      littered.restore(saved)
    }
  },
  60_000,
)

test('presentation-only things are in no save, and hold no clock', () => {
  const world = emptyWorld({ read: () => new Promise(() => {}) })
  world.spawn(Presentation, [Collider, { shape: 'hull' }], [MeshRenderer, { src: 'slow.obj' }], RigidBody)
  world.spawn(Presentation, [Collider, { shape: 'box' }], Area)
  world.step(3)
  expect([world.held, world.tick, world.service(Physics).save()]).toEqual([false, 3, undefined])
})

test('a game with no physics of its own has the same hash with some for show', () => {
  const [plain, littered] = [createWorld(), createWorld()]
  littered.spawn(Presentation, Collider, CharacterBody, [NavAgent, { destination: [5, 0] }])
  for (const world of [plain, littered]) world.step(3)
  expect(littered.hash()).toBe(plain.hash())
})

test('a host may sleep once debris has come to rest', async () => {
  const world = emptyWorld()
  world.spawn(at(0, -0.5, 0), [Collider, { shape: 'box', size: [9, 1, 9] }])
  await world.ready()
  world.step(2)
  world.spawn(Presentation, at(0, 1, 0), [Collider, { shape: 'box' }], RigidBody)
  overlap(world, { shape: 'box' })
  expect(world.service(Physics).isAtRest).toBe(false)
  world.step(300)
  expect(world.service(Physics).isAtRest).toBe(true)
})

test('the hash does not tell which side found a contact', async () => {
  const hashes = []
  for (const mover of [0, 1]) {
    const world = emptyWorld()
    const boxes = [0, 1].map((i) => world.spawn(at(i === mover ? 9 : 0, 0, 0), [Collider, { shape: 'box' }], Area))
    for (const box of boxes) world.set(box, Area, { swept: true })
    await world.ready()
    world.step()
    world.set(boxes[mover], Transform, { position: [0, 0, 0] })
    world.step(3)
    hashes.push(Physics.hash!(world.service(Physics)))
  }
  expect(hashes[0]).toHaveLength(2)
  expect(hashes[1]).toEqual(hashes[0])
})

describe('for show', () => {
  test('debris lands on the simulated floor and is pushed by a simulated body, also after a restore', async () => {
    const world = emptyWorld()
    world.spawn(at(0, -0.5, 0), [Collider, { shape: 'box', size: [40, 1, 40] }])
    const velocity = [2, 0, 0]
    const ram = world.spawn(at(-5, 0.6, 0), [Collider, { shape: 'box' }], [RigidBody, { gravityScale: 0, velocity }])
    await world.ready()
    const saved = world.snapshot()
    const debris = world.spawn(Presentation, at(0, 3, 0), [Collider, { shape: 'box' }], [RigidBody, { mass: 99 }])
    world.step(90)
    world.restore(saved)
    world.step(90)
    expect(world.worldPosition(debris)).toMatchObject({ x: expect.closeTo(0, 1), y: expect.closeTo(0.5, 1) })
    world.step(90)
    expect(world.worldPosition(ram).x).toBeCloseTo(1, 2)
    expect(world.worldPosition(debris).x).toBeGreaterThan(1.8)
    expect(world.resource(Heard).enters).toBe(0)
  })

  test('a character stops at a wall, and follows a restore that takes the wall away', () => {
    const world = emptyWorld()
    const saved = world.snapshot()
    world.spawn(at(3, 0, 0), Collider)
    const extra = world.spawn(Presentation, Collider, [CharacterBody, { velocity: [6, 0, 0] }])
    world.step(60)
    expect(world.worldPosition(extra).x).toBeCloseTo(2)
    world.restore(saved)
    world.get(extra, CharacterBody).velocity.x = 6
    world.step(60)
    expect(world.worldPosition(extra).x).toBeCloseTo(8)
  })

  test('an agent walks round walls of both kinds, and round a simulated agent', () => {
    const world = emptyWorld()
    world.spawn(at(3, -4, 0), [Collider, { size: [1, 10] }])
    world.spawn(Presentation, at(3, 4, 0), [Collider, { size: [1, 10] }])
    const standing = world.spawn(at(-3, 0.1, 0), NavAgent)
    const around = world.spawn(Presentation, [NavAgent, { destination: [6, 0], speed: 9 }])
    const past = world.spawn(Presentation, at(-1.5, 0, 0), [NavAgent, { destination: [-6, 0] }])
    world.step()
    expect(world.get(around, NavAgent).remainingDistance).toBeGreaterThan(19)
    for (let tick = 0; tick < 180; tick++) {
      world.step()
      const { x, y } = world.worldPosition(past)
      expect(Math.hypot(x + 3, y - 0.1)).toBeGreaterThan(0.7)
    }
    expect([around, past].map((agent) => world.get(agent, NavAgent).arrived)).toEqual([true, true])
    expect(world.worldPosition(standing)).toEqual({ x: -3, y: 0.1, z: 0 })
  })

  test('a query between ticks finds both kinds', () => {
    const world = emptyWorld()
    const wall = world.spawn(at(5, 0, 0), Collider)
    const shown = world.spawn(Presentation, at(3, 0, 0), Collider)
    expect(raycast(world, { origin: [0, 0, 0], direction: [1, 0, 0] })?.entity).toBe(shown)
    expect(raycast(world, { origin: [9, 0, 0], direction: [-1, 0, 0] })?.entity).toBe(wall)
    expect(overlap(world, { shape: 'rect', size: 20 })).toEqual([wall, shown])
  })
})
