import {
  applyImpulse,
  applyTorqueImpulse,
  Collider,
  createWorld,
  KinematicBody,
  overlap,
  raycast,
  RigidBody,
  shapeCast,
  Transform,
} from 'playset/core'
import { expect, test, vi } from 'vitest'
import { near, stage } from './stage.js'

const WEIGHTLESS = { gravity: [0, 0, 0] }

test.each([
  [undefined, [0, -9.81, 0]],
  [{ x: 2 }, [2, 0, 0]],
])('gravity %j speeds a body up', async (gravity, expected) => {
  const { world, put, run } = await stage({ gravity })
  const [full, half] = [1, 0.5].map((gravityScale, i) => put('crate', [0, 0, i * 5], {}, [RigidBody, { gravityScale }]))
  run(60)
  for (const [i, axis] of ['x', 'y', 'z'].entries()) {
    expect(world.get(full, RigidBody).velocity[axis]).toBeCloseTo(expected[i], 2)
    expect(world.get(half, RigidBody).velocity[axis]).toBeCloseTo(expected[i] / 2, 2)
  }
})

test('a gravity that is no vector is refused', async () => {
  const { errors } = await stage({ gravity: -9.81 })
  expect(errors).toMatchObject([
    { code: 'INVALID_OPTION', message: expect.stringContaining('"gravity" cannot be -9.81') },
  ])
})

test('a body lands, sleeps without changing anything, and wakes when its Transform is written', async () => {
  const { world, put, floor, run, at, move } = await stage()
  floor()
  const crate = put('crate', [0, 2, 0], {}, RigidBody)
  expect(run(300)).toEqual(['+floor>crate', '+crate>floor'])
  expect(at(crate)).toEqual(near(0, 0.5, 0, 1))
  expect(world.get(crate, RigidBody).velocity.y).toBe(0)
  const { revision } = world
  run(10)
  expect([world.revision, world.needsTick]).toEqual([revision, false])

  move(crate, [5, 3, 0])
  expect(world.needsTick).toBe(true)
  expect(run(10)).toEqual(['-floor>crate', '-crate>floor'])
  expect(at(crate)).toEqual(near(5, 2.86, 0, 1))
})

test.each(['destroyed', 'moved'])('a sleeping body falls when its floor is %s', async (how) => {
  const { world, put, floor, run, at, move } = await stage()
  const ground = floor()
  const crate = put('crate', [0, 0.5, 0], {}, RigidBody)
  run(300)
  if (how === 'moved') move(ground, [0, -50, 0])
  else world.destroy(ground)
  expect(run(30)).toEqual(['-floor>crate', '-crate>floor'])
  expect(at(crate).y).toBeLessThan(0)
})

test('impulses work in the tick of the spawn, even before Rapier has loaded', async () => {
  const world = createWorld(WEIGHTLESS)
  const spawn = (z, offset = [0, 0, 0]) =>
    world.spawn([Transform, { position: [0, 0, z] }], [Collider, { shape: 'box', offset }], [RigidBody, { mass: 2 }])
  const [kicked, twisted, clipped, lopsided] = [spawn(0), spawn(5), spawn(10), spawn(15, [0, 1, 0])]
  applyImpulse(world, kicked, [4, 0, 0])
  expect(world.get(kicked, RigidBody).velocity.x).toBe(2)
  applyTorqueImpulse(world, twisted, [0, 1, 0])
  applyImpulse(world, clipped, [2, 0, 0], [0, 0.5, 10])
  applyImpulse(world, lopsided, [2, 0, 0], [0, 1, 15])
  await world.ready()
  world.step(60)
  expect(world.worldPosition(kicked)).toEqual(near(2, 0, 0))
  // A unit cube of 2 kg has an inertia of 1/3.
  expect(world.get(twisted, RigidBody).angularVelocity.y).toBeCloseTo(3, 2)
  expect(world.get(clipped, RigidBody).angularVelocity.z).toBeCloseTo(-3, 2)
  expect(world.get(lopsided, RigidBody).angularVelocity.z).toBeCloseTo(0, 4)
  expect(() => applyImpulse(world, kicked, [NaN, 0, 0])).toThrow(/impulse for entity.*NaN/)
  world.dispose()
})

test('impulses take a name or a ref, wake a sleeper, and say what is wrong with a target', async () => {
  const { world, put, run } = await stage(WEIGHTLESS)
  const crate = put('', [0, 0, 0], {}, RigidBody)
  world.setName(crate, 'crate')
  run(60)
  expect(world.needsTick).toBe(false)
  applyTorqueImpulse(world, { current: crate }, [0, 1, 0])
  expect(world.needsTick).toBe(true)
  applyImpulse(world, 'crate', [2, 0, 0])
  run()
  expect(world.get(crate, RigidBody).velocity.x).toBe(2)
  expect(world.get(crate, RigidBody).angularVelocity.y).toBeCloseTo(6, 2)
  expect(() => applyImpulse(world, 'barrel', [1, 0, 0])).toThrow('no entity "barrel"')
  expect(() => applyTorqueImpulse(world, world.spawn(), [1, 0, 0])).toThrow('has none')
})

test('a turn that waits goes with its RigidBody', async () => {
  const { world, put, run } = await stage(WEIGHTLESS)
  const crate = put('', [0, 0, 0], {}, RigidBody)
  applyTorqueImpulse(world, crate, [0, 1, 0])
  world.remove(crate, RigidBody)
  world.add(crate, RigidBody)
  run()
  expect(world.get(crate, RigidBody).angularVelocity.y).toBe(0)
})

test('speed and spin have the limits that the docs give, and what barely moves falls asleep', async () => {
  const { world, put, run } = await stage(WEIGHTLESS)
  const [fast, slow, slower] = [1000, 0.11, 0.09].map((speed, i) =>
    put('', [0, i * 5, 0], { shape: 'sphere' }, [RigidBody, { velocity: [speed, 0, 0] }]),
  )
  world.get(fast, RigidBody).angularVelocity.x = 100
  run(40)
  const speeds = [fast, slow, slower].map((body) => world.get(body, RigidBody).velocity.x)
  expect(speeds).toEqual([400, expect.closeTo(0.11), 0])
  expect(world.get(fast, RigidBody).angularVelocity.x).toBeCloseTo((60 * Math.PI) / 4, 1)
})

test('a change of friction counts for a body that is already at rest', async () => {
  const { world, put, floor, run } = await stage({ gravity: [3, -9.81, 0] })
  floor()
  const crate = put('', [0, 0.5, 0], {}, [RigidBody, { friction: 1 }])
  run(100)
  world.set(crate, RigidBody, { friction: 0 })
  run(60)
  expect(world.get(crate, RigidBody).velocity.x).toBeCloseTo(3, 1)
})

test('a tilted body spins about its one free axis alone, with its own inertia', async () => {
  const { world, put, run } = await stage(WEIGHTLESS)
  const tilt = { rotation: [Math.PI / 4, 0, 0] }
  const plank = put('', tilt, { size: [1, 2, 4] }, [RigidBody, { mass: 12, lockRotation: 'xz' }])
  const { angularVelocity } = world.get(plank, RigidBody)
  // Its inertia is 17 about its own Y, 5 about its Z, and so 11 halfway between them.
  applyTorqueImpulse(world, plank, [7, 55, 7])
  run(60)
  expect([angularVelocity.x, angularVelocity.y, angularVelocity.z]).toEqual([0, 5, 0].map((n) => expect.closeTo(n, 3)))

  world.set(plank, Transform, { rotation: [0, 0, 0] })
  world.set(plank, RigidBody, { lockRotation: 'none', angularVelocity: 0 })
  applyTorqueImpulse(world, plank, [0, 17, 0])
  run()
  expect(angularVelocity.y).toBeCloseTo(1, 3)
})

test('a fast body loses no way to a wall that neither stops it nor hears of it', async () => {
  const { put, run, at } = await stage(WEIGHTLESS)
  put('wall', [10.7, 0, 0], { size: [0.05, 5, 5], mask: [] })
  const ghost = put('', [0, 0, 0], { shape: 'sphere', radius: 0.05, mask: [] }, [RigidBody, { velocity: [180, 0, 0] }])
  expect(run(10)).toEqual([])
  expect(at(ghost).x).toBeCloseTo(30, 2)
})

test('rotation shows in both of its forms, and writing either turns the body', async () => {
  const { world, put, run } = await stage(WEIGHTLESS)
  const top = put('top', [0, 0, 0], {}, [RigidBody, { angularVelocity: [0, 1, 0] }])
  const { rotation } = world.get(top, Transform)
  run(30)
  expect(rotation.y).toBeCloseTo(0.5, 2)
  rotation.y = -1
  run(30)
  expect(rotation.y).toBeCloseTo(-0.5, 2)
})

test('mass, friction, restitution and damping each count', async () => {
  const { world, put, floor, run, at } = await stage()
  floor()
  const slider = (z, values) => put('', [0, 0.5, z], {}, [RigidBody, { velocity: [4, 0, 0], ...values }])
  const [icy, rough, damped] = [slider(0, { friction: 0 }), slider(3, {}), slider(6, { friction: 0, linearDamping: 1 })]
  const heavy = slider(9, { friction: 0, mass: 3 })
  put('', [2, 0.5, 9], {}, [RigidBody, { friction: 0 }])
  const ball = put('', [0, 1.5, 12], { shape: 'sphere' }, [RigidBody, { restitution: 0.9 }])
  run(60)
  expect(at(icy).x).toBeCloseTo(4, 1)
  expect(at(rough).x).toBeCloseTo(16 / 9.81, 1)
  expect(world.get(damped, RigidBody).velocity.x).toBeCloseTo(4 / Math.E, 1)
  expect(world.get(heavy, RigidBody).velocity.x).toBeCloseTo(3, 1)
  expect(at(ball).y).toBeGreaterThan(1.1)
})

test('locked axes hold against gravity, velocities and impulses, until they are freed', async () => {
  const { world, put, run, at } = await stage()
  const body = put('', [0, 0, 0], {}, [
    RigidBody,
    { lockPosition: 'yz', lockRotation: 'xyz', velocity: 1, angularVelocity: 1 },
  ])
  applyImpulse(world, body, [0, 5, 5], [1, 1, 1])
  run(60)
  expect(at(body)).toEqual(near(1, 0, 0))
  expect(world.get(body, Transform).quaternion.w).toBe(1)
  world.set(body, RigidBody, { lockPosition: 'none' })
  run(60)
  expect(at(body).y).toBeLessThan(-4)
})

test.each([
  ['a static wall', [], false],
  ['a moving plate, when swept', [[RigidBody, { mass: 1000 }]], true],
])('a fast body is stopped by %s', async (_, wall, swept) => {
  const { put, run, at } = await stage(WEIGHTLESS)
  put('wall', [10.7, 0, 0], { size: [0.05, 5, 5] }, ...wall)
  const bullet = put('bullet', [0, 0, 0], { shape: 'sphere', radius: 0.05 }, [
    RigidBody,
    { velocity: [200, 0, 0], swept },
  ])
  expect(run(10)).toContain('+bullet>wall')
  expect(at(bullet).x).toBeLessThan(11)
})

test('with 40 layers, a body is stopped by its blockedBy and hears of its mask', async () => {
  const { put, run, at } = await stage()
  for (let i = 0; i < 40; i++) put(`${i}`, [0, -i, 0], { size: [9, 0.2, 9], layer: `${i}`, mask: [] })
  const ball = put('ball', [0, 2, 0], { shape: 'sphere', mask: ['3', '38'] }, [RigidBody, { blockedBy: ['38'] }])
  const other = put('other', [3, 2, 0], { shape: 'sphere', mask: ['20'] }, RigidBody)
  expect(run(300)).toEqual(['+ball>3', '-ball>3', '+other>20', '+ball>38'])
  expect([at(ball).y, at(other).y]).toEqual([expect.closeTo(-37.4, 1), expect.closeTo(-19.4, 1)])
})

test('a body stands on all of its colliders, scaled and offset, and follows their changes', async () => {
  const { world, floor, run, at, move } = await stage()
  floor()
  const table = world.spawn([Transform, { position: [0, 4, 0], scale: 2 }], RigidBody)
  const legs = [-1, 1].map((x) =>
    world.spawnChild(table, [Transform, { position: [x, 0, 0] }], [Collider, { shape: 'box', offset: [0, -1, 0] }]),
  )
  run(200)
  expect(at(table)).toEqual(near(0, 3, 0, 1))
  legs.forEach((leg, i) => move(leg, [i * 2 - 1, 0.5, 0]))
  run(200)
  expect(at(table)).toEqual(near(0, 2, 0, 1))
  world.set(table, Transform, { scale: 1 })
  run(200)
  expect(at(table)).toEqual(near(0, 1, 0, 1))
})

test('a body under a turned and scaled parent falls straight down, and goes where the parent goes', async () => {
  const { world, floor, run, at } = await stage()
  floor()
  const parent = world.spawn([Transform, { position: [3, 5, 0], rotation: [0, 0, Math.PI / 2], scale: 2 }])
  const crate = world.spawnChild(parent, [Collider, { shape: 'box' }], RigidBody)
  run(300)
  expect(at(crate)).toEqual(near(3, 1, 0, 1))
  world.get(parent, Transform).position.x = 10
  run(5)
  expect(at(crate)).toEqual(near(10, 1, 0, 1))
  expect(raycast(world, { origin: [10, 9, 0], direction: [0, -1, 0] })?.entity).toBe(crate)
})

test('a body below another body moves on its own', async () => {
  const { world, put, run, at } = await stage()
  const parent = put('', [0, 0, 0], {}, [RigidBody, { angularVelocity: [0, 2, 0] }])
  const child = world.spawnChild(
    parent,
    [Transform, { position: [5, 0, 0] }],
    [Collider, { shape: 'box' }],
    [RigidBody, { gravityScale: 0 }],
  )
  run(200)
  expect(at(child)).toEqual(near(5, 0, 0))
})

test('a kinematic body carries a crate, and leaves it behind when teleported', async () => {
  const { world, put, run, at } = await stage()
  const platform = put('platform', [0, -0.5, 0], { size: [20, 1, 20] }, KinematicBody)
  const crate = put('crate', [0, 0.5, 0], {}, RigidBody)
  run(200)
  const stop = world.addSystem(({ dt }) => void (world.get(platform, Transform).position.x += dt))
  run(120)
  stop()
  run(60)
  expect(at(crate).x).toBeCloseTo(2, 1)
  world.teleport(platform, [6, -0.5, 0])
  run(30)
  expect(at(crate).x).toBeCloseTo(2, 1)
})

test.each([{ mass: 0 }, { mass: NaN }, { friction: -1 }, { velocity: [NaN, 0, 0] }, { gravityScale: Infinity }])(
  'the bad value %o is reported once, and the body goes on',
  async (values) => {
    const { world, put, run, at, errors } = await stage()
    const crate = put('', [0, 0, 0], {}, [RigidBody, values])
    world.setName(crate, 'crate')
    run(60)
    expect(errors).toMatchObject([
      { code: 'INVALID_BODY', message: expect.stringMatching(`crate.*${Object.keys(values)[0]}`) },
    ])
    expect(at(crate).y).toBeCloseTo(-4.9, 1)
  },
)

test('a pile ends the same at any frame rate, with or without queries, and quietly', async () => {
  const noise = ['log', 'warn', 'error'].map((method) => vi.spyOn(console, method))
  async function play(frameRate, asks) {
    const { world, put, floor, run } = await stage({ seed: 5 })
    floor()
    const bodies = []
    const ask = () => {
      if (!asks) return
      raycast(world, { origin: [0, 9, 0], direction: [0, -1, 0] })
      shapeCast(world, { shape: 'sphere', origin: [0, 9, 0], direction: [0, -1, 0] })
      overlap(world, { shape: 'box', size: 5 })
    }
    world.addSystem(() => {
      if (world.tick === 179) world.paused = true
      if (world.tick % 3 !== 0) return
      bodies.push(put(bodies.length, [world.random(), 4, world.random()], {}, RigidBody))
      ask()
      const chosen = bodies[Math.floor(world.random() * bodies.length)]
      if (world.isAlive(chosen) && world.tick % 2) world.destroy(chosen)
      else if (world.isAlive(chosen)) world.get(chosen, Transform).position.y += 1
      ask()
    })
    while (!world.paused) world.advance(1 / frameRate)
    return [run(0), bodies.filter((body) => world.isAlive(body)).map((body) => world.worldMatrix(body))]
  }
  const expected = await play(60, false)
  expect(expected[0].length).toBeGreaterThan(100)
  expect(await play(144, true)).toEqual(expected)
  expect(await play(17, true)).toEqual(expected)
  for (const spy of noise) expect(spy).not.toHaveBeenCalled()
})
