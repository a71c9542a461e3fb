import {
  applyImpulse,
  Area,
  CharacterBody,
  Collider,
  Freeze,
  Joint,
  JointBreak,
  KinematicBody,
  Presentation,
  RigidBody,
  Transform,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { near, stage } from './stage.js'

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)

/** Planks of 1 kg from x = 0 to 6, held by the world at both ends. */
function bridge({ world, put }, joint = {}) {
  const planks = []
  for (let i = 0; i < 12; i++) {
    const hinge = { type: 'hinge', to: planks.at(-1), anchor: [-0.25, 0, 0], axis: [0, 0, 1], ...joint }
    planks.push(put('plank', [0.25 + i * 0.5, -0.05, 0], { size: [0.46, 0.1, 1.5] }, RigidBody, [Joint, hinge]))
  }
  world.spawnChild(planks.at(-1), [Joint, { type: 'hinge', anchor: [0.25, 0, 0], axis: [0, 0, 1] }])
  return planks
}

describe('types', () => {
  test('a fixed joint keeps the poses of the start, with scale and rotation on both sides', async () => {
    const { world, put, at, errors } = await stage()
    const post = put('post', { position: [0, 3, 0], rotation: [0.3, 1, 0], scale: 2 }, {}, RigidBody, Joint)
    const sign = put('sign', { position: [3, 3, 1], rotation: [1, 0, 0.5] }, {}, RigidBody, [Joint, { to: post }])
    world.step(120)
    expect(at(sign)).toEqual(near(3, 3, 1, 1))
    expect({ ...world.get(sign, Transform).rotation }).toEqual(near(1, 0, 0.5, 1))
    expect(errors).toEqual([])
  })

  test('a door swings to its limit through its frame, and a motor closes it', async () => {
    const { world, put, at } = await stage()
    const frame = put('frame', [0, 1, 0], { size: [0.4, 2, 0.4] })
    const hinge = { type: 'hinge', to: frame, anchor: [-0.5, 0, 0], min: 0, max: Math.PI / 2 }
    const door = put('door', { position: [0.5, 1, 0], scale: [1, 2, 0.1] }, {}, RigidBody, [Joint, hinge])
    world.step(30)
    expect(at(door)).toEqual(near(0.5, 1, 0))
    applyImpulse(world, door, [0, 0, -5])
    world.step(60)
    expect(at(door)).toEqual(near(0, 1, -0.5, 1))
    expect(world.get(door, Joint).position).toBeCloseTo(Math.PI / 2, 1)
    world.set(door, Joint, { motorTarget: 0.5, damping: 1 })
    world.step(90)
    expect(world.get(door, Joint).position).toBeCloseTo(0.5, 1)
    world.set(door, Joint, { motorTarget: null, motorSpeed: -3 })
    world.step(90)
    expect(world.get(door, Joint).position).toBeCloseTo(0, 1)
    expect(at(door)).toEqual(near(0.5, 1, 0, 1))
  })

  test('a motor keeps its speed, however slow, and has no more than its force', async () => {
    const { world, put, at } = await stage()
    const wheel = put('wheel', [0, 0, 0], {}, [RigidBody, { mass: 500 }], [Joint, { type: 'hinge', motorSpeed: 0.02 }])
    const lift = (x, motorForce) =>
      put('lift', [x, 0, 0], {}, RigidBody, [Joint, { type: 'slider', min: -1, max: 2, motorSpeed: 1, motorForce }])
    const [weak, strong] = [lift(3, 9), lift(6, 20)]
    world.step(300)
    expect(world.get(wheel, Joint).position).toBeCloseTo(0.1, 2)
    expect([at(weak), at(strong)]).toEqual([near(3, -1, 0), near(6, 2, 0)])
  })

  test('a ball keeps within its swing', async () => {
    const { world, put, at } = await stage()
    const lamp = put('lamp', [0, -2, 0], {}, [RigidBody, { velocity: [6, 0, 0] }])
    world.add(lamp, Joint, { type: 'ball', anchor: [0, 2, 0], swing: 0.5 })
    let furthest = 0
    for (let i = 0; i < 60; i++) {
      world.step()
      furthest = Math.max(furthest, at(lamp).x)
    }
    expect(furthest).toBeCloseTo(2 * Math.sin(0.5), 1)
  })

  test('a rope is slack within its length, and a spring sags the same under any mass', async () => {
    const { world, put, at } = await stage()
    const hook = world.spawn([Transform, { position: [0, 5, 0] }])
    const tied = put('tied', [0, 4, 0], {}, RigidBody, [Joint, { type: 'rope', to: hook, length: 3 }])
    const sprung = [1, 100].map((mass, i) =>
      put('sprung', [3 + i * 3, 0, 0], {}, [RigidBody, { mass }], [Joint, { type: 'spring', frequency: 1 }]),
    )
    world.step(20)
    expect(world.get(tied, RigidBody).velocity.y).toBeCloseTo(-9.81 / 3)
    world.step(240)
    expect(at(tied)).toEqual(near(0, 2, 0))
    for (const body of sprung) expect(at(body).y).toBeCloseTo(-9.81 / (2 * Math.PI) ** 2, 1)
  })
})

describe('stability', () => {
  test('a chain of 20 links swings a weight of 50 times a link and barely stretches', async () => {
    const { world, put, at } = await stage()
    let link
    for (let i = 0; i < 20; i++) {
      const joint = [Joint, { type: 'ball', to: link, anchor: [-0.15, 0, 0] }]
      link = put(
        'link',
        [0.15 + i * 0.3, 0, 0],
        { size: [0.28, 0.1, 0.1] },
        [RigidBody, { mass: i < 19 ? 1 : 50 }],
        joint,
      )
    }
    let longest = 0
    for (let i = 0; i < 300; i++) {
      world.step()
      longest = Math.max(longest, distance(at(link), { x: 0, y: 0, z: 0 }))
    }
    expect(longest).toBeLessThan(5.85 * 1.05)
  })

  test.each([1, 30])('a character walks through a door of %d kg, which stays on its hinge', async (mass) => {
    const { world, put, at, floor } = await stage()
    floor()
    const hinge = { type: 'hinge', anchor: [-0.6, 0, 0], min: -1.7, max: 1.7 }
    const door = put('door', [0, 1.05, 0], { size: [1.2, 2, 0.1] }, [RigidBody, { mass }], [Joint, hinge])
    const hero = put('hero', [0.1, 0.92, 2], { shape: 'capsule', radius: 0.3, height: 1.8 }, CharacterBody)
    for (let i = 0; i < 90; i++) {
      world.set(hero, CharacterBody, { velocity: [0, -1, -4] })
      world.step()
      expect(distance(at(door), { x: -0.6, y: 1.05, z: 0 })).toBeCloseTo(0.6, 1)
    }
    expect(at(hero).z).toBeLessThan(-2.5)
  })

  test('a bridge settles under a character that has jumped on it', async () => {
    const scene = await stage()
    const { world, put, at } = scene
    bridge(scene)
    const hero = put('hero', [3.2, 3, 0.4], { shape: 'capsule', radius: 0.3, height: 1.8 }, CharacterBody)
    const heights = Array.from({ length: 240 }, () => {
      world.get(hero, CharacterBody).velocity.y -= 0.3
      world.step()
      return at(hero).y
    }).slice(180)
    expect(Math.min(...heights)).toBeGreaterThan(0.4)
    expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.02)
  })

  test('a character walks over a bridge', async () => {
    const scene = await stage()
    const { world, put, at } = scene
    put('bank', [-2, -0.5, 0], { size: [4, 1, 4] })
    put('bank', [8, -0.5, 0], { size: [4, 1, 4] })
    const planks = bridge(scene)
    const hero = put('hero', [-1, 0.92, 0], { shape: 'capsule', radius: 0.3, height: 1.8 }, CharacterBody)
    let airborne = 0
    let fastest = 0
    for (let i = 0; i < 180; i++) {
      const body = world.get(hero, CharacterBody)
      body.velocity = { x: 3, y: body.velocity.y - 0.3, z: 0 }
      world.step()
      if (i > 5 && !body.onFloor) airborne++
      for (const plank of planks) fastest = Math.max(fastest, Math.abs(world.get(plank, RigidBody).velocity.y))
    }
    expect(at(hero).x).toBeGreaterThan(7.5)
    expect(airborne).toBeLessThan(5)
    expect(fastest).toBeLessThan(4)
  })
})

describe('partners', () => {
  test.each([KinematicBody, CharacterBody, Area])('a joint follows $name, also out of sleep', async (kind) => {
    const { world, put, at, move } = await stage()
    const carrier = put('carrier', [0, 0, 0], {}, kind)
    const load = put('load', [0.7, 0, 0], {}, RigidBody, [Joint, { to: carrier }])
    world.step(200)
    for (let i = 1; i <= 60; i++) {
      if (kind === CharacterBody) world.set(carrier, CharacterBody, { velocity: [3, 0, 0] })
      else move(carrier, [i * 0.05, 0, 0])
      world.step()
    }
    expect([at(carrier), at(load)]).toEqual([near(3, 0, 0), near(3.7, 0, 0)])
    if (kind === CharacterBody) return
    world.step(60)
    expect(world.needsTick).toBe(false)
  })

  test('it ends quietly with its partner or its component, and outlasts a new collider', async () => {
    const { world, put, at, errors } = await stage()
    const hook = put('hook', [0, 2, 0], {}, RigidBody, Joint)
    world.setName(hook, 'hook')
    const first = put('first', [0, 0, 0], {}, RigidBody, [Joint, { to: 'hook' }])
    const second = put('second', [3, 0, 0], {}, RigidBody, Joint)
    world.step(100)
    world.set(first, Collider, { shape: 'sphere' })
    world.step(100)
    expect(at(first)).toEqual(near(0, 0, 0))
    expect(world.needsTick).toBe(false)
    world.destroy(hook)
    world.remove(second, Joint)
    world.step(60)
    expect(Math.max(at(first).y, at(second).y)).toBeLessThan(-4)
    expect(errors).toEqual([])
  })

  test.each([
    ['no entity', () => ({ to: 'nobody' })],
    ['its own body', (entity) => ({ to: entity })],
    ['only for show', (_, world) => ({ to: world.spawn(Presentation) })],
    ['has no Collider', (_, world) => ({ to: world.spawn(RigidBody) })],
    ['Give a direction', () => ({ type: 'hinge', axis: 0 })],
    ['at most the max', () => ({ min: 1, max: 0 })],
    ['4 to 255', () => ({ substeps: 1000 })],
    ['breakForce NaN', () => ({ breakForce: NaN })],
  ])('one error says "%s", and the joint is left out', async (words, valuesFor) => {
    const { world, put, at, errors } = await stage()
    const body = put('body', [0, 0, 0], {}, RigidBody)
    world.add(body, Joint, valuesFor(body, world))
    world.step(60)
    expect(errors).toMatchObject([{ code: 'INVALID_JOINT', entity: body, message: expect.stringContaining(words) }])
    expect(at(body).y).toBeLessThan(-4)
  })

  test('what is only for show can hang from what is simulated', async () => {
    const { world, put, at } = await stage()
    const hook = put('hook', [0, 2, 0], {})
    const lamp = put('lamp', [0, 0, 0], {}, Presentation, RigidBody, [Joint, { type: 'rope', to: hook, length: 3 }])
    world.step(90)
    expect(at(lamp)).toEqual(near(0, -1, 0))
  })
})

describe('breaking', () => {
  test.each(['fixed', 'hinge', 'ball', 'slider', 'rope'])(
    'a %s holds a tenth less than its force, and not a tenth more',
    async (type) => {
      const { world, put, at } = await stage()
      const breaks = []
      world.on(JointBreak, ({ entity }) => breaks.push(entity))
      const [light, heavy] = [9, 11].map((mass, i) => {
        const joint = { type, axis: [1, 1, 0], breakForce: type === 'slider' ? 98.1 * Math.SQRT1_2 : 98.1 }
        const limits = type === 'slider' ? { min: 0, max: 0 } : {}
        const rope = type === 'rope' ? { toAnchor: [i * 3, 2, 0] } : {}
        return put('weight', [i * 3, 0, 0], {}, [RigidBody, { mass }], [Joint, { ...joint, ...limits, ...rope }])
      })
      world.step(120)
      expect(breaks).toEqual([heavy])
      expect(world.get(heavy, Joint).broken).toBe(true)
      expect(at(light).y).toBeGreaterThan(-0.011)
      expect(at(heavy).y).toBeLessThan(-5)
    },
  )

  test('a blow breaks it, and clearing `broken` mends it', async () => {
    const { world, put, at } = await stage({ gravity: [0, 0, 0] })
    const board = put('board', [0, 0, 0], {}, RigidBody, [Joint, { breakForce: 2000 }])
    put('pebble', [-2, 0, 0], { shape: 'sphere' }, [RigidBody, { velocity: [3, 0, 0] }])
    world.step(60)
    expect(world.get(board, Joint).broken).toBe(false)
    put('rock', [0, 0, -2], { shape: 'sphere' }, [RigidBody, { mass: 20, velocity: [0, 0, 15] }])
    world.step(30)
    expect(world.get(board, Joint).broken).toBe(true)
    const { z } = at(board)
    world.set(board, RigidBody, { velocity: 0, gravityScale: 0 })
    world.set(board, Transform, { position: [9, 0, z] })
    world.set(board, Joint, { broken: false })
    applyImpulse(world, board, [1, 0, 0])
    world.step(30)
    expect(at(board)).toEqual(near(9, 0, z))
  })

  test('a strong bridge holds a load that a weak one drops', async () => {
    const heights = []
    for (const breakForce of [20_000, 1500]) {
      const scene = await stage()
      bridge(scene, { breakForce })
      const load = scene.put('load', [3, 0.5, 0], {}, [RigidBody, { mass: 60 }])
      scene.world.step(150)
      heights.push(scene.at(load).y)
    }
    expect(heights[0]).toBeGreaterThan(-0.5)
    expect(heights[1]).toBeLessThan(-3)
  })
})

test('joints go on exactly from a save at any tick, also in a new world, and stand still in a Freeze', async () => {
  const scene = await stage()
  const { world, put } = scene
  const planks = bridge(scene, { breakForce: 1500 })
  put('load', [3, 1, 0], {}, [RigidBody, { mass: 60 }])
  const post = put('post', [0, 0, 5], {})
  put('wheel', [0.5, 0, 5], {}, RigidBody, [Joint, { type: 'hinge', to: post, motorSpeed: 2 }])
  const play = (target, until) => {
    while (target.tick < until) {
      target.step()
      if (target.tick === 10) target.destroy(planks[1])
    }
    return target.hash()
  }
  const saves = [0, 1, 10, 25].map((tick) => {
    play(world, tick)
    return world.snapshot()
  })
  const expected = play(world, 60)
  for (const save of saves) {
    for (const target of [world, (await stage()).world]) {
      target.restore(save)
      await target.ready()
      expect(play(target, 60)).toBe(expected)
    }
  }
  const before = scene.at(planks[5])
  world.resource(Freeze).active = true
  world.step(10)
  expect(scene.at(planks[5])).toEqual(before)
})
