import { CharacterBody, Collider, getMapObjects, not, Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { expect, onTestFinished, test } from 'vitest'
import { Flow } from '../src/game-shell/flow.js'
import { Journey, OPTIONS } from '../src/scenes/platformer/journey.js'
import {
  Enemy,
  Hero,
  Leaving,
  MAX_LIVES,
  Patrol,
  Progress,
  Shuttle,
  Stopwatch,
} from '../src/scenes/platformer/state.js'
import { createBot } from './platformer-bot.js'

/** The height of the hero's middle as it stands on the lowest ground. */
const GROUND = -12 * 16 + 8

async function play(startKey = 'Enter') {
  const game = await renderGame(<Journey />, OPTIONS)
  onTestFinished(() => game.unmount())
  const { world } = game
  const hero = () => world.find('hero')!
  const where = () => world.worldPosition(hero())
  const body = () => world.get(hero(), CharacterBody)
  const objects = (kind: string) =>
    getMapObjects(world, 'level')
      .filter(({ className }) => className === kind)
      .map(({ position }) => position)

  async function tap(key: string) {
    game.keyDown(key)
    await game.step()
    game.keyUp(key)
    await game.step()
  }
  async function until(isDone: () => boolean, ticks = 400) {
    for (let tick = 0; tick < ticks && !isDone(); tick++) await game.step()
    expect(isDone(), `${String(isDone)}, at ${JSON.stringify(where())}`).toBe(true)
  }
  async function put(x: number, y: number, ticks = 2) {
    world.teleport(hero(), [x, y, 0])
    await game.step(ticks)
  }

  await game.step(3)
  expect(world.resource(Flow).screen).toBe('title')
  await tap(startKey)
  const [flow, progress] = [world.resource(Flow), world.resource(Progress)]
  const heard = (name: string) => game.sounds.filter(({ src }) => src.endsWith(`/${name}.wav`)).length
  return { game, world, flow, progress, hero, where, body, objects, tap, until, put, heard }
}

test('a bot finishes both levels by input alone', async () => {
  const { game, world, flow, progress, where, heard } = await play()
  const bot = createBot(world)
  for (let tick = 0; tick < 9000 && flow.screen === 'playing'; tick++) {
    for (const [key, isDown] of Object.entries(bot())) game[isDown ? 'keyDown' : 'keyUp'](key)
    // Most ticks need no frame, but a level's loading must be awaited.
    if (tick % 10 === 0 || world.query(Hero, not(Leaving)).count === 0) await game.step()
    else world.step()
  }
  expect(flow.screen, JSON.stringify(where())).toBe('won')
  expect([heard('door'), heard('fanfare'), heard('coin')]).toEqual([2, 1, progress.coins])
  expect(progress.coins).toBeGreaterThan(20)
}, 120_000)

test('the first level starts with five seconds of clear run', async () => {
  const { game, where, progress } = await play()
  const start = where().x
  game.keyDown('ArrowRight')
  await game.step(300)
  expect(where().x - start).toBeGreaterThan(560)
  expect(progress.lives).toBe(MAX_LIVES)
  expect(progress.coins).toBeGreaterThan(0)
})

test('holding jump goes over twice as high as tapping it', async () => {
  const { game, where, body, until } = await play()
  async function heightAfter(ticks: number) {
    game.keyDown('Space')
    await game.step(ticks)
    game.keyUp('Space')
    await until(() => body().velocity.y <= 0)
    const height = where().y - GROUND
    await until(() => body().onFloor)
    return height
  }
  const [low, high] = [await heightAfter(1), await heightAfter(22)]
  expect(high).toBeGreaterThan(3 * 16)
  expect(high).toBeGreaterThan(low * 2)
})

test.each([
  { late: 4, jumps: 1 },
  { late: 9, jumps: 0 },
])('jump pressed $late ticks past a ledge makes $jumps jumps', async ({ late, jumps }) => {
  const { game, body, put, until, tap, heard } = await play()
  await put(60 * 16, GROUND + 48)
  game.keyDown('KeyD')
  await until(() => !body().onFloor)
  await game.step(late - 1)
  await tap('Space')
  await tap('Space')
  expect(heard('jump')).toBe(jumps)
})

test.each([
  { height: 15, jumps: 1 },
  { height: 42, jumps: 0 },
])('jump pressed $height pixels before landing makes $jumps jumps', async ({ height, jumps }) => {
  const { game, where, tap, until, heard } = await play()
  game.keyDown('Space')
  await until(() => where().y > GROUND + 50)
  game.keyUp('Space')
  await until(() => where().y < GROUND + height)
  await tap('Space')
  await game.step(40)
  expect(heard('jump') - 1).toBe(jumps)
})

test('landing on a slime defeats it and bounces the hero', async () => {
  const { world, progress, body, put, until } = await play()
  const [slime] = world.query(Patrol).entities.filter((each) => world.worldPosition(each).y < GROUND)
  const { x, y } = world.worldPosition(slime)
  await put(x, y + 20, 1)
  await until(() => !world.has(slime, Collider))
  expect(body().velocity.y).toBeGreaterThan(200)
  expect(progress).toMatchObject({ score: 100, lives: MAX_LIVES })
  await until(() => !world.isAlive(slime))
})

test('walking into a slime costs one life, however long they touch', async () => {
  const { world, progress, put } = await play()
  const [slime] = world.query(Patrol).entities.filter((each) => world.worldPosition(each).y < GROUND)
  for (let n = 0; n < 10; n++) await put(world.worldPosition(slime).x - 4, GROUND)
  expect(progress).toMatchObject({ score: 0, lives: MAX_LIVES - 1 })
  expect(world.has(slime, Collider)).toBe(true)
})

test('a gamepad starts, runs, jumps up through a plank and drops back', async () => {
  const { game, where, put, tap } = await play('GamepadStart')
  const start = where().x
  game.keyDown('GamepadLeftStickRight')
  await game.step(20)
  game.keyUp('GamepadLeftStickRight')
  await game.step(10)
  expect(where().x).toBeGreaterThan(start + 20)

  await put(58 * 16, GROUND)
  game.keyDown('GamepadA')
  await game.step(40)
  expect(where().y).toBeCloseTo(GROUND + 48)
  await tap('GamepadDown')
  await game.step(12)
  expect(where().y).toBeLessThan(GROUND + 30)
})

test.each(['x', 'y'] as const)('a platform carries the hero along %s', async (axis) => {
  const { game, world, where, body, put } = await play()
  const platform = world
    .query(Shuttle)
    .entities.find((each) => !world.has(each, Enemy) && world.get(each, Shuttle).reach[axis] > 0)!
  const { x, y } = world.worldPosition(platform)
  await put(x, y + 14, 10)
  const start = where()[axis]
  await game.step(120)
  expect(body().floor).toBe(platform)
  expect(where()[axis] - start).toBeGreaterThan(60)
})

test('a pause holds everything still, and the jump then goes on as if there had been none', async () => {
  async function run(pausedTicks: number) {
    const { game, world, flow } = await play()
    game.keyDown('KeyD')
    game.keyDown('Space')
    await game.step(10)
    if (pausedTicks > 0) {
      game.keyDown('Escape')
      await game.step(pausedTicks)
      expect(flow.screen).toBe('paused')
      game.keyDown('Enter')
    }
    await game.step(20)
    const movers = [...world.query(CharacterBody).entities, ...world.query(Shuttle).entities]
    return [world.resource(Stopwatch).seconds, movers.map((each) => ({ ...world.get(each, Transform).position }))]
  }
  expect(await run(30)).toEqual(await run(0))
})

test('the door keeps the score; water sends the hero back to the flag; the last life ends the game', async () => {
  const { game, world, flow, progress, hero, where, objects, put, until, tap } = await play()
  await put(objects('coin')[0].x, objects('coin')[0].y)
  const { score } = progress
  expect(score).toBeGreaterThan(0)
  await put(objects('door')[0].x, GROUND)
  await until(() => progress.level === 1)
  await game.step(3)
  expect(progress).toMatchObject({ score, lives: MAX_LIVES })
  expect(where().x).toBe(objects('hero')[0].x)

  const flag = objects('flag').at(-1)!
  await put(flag.x, flag.y)
  for (let lives = MAX_LIVES - 1; lives >= 0; lives--) {
    expect(where().x).toBe(flag.x)
    await put(31 * 16, GROUND - 32)
    expect(progress.lives).toBe(lives)
    await until(() => world.has(hero(), CharacterBody) || flow.screen === 'over')
  }
  expect(flow.screen).toBe('over')

  await tap('Enter')
  await game.step(3)
  expect(flow).toMatchObject({ screen: 'playing', restarts: 1 })
  expect(progress).toMatchObject({ level: 0, score: 0, coins: 0, lives: MAX_LIVES })
  expect(world.query(Hero).count).toBe(1)
  expect(where().x).toBe(objects('hero')[0].x)
})
