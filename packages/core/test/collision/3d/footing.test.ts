import { describe, expect, test } from 'vitest'
import { CharacterBody, Collider, KinematicBody, MeshRenderer, RigidBody, Transform } from 'playset/core'
import { stage } from './stage.js'

// What a character does on what it stands on, in 2D and 3D alike. Each hero is 0.8 wide, with its origin at its feet.

const HEROES = {
  capsule: (height) => ({ shape: 'capsule', radius: 0.4, height }),
  box: (height) => ({ shape: 'box', size: [0.8, height, 0.8] }),
  rect: (height) => ({ shape: 'rect', size: [0.8, height, 1] }),
}

async function scene(name, options) {
  const made = await stage(options)
  const { world, put } = made
  const block = (pose, size, ...others) => put('', pose, { shape: name === 'rect' ? 'rect' : 'box', size }, ...others)
  function hero(position, values = {}, height = 1.8) {
    const entity = put('hero', position, { ...HEROES[name](height), offset: [0, height / 2, 0] }, [
      CharacterBody,
      values,
    ])
    const body = world.get(entity, CharacterBody)
    world.addSystem(({ dt }) => void (world.get(entity, CharacterBody).velocity.y -= 20 * dt))
    return { entity, body }
  }
  /** The highest that `measure` gets. */
  const peak = (ticks, measure) => Math.max(...Array.from({ length: ticks }, () => made.run() && measure()))
  return { ...made, block, hero, peak }
}

describe.each(Object.keys(HEROES))('a %s', (name) => {
  test.each([
    [1, 1],
    [0.9, 1.3],
    [1.1, Math.PI / 2],
    [1.4, 1.4],
  ])('stands between slopes of %d and %d, and jumps out', async (right, left) => {
    const { block, hero, run, at, peak } = await scene(name)
    for (const angle of [right, -left]) {
      block({ position: [Math.sin(angle) / 2, -Math.cos(angle) / 2, 0], rotation: [0, 0, angle] }, [30, 1, 9])
    }
    const { entity, body } = hero([0.5, 7, 0])
    run(150)
    const rest = at(entity).y
    for (let tick = 0; tick < 30; tick++) expect([run(), body.onFloor, at(entity).y]).toEqual([[], true, rest])
    body.velocity.y = 8
    expect(peak(40, () => at(entity).y - rest)).toBeCloseTo(1.53, 1)
  })

  describe.each([1.3, 0.9])('under a roof at %d', (roof) => {
    test.each([
      [1, 0.9],
      [0.05, 0.9],
      [1, 0.4],
      [0.05, 0.4],
    ])('that is %d thick grows about the height %d, and walks out', async (thickness, middle) => {
      const { world, block, hero, run, at } = await scene(name)
      block([0, -0.5, 0], [20, 1, 20])
      block([0, roof + thickness / 2, 0], [6, thickness, 6])
      const { entity, body } = hero([0, 0.02, 0], {}, 0.8)
      run(10)
      world.set(entity, Collider, { ...HEROES[name](1.8), offset: [0, middle, 0] })
      for (let tick = 0; tick < 80; tick++) {
        body.velocity.x = tick < 20 ? 0 : 5
        run()
        expect(at(entity).y + middle - 0.9).toBeCloseTo(0, 1)
        if (tick === 19) expect([at(entity).x, body.onFloor]).toEqual([expect.closeTo(0, 2), true])
      }
      expect(at(entity).x).toBeGreaterThan(4.9)
    })
  })

  test.each([-3, 0, 4, 30])('jumps from a lift at %d as from the ground', async (speed) => {
    const { world, block, hero, run, at, peak } = await scene(name)
    const lift = block([0, -0.25, 0], [4, 0.5, 4], KinematicBody)
    const { entity, body } = hero([0, 0.02, 0])
    run(5)
    world.addSystem(({ dt }) => void (world.get(lift, Transform).position.y += speed * dt))
    run(10)
    const start = at(entity).y
    const gap = start - at(lift).y
    body.velocity.y = 6
    // A sinking lift takes nothing from a jump.
    const height = peak(40, () => (speed < 0 ? at(entity).y - start : at(entity).y - at(lift).y - gap))
    expect(height).toBeCloseTo(0.83, 1)
    run(30)
    for (let tick = 0; speed >= 0 && tick < 20; tick++) expect([run(), body.onFloor]).toEqual([[], true])
  })

  test.each([0.3, 0.9])('with a restitution of %d bounces, and comes to rest', async (restitution) => {
    const { block, hero, run, at, peak } = await scene(name)
    block([0, -0.5, 0], [20, 1, 20])
    const { entity, body } = hero([0, 5, 0], { restitution })
    while (!body.onFloor) run()
    expect(peak(60, () => at(entity).y) / 5).toBeCloseTo(restitution ** 2, 1)
    run(800)
    for (let tick = 0; tick < 10; tick++) expect([run(), body.onFloor, body.velocity.y]).toEqual([[], true, 0])
  })

  test('with a restitution of 1 keeps its height, and is told of each bounce', async () => {
    const { block, hero, run, at, peak } = await scene(name)
    block([0, -0.5, 0], [20, 1, 20])
    const { entity } = hero([0, 2.5, 0], { restitution: 1 })
    expect(run(600).filter((event) => event === '+hero>')).toHaveLength(10)
    expect(Math.abs(peak(70, () => at(entity).y) - 2.5)).toBeLessThan(0.25)
  })

  test('bounces off a wall as it walks, and faster off a paddle', async () => {
    const { world, block, hero, run } = await scene(name)
    block([0, -0.5, 0], [40, 1, 20])
    block([3, 2, 0], [1, 4, 9])
    const paddle = block([-6, 2.1, 0], [1, 4, 9], KinematicBody)
    world.addSystem(({ dt }) => void (world.get(paddle, Transform).position.x += 2 * dt))
    const { body } = hero([0, 0.02, 0], { restitution: 0.5, velocity: [8, 0, 0] })
    run(40)
    expect([body.velocity.x, body.onFloor]).toEqual([-4, true])
    run(55)
    expect(body.velocity.x).toBeCloseTo(5)
  })
})

describe.each(['capsule', 'box'])('a %s in 3D', (name) => {
  test('stands in a pit of three slopes, and slides down a steep gully', async () => {
    const pit = 'v 0 0 0\nv 4 5 0\nv -2 5 3.5\nv -2 5 -3.5\nf 1 3 2\nf 1 4 3\nf 1 2 4'
    const { world, put, block, hero, run, at } = await scene(name, { read: () => Buffer.from(pit) })
    put('', [0, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src: '/pit.obj' }])
    for (const side of [1, -1]) block({ position: [50, 0, 0], rotation: [1, 0, side * 0.7] }, [9, 0.1, 99])
    const [held, sliding] = [hero([0.3, 4, 0.2]), hero([50, 3, 0])]
    await world.ready()
    run(120)
    expect([held.body.onFloor, sliding.body.onFloor]).toEqual([true, false])
    expect(at(sliding.entity).y).toBeLessThan(-5)
  })

  test.each([0.9, 0.4])('grows about the height %d in a mesh that is both floor and roof', async (middle) => {
    const sheet = (y) => `v -5 ${y} -5\nv -5 ${y} 5\nv 9 ${y} 5\nv 9 ${y} -9\nf -4 -3 -2 -1\n`
    const { world, put, hero, run, at } = await scene(name, { read: () => Buffer.from(sheet(0) + sheet(1.1)) })
    put('', [0, 0, 0], { shape: 'mesh' }, [MeshRenderer, { src: '/duct.obj' }])
    const { entity } = hero([-2, 0.02, 2], {}, 0.8)
    await world.ready()
    run(10)
    world.set(entity, Collider, { ...HEROES[name](1.8), offset: [0, middle, 0] })
    for (let tick = 0; tick < 30; tick++) expect(run() && at(entity).y + middle - 0.9).toBeCloseTo(0, 1)
  })

  test.each([
    [70, 30, -1],
    [70, 150, 1],
    [0, 5, 1],
  ])('of %d kg tips a see-saw against %d kg, and goes on exactly after a restore', async (mass, other, side) => {
    const { world, put, floor, hero, run, at } = await scene(name)
    floor()
    const plank = put('', [0, 0.6, 0], { size: [6, 0.2, 2] }, [
      RigidBody,
      { mass: 20, friction: 1, lockPosition: 'xyz', lockRotation: 'xy' },
    ])
    put('', [-2, 1.2, 0], {}, [RigidBody, { mass: other, friction: 1 }])
    const { entity, body } = hero([2, 0.72, 0], { mass })
    run(20)
    const saved = world.snapshot()
    run(200)
    expect([world.get(plank, Transform).rotation.z * side, body.floor]).toEqual([expect.closeTo(0.17, 1), plank])
    expect(at(entity).x).toBeCloseTo(2, 0)
    const hash = world.hash()
    world.restore(saved)
    run(200)
    expect(world.hash()).toBe(hash)
  })

  test.each([0.05, 1, 30])('stands off the middle of a crate of %d kg, which stays and sleeps', async (mass) => {
    const { world, put, floor, hero, run, at } = await scene(name)
    floor()
    const crate = put('', [0, 0.5, 0], {}, [RigidBody, { mass }])
    const { body } = hero([0.3, 3, 0.2])
    run(300)
    expect([at(crate).x, at(crate).y, body.floor]).toEqual([expect.closeTo(0, 1), expect.closeTo(0.5, 1), crate])
    expect(world.get(crate, RigidBody).velocity.y).toBe(0)
  })

  test('falls no faster with a light plank than without', async () => {
    const { world, put, hero, run } = await scene(name)
    const plank = put('', [0, -0.1, 0], { size: [2, 0.2, 2] }, RigidBody)
    hero([0, 0.01, 0])
    run(30)
    expect(world.get(plank, RigidBody).velocity.y).toBeGreaterThan(-10)
  })
})

test('a mass or restitution that cannot be is reported once, and gets its default', async () => {
  const { hero, run, errors } = await scene('rect')
  const { body } = hero([0, 0, 0], { mass: -1, restitution: Infinity })
  run(3)
  expect(errors.map(({ code }) => code)).toEqual(['INVALID_BODY', 'INVALID_BODY'])
  expect([body.mass, body.restitution]).toEqual([70, 0])
})
