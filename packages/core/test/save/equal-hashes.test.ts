import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  defineService,
  f32,
  object,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'

const Stats = defineComponent('Stats', { wide: 0, narrow: f32(), holds: object<unknown>(null) })
const Chest = defineResource('Chest', { holds: object<unknown>({ a: 1, b: 2 }), cells: object(Uint8Array.of(1)) })
const Sent = defineEvent('Sent', { holds: object<unknown>(null) })

const doubles = (isOdd: boolean) => new Float64Array(Int32Array.of(Number(isOdd), isOdd ? -1 : 0x7ff80000).buffer)
const floats = (isOdd: boolean) => new Float32Array(Int32Array.of(isOdd ? -1 : 0x7fc00000).buffer)
const pair = (isOdd: boolean) => (isOdd ? { b: 2, a: 1 } : { a: 1, b: 2 })
const keeper = (saved: unknown) => defineService('Keeper', { create: () => ({}), save: () => saved })

function columnsOf(world: World) {
  world.spawn(Stats)
  return world.query(Stats).columns(Stats)
}

function hashAfter(change: (world: World) => unknown): string {
  const world = createWorld()
  change(world)
  return world.hash()
}

test.each<[string, (world: World, isOdd: boolean) => unknown]>([
  ['a NaN in a column', (world, isOdd) => columnsOf(world).wide.set(doubles(isOdd))],
  ['a NaN in an f32 column', (world, isOdd) => columnsOf(world).narrow.set(floats(isOdd))],
  ['a NaN in a value', (world, isOdd) => world.spawn([Stats, { holds: [doubles(isOdd), floats(isOdd)] }])],
  ['a NaN in a service', (world, isOdd) => world.use(keeper([doubles(isOdd), floats(isOdd)]))],
  ['keys in rows', (world, isOdd) => [false, isOdd].map((odd) => world.spawn([Stats, { holds: [pair(odd)] }]))],
  ['keys in a resource', (world, isOdd) => (world.resource(Chest).holds = pair(isOdd))],
  ['keys in an event', (world, isOdd) => world.emit(Sent, { holds: pair(isOdd) }, { delay: 1 })],
  ['keys in a service', (world, isOdd) => world.use(keeper(pair(isOdd)))],
  ['a resource that was only read', (world, isOdd) => isOdd && world.resource(Chest)],
  [
    'the order of groups',
    (world, isOdd) => {
      const entity = world.spawn()
      for (const group of Object.keys(pair(isOdd))) world.addToGroup(entity, group)
      expect(world.groupsOf(entity)).toEqual(['a', 'b'])
    },
  ],
])('the hash does not depend on %s', (_, change) => {
  expect(hashAfter((world) => change(world, true))).toBe(hashAfter((world) => change(world, false)))
})

test('every byte of an array counts, and where it lies in its buffer does not', () => {
  const hashOf = (bytes: Uint8Array) => hashAfter((world) => world.use(keeper(bytes)))
  const variants = Array.from({ length: 37 }, (_, at) => new Uint8Array(37).fill(1, at, at + 1))
  const hashes = [...variants, new Uint8Array(37), new Uint8Array(38)].map(hashOf)
  expect(new Set(hashes).size).toBe(39)
  expect(hashOf(Uint8Array.of(9, ...variants[0]).subarray(1))).toBe(hashes[0])
})

test('rows that differ only in the order of keys or the sign of zero each come back as they were', () => {
  const values = [pair(false), pair(true), 0, -0, Float32Array.of(0), Float32Array.of(-0)]
  const world = createWorld()
  const entities = values.map((holds) => world.spawn([Stats, { holds }]))
  world.resource(Chest).holds = pair(true)
  world.restore(world.snapshot())
  const restored = entities.map((entity) => world.get(entity, Stats).holds)
  expect(restored).toStrictEqual(values)
  const keys = [restored[0], restored[1], world.resource(Chest).holds].map((holds) => Object.keys(holds!).join(''))
  expect(keys).toEqual(['ab', 'ba', 'ba'])
})
