import { CharacterBody, Joint, JointBreak, KinematicBody, RigidBody, Transform } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { BALL, near, stage } from './stage.js'

describe.each([Infinity, 5000])('with a breakForce of %d', (breakForce) => {
  test('a hinge swings to its limit, and a fixed joint holds', async () => {
    const { world, put, run, at } = await stage()
    const joint = { anchor: [-1, 0, 0], breakForce }
    const flap = put('', [1, 0], { size: [2, 0.2] }, RigidBody, [Joint, { ...joint, type: 'hinge', min: -0.5, max: 1 }])
    const shelf = put('', [1, 5], { size: [2, 0.2] }, RigidBody, [Joint, joint])
    run(120)
    expect(world.get(flap, Joint).position).toBeCloseTo(-0.5, 1)
    expect([at(flap), at(shelf)]).toEqual([near(Math.cos(0.5), -Math.sin(0.5)), near(1, 5)])
  })

  test('a slider keeps to its line, between its limits', async () => {
    const { world, put, run, at } = await stage()
    const joint = { type: 'slider', axis: [3, 4, 0], min: -10, max: 5, breakForce }
    const block = put('', [0, 0], {}, RigidBody, [Joint, joint])
    run(180)
    expect(at(block)).toEqual(near(-6, -8))
    world.set(block, Joint, { motorSpeed: 5 })
    run(60)
    expect(at(block)).toEqual(near(-3, -4))
    run(180)
    expect(at(block)).toEqual(near(3, 4))
  })

  test('a rope and a spring hang at their lengths', async () => {
    const { put, run, at } = await stage()
    const hanging = (x, joint) =>
      put('', [x, -1], BALL, RigidBody, [Joint, { toAnchor: [x, 0, 0], breakForce, ...joint }])
    const bodies = [hanging(0, { type: 'rope', length: 3 }), hanging(5, { type: 'spring', frequency: 1, damping: 1 })]
    run(180)
    expect(bodies.map(at)).toEqual([near(0, -3), near(5, -1 - 9.81 / (2 * Math.PI) ** 2)])
  })
})

test.each([
  ['xy', 'z'],
  ['xz', 'y'],
])('on %s, a motor turns a hinge about %s', async (collisionPlane, axis) => {
  const { world, put, run } = await stage({ collisionPlane })
  const wheel = put('', [0, 0], {}, RigidBody, [Joint, { type: 'hinge', motorSpeed: 1, min: -0.1, max: 1.2 }])
  run(60)
  expect([world.get(wheel, Transform).rotation[axis], world.get(wheel, Joint).position]).toEqual([
    expect.closeTo(1, 1),
    expect.closeTo(1, 1),
  ])
  run(60)
  expect(world.get(wheel, Joint).position).toBeCloseTo(1.2, 1)
})

describe.each([1, 50])('at %d units per metre', (unit) => {
  test.each(['fixed', 'hinge', 'slider'])('a %s breaks under more than its force, and not under less', async (type) => {
    const { world, put, run, at } = await stage({ unitsPerMeter: unit })
    const broken = []
    world.on(JointBreak, ({ entity }) => broken.push(entity))
    const joint = [Joint, { type, axis: [1, 0, 0], breakForce: 100 * unit }]
    const [light, heavy] = [8, 13].map((mass) =>
      put('', [mass * unit, 0], { size: unit }, [RigidBody, { mass }], joint),
    )
    run(120)
    expect(broken).toEqual([heavy])
    expect(at(light).y / unit).toBeCloseTo(0, 1)
  })
})

test('a body follows a kinematic partner without meeting it, and falls when that is destroyed', async () => {
  const { world, put, run, at, errors } = await stage()
  const crane = put('crane', [0, 0], {}, KinematicBody)
  const load = put('load', [0, -0.5], {}, RigidBody, [Joint, { to: crane }])
  for (let tick = 1; tick <= 60; tick++) {
    world.set(crane, Transform, { position: [tick / 30, 0, 0] })
    expect(run()).toEqual([])
  }
  expect(at(load)).toEqual(near(2, -0.5))
  world.destroy(crane)
  run(30)
  expect(at(load).y).toBeLessThan(-1.5)
  expect(errors).toEqual([])
})

test('a character walks over a rope bridge, which sags under it', async () => {
  const { world, put, run, at } = await stage()
  for (const x of [-3, 13]) put('', [x, -0.5], { size: [5.9, 1] })
  const planks = []
  for (let x = 0; x < 10; x++) {
    const joint = { type: 'hinge', anchor: [-0.5, 0, 0], to: planks.at(-1) ?? 0 }
    planks.push(put('', [x + 0.5, -0.1], { size: [1, 0.2] }, [RigidBody, { mass: 3 }], [Joint, joint]))
  }
  world.spawnChild(planks[9], [Joint, { type: 'spring', anchor: [0.5, 0, 0], length: 0, frequency: 10, damping: 1 }])
  run(120)
  const unloaded = at(planks[5]).y
  const hero = put('', [-1, 0.5], {}, CharacterBody)
  let lowest = 0
  for (let tick = 0; tick < 300; tick++) {
    const { velocity } = world.get(hero, CharacterBody)
    velocity.x = 3
    velocity.y -= 1 / 3
    run()
    lowest = Math.min(lowest, at(planks[5]).y)
  }
  expect(lowest).toBeLessThan(unloaded - 0.1)
  expect(lowest).toBeGreaterThan(-2)
  expect(at(hero).x).toBeGreaterThan(12)
  expect(at(hero).y).toBeCloseTo(0.5, 1)
})

test('a body that hangs still from the world or an entity sleeps', async () => {
  const { world, put } = await stage()
  const hook = put('hook', { position: [7, 3, 0], rotation: [0, 0, 0.7] }, {})
  put('sign', { position: [7, 1, 0], rotation: [0, 0, 0.3] }, {}, RigidBody, [Joint, { to: hook }])
  put('lamp', [3, 1], {}, RigidBody, [Joint, { type: 'hinge', anchor: [0, 1, 0] }])
  world.step(240)
  expect(world.needsTick).toBe(false)
})
