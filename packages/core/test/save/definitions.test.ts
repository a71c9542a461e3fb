// How a restore finds definitions, keeps what it finds none for, and follows those that have changed.

import {
  Collider,
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  defineService,
  f32,
  Lifetime,
  object,
  Transform,
  vec3,
  type Component,
  type World,
} from 'playset/core'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { readSave, writeSave } from '../../src/services/saves/save-file.js'

const newWorld = (options = {}) => createWorld({ capacity: 64, ...options })
const warn = vi.fn()
beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(warn.mockReset()))
afterEach(() => void vi.restoreAllMocks())

/** The save as a page would have made it whose names lack the prefix "old ". This page has no such definitions. */
function fromAnotherPage(world: World) {
  const { simulation, placement } = readSave(world.snapshot())
  const rename = (name: string) => name.replace(/^old /, '')
  const renamed = <Named extends { name: string }>(all: readonly Named[]) =>
    all.map((each) => ({ ...each, name: rename(each.name) }))
  const { stores, delayedEvents, services } = simulation
  return writeSave({
    simulation: {
      ...simulation,
      stores: renamed(stores),
      delayedEvents: renamed(delayedEvents),
      services: new Map(Array.from(services, ([name, saved]) => [rename(name), saved])),
    },
    placement: { ...placement, started: renamed(placement.started) },
  })
}

describe('with no `uses`', () => {
  test('a new world finds components, resources and services on the page, and starts their systems', () => {
    const Tally = defineResource('Tally', { ticks: 0 })
    const Notes = defineService('Notes', {
      create: () => ({ text: '' }),
      save: ({ text }) => text,
      restore: (notes, saved) => void (notes.text = saved as string),
    })
    const Clock = defineComponent('Clock', {}, { systems: [({ world }) => void (world.resource(Tally).ticks += 1)] })
    const [played, fresh] = [newWorld(), newWorld()]
    played.spawn([Lifetime, { seconds: 0.5 }])
    // Its system runs on although no entity has it.
    played.destroy(played.spawn(Clock))
    played.service(Notes).text = 'kept'
    played.step(10)
    expect(Object.values(fresh.restore(played.snapshot())).flat()).toEqual([])
    for (const world of [played, fresh]) world.step(30)
    expect([fresh.hash(), fresh.resource(Tally).ticks, fresh.query().count]).toEqual([played.hash(), 40, 0])
    expect([fresh.service(Notes).text, warn.mock.calls]).toEqual(['kept', []])
  })

  test('of two on the page with one name, the one that the world uses gets the state', () => {
    const [First, Second] = [defineComponent('Twin', { a: 1 }), defineComponent('Twin', { a: 1, b: 2 })]
    const played = newWorld()
    const entity = played.spawn([First, { a: 5 }])
    const [chosen, undecided] = [newWorld(), newWorld()]
    chosen.use(Second)
    for (const world of [chosen, undecided]) world.restore(played.snapshot())
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/Twin.*has two.*"uses"/)]])
    for (const world of [chosen, undecided]) expect(world.get(entity, Second)).toEqual({ a: 5, b: 2 })
  })
})

describe('state with no definition', () => {
  let serial = 0
  function strangers() {
    const [pet, purse, diary, bark] = ['Pet', 'Purse', 'Diary', 'Bark'].map((name) => name + serial++)
    const petFields = { tricks: object<string[]>([]), age: f32(1), home: vec3(), tame: false }
    const diaryOptions = {
      create: () => ({ pages: 0 }),
      save: ({ pages }: { pages: number }) => pages,
      restore: (state: { pages: number }, saved: unknown) => void (state.pages = saved as number),
    }
    const world = newWorld()
    const OldPet = defineComponent(`old ${pet}`, petFields)
    const pets = [1, 2].map((x) => world.spawn([OldPet, { tricks: ['sit'], home: [x, 0, 0], tame: true }]))
    world.resource(defineResource(`old ${purse}`, { gold: 9 })).gold = 0
    world.service(defineService(`old ${diary}`, diaryOptions)).pages = 7
    world.emit(defineEvent(`old ${bark}`, { loud: 1 }), { loud: 4 }, { delay: 1 })
    return { bytes: fromAnotherPage(world), pets, names: { pet, purse, diary, bark }, petFields, diaryOptions }
  }

  test('is carried through later saves with one warning, follows its entities, and is whole when it gets one', () => {
    const { bytes, pets, names, petFields, diaryOptions } = strangers()
    const between = newWorld()
    expect(between.restore(bytes).kept).toEqual([names.pet, names.purse, names.diary])
    between.destroy(pets[0])
    const newcomer = between.spawn()
    between.step(5)
    between.restore(between.snapshot())
    expect(warn.mock.calls).toEqual([[expect.stringContaining(`${names.pet}, ${names.purse}, ${names.diary}`)]])
    const carried = between.snapshot()

    const Pet = defineComponent(names.pet, { ...petFields, age: f32(2) })
    const Purse = defineResource(names.purse, { gold: 9 })
    const Diary = defineService(names.diary, diaryOptions)
    const Bark = defineEvent(names.bark, { loud: 1, pitch: 3 })
    const later = newWorld()
    later.restore(carried)
    for (const world of [between, later]) {
      const heard = vi.fn()
      world.on(Bark, ({ loud, pitch }) => heard(loud, pitch))
      world.step(60)
      expect(world.get(pets[1], Pet)).toEqual({ tricks: ['sit'], age: 2, home: { x: 2, y: 0, z: 0 }, tame: true })
      expect([world.has(newcomer, Pet), world.resource(Purse).gold, world.service(Diary).pages]).toEqual([false, 0, 7])
      expect(heard.mock.calls).toEqual([[4, 3]])
    }
    expect(between.hash()).toBe(later.hash())
  })

  test('gets its systems and migration as soon as the page has made the definition', () => {
    const { bytes, pets, names } = strangers()
    const world = newWorld()
    world.restore(bytes)
    world.step()
    const grow = (): void => world.query(Pet).each((_, pet) => void (pet.x += 1))
    const migrate = ({ home }: Record<string, unknown>) => ({ x: (home as { x: number }).x * 10 })
    const Pet: Component<{ x: number }> = defineComponent(names.pet, { x: 0 }, { version: 2, migrate, systems: [grow] })
    world.step(2)
    expect(pets.map((pet) => world.get(pet, Pet).x)).toEqual([12, 22])
  })

  test('does not keep a world with no JSX waiting while a file loads', async () => {
    const { bytes, pets } = strangers()
    const world = newWorld()
    world.hold(Promise.resolve())
    world.restore(bytes)
    expect([world.restoring, world.isAlive(pets[0])]).toEqual([false, true])
    await world.ready()
  })

  test('is left out, silently, where "dropped" names it', () => {
    const { bytes, names } = strangers()
    const world = newWorld({ dropped: Object.values(names) })
    world.restore(bytes)
    const { stores, services } = readSave(world.snapshot()).simulation
    expect([stores.map(({ name }) => name), services.size, warn.mock.calls]).toEqual([[Transform.name], 0, []])
  })
})

describe('in the next release', () => {
  const schemaOf = (last: number) => ({ a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: last, first: last })
  const Wide = [defineComponent('Wide', schemaOf(1)), defineComponent('Wide', schemaOf(2))]
  const Narrow = [defineComponent('Narrow', { first: 1, h: 1 }), defineComponent('Narrow', { h: 2, first: 2 })]

  function opened(played: World, ...uses: Parameters<World['use']>) {
    const world = newWorld()
    world.use(...uses)
    return { world, report: world.restore(played.snapshot()) }
  }

  type Writer = (world: World, entity: number, component: (typeof Narrow)[0], value: number) => void
  const writers: Record<string, Writer> = {
    assignment: (world, entity, component, h) => void (world.get(entity, component).h = h),
    set: (world, entity, component, h) => world.set(entity, component, { h }),
    each: (world, entity, component, h) => world.query(component).each((at, row) => at === entity && (row.h = h)),
    columns: (world, entity, component, h) =>
      void (world.query(component).columns(component).h[world.entities.indexOf(entity)] = h),
  }

  test.each(Object.entries(writers))(
    'a field written by %s stays even at its old default, and the rest follow',
    (_, write) => {
      for (const [Old, New] of [Narrow, Wide as unknown as typeof Narrow]) {
        const played = newWorld()
        const [touched, untouched] = [played.spawn(Old), played.spawn(Old)]
        played.addSystem(({ world }) => write(world, touched, Old, world.tick === 0 ? 5 : 1))
        played.step(2)
        // Through a save and back, which must remember what was written.
        played.restore(played.snapshot())
        const { world, report } = opened(played, New)
        expect([world.get(touched, New), world.get(untouched, New)]).toMatchObject([
          { h: 1, first: 2 },
          { h: 2, first: 2 },
        ])
        expect([report.kept, report.changed.toSorted()]).toEqual([
          [`${Old.name}.h`],
          [`${Old.name}.first`, `${Old.name}.h`],
        ])
      }
    },
  )

  test('a value given to `spawn` is play’s, and one from `requires` follows the prefab', () => {
    const [Life, Shield, Aura] = [
      defineComponent('Life', { hp: 1 }),
      defineComponent('Shield'),
      defineComponent('Aura', { size: 1 }),
    ]
    const Old = defineComponent('Orc', {}, { requires: [[Life, { hp: 3 }], Shield] })
    const New = defineComponent(
      'Orc',
      {},
      {
        requires: [
          [Life, { hp: 4 }],
          [Aura, { size: 9 }],
        ],
      },
    )
    const played = newWorld()
    const orcs = [played.spawn(Old), played.spawn(Old, [Life, { hp: 3 }], Shield), played.spawn(Old)]
    played.remove(orcs[2], Life)
    const { world, report } = opened(played, New)
    const parts = orcs.map((orc) => [world.tryGet(orc, Life)?.hp, world.has(orc, Shield), world.get(orc, Aura).size])
    expect(parts).toEqual([
      [4, false, 9],
      [3, true, 9],
      [undefined, false, 9],
    ])
    expect(report).toMatchObject({ added: ['Aura'], dropped: ['Shield'] })
  })

  test('what followed one release still follows the one after', () => {
    const versions = [1, 2, 3].map((left) => defineResource('Lives', { left, coins: 0 }))
    const first = newWorld()
    first.resource(versions[0]).coins = 8
    const third = opened(opened(first, versions[1]).world, versions[2]).world
    expect(third.resource(versions[2])).toEqual({ left: 3, coins: 8 })
  })

  test('a resource that play brought back to its default is saved, but hashes as an untouched one', () => {
    const Old = defineResource('Gold', { coins: 100 })
    const New = defineResource(
      'Gold',
      { cents: 0 },
      { version: 2, migrate: ({ coins }) => ({ cents: Number(coins) * 100 }) },
    )
    const played = newWorld()
    played.resource(Old).coins = 100
    expect(played.hash()).toBe(newWorld().hash())
    expect(opened(played, New).world.resource(New).cents).toBe(10_000)
  })
})

test.each([
  ['tickRate', { tickRate: 30 }],
  ['collisionPlane', { collisionPlane: 'xz' }],
])('a save from a world with another %s is refused by name', (name, options) => {
  const [other, world] = [newWorld(options), newWorld()]
  other.spawn(Collider)
  const hash = world.hash()
  expect(() => world.restore(other.snapshot())).toThrow(new RegExp(`"${name}".*and this world has`))
  expect(world.hash()).toBe(hash)
})
