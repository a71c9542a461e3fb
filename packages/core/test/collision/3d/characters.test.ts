import { CharacterBody, Collider, KinematicBody, overlap, RigidBody, Transform } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { near, stage } from './stage.js'

const CAPSULE = { shape: 'capsule', radius: 0.4, height: 2 }
const BOX = { shape: 'box', size: [0.8, 2, 0.8] }

describe.each([CAPSULE, BOX])('a $shape', (shape) => {
  async function scene() {
    const made = await stage()
    const { world, put } = made
    /** One that falls, and walks at its `pace`. Its centre rests 1.01 above the floor. */
    function walker(position, pace = [0, 0], values = {}) {
      const entity = put('hero', position, shape, [CharacterBody, values])
      const body = world.get(entity, CharacterBody)
      world.addSystem(({ dt }) => {
        ;[body.velocity.x, body.velocity.z] = pace
        body.velocity.y -= 20 * dt
      })
      return { entity, body, pace }
    }
    const drive = (entity, field, axis, speed) =>
      world.addSystem(({ dt }) => void (world.get(entity, Transform)[field][axis] += speed * dt))
    const ramp = (angle) =>
      put('ramp', { position: [5, 0, 0], rotation: [0, 0, angle] }, { size: [60, 1, 20], offset: [0, -0.5, 0] })
    return { ...made, walker, drive, ramp }
  }

  test.each([10, 1000])('lands on a floor %d wide in the tick of its spawn, and stays still', async (width) => {
    const { floor, walker, run, at } = await scene()
    const ground = floor(width)
    const { entity, body } = walker([3, 3, 1], [0, 0], { velocity: [0, -500, 0] })
    expect(run()).toEqual(['+floor>hero', '+hero>floor'])
    const landed = at(entity)
    expect(landed).toEqual(near(3, 1.01, 1, 3))
    expect(run(200)).toEqual([])
    expect(at(entity)).toEqual(landed)
    expect([body.onFloor, body.floor, body.floorNormal.y, body.velocity.y, body.onWall]).toEqual([
      true,
      ground,
      1,
      0,
      false,
    ])
  })

  test.each(['slab', 'tiles'])('loses no tick walking over %s', async (kind) => {
    const { floor, put, walker, run, at } = await scene()
    if (kind === 'slab') floor(1000)
    else for (let i = 0; i < 45 * 14; i++) put('', [(i % 45) - 1, -0.5, Math.floor(i / 45) - 1], {})
    const { entity, body } = walker([0, 1.01, 0], [4, 1])
    for (let tick = 0; tick < 600; tick++) {
      run()
      expect([body.onFloor, body.onWall]).toEqual([true, false])
    }
    expect(at(entity)).toEqual(near(40, 1.01, 10))
  })

  test('slides along a wall, stops in a corner, and touches both', async () => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    put('wall', [2, 2, 0], { size: [0.02, 4, 40] })
    put('end', [0, 2, 5], { size: [40, 4, 0.02] })
    const { entity, body } = walker([0, 1.01, 0], [300, 3])
    expect(run(60)).toContain('+hero>wall')
    expect(at(entity)).toEqual(near(1.58, 1.01, 3))
    expect([body.onWall, body.wallNormal.x, body.velocity.x, body.velocity.z]).toEqual([true, -1, 0, 3])
    expect(run(60)).toEqual(['+end>hero', '+hero>end'])
    expect(at(entity)).toEqual(near(1.58, 1.01, 4.58))
  })

  test('bumps its head', async () => {
    const { floor, put, walker, run } = await scene()
    floor()
    put('roof', [0, 3, 0], { size: [9, 1, 9] })
    const { body } = walker([0, 1.01, 0], [0, 0], { velocity: [0, 40, 0] })
    run()
    expect([body.onCeiling, body.ceilingNormal.y, body.velocity.y, body.onFloor]).toEqual([true, -1, 0, false])
  })

  test.each([0.5, 3, 4, 6, 12])('walks up and down stairs at %d units a second, never leaving them', async (speed) => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    for (let i = 0; i < 6; i++) put('', [11 + i * 0.5, 0.15 + i * 0.3, 0], { size: [20, 0.3, 4] })
    const { entity, body, pace } = walker([0, 1.01, 0], [speed, 0])
    for (const height of [2.81, 1.01]) {
      for (let tick = 0; tick < 360 / speed; tick++) {
        run()
        expect(body.onFloor).toBe(true)
      }
      expect(at(entity).y).toBeCloseTo(height, 2)
      pace[0] = -speed
    }
  })

  test.each([
    [0.34, 0.35, true],
    [0.37, 0.35, false],
    [0.3, 0, false],
    [0.6, 0.7, true],
  ])('meets a step of %d with a stepHeight of %d', async (height, stepHeight, climbs) => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    put('', [11, height / 2, 0], { size: [20, height, 40] })
    const { entity } = walker([0, 1.01, 0], [3, 1], { stepHeight })
    run(60)
    expect(at(entity).y).toBeCloseTo(1.01 + (climbs ? height : 0), 2)
  })

  test.each([0.3, Math.PI / 4])('climbs a slope of %d, rests on it, and keeps to it going down', async (angle) => {
    const { floor, ramp, walker, run, at } = await scene()
    floor()
    ramp(angle)
    const { entity, body, pace } = walker([0, 1.01, 0], [5, 0])
    run(120)
    expect(at(entity).x).toBeCloseTo(10, 1)
    expect(body.floorNormal.y).toBeCloseTo(Math.cos(angle), 3)
    pace[0] = 0
    run(2)
    const rested = at(entity)
    run(120)
    expect(at(entity)).toEqual(rested)
    pace[0] = -10
    for (let tick = 0; tick < 60; tick++) {
      run()
      expect(body.onFloor).toBe(true)
    }
  })

  test('cannot climb a steep slope, and slides down one', async () => {
    const { floor, ramp, walker, run, at } = await scene()
    floor()
    ramp(0.9)
    const [climber, slider] = [walker([0, 1.01, 0], [5, 0]), walker([9, 8, 4])]
    run(240)
    for (const { entity, body } of [climber, slider])
      expect([at(entity).y, body.onFloor]).toEqual([expect.closeTo(1.01, 1), true])
    expect(climber.body.onWall).toBe(true)
  })

  test('falls off a ledge', async () => {
    const { floor, walker, run, at } = await scene()
    floor(4)
    const { entity, body } = walker([0, 1.01, 0], [3, 0])
    expect(run(120).slice(2)).toEqual(['-floor>hero', '-hero>floor'])
    expect([body.onFloor, at(entity).x]).toEqual([false, expect.closeTo(6, 1)])
  })

  test.each([
    ['x', 3],
    ['y', 30],
    ['y', -30],
  ])('rides a platform along %s at %d', async (axis, speed) => {
    const { put, walker, drive, run, at } = await scene()
    const platform = put('lift', [0, -0.1, 0], { size: [4, 0.2, 4] }, KinematicBody)
    const { entity } = walker([0, 1.01, 0])
    run(5)
    drive(platform, 'position', axis, speed)
    expect(run(60)).toEqual([])
    expect(at(entity)).toEqual(axis === 'x' ? near(3, 1.01, 0) : near(0, 1.01 + speed, 0))
  })

  test('goes round on a turntable, but not along with a teleport', async () => {
    const { world, put, walker, drive, run, at } = await scene()
    const table = put('table', [0, -0.5, 0], { size: [20, 1, 20] }, KinematicBody)
    const { entity } = walker([3, 1.01, 0])
    run(5)
    const stop = drive(table, 'rotation', 'y', Math.PI / 2)
    run(60)
    stop()
    world.teleport(table, [2, -0.5, 0])
    run(5)
    expect(at(entity)).toEqual(near(0, 1.01, -3))
  })

  test.each([2, 120])('is pushed by a thin wall at %d', async (speed) => {
    const { floor, put, walker, drive, run, at } = await scene()
    floor(1000)
    const wall = put('wall', [-1, 1, 0], { size: [0.1, 2, 4] }, KinematicBody)
    const { entity } = walker([0, 1.01, 0])
    drive(wall, 'position', 'x', speed)
    run(60)
    expect(at(entity)).toEqual(near(speed - 1 + 0.46, 1.01, 0))
  })

  test.each([
    [5, 4, 6.1],
    [5000, 0.5, 0.7],
  ])('pushes a crate of %d kg as far as it can', async (mass, least, most) => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    put('crate', [1.5, 0.5, 0], {}, [RigidBody, { mass }])
    const { entity } = walker([0, 1.01, 0], [3, 0])
    const heard = run(120).filter((event) => event.endsWith('hero>crate'))
    expect(heard).toEqual(['+hero>crate'])
    expect(at(entity).x).toBeGreaterThan(least)
    expect(at(entity).x).toBeLessThan(most)
  })

  test('stands on a crate without sinking it', async () => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    const crate = put('crate', [0, 0.5, 0], {}, RigidBody)
    const { entity, body } = walker([0, 4, 0])
    run(200)
    expect([at(crate), at(entity), body.floor]).toEqual([near(0, 0.5, 0, 1), near(0, 2.01, 0, 1), crate])
  })

  test.each([0.5, 0, -0.3])('is pushed out of a floor when spawned at a height of %d', async (y) => {
    const { floor, walker, run, at } = await scene()
    floor()
    const { entity } = walker([2, y, 1])
    run()
    expect(at(entity)).toEqual(near(2, 1.01, 1))
  })

  test('passes what is not in blockedBy, and is still told of it', async () => {
    const { floor, put, walker, run, at } = await scene()
    floor()
    put('ghost', [2, 1, 0], { layer: 'ghost', mask: [] })
    const { entity } = walker([0, 1.01, 0], [4, 0], { blockedBy: ['default'] })
    expect(run(60).slice(2)).toEqual(['+hero>ghost', '-hero>ghost'])
    expect(at(entity).x).toBeCloseTo(4)
  })

  test('never ends a tick inside anything, running and jumping among tumbled boxes', async () => {
    const { world, floor, put, walker, run, at } = await scene()
    const spread = (reach) => (world.random() * 2 - 1) * reach
    floor()
    for (let i = 0; i < 60; i++) {
      const size = [0, 0, 0].map(() => 0.1 + world.random() * 3)
      put('', { position: [spread(8), spread(2), spread(8)], rotation: [spread(3), spread(3), spread(3)] }, { size })
    }
    const { entity, body, pace } = walker([0, 8, 0])
    let travelled = 0
    for (let tick = 0; tick < 1000; tick++) {
      const from = at(entity)
      if (tick % 20 === 0) pace.splice(0, 2, spread(10) - from.x, spread(10) - from.z)
      if (body.onFloor && world.random() < 0.03) body.velocity.y = 9
      run()
      const position = at(entity)
      travelled += Math.hypot(position.x - from.x, position.z - from.z)
      const inner = { ...shape, radius: 0.39, height: 1.98, size: [0.78, 1.98, 0.78] }
      expect(overlap(world, { ...inner, position, exclude: entity })).toEqual([])
    }
    expect(travelled).toBeGreaterThan(25)
  })

  test('blocks another without jitter, and each of its colliders counts', async () => {
    const { world, floor, walker, run, at } = await scene()
    floor()
    const [left, right] = [walker([-3, 1.01, 0], [4, 0]), walker([3, 1.01, 0], [-4, 0])]
    world.spawnChild(left.entity, [Transform, { position: [1, 0, 0] }], [Collider, { shape: 'box' }])
    run(60)
    const met = at(left.entity)
    expect(at(right.entity).x - met.x).toBeCloseTo(1.91, 2)
    expect(run(60)).toEqual([])
    expect(at(left.entity)).toEqual(near(met.x, met.y, met.z, 3))
  })
})
