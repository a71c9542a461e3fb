import {
  Animator,
  CharacterBody,
  distanceTo,
  Joint,
  Ragdoll,
  record,
  RigidBody,
  Transform,
  type PlaysetError,
} from 'playset'
import { renderGame } from 'playset/testing'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest'
import { Flow, tap } from '../src/game-shell/flow.js'
import { useSaveGame, type SaveGame } from '../src/game-shell/use-save-game.js'
import { swingTime } from '../src/scenes/adventure/clips.js'
import { ADVENTURE_OPTIONS, AdventureScene } from '../src/scenes/adventure/game.js'
import { cartOf, Guard, Health, Hero, heroOf, Quest } from '../src/scenes/adventure/state.js'
import { play } from './adventure-bot.js'

const errors: PlaysetError[] = []

const menus = {} as { saves: SaveGame }

function Saver(): null {
  Object.assign(menus, { saves: useSaveGame('test') })
  return null
}

const scene = (hasMenus: boolean) => (
  <>
    {hasMenus && <Saver />}
    <AdventureScene />
  </>
)

async function open() {
  const game = await renderGame(scene(false), { ...ADVENTURE_OPTIONS, onError: (error) => errors.push(error) })
  const { world } = game
  await game.step(2)
  tap(world.input, 'confirm')
  await game.step(2)
  const hero = () => heroOf(world)

  /** Lets the bot play, or else leaves the hero standing. */
  async function until(isDone: () => boolean, ticks: number, { bot = true } = {}) {
    for (let left = ticks; left > 0 && !isDone(); left -= 3) {
      if (bot) play(world)
      await game.frame(3 / 60)
    }
    expect(isDone(), `${String(isDone)}, at ${JSON.stringify(world.worldPosition(hero()))}`).toBe(true)
  }
  async function load(bytes: Uint8Array) {
    for (const action of ['move', 'attack', 'use', 'pedals']) world.input.set(action, 0)
    world.restore(bytes)
    await game.step(0)
  }
  /** No save holds the camera, and he moves by its view. */
  async function lookNorth() {
    const { x, y, z } = world.worldPosition(hero())
    world.paused = true
    await game.frame(0.25)
    world.set(world.find('camera')!, Transform, { position: [x, y + 2, z + 5] })
    for (let frame = 0; frame < 4; frame++) await game.frame(0.25)
    world.paused = false
  }
  return {
    ...game,
    hero,
    until,
    load,
    lookNorth,
    at: () => world.worldPosition(hero()),
    screen: () => world.resource(Flow).screen,
    stage: () => world.resource(Quest).stage,
    hearts: () => world.get(hero(), Health).left,
  }
}

// One game is played through once. The tests go on from the moments that it kept, in another, as after a reload.
let game: Awaited<ReturnType<typeof open>>
const moments = {} as Record<'start' | 'bridge' | 'fight' | 'door' | 'alarm' | 'cart', Moment>
let ending: { screen: string; felled: number }

interface Moment {
  readonly save: Uint8Array
  /** Of the next few ticks. */
  readonly replay: Uint8Array
  readonly hashes: { before: string; after: string }
}

beforeAll(async () => {
  const first = await open()
  const { world, until, at, stage } = first
  async function keep(name: keyof typeof moments) {
    const [save, before, recording, end] = [world.snapshot(), world.hash(), record(world), world.tick + 24]
    await until(() => world.tick >= end, 30)
    moments[name] = { save, replay: recording.stop(), hashes: { before, after: world.hash() } }
  }
  await keep('start')
  await until(() => at().z < 19, 300)
  await keep('bridge')
  await until(() => world.query(Ragdoll).count > 0, 400)
  await keep('fight')
  await until(() => stage() === 'stone', 300)
  await keep('door')
  await until(() => stage() === 'escape', 1200)
  await keep('alarm')
  await until(() => at().x > 31, 800)
  await keep('cart')
  await until(() => first.screen() !== 'playing', 900)
  ending = { screen: first.screen(), felled: world.resource(Quest).felled }
  await first.unmount()
  game = await open()
}, 120_000)

afterEach(() => {
  const [first] = errors.splice(0)
  if (first) throw first
})
afterAll(() => game?.unmount())

test('a bot wins by input alone', () => {
  expect(ending.screen).toBe('won')
  expect(ending.felled).toBeGreaterThan(2)
})

test.each(['bridge', 'fight', 'door', 'alarm', 'cart'] as const)('a save and a replay are exact: %s', async (name) => {
  const { world } = game
  const { save, replay, hashes } = moments[name]
  await game.load(save)
  expect(world.hash()).toBe(hashes.before)
  await game.replay(replay)
  expect(world.hash()).toBe(hashes.after)
})

test('he swings while he runs', async () => {
  const { world, hero } = game
  await game.load(moments.start.save)
  world.input.set('move', [0, 1])
  tap(world.input, 'attack')
  await game.step(15)
  expect(swingTime(world, hero())).toBeLessThan(0.7)
  expect(world.get(hero(), Animator)).toMatchObject({ clip: 'move', blend: { x: expect.closeTo(5.2, 1) } })
})

test('the bridge gives under him, and a fall from it costs a heart', async () => {
  const { world } = game
  const plank = () => world.worldPosition(world.find('Plank.004')!).y
  await game.load(moments.start.save)
  await game.step(40)
  const unloaded = plank()
  await game.load(moments.bridge.save)
  await game.step(20)
  expect(plank()).toBeLessThan(unloaded - 0.02)

  world.teleport(game.hero(), [4, -10, 19])
  await game.until(() => game.hearts() === 4, 60, { bot: false })
  await game.until(() => world.get(game.hero(), CharacterBody).onFloor, 30, { bot: false })
})

test('the door holds without the key', async () => {
  const { world } = game
  await game.load(moments.start.save)
  world.teleport(game.hero(), [-0.5, 0, 3.4])
  await game.lookNorth()
  world.input.set('move', [0, 1])
  await game.step(40)
  expect(game.at().z).toBeCloseTo(2.95, 1)
  expect(world.get(world.find('Door')!, Joint).position).toBeCloseTo(0, 1)
})

test('the alarm brings guards up the stairs, who can kill him, and his own save outlasts the autosave', async () => {
  const { world } = game
  await game.rerender(scene(true))
  onTestFinished(() => game.rerender(scene(false)))
  await game.load(moments.bridge.save)
  menus.saves.save()
  await game.until(() => menus.saves.kept.includes('manual'), 30, { bot: false })
  await game.load(moments.fight.save)
  await game.lookNorth()
  await game.until(() => menus.saves.kept.includes('auto'), 200)

  await game.load(moments.alarm.save)
  world.set(game.hero(), Health, { left: 99 })
  const alarmed = world.query(Guard).entities.filter((guard) => world.get(guard, Guard).answersAlarm)
  expect(alarmed.map((guard) => Math.round(world.worldPosition(guard).y) + 0)).toEqual([0, 0, 0])
  await game.until(() => alarmed.every((guard) => world.worldPosition(guard).y > 3.5), 700, { bot: false })

  world.set(game.hero(), Health, { left: 1 })
  await game.until(() => game.screen() === 'over', 400, { bot: false })
  expect(world.has(game.hero(), Ragdoll)).toBe(true)
  menus.saves.load('manual')
  await game.until(() => game.screen() === 'playing', 30, { bot: false })
  expect([game.stage(), game.hearts(), Math.round(game.at().z)]).toEqual(['key', 5, 19])
})

test('a cart that falls is put back with its driver, who can get out, and a restart undoes it all', async () => {
  const { world } = game
  await game.load(moments.cart.save)
  const before = game.hearts()
  world.teleport(cartOf(world), [85, -12, -3])
  world.set(cartOf(world), RigidBody, { velocity: [0, -10, 0] })
  await game.until(() => game.hearts() < before, 60, { bot: false })
  await game.step(10)
  expect(distanceTo(world, game.hero(), [19, 0, -3])).toBeLessThan(2)
  tap(world.input, 'use')
  await game.until(() => world.tryGet(game.hero(), CharacterBody)?.onFloor === true, 60, { bot: false })

  for (const action of ['use', 'pause', 'restart']) {
    tap(world.input, action)
    await game.step(3)
  }
  expect([game.stage(), game.hearts(), world.query(Hero).count, world.query(Ragdoll).count]).toEqual(['key', 5, 1, 0])
})
