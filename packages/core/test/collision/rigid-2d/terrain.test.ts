import { CharacterBody, KinematicBody, RigidBody } from 'playset/core'
import { expect, test } from 'vitest'
import { BALL, near, stage } from './stage.js'

const SLIDERS = {
  box: [{}, {}],
  'locked box': [{}, { lockRotation: 'z' }],
  ball: [BALL, {}],
  'bouncy ball': [BALL, { restitution: 0.9 }],
}

test.each(Object.keys(SLIDERS))('a %s slides over flush tiles as over one', async (name) => {
  const [shape, values] = SLIDERS[name]
  for (const [speed, tile, ...kind] of [
    [0.7, {}],
    [5, {}],
    [-13, { oneWay: true }],
    [47, {}],
    [6, {}, KinematicBody],
  ]) {
    const { put, run, at, body } = await stage()
    for (let x = -30; x < 100; x++) put('', [x, -0.5], tile, ...kind)
    const slider = put('', [0.13, 0.5], shape, [RigidBody, { ...values, friction: 0, velocity: [speed, 0, 0] }])
    let highest = 0
    for (let tick = 0; tick < 120; tick++) {
      run()
      highest = Math.max(highest, Math.abs(at(slider).y - 0.5))
    }
    expect(body(slider).velocity.x, `at ${Number(speed)}`).toBeCloseTo(speed, 2)
    expect(at(slider).x, `at ${Number(speed)}`).toBeCloseTo(0.13 + speed * 2, 1)
    expect(highest, `at ${Number(speed)}`).toBeLessThan(0.008)
  }
})

test('a box that is pressed against a wall of tiles slides down it, and a ball rests on a seam', async () => {
  const { put, run, at, body } = await stage({ gravity: [8, -10, 0] })
  for (let y = -30; y < 2; y++) put('', [1, y], {})
  const box = put('', [0, 0], {}, [RigidBody, { friction: 0 }])
  run(120)
  expect(body(box).velocity).toEqual(near(0, -20))

  const other = await stage()
  for (const x of [-0.5, 0.5]) other.put('', [x, -0.5], {})
  const ball = other.put('', [0, 2], BALL, RigidBody)
  other.run(200)
  expect([at(box).x, other.at(ball)]).toEqual([expect.closeTo(0, 1), near(0, 0.5)])
})

test('a box slides up a ramp of tiles and over its crest', async () => {
  const { put, run, at } = await stage()
  for (let x = -5; x < 40; x++) put('', [x + 0.5, x < 8 ? -0.5 : 1.5], {})
  // prettier-ignore
  for (let x = 0; x < 8; x++) put('', [x, 0], { shape: 'polygon', points: [[0, 0], [1, 0], [1, (x + 1) / 4], [0, x / 4]] })
  const box = put('', [-3, 0.5], {}, [RigidBody, { friction: 0, velocity: [9, 0, 0] }])
  run(180)
  expect(at(box).x).toBeGreaterThan(14)
  expect(at(box).y).toBeCloseTo(2.5, 1)
})

test('a thin slope or a low stud that stands on the floor stops a fast body', async () => {
  const { put, floor, run, at } = await stage()
  floor()
  // prettier-ignore
  const obstacles = [[[0, 0], [0.1, 0], [6.1, 8], [6, 8]], [[0, 0], [0.3, -0.1], [0.4, 0.6], [0, 0.6], [-0.1, 0.3]]]
  const balls = obstacles.map((points, n) => {
    put('', [n * 30 - 30, 0], { shape: 'polygon', points })
    return put('', [n * 30 - 33.2, 0.2], { ...BALL, radius: 0.2 }, [RigidBody, { friction: 0, velocity: [50, 0, 0] }])
  })
  run(12)
  expect(at(balls[0]).y).toBeGreaterThan(1)
  expect(at(balls[1]).x).toBeLessThan(0)
})

test('a fast body does not pass into a floor of tiles, at any angle', async () => {
  const { put, run, at } = await stage()
  for (let x = -10; x < 400; x++) put('', [x, -0.5], {})
  const shots = [0.05, 0.3, 1, 3].flatMap((slope) =>
    [{ size: 0.3 }, { ...BALL, radius: 0.15 }].map((shape) =>
      put('', [0, 1], { ...shape, layer: 'shots', mask: ['default'] }, [RigidBody, { velocity: [90, -90 * slope, 0] }]),
    ),
  )
  run(90)
  for (const shot of shots) expect(at(shot).y).toBeGreaterThan(0.1)
})

test.each([{}, BALL])('%j jumps up through a one-way platform and lands on it', async (shape) => {
  const { put, run, at } = await stage()
  put('ledge', [0, 3], { size: [20, 0.2], oneWay: true })
  const [high, low] = [10, 7.6].map((speed, x) =>
    put(`${speed}`, [x * 2, 0], shape, [RigidBody, { velocity: [0, speed, 0] }]),
  )
  const fast = put('fast', [-3, 30], shape, [RigidBody, { velocity: [0, -80, 0] }])
  expect(run(200).filter((event) => event.includes('ledge>'))).toEqual(['+ledge>fast', '+ledge>10'])
  expect([at(high), at(fast)]).toEqual([near(0, 3.6), near(-3, 3.6)])
  expect(at(low).y).toBeLessThan(0)
})

/** A stage whose characters fall, and walk at `pace.x`. */
async function walking(options = {}) {
  const scene = await stage(options)
  const pace = { x: 0 }
  scene.world.addSystem(({ world, dt }) =>
    world.query(CharacterBody).each((_entity, { velocity }) => {
      velocity.x = pace.x
      velocity.y -= 20 * dt
    }),
  )
  return { ...scene, pace }
}

test('a character pushes a crate at its own pace, and not one that is too heavy', async () => {
  const { put, floor, run, at, pace, enters } = await walking()
  floor()
  const crate = put('crate', [2, 0.5], {}, [RigidBody, { mass: 10 }])
  const safe = put('safe', [-2, 0.5], {}, [RigidBody, { mass: 500 }])
  const hero = put('hero', [0, 0.9], { size: [0.6, 1.8] }, CharacterBody)
  pace.x = 3
  expect(run(120).filter((event) => /hero>crate/.test(event))).toEqual(['+hero>crate'])
  expect(at(hero).x).toBeGreaterThan(5.3)
  expect(at(crate)).toEqual(near(at(hero).x + 0.82, 0.5))
  expect(enters.find(({ entity, other }) => entity === hero && other === crate).relativeVelocity.x).toBeCloseTo(3, 1)
  pace.x = -3
  run(240)
  expect([at(safe), at(hero)]).toEqual([near(-2, 0.5), near(-1.2, 0.9)])
})

test('a character rides a sliding crate, rests on it, and carries one on its head', async () => {
  const { world, put, floor, run, at, body } = await walking()
  floor()
  const raft = put('raft', [0, 0.5], { size: [3, 1] }, [RigidBody, { friction: 0, mass: 5 }])
  const hero = put('hero', [0.5, 1.6], {}, CharacterBody)
  const hat = put('hat', [0.5, 3], { size: 0.5 }, RigidBody)
  run(120)
  expect([at(raft), at(hero), at(hat)]).toEqual([near(0, 0.5), near(0.5, 1.5), near(0.5, 2.25)])
  expect(body(raft).velocity).toEqual({ x: 0, y: 0, z: 0 })
  world.destroy(hat)
  body(raft).velocity.x = 2
  run(60)
  expect([at(raft), at(hero)]).toEqual([near(2, 0.5), near(2.5, 1.5)])
  expect(world.get(hero, CharacterBody).floor).toBe(raft)
})

test.each([
  [70, -1],
  [5, 1],
])('a character of %d kg on a seesaw, against a crate of 20', async (mass, side) => {
  const { world, put, floor, run, at } = await walking()
  floor()
  // prettier-ignore
  put('pivot', [0, 0], { shape: 'polygon', points: [[-0.3, 0], [0.3, 0], [0, 0.5]] })
  put('plank', [0, 0.6], { size: [8, 0.2] }, [RigidBody, { mass: 10, friction: 2 }])
  const crate = put('crate', [-3, 1.2], {}, [RigidBody, { mass: 20, friction: 2 }])
  const hero = put('hero', [3, 2.5], {}, [CharacterBody, { mass }])
  run(240)
  expect((at(hero).y - at(crate).y) * side).toBeGreaterThan(0.6)
  expect(world.get(hero, CharacterBody).onFloor).toBe(true)
})
