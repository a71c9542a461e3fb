import {
  applyImpulse,
  applyTorqueImpulse,
  Area,
  Collider,
  createWorld,
  getColliders,
  KinematicBody,
  overlap,
  Presentation,
  raycast,
  RigidBody,
  Transform,
} from 'playset/core'
import { expect, test } from 'vitest'
import { BALL, near, stage } from './stage.js'

// prettier-ignore
const CUP = { shape: 'polygon', points: [[-1, -0.5], [1, -0.5], [1, 1], [0.8, 1], [0.8, 0], [-0.8, 0], [-0.8, 1], [-1, 1]] }

test.each([{}, BALL, CUP])('%j falls, lands once, and then needs no tick', async (shape) => {
  const { world, put, floor, run, at, errors } = await stage()
  floor()
  const body = put('body', [1, 3, 7], shape, RigidBody)
  expect(run(180)).toEqual(['+floor>body', '+body>floor'])
  expect(at(body)).toEqual(near(1, 0.5, 7))
  expect(world.needsTick).toBe(false)
  world.destroy(body)
  expect(run()).toContain('-floor>body')
  expect(errors).toEqual([])
})

test('only a rigid body with a 2D collider holds the clock for Rapier', async () => {
  const world = createWorld()
  const crate = world.spawn(Collider)
  expect(world.held).toBe(false)
  world.add(crate, RigidBody)
  expect(world.held).toBe(true)
  await world.ready()
  world.step(60)
  expect(world.worldPosition(crate).y).toBeCloseTo(-4.9, 0)
  world.dispose()
})

test('an enter has the point, the speed before the impact, and the change of momentum', async () => {
  const { put, floor, run, enters, body } = await stage({ gravity: [0, 0, 0] })
  floor()
  const ball = put('ball', [2, 1.01], BALL, [RigidBody, { mass: 3, restitution: 0.5, velocity: [0, -6, 0] }])
  run(20)
  const { normal, point, relativeVelocity, impulse } = enters.find(({ entity }) => entity === ball)
  expect([normal, point, relativeVelocity]).toEqual([near(0, 1), near(2, 0), near(0, -6)])
  expect(impulse).toBeCloseTo(3 * (body(ball).velocity.y + 6), 0)
  expect(impulse).toBeCloseTo(27, 1)
})

test('impulses, locks and written poses work as in 3D', async () => {
  const { world, put, run, at, body, errors } = await stage({ gravity: [0, 0, 0] })
  const crate = put('crate', [0, 0], {}, [RigidBody, { mass: 2 }])
  const locked = put('locked', [0, 9], {}, [RigidBody, { lockPosition: 'y', lockRotation: 'z' }])
  applyImpulse(world, crate, [2, 0, 0], [0, 0.5, 0])
  applyImpulse(world, locked, [1, 1, 0], [0, 10, 0])
  run(60)
  expect(at(crate)).toEqual(near(1, 0))
  expect(body(crate).angularVelocity.z).toBeCloseTo(-3, 3)
  expect(world.get(crate, Transform).rotation.z).toBeCloseTo(-3, 2)
  expect([at(locked), body(locked).angularVelocity.z]).toEqual([near(1, 9), 0])

  applyTorqueImpulse(world, crate, [0, 0, 1])
  for (let tick = 0; tick < 100; tick++) {
    world.get(locked, Transform).rotation.z += 0.025
    run()
  }
  expect(body(crate).angularVelocity.z).toBeCloseTo(0, 3)
  expect(world.get(locked, Transform).rotation.z).toBeCloseTo(2.5, 3)

  world.set(crate, RigidBody, { mass: 0, velocity: [NaN, 0, 0] })
  run(2)
  expect(errors.map(({ code }) => code)).toEqual(['INVALID_BODY', 'INVALID_BODY'])
})

test('a flipped child of a turned parent, with a compound shape and a body of its own inside, lands upright', async () => {
  const { world, floor, run, at } = await stage()
  floor()
  const parent = world.spawn([Transform, { position: [5, 1, 0], rotation: [0, 0, 1], scale: 2 }])
  const pose = { rotation: [0, Math.PI, 1], position: [1, 1, 0] }
  const table = world.spawnChild(parent, [Transform, pose], RigidBody)
  const legs = [-1, 1].map((x) => world.spawnChild(table, [Transform, { position: [x, 0, 0] }], Collider))
  const nested = world.spawnChild(table, [Transform, { position: [4, -1, 0] }], Collider, RigidBody)
  const starts = [table, nested].map((entity) => at(entity).x)
  run(200)
  expect([at(table), at(nested)]).toEqual(starts.map((x) => near(x, 1)))
  expect(legs.map(at)).toEqual([near(starts[0] + 2, 1), near(starts[0] - 2, 1)])
})

test('on the xz plane, bodies slide along x and z and turn about y', async () => {
  const { world, put, run, at, body, enters } = await stage({ collisionPlane: 'xz' })
  put('wall', [0, 0, 5], { size: [20, 1] })
  const puck = put('puck', [0, 2, 0], BALL, [RigidBody, { velocity: [0, 0, 4], restitution: 1 }])
  const bar = put('bar', [9, 0, -9], { size: [4, 0.2] }, [RigidBody, { angularVelocity: [0, 1, 0] }])
  run(120)
  expect([at(puck).y, body(puck).velocity]).toEqual([2, near(0, 0, -4)])
  expect(enters.find(({ entity }) => entity === puck)).toMatchObject({ normal: near(0, 0, -1), point: near(0, 2, 4.5) })
  expect(world.get(bar, Transform).rotation.y).toBeCloseTo(2, 2)
  const tip = [9 + 1.9 * Math.cos(2), 0, -9 - 1.9 * Math.sin(2)]
  expect(overlap(world, { shape: 'circle', radius: 0.01, position: tip })).toEqual([bar])
})

test.each([
  { unit: 16, options: { unitsPerMeter: 16 } },
  { unit: 50, options: {} },
])('a stack in pixels behaves as one in metres, with $options', async ({ unit, options }) => {
  const heights = []
  for (const scale of [1, unit]) {
    const { world, put, run, at } = await stage(scale === 1 ? {} : options)
    put('floor', [0, -scale], { size: [40 * scale, 2 * scale] })
    const crates = [0, 1, 2, 3, 4, 5].map((n) => put('', [0, (1 + n * 1.1) * scale], { size: scale }, RigidBody))
    run(20)
    const falling = at(crates[5]).y / scale
    run(200)
    expect(world.needsTick).toBe(false)
    heights.push([falling, at(crates[5]).y / scale])
  }
  expect(heights[1]).toEqual(heights[0].map((height) => expect.closeTo(height, 2)))
})

test('a scale that cannot be is refused', () => {
  expect(() => createWorld({ unitsPerMeter: 0 })).toThrow(/"unitsPerMeter" cannot be 0/)
})

test('queries and the collider set find a body where it is now', async () => {
  const { world, put, run, at } = await stage()
  const bar = put('bar', [0, 0], { size: [4, 0.2] }, [RigidBody, { angularVelocity: [0, 0, Math.PI / 2] }])
  run(60)
  expect(raycast(world, { origin: [0, 9, 0], direction: [0, -1, 0] }).point.y).toBeCloseTo(at(bar).y + 2, 2)
  run(30)
  const position = getColliders(world).positionAt(world.entities.indexOf(bar), { x: 0, y: 0 })
  expect(position.y).toBe(at(bar).y)
})

test('an area notices a body at any speed, and not one that is put beyond it', async () => {
  const { world, put, run } = await stage({ gravity: [0, 0, 0] })
  const bullet = put('bullet', [-31, 0], { ...BALL, radius: 0.05, mask: [] }, [RigidBody, { velocity: [300, 0, 0] }])
  run(2)
  put('gate', [0, 0], { size: [0.05, 4] }, Area)
  expect(run(20)).toEqual(['+gate>bullet', '-gate>bullet'])
  world.set(bullet, RigidBody, { velocity: 0 })
  world.set(bullet, Transform, { position: [-5, 0, 0] })
  expect(run(3)).toEqual([])
})

test('layers decide what blocks, and a change of shape or body fires nothing', async () => {
  const { world, put, floor, run, at } = await stage()
  floor()
  put('mist', [0, 2], { layer: 'mist', mask: [] })
  const crate = put('crate', [0, 4], {}, [RigidBody, { blockedBy: ['default'] }])
  expect(run(120).map(String).sort()).toEqual(['+crate>floor', '+crate>mist', '+floor>crate', '-crate>mist'])
  world.set(crate, Collider, { size: [2, 1.02] })
  expect(run(1)).toEqual([])
  world.remove(crate, RigidBody)
  world.add(crate, KinematicBody)
  expect(run(2)).toEqual([])
  world.remove(crate, KinematicBody)
  world.add(crate, RigidBody)
  expect(run(60)).toEqual([])
  expect(at(crate)).toEqual(near(0, 0.51))
})

test('a kinematic body carries and bats, but not when it is teleported', async () => {
  const { world, put, run, at, body } = await stage()
  const lift = put('lift', [0, 0], { size: [4, 1] }, KinematicBody)
  const crate = put('crate', [0, 1], {}, [RigidBody, { friction: 2 }])
  run(90)
  for (let tick = 1; tick <= 120; tick++) {
    world.set(lift, Transform, { position: [tick / 60, tick / 60, 0] })
    run()
  }
  expect(at(crate)).toEqual(near(2, 3))
  run(60)
  world.teleport(lift, [3, 2, 0])
  run()
  expect(body(crate).velocity).toEqual(near(0, 0))
})

test('a sleeping body falls when its floor goes', async () => {
  const { world, put, floor, run, at } = await stage()
  const ground = floor()
  const crate = put('crate', [0, 0.5], {}, RigidBody)
  run(120)
  world.destroy(ground)
  run(30)
  expect(at(crate).y).toBeLessThan(-0.5)
})

test('debris that is only for show lands on the level, and changes nothing', async () => {
  const { world, floor, run, at } = await stage()
  floor()
  run()
  const chip = world.spawn(Presentation, [Transform, { position: [0, 2, 0] }], Collider, RigidBody)
  expect(run(90)).toEqual([])
  expect(at(chip)).toEqual(near(0, 0.5))
})
