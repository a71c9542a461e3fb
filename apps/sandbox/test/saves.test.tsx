import type { World } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'
import { ARENA_OPTIONS, ArenaScene } from '../src/scenes/arena/game.js'
import { Journey, OPTIONS } from '../src/scenes/platformer/journey.js'
import { Progress } from '../src/scenes/platformer/state.js'
import { pressKeys } from './arena-bot.js'
import { createBot } from './platformer-bot.js'

type Game = Awaited<ReturnType<typeof renderGame>>
type Keys = Record<string, boolean>

/** A snapshot, and what followed it. The keys are those held before it, and then in each tick. */
interface Stretch {
  readonly bytes: Uint8Array
  readonly keys: Keys[]
  readonly hashes: string[]
}

async function open(...given: Parameters<typeof renderGame>): Promise<Game> {
  const game = await renderGame(...given)
  onTestFinished(() => game.unmount())
  return game
}

function hold(game: Game, keys: Keys) {
  for (const [key, isDown] of Object.entries(keys)) (isDown ? game.keyDown : game.keyUp)(key)
}

/** Starts a game from its title, and gives functions that let a bot play on. */
async function start(game: Game, bot: () => Keys) {
  let keys: Keys = {}
  async function tick(next = bot()) {
    hold(game, (keys = next))
    await game.step()
  }
  await game.step(3)
  await tick({ Enter: true })
  await tick({ Enter: false })
  return {
    async skip(ticks: number) {
      for (let i = 0; i < ticks; i++) await tick()
    },
    async record(ticks: number): Promise<Stretch> {
      const stretch = { bytes: game.world.snapshot(), keys: [keys], hashes: [game.world.hash()] }
      for (let i = 0; i < ticks; i++) {
        await tick()
        stretch.keys.push(keys)
        stretch.hashes.push(game.world.hash())
      }
      return stretch
    },
  }
}

async function expectSameRun(game: Game, { bytes, keys, hashes }: Stretch) {
  hold(game, keys[0])
  game.world.restore(bytes)
  await game.world.ready()
  for (let i = 0; i < hashes.length; i++) {
    if (i > 0) {
      hold(game, keys[i])
      await game.step()
    }
    expect(game.world.hash(), `${i} ticks after the restore, at tick ${game.world.tick}`).toBe(hashes[i])
  }
}

function arenaKeys(world: World): Keys {
  const keys: Keys = {}
  pressKeys(world, (key, isDown) => (keys[key] = isDown))
  return keys
}

test('the arena runs on from its saves, in place and after a reload', { timeout: 60_000 }, async () => {
  const load = () => open(<ArenaScene horde={false} />, ARENA_OPTIONS)
  const game = await load()
  const bot = await start(game, () => arenaKeys(game.world))
  const stretches = []
  for (const ticks of [20, 200, 200]) {
    await bot.skip(ticks)
    stretches.push(await bot.record(25))
  }
  expect(new Set(stretches.flatMap(({ hashes }) => hashes)).size).toBe(78)
  for (const stretch of stretches) await expectSameRun(game, stretch)
  const reloaded = await load()
  for (const stretch of stretches.toReversed()) await expectSameRun(reloaded, stretch)
})

test('the platformer runs on from its saves, in both levels', { timeout: 60_000 }, async () => {
  const load = () => open(<Journey />, OPTIONS)
  const game = await load()
  const level = () => game.world.resource(Progress).level
  const bot = await start(game, createBot(game.world))
  const first = level()
  const stretches = []
  for (const ticks of [30, 200]) {
    await bot.skip(ticks)
    stretches.push(await bot.record(25))
  }
  for (let tick = 0; tick < 4000 && level() === first; tick++) await bot.skip(1)
  expect(level()).toBe(first + 1)
  for (const ticks of [0, 120]) {
    await bot.skip(ticks)
    stretches.push(await bot.record(25))
  }
  for (const stretch of stretches) await expectSameRun(game, stretch)
  const reloaded = await load()
  for (const stretch of stretches.toReversed()) await expectSameRun(reloaded, stretch)
})
