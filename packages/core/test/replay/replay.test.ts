import { readFileSync } from 'node:fs'
import {
  createWorld,
  defineComponent,
  defineResource,
  keepHistory,
  record,
  replay,
  wasd,
  type PlaysetError,
  type RecordOptions,
  type Tick,
  type World,
} from 'playset/core'
import { expect, test } from 'vitest'
import { movePointer, setControl, setViewYaw, turnWheel } from '../../src/kernel/input/devices.js'
import { Random } from '../../src/kernel/loop/random.js'
import { internalsOf } from '../../src/kernel/world/world.js'
import { compress, decompress } from '../../src/services/replays/compress.js'
import { readReplay, REPLAY, writeReplay, type ReplayFile } from '../../src/services/replays/replay-file.js'
import { pack } from '../../src/services/saves/container.js'
import { codeOf } from '../world/code-of.js'

const Ant = defineComponent('Ant', { x: 0, y: 0, jumps: 0, landings: 0 })
const Nest = defineResource('Nest', { luck: 0 })

function steer({ world, input }: Tick) {
  const ant = world.get(world.query(Ant).entities[0], Ant)
  const move = input.vector('move', { relativeTo: 'camera' })
  ant.x += move.x + input.axis('touch')
  ant.y += move.y
  if (input.held('aim')) ant.y += input.pointer.x + input.pointer.dy + input.pointer.wheel
  if (input.pressed('jump')) world.resource(Nest).luck += world.random() * ++ant.jumps
  if (input.released('jump')) ant.landings++
}

function open(seed = 0) {
  const errors: PlaysetError[] = []
  const actions = { move: wasd, jump: 'Space', aim: 'KeyQ' }
  const world = createWorld({ seed, actions, onError: (error) => errors.push(error) })
  world.use(Nest)
  const ant = world.spawn(Ant)
  world.addSystem(steer)
  const hub = internalsOf(world).inputHub
  return { world, hub, errors, ant: () => world.get(ant, Ant) }
}

/** Runs ticks under seeded input of every kind, and gives the hash after each. */
function fiddle(world: World, ticks: number, seed = 1): string[] {
  const hub = internalsOf(world).inputHub
  const random = new Random(seed)
  return Array.from({ length: ticks }, () => {
    while (random.next() < 0.4) {
      const key = ['KeyW', 'KeyA', 'KeyD', 'Space', 'KeyQ', 'KeyZ'][Math.floor(random.next() * 6)]
      setControl(hub, key, Math.round(random.next()))
    }
    if (random.next() < 0.1) world.input.set('touch', random.next() - 0.5)
    if (random.next() < 0.1) turnWheel(hub, 100)
    movePointer(hub, random.next(), random.next(), 1, random.next())
    setViewYaw(hub, random.next() * 6 - 3)
    world.step()
    return world.hash()
  })
}

function recorded(ticks: number, options?: RecordOptions) {
  const { world } = open(7)
  fiddle(world, 10, 5)
  const recording = record(world, options)
  const hashes = fiddle(world, ticks)
  return { hashes, bytes: recording.stop() }
}

test('every tick of a replay is as recorded, whatever the player does meanwhile', () => {
  const { hashes, bytes } = recorded(200)
  const { world, errors } = open()
  const playback = replay(world, bytes)
  expect(fiddle(world, 200, 99)).toEqual(hashes)
  expect([playback.playing, playback.played, playback.ticks, errors]).toEqual([false, 200, 200, []])
})

test.each([30, 60, 144])('it gives the same hashes at %d frames a second', (rate) => {
  const { hashes, bytes } = recorded(130, { detailed: true })
  const { world, errors } = open()
  const playback = replay(world, bytes)
  while (playback.playing) {
    if (world.advance(1 / rate) > 0) expect(world.hash()).toBe(hashes[playback.played - 1])
  }
  expect(errors).toEqual([])
})

test('afterwards, nothing of the recording sticks and what is really held counts', async () => {
  const first = open()
  setControl(first.hub, 'Space', 1)
  first.world.input.set('touch', 1)
  const recording = record(first.world)
  first.world.step(9)

  const { world, hub, ant } = open()
  const playback = replay(world, recording.stop())
  setControl(hub, 'KeyW', 1)
  world.step(3)
  expect([world.input.held('move'), { ...ant() }]).toEqual([true, { x: 3, y: 0, jumps: 1, landings: 0 }])
  playback.stop()
  await playback.done
  world.step(2)
  expect({ ...ant() }).toEqual({ x: 3, y: 2, jumps: 1, landings: 1 })
})

test('restores and writes from outside during a recording are replayed', () => {
  const { world, ant } = open()
  const foreign = open(3)
  fiddle(foreign.world, 70)
  const recording = record(world, { detailed: true })
  const hashes = fiddle(world, 20)
  const earlier = world.snapshot()
  const interruptions = [
    () => world.restore(foreign.world.snapshot()),
    () => world.restore(earlier),
    () => ant().x++,
    () => world.spawn(Ant),
  ]
  interruptions.forEach((interrupt, i) => (interrupt(), hashes.push(...fiddle(world, 20, i))))

  const second = open()
  replay(second.world, recording.stop())
  // A replay makes each jump as soon as the tick before it has ended.
  const withoutJumps = (all: string[]) => all.filter((_, i) => i % 20 !== 19 || i === 99)
  expect(withoutJumps(fiddle(second.world, 100))).toEqual(withoutJumps(hashes))
  expect(second.errors).toEqual([])
})

test('a replay ends as its recording did, also on a restore', () => {
  const [first, second] = [open(), open()]
  const recording = record(first.world)
  const start = first.world.snapshot()
  fiddle(first.world, 9)
  first.world.restore(start)
  const playback = replay(second.world, recording.stop())
  second.world.step(9)
  expect([second.world.hash(), playback.playing, second.errors]).toEqual([first.world.hash(), false, []])
})

test('a rewind costs one snapshot, however long it is held', () => {
  const [first, second] = [open(), open()]
  const history = keepHistory(first.world)
  const recording = record(first.world)
  fiddle(first.world, 60)
  for (let i = 0; i < 10; i++) {
    void history.seek(first.world.tick - 3)
    first.world.step()
  }
  fiddle(first.world, 20, 2)
  const bytes = recording.stop()
  expect(readReplay(bytes).segments).toHaveLength(2)
  second.world.step(replay(second.world, bytes).ticks)
  expect([second.world.hash(), second.errors]).toEqual([first.world.hash(), []])
})

test('a checkpoint adds a snapshot', () => {
  const { world } = open()
  const recording = record(world)
  world.step(2)
  recording.checkpoint()
  world.step(3)
  expect(readReplay(recording.stop()).segments.map(({ ticks }) => ticks)).toEqual([2, 3])
})

test('a pause that a tick began does not hold a replay up', () => {
  const [first, second] = [open(), open()]
  for (const { world } of [first, second]) world.addSystem(() => void (world.paused ||= world.tick === 2))
  const recording = record(first.world)
  first.world.step(3)
  first.world.paused = false
  first.world.step(3)
  const playback = replay(second.world, recording.stop())
  second.world.advance(0.1)
  expect([playback.played, second.errors]).toEqual([6, []])
})

test('a restore or another replay stops a replay, and an empty one is over at once', () => {
  const { bytes } = recorded(20)
  const { world } = open()
  const [save, empty] = [world.snapshot(), record(world).stop()]
  const [first, second] = [replay(world, bytes), replay(world, bytes)]
  world.step(2)
  expect([first.playing, second.playing]).toEqual([false, true])
  world.restore(save)
  expect([second.playing, replay(world, empty).playing]).toEqual([false, false])
})

test('a replay can be recorded again, in detail', () => {
  const { hashes, bytes } = recorded(30)
  const [first, second] = [open(), open()]
  replay(first.world, bytes)
  const recording = record(first.world, { detailed: true })
  first.world.step(30)
  replay(second.world, recording.stop())
  expect([fiddle(second.world, 30), second.errors]).toEqual([hashes, []])
})

test.each([
  [{}, 85, { lastGoodTick: 71, tick: 131 }, /ticks 72 to 131/],
  [{}, 135, { lastGoodTick: 131, tick: 140 }, /ticks 132 to 140/],
  [
    { detailed: true },
    85,
    { lastGoodTick: 85, tick: 86, entity: 1, field: 'Ant.landings' },
    /86: Ant.landings of entity 1/,
  ],
])('recorded with %j, a change after tick %d is reported once', (options, tick, divergence, message) => {
  const { bytes } = recorded(130, options)
  for (const verify of [true, false]) {
    const { world, errors, ant } = open()
    world.addSystem(() => void (ant().landings += Number(world.tick === tick)))
    const playback = replay(world, bytes, { verify })
    world.step(130)
    expect(errors.map((error) => [error.code, message.test(error.message)])).toEqual(
      verify ? [['REPLAY_DIVERGED', true]] : [],
    )
    if (verify) expect(playback.divergence).toMatchObject(divergence)
  }
})

test('what no tick reads takes no room', () => {
  const world = createWorld()
  const recording = record(world)
  for (let i = 0; i < 600; i++) {
    movePointer(internalsOf(world).inputHub, i / 600, 0, i, i)
    setViewYaw(internalsOf(world).inputHub, i)
    world.step()
  }
  expect(readReplay(recording.stop()).segments[0].input.map(({ gaps }) => gaps)).toEqual([[0], [0], [0], [0], [0]])
})

test('a bad file gets a named error and changes nothing', () => {
  const { bytes } = recorded(20)
  const { world } = open()
  const playback = replay(world, bytes)
  world.step(3)
  const before = world.hash()
  const refusal = (file: Uint8Array) => codeOf(() => replay(world, file))
  const altered = (change: (file: ReplayFile) => unknown) => {
    const file = readReplay(bytes)
    change(file)
    return writeReplay(file)
  }
  for (let length = 4; length < bytes.length; length++) expect(refusal(bytes.slice(0, length))).toBe('REPLAY_TRUNCATED')
  const random = new Random(1)
  for (let i = 0; i < 300; i++) {
    const damaged = bytes.slice()
    damaged[Math.floor(random.next() * bytes.length)] ^= 1 + random.next() * 255
    expect(refusal(damaged)).toMatch(/^REPLAY_/)
  }
  expect(refusal(world.snapshot())).toBe('REPLAY_FOREIGN')
  expect(refusal(pack({ ...REPLAY, version: REPLAY.version + 1 }, []))).toBe('REPLAY_TOO_NEW')
  expect(refusal(pack(REPLAY, [2 ** 31, new Uint8Array(9)]))).toBe('REPLAY_TOO_LARGE')
  for (const file of [
    pack(REPLAY, null),
    pack(REPLAY, [2 ** 27, new Uint8Array(999)]),
    pack(REPLAY, [99_999, bytes]),
    altered(({ segments }) => Object.assign(segments[0], { ticks: 1e12 })),
    altered(({ segments }) => segments[0].start.fill(0, 60)),
    altered(({ segments }) => segments[0].input.push({ name: '@jump', gaps: [5], values: ['up'] })),
    altered(({ segments }) => segments[0].input.push({ name: 'picks', gaps: [5], values: [[7]] })),
  ]) {
    expect(refusal(file)).toBe('REPLAY_CORRUPT')
  }
  expect([world.hash(), playback.playing]).toEqual([before, true])
})

test('any bytes come back from packing', () => {
  const random = new Random(2)
  for (const spread of [0, 2, 16, 256]) {
    for (const length of [0, 1, 50_000]) {
      const bytes = Uint8Array.from({ length }, () => 255 - Math.floor(random.next() * spread))
      expect(Buffer.from(decompress(compress(bytes), length)).equals(bytes)).toBe(true)
    }
  }
})

test('a file of version 1 still plays', () => {
  const { world, errors, ant } = open()
  const playback = replay(world, readFileSync(new URL('version-1.replay', import.meta.url)))
  world.step(playback.ticks)
  expect([world.tick, errors]).toEqual([140, []])
  expect({ ...ant() }).toMatchInlineSnapshot(`
    {
      "jumps": 5,
      "landings": 4,
      "x": 17.205387312994493,
      "y": 480.37510630590504,
    }
  `)
})
