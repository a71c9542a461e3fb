import { getMapObjects, getHistory, keepHistory, Rewind } from 'playset'
import { renderGame } from 'playset/testing'
import type { ReactNode } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { Flow } from '../src/game-shell/flow.js'
import { useSaveGame, type SaveGame } from '../src/game-shell/use-save-game.js'
import { ARENA_OPTIONS, ArenaScene } from '../src/scenes/arena/game.js'
import { Battle } from '../src/scenes/arena/state.js'
import { Journey, OPTIONS } from '../src/scenes/platformer/journey.js'
import { MAX_LIVES, Progress } from '../src/scenes/platformer/state.js'
import { TurnBack } from '../src/scenes/platformer/turn-back.js'

async function play(scene: ReactNode, options: Parameters<typeof renderGame>[1]) {
  const game = await renderGame(scene, options)
  onTestFinished(() => game.unmount())
  const { world } = game
  const hashes: string[] = []
  async function run(ticks: number): Promise<void> {
    for (let i = 0; i < ticks; i++) {
      await game.step()
      await world.ready()
      hashes[world.tick] = world.hash()
    }
  }
  async function hold(key: string, ticks: number): Promise<void> {
    game.keyDown(key)
    await run(ticks)
    game.keyUp(key)
  }
  await run(2)
  await hold('Enter', 1)
  return { game, world, hashes, run, hold }
}

async function playPlatformer() {
  const latest = { saveGame: undefined as unknown as SaveGame }
  function Saver(): null {
    Object.assign(latest, { saveGame: useSaveGame('test') })
    return null
  }
  const played = await play(
    <>
      <Journey />
      <TurnBack />
      <Saver />
    </>,
    OPTIONS,
  )
  function goTo(kind: string): void {
    const { x, y } = getMapObjects(played.world, 'level').find(({ className }) => className === kind)!.position
    played.world.teleport(played.world.find('hero')!, [x, y, 0])
  }
  return { ...played, latest, goTo, progress: () => played.world.resource(Progress) }
}

test('R takes the fox back in silence, and a coin can be taken again', async () => {
  const { game, world, hashes, run, hold, goTo, progress } = await playPlatformer()
  // A file that arrives between two ticks starts a new snapshot.
  await expect.poll(() => world.assets.loading, { timeout: 30_000 }).toBe(false)
  await run(2)
  const { bytes } = getHistory(world)
  await hold('ArrowRight', 20)
  // The camera, which moves in every frame, takes no snapshots.
  expect(getHistory(world).bytes - bytes).toBeLessThan(world.snapshot().length)
  goTo('coin')
  await run(10)
  const [end, heard] = [world.tick, game.sounds.length]
  expect(progress().coins).toBeGreaterThan(0)

  game.keyDown('KeyR')
  await game.step(10)
  expect([world.tick, world.paused, progress().coins]).toEqual([end + 1 - 20, true, 0])
  expect([world.hash(), game.sounds.length]).toEqual([hashes[world.tick], heard])
  await game.step(20)
  expect([world.tick, world.resource(Flow).screen]).toEqual([getHistory(world).earliest, 'playing'])
  game.keyUp('KeyR')
  await run(5)
  goTo('coin')
  await run(10)
  expect([world.paused, progress().coins]).toEqual([false, 1])
})

test('a door saves the game, can be rewound through, and is continued from', async () => {
  const { game, world, hashes, run, goTo, progress, latest } = await playPlatformer()
  await run(5)
  goTo('door')
  await run(90)
  expect(latest.saveGame.failure).toBeUndefined()
  expect([progress().level, latest.saveGame.count, latest.saveGame.kept]).toEqual([1, 1, ['auto']])

  const history = getHistory(world)
  for (const tick of [30, history.latest - 3, 40]) {
    await history.seek(tick)
    expect([world.tick, world.hash()]).toEqual([tick, hashes[tick]])
  }
  await game.step(2)
  expect([progress().level, latest.saveGame.count]).toEqual([0, 1])
  latest.saveGame.load('auto')
  await expect.poll(() => progress().level).toBe(1)
  await run(5)
  expect([latest.saveGame.failure, world.find('hero') === undefined]).toEqual([undefined, false])
})

test('a finger can hold the action, and a paused game is left alone', async () => {
  const { game, world, run } = await play(<Rewind speed={1} />, {})
  await run(30)
  const end = world.tick
  world.input.set('rewind', true)
  await game.step(6)
  world.input.set('rewind', false)
  await game.step()
  expect([world.tick, world.paused]).toEqual([end + 1 - 6, false])

  world.paused = true
  world.input.set('rewind', true)
  await game.step(3)
  world.input.set('rewind', false)
  await game.step()
  expect([world.tick, world.paused]).toEqual([end + 1 - 6, true])
})

test('a fight in the arena is sought exactly', async () => {
  const { world, hashes, hold } = await play(<ArenaScene />, ARENA_OPTIONS)
  const history = keepHistory(world)
  for (const key of ['KeyW', 'Space', 'KeyA', 'Space']) await hold(key, 45)
  expect(world.resource(Battle).wave).toBe(1)
  for (const tick of [170, 100, 20, 155]) {
    await history.seek(tick)
    expect([world.tick, world.hash()]).toEqual([tick, hashes[tick]])
  }
})

test('R leads back through a door and a pause, undoes a lost game, and stops at a restart', async () => {
  const { game, world, run, hold, goTo, progress } = await playPlatformer()
  const flow = () => world.resource(Flow)
  async function rewind(frames: number): Promise<void> {
    game.keyDown('KeyR')
    for (let i = 0; i < frames; i++) await game.step()
    game.keyUp('KeyR')
    await run(2)
  }
  async function lose(): Promise<void> {
    progress().lives = 1
    world.teleport(world.find('hero')!, [31 * 16, -1000, 0])
    await run(120)
    expect(flow().screen).toBe('over')
  }
  await run(5)
  goTo('door')
  await run(90)
  await hold('Escape', 1)
  await run(150)
  await hold('Enter', 1)
  await run(5)
  await rewind(55)
  expect([flow().screen, progress().level]).toEqual(['playing', 0])

  await lose()
  await rewind(5)
  expect(flow().screen).toBe('playing')
  await run(30)
  expect(flow().screen).toBe('over')
  await hold('Enter', 1)
  const start = world.tick
  await run(20)
  await rewind(30)
  expect([flow().screen, flow().restarts, progress().lives]).toEqual(['playing', 1, MAX_LIVES])
  expect(world.tick - start).toBeLessThan(5)
})

test('the autosave at a door leaves the manual save alone', async () => {
  const { run, goTo, progress, latest } = await playPlatformer()
  await run(5)
  progress().score = 700
  latest.saveGame.save()
  await expect.poll(() => latest.saveGame.count).toBe(1)
  progress().score = 0
  goTo('door')
  await run(90)
  expect(latest.saveGame.kept.toSorted()).toEqual(['auto', 'manual'])
  latest.saveGame.load('manual')
  await expect.poll(() => [progress().level, progress().score]).toEqual([0, 700])
})
