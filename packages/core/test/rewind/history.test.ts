import {
  createWorld,
  defineComponent,
  defineEvent,
  defineResource,
  emitParticles,
  Freeze,
  keepHistory,
  onSound,
  playSound,
  Presentation,
  Transform,
  type HistoryOptions,
} from 'playset/core'
import { expect, test } from 'vitest'
import { Bursts } from '../../src/features/particles/emit-particles.js'
import { internalsOf } from '../../src/kernel/world/world.js'

const Spark = defineComponent('Spark', { life: 0 })
const Score = defineResource('Score', { points: 0 })
const Bonus = defineEvent('Bonus', {})

function start(options?: HistoryOptions) {
  const world = createWorld({ seed: 3 })
  world.use(Score, Spark, Bonus)
  const hero = world.spawn([Transform, {}])
  const counts = { ticks: 0, sounds: 0 }
  onSound(world, () => counts.sounds++)
  world.addSystem(({ input }) => {
    counts.ticks++
    world.get(hero, Transform).position.x += input.axis('run') * world.random()
    world.resource(Score).points += world.events(Bonus).length + world.query(Spark).count
    world.query(Spark).each((entity, spark) => {
      if (--spark.life < 0) world.destroyLater(entity)
    })
    if (!input.pressed('fire')) return
    world.spawn([Spark, { life: 20 }])
    playSound(world, 'fire.wav')
    emitParticles(world)
  })
  const history = keepHistory(world, options)
  /** By tick, as each began. */
  const hashes: string[] = []
  function play(ticks: number, meddle?: () => void): void {
    for (let i = 0; i < ticks; i++) {
      world.input.set('run', Math.sin(i / 9))
      world.input.set('fire', i % 13 < 2)
      meddle?.()
      hashes[world.tick] = world.hash()
      world.step()
    }
    hashes[world.tick] = world.hash()
  }
  function expectExact(step = 1): void {
    for (let tick = history.latest; tick >= history.earliest; tick -= step) {
      void history.seek(tick)
      expect([world.tick, world.hash()]).toEqual([tick, hashes[tick]])
    }
  }
  return { world, hero, history, hashes, counts, play, expectExact }
}

test('every tick is reached exactly, in silence, and by few ticks when going back', () => {
  const { world, counts, play, expectExact } = start()
  play(300)
  const { sounds } = counts
  const bursts = internalsOf(world).service(Bursts).total
  expectExact()
  expect(sounds).toBeGreaterThan(20)
  expect([counts.sounds, internalsOf(world).service(Bursts).total]).toEqual([sounds, bursts])
  expect(counts.ticks).toBeLessThan(300 * 8)
  play(1)
  expect(counts.sounds).toBe(sounds + 1)
})

test('the future stays until the game plays on', async () => {
  const { world, history, hashes, play, expectExact } = start()
  play(300)
  await history.seek(50)
  await history.seek(Infinity)
  expect(world.hash()).toBe(hashes[300])
  await history.seek(130)
  world.resource(Score).points = -5
  play(20)
  expect(history.latest).toBe(150)
  expectExact(3)
})

type Game = ReturnType<typeof start>
test.each<[string, (game: Game) => unknown]>([
  ['a field', ({ world, hero }) => world.get(hero, Transform).position.y++],
  ['a column', ({ world }) => world.query(Transform).columns(Transform).position.z[0]++],
  ['a resource', ({ world }) => world.resource(Score).points++],
  ['a spawn', ({ world }) => world.spawn([Spark, { life: 5 }])],
  ['a name', ({ world, hero }) => world.setName(hero, `hero ${world.tick}`)],
  ['a group', ({ world, hero }) => world.addToGroup(hero, `group ${world.tick}`)],
  ['an event', ({ world }) => world.emit(Bonus)],
  ['a delayed event', ({ world }) => world.emit(Bonus, {}, { delay: 0.1 })],
  ['a random number', ({ world }) => world.random()],
])('%s from between ticks is part of the history', (_, write) => {
  const game = start()
  game.play(40, () => game.world.tick % 15 === 7 && write(game))
  expect([game.history.earliest, game.history.latest]).toEqual([0, 40])
  game.expectExact(2)
})

test('presentation that moves between ticks takes no snapshots', () => {
  const [still, moving] = [start(), start()]
  const camera = moving.world.spawn([Presentation, {}], [Transform, {}])
  still.play(100)
  moving.play(100, () => moving.world.get(camera, Transform).position.x++)
  expect(moving.history.bytes).toBe(still.history.bytes)
})

test('it keeps to its seconds and its budget, and a stop frees it', () => {
  const short = start({ seconds: 1 })
  short.play(400)
  expect([short.history.earliest, short.history.latest]).toEqual([340, 400])

  const { world, history, play, expectExact } = start({ megabytes: 0.02 })
  play(200, () => {
    world.resource(Score).points++
    expect(history.bytes).toBeLessThanOrEqual(20_000)
  })
  expect(history.earliest).toBeGreaterThan(150)
  expectExact()
  history.stop()
  world.step()
  expect([history.bytes, history.earliest]).toEqual([0, world.tick])
})

test('loading a save starts a new history', () => {
  const { world, history, play, expectExact } = start()
  play(30)
  const save = world.snapshot()
  play(30)
  world.restore(save)
  play(10)
  expect([history.earliest, history.latest]).toEqual([30, 40])
  expectExact()
})

test('what the player holds stays held', async () => {
  const { world, history, play } = start()
  play(30)
  world.input.set('run', -0.25)
  world.input.set('fire', false)
  await history.seek(1)
  expect([world.input.axis('run'), world.input.held('fire')]).toEqual([-0.25, false])
})

test('bad options and a seek within a tick are refused', () => {
  const { world, history, play } = start()
  expect(() => keepHistory(world, { seconds: 0 })).toThrow('"seconds" cannot be 0')
  expect(() => keepHistory(world, { megabytes: NaN })).toThrow('"megabytes" cannot be NaN')
  expect(() => history.seek(NaN)).toThrow('"tick" cannot be NaN')
  world.addSystem(() => void history.seek(0))
  expect(() => play(1)).toThrow('cannot rewind')
})

test.each([0, 1, 2])('pauses use up neither its seconds nor its memory, and play stays exact (run %i)', (seed) => {
  const { world, history, hashes, play } = start({ seconds: 4 })
  const dice = createWorld({ seed })
  /** The ticks that were played, by the `world.tick` at which each began. */
  const played: number[] = []
  let isPaused = false
  world.addSystem(({ input }) => {
    const freeze = world.resource(Freeze)
    const wasFrozen = freeze.active
    freeze.active = input.held('pause')
    if (!world.rerunning && !wasFrozen && !freeze.active) played.push(world.tick)
  })
  world.use(Freeze)
  for (let stretch = 0; stretch < 10; stretch++) {
    world.input.set('pause', isPaused)
    play(2 + Math.floor(dice.random() * (isPaused ? 900 : 130)))
    isPaused = !isPaused
  }
  const end = world.tick
  play(400)
  const { bytes } = history
  play(2400)
  expect(history.bytes).toBeLessThan(1.2 * bytes)

  const kept = played.slice(-240)
  expect(kept.map((_, i) => history.ticksAgo(kept.length - i))).toEqual(kept)
  expect(history.earliest).toBe(kept[0])
  for (const tick of kept.filter((_, i) => i % 17 === 0)) {
    void history.seek(tick)
    expect(world.tick).toBe(tick)
    expect(world.hash()).toBe(hashes[tick])
  }
  void history.seek(end + 1000)
  expect([world.resource(Freeze).active, world.hash()]).toEqual([true, hashes[world.tick]])
})
