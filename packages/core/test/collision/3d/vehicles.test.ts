import { Collider, Freeze, Joint, KinematicBody, RigidBody, Transform, Vehicle, Wheel } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { near, stage } from './stage.js'

/** A car that stands on y = 0, with the front left wheel first. */
function car({ world, put, at }, { pose = [0, 0.7, 0], body = {}, wheel = {} } = {}) {
  const entity = put('car', pose, { size: [1.6, 0.6, 3.6] }, [RigidBody, { mass: 800, ...body }], Vehicle)
  const places = [1.2, -1.2].flatMap((z) => [0.85, -0.85].map((x) => [x, -0.35, z]))
  const wheels = places.map((position) => world.spawnChild(entity, [Transform, { position }], [Wheel, wheel]))
  const speed = () => world.get(entity, Vehicle).speed
  /** Gives the least height of its up axis meanwhile. */
  function drive(controls, ticks) {
    world.set(entity, Vehicle, controls)
    let upright = 1
    for (let i = 0; i < ticks; i++) {
      world.step()
      upright = Math.min(upright, world.worldMatrix(entity)[5])
    }
    return upright
  }
  return { entity, wheels, drive, speed, at: () => at(entity) }
}

describe('a vehicle on its defaults', () => {
  test.each([1, 20_000])('of %d kg stands level, sleeps, reaches its top speed, and stops', async (mass) => {
    const scene = await stage()
    scene.floor(1000)
    const { drive, speed, at } = car(scene, { pose: [0, 1.2, 0], body: { mass } })
    drive({}, 200)
    expect(at()).toEqual(near(0, 0.7, 0))
    expect(scene.world.needsTick).toBe(false)
    drive({ throttle: 1 }, 60)
    expect(speed()).toBeCloseTo(8, 0)
    drive({}, 200)
    expect(speed()).toBeCloseTo(20, 0)
    expect(at().x).toBeCloseTo(0, 1)
    const { z } = at()
    drive({ throttle: 0, brake: 1 }, 120)
    expect(speed()).toBeCloseTo(0, 1)
    expect(at().z - z).toBeLessThan(17)
    drive({ throttle: -1, brake: 0 }, 200)
    expect(speed()).toBeCloseTo(-10, 0)
    expect(scene.errors).toEqual([])
  })

  test('turns right, and neither rolls nor spins in a slalom at top speed', async () => {
    const scene = await stage()
    scene.floor(1000)
    const { drive, speed, at, wheels } = car(scene)
    drive({ throttle: 1 }, 200)
    let slip = 0
    for (let i = 0; i < 300; i++) {
      expect(drive({ steer: Math.floor(i / 50) % 2 ? -1 : 1 }, 1)).toBeGreaterThan(0.98)
      slip = Math.max(slip, scene.world.get(wheels[2], Wheel).slip)
      if (i === 49) expect(at().x).toBeLessThan(-2)
    }
    expect(slip).toBeLessThan(2)
    expect(speed()).toBeGreaterThan(17)
  })

  test('climbs a slope, holds on it with the brake, and rolls down without', async () => {
    const scene = await stage()
    const rotation = [-0.4, 0, 0]
    scene.put('slope', { rotation }, { size: [50, 1, 100], offset: [0, -0.5, 0] })
    const { drive, at } = car(scene, { pose: { position: [0, 0.76, 0], rotation } })
    drive({ throttle: 1 }, 90)
    expect(at().y).toBeGreaterThan(2)
    drive({ throttle: 0, brake: 1 }, 120)
    const { x, y, z } = at()
    drive({}, 200)
    expect(at()).toEqual(near(x, y, z))
    drive({ brake: 0 }, 60)
    expect(at().z).toBeLessThan(z - 0.5)
  })

  test('takes a kerb, lands a drop on its wheels, and falls when its floor goes', async () => {
    const scene = await stage()
    const floor = scene.floor(200)
    scene.put('kerb', [0, 0.1, 10], { size: [10, 0.2, 2] })
    const { drive, at } = car(scene, { pose: [0, 4, 0] })
    drive({}, 120)
    expect(drive({ throttle: 1 }, 150)).toBeGreaterThan(0.95)
    expect(at().z).toBeGreaterThan(18)
    drive({ throttle: 0, brake: 1 }, 300)
    scene.world.destroy(floor)
    drive({}, 60)
    expect(at().y).toBeLessThan(-3)
  })

  test('crosses a bridge of light planks', async () => {
    const scene = await stage()
    const { world, put } = scene
    for (const z of [-7, 19]) put('bank', [0, -0.5, z], { size: [10, 1, 20] })
    let plank
    for (let i = 0; i < 12; i++) {
      const hinge = [Joint, { type: 'hinge', to: plank, anchor: [0, 0, -0.25], axis: [1, 0, 0] }]
      plank = put('plank', [0, -0.05, 3.25 + i / 2], { size: [3, 0.1, 0.46] }, [RigidBody, { mass: 5 }], hinge)
    }
    world.spawnChild(plank, [Joint, { type: 'hinge', anchor: [0, 0, 0.25], axis: [1, 0, 0] }])
    const { drive, at } = car(scene)
    expect(drive({ throttle: 1, maxSpeed: 4 }, 200)).toBeGreaterThan(0.95)
    expect(at().z).toBeGreaterThan(11)
  })

  test('is carried by a platform', async () => {
    const scene = await stage()
    const platform = scene.put('ferry', [0, -0.5, 0], { size: [10, 1, 10] }, KinematicBody)
    const { drive, at } = car(scene)
    drive({ brake: 1 }, 120)
    for (let i = 1; i <= 120; i++) {
      scene.move(platform, [i / 60, i / 120 - 0.5, 0])
      drive({}, 1)
    }
    expect(at()).toEqual(near(2, 1.7, 0, 0.5))
  })
})

test('wheels steer, roll and spring on top of the pose that they were given', async () => {
  const scene = await stage()
  const { world } = scene
  scene.floor()
  scene.put('stone', [0.85, 0, 1.2], { size: [0.5, 0.2, 0.5] })
  const { drive, wheels, at } = car(scene)
  for (const wheel of wheels) world.set(wheel, Transform, { rotation: [0, 0, Math.PI / 2] })
  drive({ steer: -1, brake: 1 }, 120)
  expect(wheels.map((wheel) => scene.at(wheel).y)).toEqual([0.45, 0.35, 0.35, 0.35].map((y) => expect.closeTo(y, 1.5)))
  const [left, right, rear] = wheels.map((wheel) => world.get(wheel, Wheel).angle)
  expect([left > right, right > 0.3, rear]).toEqual([true, true, 0])
  // The axle is the wheel's own Y.
  expect(world.worldMatrix(wheels[0])[6]).toBeCloseTo(Math.sin(left), 1)
  drive({ steer: 0 }, 30)
  const [{ z }, { roll }] = [at(), { ...world.get(wheels[2], Wheel) }]
  drive({ brake: 0, throttle: 0.2 }, 50)
  expect(world.get(wheels[2], Wheel).roll - roll).toBeCloseTo((at().z - z) / 0.35, 0.7)
})

test('a drive goes on exactly from a save, also in a new world, and stands still in a Freeze', async () => {
  const scene = await stage()
  const { world } = scene
  scene.floor()
  scene.put('plank', [0, 0.05, 4], { size: [4, 0.1, 1] }, RigidBody)
  const { drive, at } = car(scene)
  drive({ throttle: 1, steer: 0.2 }, 40)
  const save = world.snapshot()
  world.step(60)
  const expected = world.hash()
  for (const target of [world, (await stage()).world]) {
    target.restore(save)
    await target.ready()
    target.step(60)
    expect(target.hash()).toBe(expected)
  }
  const before = at()
  world.resource(Freeze).active = true
  world.step(10)
  expect(at()).toEqual(before)
})

test('each mistake gets one error', async () => {
  const scene = await stage()
  const { world, errors } = scene
  car(scene, { wheel: { radius: -1 } })
  world.spawn(Wheel)
  world.spawn(Vehicle)
  world.spawn(Vehicle, [Collider, { shape: 'box' }])
  world.step(5)
  const words = ['has no vehicle', 'radius -1', '3D Collider', 'has no wheels']
  expect(errors.map(({ message }) => message)).toEqual(words.map((part) => expect.stringContaining(part)))
})
