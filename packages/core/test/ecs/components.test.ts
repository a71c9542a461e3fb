import {
  color,
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  entityRef,
  f32,
  i32,
  not,
  object,
  oneOf,
  Presentation,
  target,
  Transform,
  vec2,
  vec3,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

const Health = defineComponent('Health', { hp: 100, alive: true })
const Motion = defineComponent('Motion', { velocity: vec3() })
const Frozen = defineComponent('Frozen')
const Score = defineResource('Score', { points: 0 })
const newWorld = (capacity = 64) => createWorld({ capacity })

describe('fields', () => {
  const All = defineComponent('All', {
    n: 1,
    on: false,
    text: 'a',
    small: f32(),
    whole: i32(),
    at: vec2(1, 2),
    friend: entityRef(),
    aim: target(),
    tint: color(),
    mode: oneOf('x', 'y'),
    list: object<number[]>([]),
  })
  const given = {
    n: 0.1,
    on: true,
    text: 'b',
    small: 0.1,
    whole: 2.9,
    at: [5],
    friend: { current: 7 },
    aim: 'hero',
    tint: 0xff00,
    mode: 'y' as const,
    list: [1],
  }
  const stored = { ...given, small: Math.fround(0.1), whole: 2, at: { x: 5, y: 2 }, friend: 7, tint: '#00ff00' }

  test('spawn, set and a view store the same, and a reused row starts afresh', () => {
    const world = newWorld()
    const [spawned, set, viewed] = [world.spawn([All, given]), world.spawn(All), world.spawn(All)]
    const defaults = JSON.stringify(world.get(set, All))
    world.set(set, All, given)
    Object.assign(world.get(viewed, All), given)
    for (const entity of [spawned, set, viewed]) expect(world.get(entity, All)).toEqual(stored)
    world.query(All).each((_, all) => expect(all).toEqual(stored))
    world.destroy(spawned)
    expect(JSON.stringify(world.get(world.spawn(All), All))).toBe(defaults)
  })

  test.each([
    { n: '1' },
    { on: 1 },
    { small: null },
    { at: [1, 2, 3] },
    { at: 'x' },
    { mode: 'z' },
    { friend: 'hero' },
  ])('%j is refused and changes nothing', (bad) => {
    const world = newWorld()
    const entity = world.spawn(All)
    const values = { text: 'changed', ...bad } as never
    expect(codeOf(() => world.spawn([All, values]))).toBe('INVALID_VALUE')
    expect(codeOf(() => world.set(entity, All, values))).toBe('INVALID_VALUE')
    expect(codeOf(() => Object.assign(world.get(entity, All), bad))).toBe('INVALID_VALUE')
    expect(codeOf(() => world.query(All).each((_, all) => Object.assign(all, bad)))).toBe('INVALID_VALUE')
    expect([world.query().count, world.get(entity, All).text]).toEqual([1, 'a'])
  })
})

test('each misuse has its code', () => {
  const world = newWorld()
  const entity = world.spawn(Health)
  world.resource(Score)
  expect(codeOf(() => defineComponent('Bad', { list: [] as never }))).toBe('INVALID_SCHEMA')
  expect(codeOf(() => world.set(entity, Health, { mana: 1 } as never))).toBe('UNKNOWN_FIELD')
  expect(codeOf(() => world.set(entity, Health, 5 as never))).toBe('INVALID_VALUE')
  expect(codeOf(() => world.spawn(Score as never))).toBe('INVALID_DEFINITION')
  expect(codeOf(() => world.resource(Health as never))).toBe('INVALID_DEFINITION')
  expect(codeOf(() => world.add(entity, defineEvent('Hit') as never))).toBe('INVALID_DEFINITION')
  expect(codeOf(() => world.add(entity, undefined as never))).toBe('INVALID_DEFINITION')
  expect(codeOf(() => world.add(entity, Presentation))).toBe('INVALID_DEFINITION')
  expect(codeOf(() => world.remove(entity, Transform))).toBe('TRANSFORM_REQUIRED')
  expect(codeOf(() => world.get(999, Health))).toBe('DEAD_ENTITY')
  expect(codeOf(() => world.query(Health).columns(Motion))).toBe('NOT_IN_QUERY')
})

test('a full world names the option, and has room again after a destroy', () => {
  const world = newWorld(2)
  const [first] = [world.spawn(), world.spawn()]
  expect(() => world.spawn()).toThrow('"capacity"')
  world.destroy(first)
  expect(world.spawn()).toBe(3)
})

describe('requires', () => {
  const Goblin = defineComponent('Goblin', {}, { requires: [Motion, [Health, { hp: 3, alive: false }]] })
  const Boss = defineComponent('Boss', {}, { requires: [Goblin, [Health, { hp: 9 }]] })

  test('given values beat the outer prefab, which beats the inner, in any order', () => {
    const world = newWorld()
    for (const boss of [
      world.spawn(Boss),
      world.spawn(Boss, Goblin),
      world.spawn(Goblin, Boss),
      world.spawn(Health, Boss),
    ]) {
      expect(world.get(boss, Health)).toEqual({ hp: 9, alive: false })
      expect(world.has(boss, Motion)).toBe(true)
    }
    for (const e of [world.spawn([Health, { hp: 5 }], Boss), world.spawn(Boss, [Health, { hp: 5 }])]) {
      expect(world.get(e, Health)).toEqual({ hp: 5, alive: false })
    }
  })

  test('a part that is already there keeps its values, and stays when the prefab goes', () => {
    const world = newWorld()
    const entity = world.spawn(Health)
    world.add(entity, Goblin)
    expect(world.has(entity, Motion)).toBe(true)
    world.remove(entity, Goblin)
    expect(world.get(entity, Health).hp).toBe(100)
  })

  test('a prefab can be presentation-only', () => {
    expect(newWorld().spawn(defineComponent('Spark', {}, { requires: [Presentation] }))).toBe(-1)
  })
})

describe('views', () => {
  test('are live, can be held side by side, and end with their component', () => {
    const world = newWorld()
    const [a, b] = [world.spawn(Motion), world.spawn(Motion)]
    const [first, second] = [world.get(a, Motion).velocity, world.get(b, Motion).velocity]
    first.x = 1
    world.set(b, Motion, { velocity: { y: 2 } })
    expect([first, second]).toEqual([
      { x: 1, y: 0, z: 0 },
      { x: 0, y: 2, z: 0 },
    ])
    world.remove(a, Motion)
    world.add(a, Motion)
    world.destroy(b)
    world.spawn(Motion)
    expect([codeOf(() => first.x), codeOf(() => (second.x = 1))]).toEqual(['STALE_VIEW', 'STALE_VIEW'])
  })

  test('each lends none for tags and not(), and they end with the call', () => {
    const world = newWorld()
    world.spawn(Frozen, Health)
    const calls: unknown[][] = []
    world.query(Frozen, not(Motion), Health).each((...args) => calls.push(args))
    expect(calls.map((args) => args.length)).toEqual([2])
    expect(codeOf(() => (calls[0][1] as { hp: number }).hp)).toBe('STALE_VIEW')
  })

  test('a lent view never shows the entity that replaces its own', () => {
    const split = (capacity: number) => {
      const world = newWorld(capacity)
      world.spawn([Health, { hp: 8 }])
      world.query(Health).each((entity, health) => {
        world.destroy(entity)
        for (let i = 0; i < 2; i++) world.spawn([Health, { hp: health.hp / 2 }])
      })
      return world.query(Health).entities.map((entity) => world.get(entity, Health).hp)
    }
    expect(split(64)).toEqual([4, 4])
    expect(codeOf(() => split(1))).toBe('STALE_VIEW')
  })

  test('a resource has them too, and can be reset', () => {
    const world = newWorld()
    const score = world.resource(Score)
    score.points += 2
    expect(world.resource(Score)).toEqual({ points: 2 })
    world.resetResource(Score)
    expect(score.points).toBe(0)
  })
})

test('a query is cached, and its lists are identical until membership changes and never altered', () => {
  const world = newWorld()
  const [a, b] = [world.spawn(Health), world.spawn(Health)]
  const query = world.query(Health, not(Frozen))
  const { entities, indices } = query
  world.spawn(Health, Frozen)
  expect(world.query(Health, not(Frozen)).entities).toBe(entities)
  world.destroy(a)
  expect([query.entities, [...query.indices]]).toEqual([[b], [1]])
  expect([entities, [...indices]]).toEqual([
    [a, b],
    [0, 1],
  ])
})

test.each([
  ['hero', /Give world.find\("hero"\)/],
  [{ current: 1 }, /not a ref/],
  [undefined, /world.find or a ref/],
])('%j in place of an entity says how to get one', (given, message) => {
  const world = createWorld()
  world.spawn(Health)
  expect(() => world.get(given as never, Health)).toThrow(message)
})

test('a query can be looped over, also while its entities are destroyed', () => {
  const world = newWorld()
  const spawned = [world.spawn(Health), world.spawn(Health)]
  expect([...world.query(Health)]).toEqual(spawned)
  for (const entity of world.query(Health)) world.destroy(entity)
  expect(world.query(Health).count).toBe(0)
})
