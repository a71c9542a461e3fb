import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  defineService,
  i32,
  oneOf,
  Transform,
  vec2,
  vec3,
} from 'playset/core'
import { afterEach, expect, test, vi } from 'vitest'
import { codeOf } from '../world/code-of.js'
import { Stats as StatsElsewhere } from './namesake.js'

afterEach(() => void vi.unstubAllEnvs())

test('a definition of the same name keeps values, queries and held columns, and replaces the systems', () => {
  const ran: string[] = []
  const version = (label: string) => defineComponent('Health', { hp: 1 }, { systems: [() => void ran.push(label)] })
  const [Old, New] = [version('old'), version('new')]
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn([Old, { hp: 5 }])
  const { hp } = world.query(Old).columns(Old)
  world.step()
  expect(world.get(entity, New).hp).toBe(5)
  expect(world.query(New)).toBe(world.query(Old))
  world.step()
  expect(ran).toEqual(['old', 'new'])
  const { revision } = world
  hp[0] = 6
  expect(world.revision).toBeGreaterThan(revision)
  expect(world.get(entity, New).hp).toBe(6)
})

test('a changed schema migrates in development', () => {
  const Old = defineComponent('Unit', { kept: 0, dropped: 0, count: 0, label: 0, at: vec2(), mode: oneOf('a', 'b') })
  const New = defineComponent('Unit', {
    kept: 0,
    added: 7,
    count: i32(),
    label: 'x',
    at: vec3(9),
    mode: oneOf('c', 'a'),
  })
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn([Old, { kept: 1, count: 2.5, label: 3, at: [4, 5], mode: 'b' }])
  world.query(Old).each(() => {})
  const migrated = { kept: 1, added: 7, count: 2, label: 'x', at: { x: 4, y: 5, z: 9 }, mode: 'c' }
  expect(world.get(entity, New)).toEqual(migrated)
  const lent: unknown[] = []
  world.query(New).each((_, unit) => lent.push(JSON.parse(JSON.stringify(unit))))
  expect(lent).toEqual([migrated])

  world.resource(defineResource('Score', { points: 0 })).points = 3
  expect(world.resource(defineResource('Score', { points: 0, best: 1 }))).toEqual({ points: 3, best: 1 })
})

test('in production a changed schema throws, and an equal one is accepted', () => {
  vi.stubEnv('NODE_ENV', 'production')
  const world = createWorld({ capacity: 8 })
  const entity = world.spawn([defineComponent('Health', { hp: 1 }), { hp: 5 }])
  expect(codeOf(() => world.use(defineComponent('Health', { hp: '' })))).toBe('DEFINITION_CONFLICT')
  expect(world.get(entity, defineComponent('Health', { hp: 1 })).hp).toBe(5)
})

test('a service is carried over to its replacement, and each state is disposed once', () => {
  const dispose = vi.fn()
  const version = () =>
    defineService('Counter', {
      create: () => ({ n: 0 }),
      save: (state) => state.n,
      restore: (state, saved) => void (state.n = saved as number),
      dispose,
    })
  const [Old, New] = [version(), version()]
  const world = createWorld({ capacity: 8 })
  world.service(Old).n = 4
  expect(world.service(New).n).toBe(4)
  expect(world.service(Old)).toBe(world.service(New))
  world.dispose()
  world.dispose()
  expect(dispose).toHaveBeenCalledTimes(2)
})

test('in production another definition of a name is refused, whatever differs, and the first stands', () => {
  vi.stubEnv('NODE_ENV', 'production')
  const world = createWorld({ capacity: 8 })
  world.use(defineComponent('Health', { hp: 1 }))
  world.use(defineResource('Score', { points: 0 }), defineEvent('Hit', { damage: 1 }))
  const others = [
    defineComponent('Health', { hp: 2 }),
    defineComponent('Health', { hp: 1 }, { requires: [Transform] }),
    defineComponent('Health', { hp: 1 }, { systems: [() => {}] }),
    defineResource('Score', { points: 5 }),
    defineEvent('Hit', { damage: 1, critical: false }),
  ]
  expect(others.map((other) => codeOf(() => world.use(other)))).toEqual(others.map(() => 'DEFINITION_CONFLICT'))
  const states = ['first', 'later'].map((state) => world.service(defineService('Name', { create: () => state })))
  expect(states).toEqual(['first', 'first'])
  expect(codeOf(() => world.use(defineService('Name', { create: () => 0 })))).toBe('DEFINITION_CONFLICT')
})

test('in development, namesakes that are given together or come from two files are no hot reload', () => {
  const [Armour, Sword] = [defineComponent('Stats', { defence: 3 }), defineComponent('Stats', { attack: 7 })]
  const world = createWorld({ capacity: 8 })
  const hash = world.hash()
  const mistakes = [
    () => world.spawn(Armour, Sword),
    () => world.use(Armour, Sword),
    () => world.spawn(defineComponent('Knight', {}, { requires: [Armour, Sword] })),
  ]
  expect(mistakes.map(codeOf)).toEqual(mistakes.map(() => 'DEFINITION_CONFLICT'))
  expect(world.hash()).toBe(hash)
  world.spawn(Armour)
  expect(() => world.spawn(StatsElsewhere)).toThrow(/"Stats", in .*hot-reload\.test\.ts and .*namesake\.ts/)
})
