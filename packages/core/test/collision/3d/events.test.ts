import {
  Area,
  CharacterBody,
  Collider,
  CollisionEnter,
  KinematicBody,
  RigidBody,
  StaticBody,
  Transform,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { stage } from './stage.js'

const BODIES = { static: StaticBody, area: Area, kinematic: KinematicBody, character: CharacterBody, rigid: RigidBody }
const KINDS = Object.keys(BODIES)
const PAIRS = KINDS.flatMap((a, i) => KINDS.slice(i).map((b) => [a, b])).slice(1)
const [ENTERS, EXITS] = ['+', '-'].map((sign) => [`${sign}a>b`, `${sign}b>a`])

describe.each(PAIRS)('%s and %s', (first, second) => {
  /** They touch from the start, and have come to rest. */
  async function touching() {
    const made = await stage({ gravity: [0, 0, 0] })
    const a = made.put('a', [0, 0, 0], { mask: ['default'] }, BODIES[first])
    const b = made.put('b', [0, 1, 0], {}, BODIES[second])
    expect(made.run()).toEqual(ENTERS)
    expect(made.run(150)).toEqual([])
    return { ...made, a, b }
  }

  test('part and meet again, whichever moves', async () => {
    const { world, a, b, at, run } = await touching()
    for (const entity of [a, b]) {
      const home = at(entity)
      world.teleport(entity, [9, 9, 9])
      expect(run(3)).toEqual(EXITS)
      run(150)
      world.teleport(entity, home)
      expect(run(3)).toEqual(ENTERS)
    }
  })

  test('part when one is destroyed, or loses its collider', async () => {
    const { world, a, b, run } = await touching()
    world.remove(b, Collider)
    expect(run()).toEqual(EXITS)
    world.add(b, Collider, { shape: 'box' })
    expect(run()).toEqual(ENTERS)
    world.destroy(a)
    expect(run()).toEqual(EXITS)
    expect(run(5)).toEqual([])
  })

  test('follow a change of layer, each side by its mask', async () => {
    const { world, b, run } = await touching()
    world.set(b, Collider, { layer: 'other' })
    expect(run()).toEqual(['-a>b'])
    world.set(b, Collider, { layer: 'default' })
    expect(run(5)).toEqual(['+a>b'])
  })

  test('hear nothing of a replaced collider or a new parent', async () => {
    const { world, a, b, run } = await touching()
    for (const entity of [a, b]) {
      world.set(entity, Collider, { size: [2, 1, 2] })
      expect(run(150)).toEqual([])
      world.reparent(entity, world.spawn())
      expect(run(150)).toEqual([])
    }
  })
})

test('two static bodies never meet', async () => {
  const { put, run } = await stage()
  put('a', [0, 0, 0])
  put('b', [0, 0.5, 0])
  expect(run(3)).toEqual([])
})

test.each([1, 30])('a falling body passes through one of %d areas', async (count) => {
  const { put, run } = await stage()
  for (let i = 0; i < count; i++) put('a', [i * 3, 0, 0], {}, Area)
  put('b', [0, 2, 0], {}, RigidBody)
  expect(run(90)).toEqual([...ENTERS, ...EXITS])
})

test('an area that appears round a sleeping body notices it, and one on a body moves with it', async () => {
  const { world, put, floor, run } = await stage()
  floor()
  const crate = put('b', [0, 0.5, 0], {}, RigidBody)
  run(300)
  const area = put('a', [0, 1, 0], {}, Area)
  expect(run()).toEqual(['+b>a', '+a>b'])
  world.reparent(area, crate)
  put('sign', [5, 1.4, 0], { size: 0.2 })
  world.get(crate, Transform).position.x = 5
  expect(run(5)).toEqual(['+a>sign', '+sign>a'])
})

test.each([RigidBody, CharacterBody])('a landing gives the normal (0, 1, 0)', async (body) => {
  const { world, put, floor, run } = await stage()
  const before = put('', [0, 1, 0], {}, [body, { velocity: [0, -3, 0] }])
  const ground = floor()
  const after = put('', [5, 1, 0], {}, [body, { velocity: [0, -3, 0] }])
  const ups = new Map()
  world.on(CollisionEnter, ({ entity, normal }) => ups.set(entity, normal.y))
  run(30)
  expect([before, after, ground].map((entity) => ups.get(entity))).toEqual([1, 1, -1].map((y) => expect.closeTo(y, 4)))
})

test('a swept area meets what it passed, nearest first, unless it was teleported', async () => {
  const { world, put, run, move } = await stage()
  put('far', [20, 0, 0], { size: [0.01, 4, 4], mask: [] })
  put('near', [10, 0, 0], { size: [0.01, 4, 4], mask: [] })
  const [swept, plain] = [true, false].map((isSwept, i) =>
    put(`${isSwept}`, [0, i, 0], { shape: 'sphere', radius: 0.1 }, [Area, { swept: isSwept }]),
  )
  run()
  move(swept, [30, 0, 0])
  move(plain, [30, 1, 0])
  expect(run()).toEqual(['+true>near', '+true>far'])
  expect(run()).toEqual(['-true>far', '-true>near'])
  world.teleport(swept, [0, 0, 0])
  expect(run(2)).toEqual([])
})

test('a listener may destroy and spawn', async () => {
  const { world, put, floor, run } = await stage()
  const ground = floor()
  const drop = () => put('ball', [0, 0.6, 0], { shape: 'sphere' }, RigidBody)
  drop()
  world.on(CollisionEnter, ({ entity, other }) => {
    if (entity !== ground) return
    world.destroy(other)
    if (world.tick < 100) drop()
  })
  const heard = run(150)
  const enters = heard.filter((event) => event === '+floor>ball')
  expect(enters.length).toBeGreaterThan(5)
  expect(heard.filter((event) => event === '-floor>ball')).toHaveLength(enters.length)
})
