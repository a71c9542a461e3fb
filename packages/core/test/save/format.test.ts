import { readFileSync } from 'node:fs'
import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  entityRef,
  f32,
  i32,
  object,
  Transform,
  vec2,
} from 'playset/core'
import { expect, test } from 'vitest'
import { pack, unpack } from '../../src/services/saves/container.js'
import { SAVE } from '../../src/services/saves/save-file.js'
import { codeOf } from '../world/code-of.js'

const Knight = defineComponent('Knight', {
  hp: 9,
  speed: f32(),
  gold: i32(),
  aim: vec2(),
  brave: false,
  title: '',
  bag: object<unknown>(null),
  squire: entityRef(),
})
const Quest = defineResource('Quest', { stage: 0 })
const Horn = defineEvent('Horn', { loud: 1 })
const fixture = new URL('fixtures/version-1.playset', import.meta.url)

function court() {
  const world = createWorld({ capacity: 100 })
  world.use(Knight, Quest, Horn)
  return world
}

test('a save of version 1 opens whole', () => {
  const world = court()
  world.restore(readFileSync(fixture))
  const [knight, squire] = [2, 3]
  expect(world.get(knight, Knight)).toEqual({
    hp: 5,
    speed: 0.5,
    gold: -3,
    aim: { x: 4, y: 5 },
    brave: true,
    title: 'Sir Ünd',
    bag: { $: [NaN] },
    squire,
  })
  expect([world.find('hero'), world.group('helpers'), world.parent(squire)]).toEqual([knight, [squire], knight])
  expect([world.worldPosition(squire), world.get(knight, Transform).rotation.y]).toEqual([{ x: 1, y: 2, z: 3 }, 7])
  expect([world.tick, world.resource(Quest).stage, world.input.axis('ride'), world.spawn()]).toEqual([3, 2, 0.5, 4])
  expect(world.random()).toBe(createWorld().random())
  world.step(60)
  expect(world.events(Horn)).toEqual([{ loud: 11 }])
})

test('each kind of unusable file has its own error', () => {
  const state = unpack(SAVE, readFileSync(fixture))
  const codeFor = (bytes: unknown, world = court()) => codeOf(() => world.restore(bytes as Uint8Array))
  expect(codeFor(pack({ ...SAVE, version: SAVE.version + 1 }, state))).toBe('SAVE_TOO_NEW')
  expect([undefined, 'text', new Uint8Array(99)].map((bytes) => codeFor(bytes))).toEqual(Array(3).fill('SAVE_FOREIGN'))
  expect(codeFor(pack(SAVE, state), createWorld({ capacity: 1 }))).toBe('SAVE_TOO_LARGE')
  expect(codeFor(pack(SAVE, state), createWorld({ tickRate: 30 }))).toBe('SAVE_INCOMPATIBLE')
})

/** The data with each of its parts in turn replaced. */
function* altered(data: unknown, junk: unknown): Generator {
  yield junk
  if (data instanceof Float64Array || data instanceof Uint32Array) {
    for (let i = 0; i < data.length && typeof junk === 'number'; i++) yield data.with(i, junk)
  }
  if (!Array.isArray(data)) return
  for (const [i, part] of data.entries()) for (const other of altered(part, junk)) yield data.with(i, other)
}

test('any wrong part under a right checksum is refused whole, or leaves a world that runs', () => {
  const state = unpack(SAVE, readFileSync(fixture))
  const world = court()
  world.spawnChild(world.spawn(Knight))
  const [bytes, hash] = [world.snapshot(), world.hash()]
  const junks = [null, -1, 0, 1, 2 ** 40, '__proto__', [], [[]], JSON.parse('{"__proto__":{"polluted":1}}')]
  let refused = 0
  for (const data of junks.flatMap((junk) => [...altered(state, junk)])) {
    const code = codeOf(() => world.restore(pack(SAVE, data)))
    if (!code) {
      world.step(2)
      world.destroy(world.spawnChild(world.query().entities[0], Knight))
      world.restore(bytes)
    }
    refused += Number(code?.startsWith('SAVE_') ?? false)
    expect([world.hash(), code?.slice(0, 5) ?? 'SAVE_']).toEqual([hash, 'SAVE_'])
  }
  expect(refused).toBeGreaterThan(500)
  expect({}).not.toHaveProperty('polluted')
})

test('the text of a stored value is used again, and gives the bytes and the hash of one that is encoded anew', () => {
  const Chest = defineComponent('Chest', { held: object<unknown>(null) })
  const long = Array.from({ length: 600 }, (_, n) => n)
  const lookalikes = [{ $: 'Constant', at: 0 }, '{"$":"Constant","at":0}', '$&é', -0, undefined, { b: 1, 2: 1, a: 1 }]
  const values = [[...lookalikes, long], { long, lookalikes }, lookalikes]
  const [stored, written] = [createWorld(), createWorld()]
  for (const held of values) stored.spawn([Chest, { held }])
  for (const _ of values) written.spawn([Chest, { held: 1 }])
  // A write to a column is not copied, so nothing is known of its value.
  const query = written.query(Chest)
  query.indices.forEach((index, n) => Reflect.set(query.columns(Chest).held, index, values[n]))
  const bytes = stored.snapshot()
  expect(stored.snapshot()).toEqual(bytes)
  expect(written.snapshot()).toEqual(bytes)
  expect(stored.hash()).toBe(written.hash())

  const heldIn = (world: typeof stored) => world.query(Chest).entities.map((entity) => world.get(entity, Chest).held)
  const before = heldIn(stored)
  stored.restore(bytes)
  written.restore(bytes.slice())
  expect(heldIn(stored)[1]).toBe(before[1])
  expect([heldIn(stored), heldIn(written)]).toEqual([values, values])
})
