import {
  CharacterBody,
  Collider,
  findPath,
  keepHistory,
  KinematicBody,
  MeshRenderer,
  NavAgent,
  NavLink,
  record,
  replay,
  RigidBody,
  Transform,
  type World,
} from 'playset/core'
import { expect, test, vi, onTestFinished } from 'vitest'
import { expectExactRestores, started, type Scene } from '../../save/collision-runs.js'
import { addGravity, box, CAPSULE } from './stage.js'

const somewhere = (world: World, y: number) => [world.random() * 10 + 1, y, world.random() * 10 + 1]

function spawnOne(world: World, kind: number): void {
  const agent = [
    NavAgent,
    { destination: somewhere(world, kind * 2), speed: 8, radius: 1, height: 2, stepHeight: 0.35, turnSpeed: 3 },
  ] as const
  const pose = [Transform, { position: somewhere(world, kind < 2 ? 0.02 : 1) }] as const
  if (kind === 0) world.spawn(pose, agent)
  else if (kind === 1) world.spawn(pose, agent, CAPSULE, CharacterBody)
  else if (kind === 2) world.spawn(pose, [Collider, { shape: 'box', size: [2, 2, 0.5] }], KinematicBody)
  else if (kind === 3) world.spawn(pose, [Collider, { shape: 'box' }], RigidBody)
  else world.spawn(pose, [MeshRenderer, { shape: 'cylinder' }], [Collider, { shape: kind === 4 ? 'hull' : 'capsule' }])
}

/** Agents with and without bodies and a link, among obstacles that keep the mesh rebuilding. */
const yard: Scene = {
  use(world) {
    addGravity(world)
    for (const component of [NavAgent, NavLink, MeshRenderer, RigidBody, KinematicBody]) world.use(component)
  },
  build(world) {
    box(world, [6, -0.5, 6], [20, 1, 20])
    box(world, [13, 1, 6], [5, 2, 12])
    world.spawn([Transform, { position: [9, 0, 6] }], [NavLink, { to: [4, 2, 0] }])
    world.spawn(
      [Transform, { position: [8.5, 0, 6] }],
      [NavAgent, { destination: [13, 2, 9], radius: 1, height: 2, stepHeight: 0.35 }],
    )
    for (let n = 0; n < 12; n++) spawnOne(world, n % 6)
  },
  meddle(world) {
    const entities = world.query(Transform).entities.filter((each) => each > 4)
    const entity = entities[Math.floor(world.random() * entities.length)]
    const choice = Math.floor(world.random() * 40)
    if (choice < 2) spawnOne(world, Math.floor(world.random() * 6))
    else if (choice < 4) world.destroy(entity)
    else if (choice < 7) world.teleport(entity, somewhere(world, 1))
    else if (choice < 14 && world.has(entity, NavAgent)) world.set(entity, NavAgent, { target: entities[choice - 7] })
    else if (choice === 14 && world.has(entity, NavAgent)) world.get(entity, NavAgent).knockback.x = 9
  },
}

test('agents walk on from any restore as if they had never stopped, also in mid-rebuild and on a link', async () => {
  await expectExactRestores(yard, 1, 63, 9)
}, 60_000)

test('queries between ticks change no run, and no run needs a Math function that differs between engines', async () => {
  const [asked, plain] = [await started(yard, 2), await started(yard, 2)]
  const spies = (['sin', 'cos', 'tan', 'atan2', 'acos', 'hypot', 'pow', 'exp', 'log'] as const).map((name) =>
    vi.spyOn(Math, name),
  )
  onTestFinished(() => void vi.restoreAllMocks())
  for (let tick = 0; tick < 60; tick++) {
    findPath(asked, [tick / 6, 0, 1], [11 - tick / 6, 0, 11], { radius: 1, height: 2, stepHeight: 0.35 })
    for (const world of [asked, plain]) {
      yard.meddle(world)
      world.step()
    }
  }
  expect(spies.filter(({ mock }) => mock.calls.length > 0)).toEqual([])
  expect(asked.hash()).toBe(plain.hash())
})

test('a replay and a rewind come out as the run did', async () => {
  const world = await started(yard, 3)
  world.addSystem(function meddle() {
    yard.meddle(world)
  })
  const history = keepHistory(world)
  const recording = record(world)
  const hashes = Array.from({ length: 90 }, () => (world.step(), world.hash()))
  const bytes = recording.stop()
  for (const tick of [70, 25, 88]) {
    await history.seek(tick)
    expect(world.hash()).toBe(hashes[tick - 1])
  }
  const playback = replay(world, bytes)
  world.step(90)
  expect([playback.divergence, world.hash()]).toEqual([undefined, hashes[89]])
})
