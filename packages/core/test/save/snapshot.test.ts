import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  entityRef,
  f32,
  Lifetime,
  not,
  object,
  Presentation,
  Transform,
  vec2,
  type Tick,
  type WorldOptions,
} from 'playset/core'
import { expect, test } from 'vitest'
import { codeOf } from '../world/code-of.js'

const Bee = defineComponent('Bee', {
  speed: f32(1),
  drift: vec2(),
  mood: 'calm',
  busy: false,
  bag: object<unknown>([]),
  friend: entityRef(),
})
const Asleep = defineComponent('Asleep')
const Hive = defineResource('Hive', { honey: 0, heard: 0 })
const Sting = defineEvent('Sting', { entity: entityRef(), pain: 1 })

function listen({ world }: Tick) {
  for (const { pain } of world.events(Sting)) world.resource(Hive).heard += pain
}

/** Touches every kind of state, in a way that depends on the order of queries. */
function buzz({ world, input }: Tick) {
  const roll = (count: number) => Math.floor(world.random() * count)
  world.resource(Hive).honey += input.axis('wind')
  const { entities } = world.query(Bee, not(Asleep))
  for (const bee of entities) {
    if (!world.isAlive(bee)) continue
    const other = entities[roll(entities.length)]
    world.get(bee, Transform).rotation.y += 0.7
    const choice = roll(30)
    if (choice === 0) world.destroy(bee)
    else if (choice === 1) world.spawnChild(bee, Bee, [Lifetime, { seconds: 0.3 }])
    else if (choice === 2) world.add(bee, Asleep)
    else if (choice === 3) world.emit(Sting, { entity: bee, pain: roll(9) }, { delay: roll(3) / 10 })
    else if (choice === 4) world.setName(bee, `bee ${roll(3)}`)
    else if (choice === 5) world.addToGroup(bee, `swarm ${roll(2)}`)
    else if (choice === 6) world.reparent(bee)
    else if (choice === 7) world.get(bee, Transform).quaternion.x += 0.1
    else if (choice === 8)
      world.set(bee, Bee, { mood: `mood ${roll(3)}`, friend: other, busy: true, drift: [roll(5), -0] })
    else if (choice === 9) world.get(bee, Bee).bag = { $: 'odd', values: [NaN, -Infinity, -0, roll(2)] }
  }
  for (const bee of world.query(Asleep).entities) if (roll(9) === 0) world.remove(bee, Asleep)
  if (entities.length < 40) world.spawn(Bee)
}

function hive(options: WorldOptions = {}) {
  const world = createWorld({ capacity: 2000, ...options })
  world.use(Bee, Asleep, Hive, Sting, Lifetime)
  world.addSystem(listen)
  world.addSystem(buzz)
  return world
}

const hashes = (world: ReturnType<typeof hive>, ticks: number) =>
  Array.from({ length: ticks }, () => (world.step(), world.hash()))

const described = (world: ReturnType<typeof hive>) =>
  world
    .query(Bee)
    .entities.map((bee) => [
      bee,
      world.nameOf(bee),
      world.groupsOf(bee),
      world.children(bee).filter((child) => child > 0),
      world.worldMatrix(bee),
      { ...world.get(bee, Bee), drift: { ...world.get(bee, Bee).drift } },
    ])

test.each([1, 2, 3, 4])('with seed %i, running on from a restore equals never having stopped', (seed) => {
  const world = hive({ seed })
  world.step(seed * 40)
  world.input.set('wind', 0.5)
  const [bytes, hash, before] = [world.snapshot(), world.hash(), described(world)]
  const expected = hashes(world, 60)
  expect(new Set(expected).size).toBe(60)
  world.input.set('wind', 0)

  const other = hive({ seed: 'other', capacity: 999 })
  for (let i = 0; i < 30; i++) {
    other.spawn(Presentation)
    other.step(seed)
  }
  for (const each of [world, hive(), other]) {
    each.restore(bytes)
    expect(each.hash()).toBe(hash)
    expect(described(each)).toEqual(before)
    expect(hashes(each, 60)).toEqual(expected)
  }
})

test('a hash ignores capacity, unused definitions, defaults and presentation', () => {
  const [plain, busy] = [createWorld(), createWorld({ capacity: 10 })]
  busy.use(Hive, Sting, Asleep)
  busy.spawn(Presentation, Bee)
  for (const world of [plain, busy]) world.spawn([Bee, { bag: [1] }])
  expect(busy.hash()).toBe(plain.hash())
  busy.resource(Hive).honey = 1
  expect(busy.hash()).not.toBe(plain.hash())
})

test('every truncation, and a change to any byte, is refused and changes nothing', () => {
  const world = hive()
  world.step(6)
  const bytes = world.snapshot()
  world.step(20)
  const hash = world.hash()
  for (let at = 0; at < bytes.length; at++) {
    expect(codeOf(() => world.restore(bytes.subarray(0, at)))).toMatch(/^SAVE_(FOREIGN|TRUNCATED)$/)
    expect(codeOf(() => world.restore(bytes.with(at, bytes[at] ^ (1 << (at % 8)))))).toMatch(/^SAVE_/)
  }
  expect(world.hash()).toBe(hash)
})

test('fields are matched by name, and migrate covers the rest', () => {
  const old = createWorld()
  const entity = old.spawn([defineComponent('Hero', { hp: 5, gone: 1, title: 'sir' }), { hp: 7 }], Asleep)
  const bytes = old.snapshot()
  const opened = (Hero: ReturnType<typeof defineComponent<{}>>) => {
    const world = createWorld()
    world.use(Hero)
    world.restore(bytes)
    return { ...world.get(entity, Hero) }
  }
  expect(opened(defineComponent('Hero', { mana: 3, hp: f32() }))).toEqual({ mana: 3, hp: 7 })
  const migrate = ({ hp }: Record<string, unknown>) => ({ title: hp })
  expect(opened(defineComponent('Hero', { title: 0 }, { version: 2, migrate }))).toEqual({ title: 7 })
  expect(() => opened(defineComponent('Hero', { title: 0 }))).toThrow(/Hero\.title.*migrate/)
})
