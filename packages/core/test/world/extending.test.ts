import fc from 'fast-check'
import {
  Animator,
  bytesAsset,
  createWorld,
  defineAsset,
  defineComponent,
  defineService,
  getFile,
  getClips,
  getTickInput,
  keepHistory,
  Playback,
  SharedCache,
  Transform,
  vec2,
  withClips,
  type TickInput,
  type WorldOptions,
} from 'playset/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { codeOf } from './code-of.js'

const Health = defineComponent('Health', { hp: 10, at: vec2() })

function newWorld(options: WorldOptions = {}) {
  const errors: string[] = []
  const world = createWorld({ capacity: 64, onError: ({ message }) => errors.push(message), ...options })
  onTestFinished(() => world.dispose())
  return { world, errors }
}

describe('world.changes', () => {
  test('a copy that is kept up to date by it alone equals the world', () => {
    const kind = fc.constantFrom('spawn', 'destroy', 'add', 'remove', 'write', 'columns', 'save', 'restore', 'step')
    const rounds = fc.array(fc.array(fc.record({ kind, who: fc.nat(9), hp: fc.nat(3) }), { maxLength: 8 }), {
      maxLength: 20,
      size: 'max',
    })
    const property = fc.property(rounds, (all) => {
      const world = createWorld({ capacity: 256 })
      world.spawn(Health)
      const changes = world.changes(Health)
      const copy = new Map<number, number>()
      let saved = world.snapshot()
      for (const edits of all) {
        for (const { kind, who, hp } of edits) {
          const { entities } = world.query()
          const entity =
            kind === 'spawn' || entities.length === 0 ? world.spawn(Health) : entities[who % entities.length]
          if (kind === 'destroy') world.destroy(entity)
          if (kind === 'add') world.add(entity, Health, { hp })
          if (kind === 'remove') world.remove(entity, Health)
          if (kind === 'write' && world.has(entity, Health)) world.get(entity, Health).hp = hp
          if (kind === 'columns' && world.has(entity, Health)) {
            world.query(Health).columns(Health).hp[world.entities.indexOf(entity)] = hp
          }
          if (kind === 'save') saved = world.snapshot()
          if (kind === 'restore') world.restore(saved)
          if (kind === 'step') world.step()
        }
        changes.each({
          added(entity) {
            expect(copy.has(entity)).toBe(false)
            copy.set(entity, world.get(entity, Health).hp)
          },
          changed(entity, index) {
            expect(copy.has(entity)).toBe(true)
            copy.set(entity, world.store(Health).at(index).hp)
          },
          removed: (entity) => expect(copy.delete(entity)).toBe(true),
        })
        expect(copy).toEqual(
          new Map(world.query(Health).entities.map((entity) => [entity, world.get(entity, Health).hp])),
        )
      }
    })
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  test('what rests is not visited, and what a throw cut off comes next time', () => {
    const { world } = newWorld()
    const entities = [world.spawn(Health), world.spawn(Health), world.spawn(Health)]
    const changes = world.changes(Health)
    const added = vi.fn().mockImplementationOnce(() => JSON.parse('{'))
    expect(() => changes.each({ added })).toThrow(SyntaxError)
    changes.each({ added })
    expect(added.mock.calls.map(([entity]) => entity)).toEqual(entities)
    world.step(3)
    expect(changes.take().size).toBe(0)
  })

  test('it hears of a write to raw columns once that is marked, and of nothing after dispose', () => {
    const { world } = newWorld()
    const index = world.entities.indexOf(world.spawn(Health))
    const store = world.store(Health)
    const changes = world.changes(Health)
    changes.take()
    store.columns.at.x[index] = 4
    expect([...changes.take()]).toEqual([])
    store.markChanged(index)
    expect([[...changes.take()], store.at(index).at.x]).toEqual([[index], 4])
    changes.dispose()
    store.markChanged(index)
    expect([...changes.take()]).toEqual([])
  })
})

describe('world.observe', () => {
  test('it tells each moment in turn, until it is stopped', async () => {
    const { world } = newWorld()
    const log: string[] = []
    const moments = ['tickWillStart', 'tickEnded', 'betweenTicks', 'restored', 'destroyed', 'ready']
    const saved = world.snapshot()
    world.addSystem(() => log.push('system'))
    const stop = world.observe(Object.fromEntries(moments.map((moment) => [moment, () => log.push(moment)])))
    world.step()
    world.restore(saved)
    world.destroy(world.spawn())
    world.hold(Promise.resolve())
    await world.ready()
    stop()
    world.step()
    expect(log).toEqual([moments[0], 'system', ...moments.slice(1), 'system'])
  })

  test('before and after hold whatever the order of adding', () => {
    const all = [
      { name: 'first', before: '*' },
      { name: 'a', before: 'b' },
      { name: 'b' },
      { name: 'c', after: ['b', 'absent'] },
      { name: 'last', after: '*' },
      { name: 'later still', after: ['*', 'last'] },
    ]
    const property = fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (shuffled) => {
      const world = createWorld({ capacity: 1 })
      const log: string[] = []
      for (const options of shuffled) world.observe({ tickEnded: () => log.push(options.name) }, options)
      world.step()
      expect(log).toEqual(all.map(({ name }) => name))
    })
    fc.assert(property, { seed: 1 })
  })

  test('a cycle is refused, and a throw pauses the game and spares the other observers', () => {
    const { world, errors } = newWorld()
    const other = vi.fn()
    world.observe({ tickEnded: () => JSON.parse('{') }, { name: 'broken', before: 'other' })
    expect(codeOf(() => world.observe({}, { name: 'other', before: 'broken' }))).toBe('SYSTEM_CYCLE')
    world.observe({ tickEnded: other }, { name: 'other' })
    world.step(5)
    expect([errors, world.paused, other.mock.calls.length]).toEqual([
      [expect.stringContaining('"broken.tickEnded" threw')],
      true,
      1,
    ])
  })
})

test('a world needs a tick only while some system is not idle', () => {
  const { world } = newWorld()
  let isBusy = false
  const run = vi.fn()
  const options = { idle: () => !isBusy }
  world.spawn(defineComponent('Fuse', {}, { systems: [[run, options]] }))
  world.use(defineService('Queue', { create: () => [], systems: [[() => run(), options]] }))
  world.addSystem(() => run(), options)
  expect(world.needsTick).toBe(false)
  world.step()
  expect(run).toHaveBeenCalledTimes(3)
  isBusy = true
  expect(world.needsTick).toBe(true)
})

test("an input source stands in for the player, and gives way with the edges that lead to the player's", () => {
  const play = (world: ReturnType<typeof createWorld>) => {
    const log: string[] = []
    world.addSystem(({ input }) => log.push(`${input.axis('run')} ${input.pressed('run')} ${input.released('run')}`))
    return log
  }
  const [live, fed] = [newWorld().world, newWorld().world]
  const [liveLog, fedLog] = [play(live), play(fed)]
  const inputs: TickInput[] = []
  live.observe({ tickEnded: () => inputs.push(getTickInput(live)) })
  for (const value of [0, 0.5, 1]) {
    live.input.set('run', value)
    live.step()
  }
  fed.inputSource = () => inputs.shift()
  fed.step(4)
  expect(fedLog).toEqual([...liveLog, '0 false true'])
})

test('a tick says whether it is being run again', async () => {
  const { world } = newWorld()
  const flags: boolean[] = []
  world.addSystem(({ rerun }) => flags.push(rerun))
  const history = keepHistory(world)
  world.step(3)
  await history.seek(2)
  world.step()
  expect(flags).toEqual([false, false, false, true, true, false])
})

test('services are restored by name, except where one says that it comes after another', () => {
  const { world } = newWorld()
  const log: string[] = []
  const logging = (name: string) => ({ create: () => name, restore: () => void log.push(name) })
  const z = defineService('z', logging('z'))
  world.use(defineService('m', logging('m')), defineService('a', { ...logging('a'), restoreAfter: [z] }), z)
  world.restore(world.snapshot())
  expect(log).toEqual(['z', 'a', 'm'])
})

describe('world.load', () => {
  test('a spare file stays loaded after its last user, up to the number asked for', async () => {
    const read = vi.fn(() => new Uint8Array(1))
    const { world } = newWorld({ read })
    const type = defineAsset({ name: 'level', spare: 1, load: (url, context) => context.read(url) })
    for (const url of ['a', 'a', 'b', 'a']) {
      const file = world.load(type, url)
      await file.settled
      file.release()
      await file.settled
    }
    expect([read.mock.calls.flat(), world.assets.total]).toEqual([['a', 'b', 'a'], 1])
  })

  test('a file that fails as two kinds of asset is reported once', async () => {
    const { world, errors } = newWorld({ read: () => Promise.reject(new Error('gone')) })
    const other = defineAsset({ name: 'level', load: (url, { read }) => read(url) })
    await Promise.all([world.load(bytesAsset, 'a').settled, world.load(other, 'a').settled])
    expect([errors.length, world.assets.errors.length]).toEqual([1, 1])
  })

  test('wrong arguments are refused at once', () => {
    const { world } = newWorld()
    expect(codeOf(() => world.load('a' as never, bytesAsset as never))).toBe('INVALID_VALUE')
    expect(codeOf(() => defineAsset('level' as never))).toBe('INVALID_DEFINITION')
  })
})

test('a SharedCache frees exactly what an obvious count says', () => {
  const steps = fc.array(fc.record({ key: fc.nat(4), releases: fc.boolean() }), { maxLength: 40, size: 'max' })
  const property = fc.property(steps, fc.nat(2), (all, spare) => {
    const cache = new SharedCache({ spare })
    const alive = new Set<number>()
    const held: { key: number; release(): void }[] = []
    let unused: number[] = []
    for (const { key, releases } of all) {
      if (releases) {
        const [gone] = held.splice(key % (held.length || 1), 1)
        gone?.release()
        gone?.release()
        if (gone && !held.some((other) => other.key === gone.key))
          unused = spare ? [...unused, gone.key].slice(-spare) : []
      } else {
        const shared = cache.acquire(
          key,
          () => (alive.add(key), { dispose: () => expect(alive.delete(key)).toBe(true) }),
        )
        held.push({ key, release: () => shared.release() })
        unused = unused.filter((other) => other !== key)
      }
      expect(alive).toEqual(new Set([...held.map((each) => each.key), ...unused]))
    }
    cache.dispose()
    for (const each of held) each.release()
    expect(alive.size).toBe(0)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test("a clip source of one's own is played, blended, finished and restored by the Animator", async () => {
  type Lengths = Record<string, number>
  const asset = defineAsset<Lengths>({
    name: 'flip book',
    load: async (url, { read }) => JSON.parse(new TextDecoder().decode(await read(url))),
  })
  const onAdd = vi.fn()
  const Book = withClips(defineComponent('Book', { src: '' }, { requires: [Animator], onAdd }), {
    asset,
    clipsOf: ({ file = {} }) => ({
      byName: new Map(Object.entries(file).map(([name, duration]) => [name, { name, duration }])),
    }),
  })
  const read = () => new TextEncoder().encode('{ "open": 1, "close": 0.5 }')
  const { world, errors } = newWorld({ read })
  const book = world.spawn([Book, { src: 'book.json' }], Transform)
  expect([world.held, onAdd.mock.calls.length]).toEqual([true, 1])
  await world.ready()
  expect([getClips(world, book), getFile(world, book, Book)]).toEqual([['open', 'close'], { open: 1, close: 0.5 }])

  world.step(30)
  world.set(book, Animator, { clip: 'close', loop: false, fade: 0.2 })
  world.step(6)
  const blend = world.service(Playback).samplesAt(world.entities.indexOf(book), 1)
  expect(blend.toReversed()).toMatchObject([
    { clip: { name: 'close' }, time: expect.closeTo(0.1), weight: expect.closeTo(0.5) },
    { clip: { name: 'open' }, time: expect.closeTo(0.6), weight: expect.closeTo(0.5) },
  ])

  const other = newWorld({ read: () => read() }).world
  other.use(Book)
  other.restore(world.snapshot())
  await other.ready()
  for (const each of [world, other]) each.step(30)
  expect([other.hash(), other.get(book, Animator).finished, errors]).toEqual([world.hash(), true, []])
})
