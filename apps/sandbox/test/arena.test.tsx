import {
  Animator,
  FollowCamera,
  FreeCamera,
  NavAgent,
  Transform,
  useSaves,
  type Entity,
  type Saves,
  type Vec3,
} from 'playset'
import { renderGame } from 'playset/testing'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Flow } from '../src/game-shell/flow.js'
import { SOUNDS } from '../src/scenes/arena/files.js'
import { ARENA_OPTIONS, ArenaScene } from '../src/scenes/arena/game.js'
import { Battle, Corpse, Fury, Goblin, Health, Heroine, PickUp, Viewpoint, Warren } from '../src/scenes/arena/state.js'
import { pressKeys } from './arena-bot.js'

async function open({ horde = false, seed = 0 } = {}) {
  const game = await renderGame(<ArenaScene horde={horde} />, { ...ARENA_OPTIONS, seed })
  onTestFinished(() => game.unmount())
  await game.step(1)
  const { world } = game
  const hero = () => world.find('hero')!
  const press = (key: string, isDown: boolean) => (isDown ? game.keyDown(key) : game.keyUp(key))
  async function hold(key: string, ticks = 1) {
    game.keyDown(key)
    await game.step(ticks)
    game.keyUp(key)
    await game.step()
  }
  async function until(isDone: () => boolean, ticks: number, eachTick?: () => void) {
    for (let tick = 0; tick < ticks && !isDone(); tick++) {
      eachTick?.()
      await game.step()
    }
    expect(isDone(), String(isDone)).toBe(true)
  }
  return {
    game,
    world,
    hero,
    hold,
    until,
    press,
    screen: () => world.resource(Flow).screen,
    where: (entity: Entity = hero()) => world.worldPosition(entity),
    /** All that a player can see of the fight. */
    picture: () =>
      [hero(), ...world.group('goblins')].map((entity) => [
        world.worldPosition(entity),
        world.get(entity, Health).hp,
        world.get(entity, Animator).time,
      ]),
  }
}

/** A game in play, with no waves: the test places the goblins. She faces +Z. */
async function openEmpty() {
  const arena = await open()
  const { world } = arena
  world.get(world.find('warren')!, Warren).delay = 1e9
  await arena.hold('Enter')
  const place = (x: number, z: number, hp = 5) =>
    world.spawn([Goblin, { speed: 0 }], [Health, { hp, max: hp }], [Transform, { position: [x, 0, z] }])
  return { ...arena, place }
}

const apart = (a: Vec3, b: Vec3) => Math.hypot(a.x - b.x, a.z - b.z)

describe('the keys', () => {
  test.each([
    { key: 'KeyW', x: 0, z: -1 },
    { key: 'KeyS', x: 0, z: 1 },
    { key: 'KeyA', x: -1, z: 0 },
    { key: 'KeyD', x: 1, z: 0 },
    { key: 'GamepadLeftStickUp', x: 0, z: -1 },
    { key: 'GamepadLeft', x: -1, z: 0 },
  ])('$key runs her along ($x, $z), and she turns smoothly to face that way', async ({ key, x, z }) => {
    const { game, world, hero, where } = await openEmpty()
    const { rotation } = world.get(hero(), Transform)
    game.keyDown(key)
    for (let tick = 0; tick < 40; tick++) {
      const before = rotation.y
      await game.step()
      expect(Math.abs(rotation.y - before)).toBeLessThan(0.7)
    }
    expect(apart(where(), { x: x * 3.2, y: 0, z: z * 3.2 })).toBeLessThan(0.1)
    expect(Math.sin(rotation.y) * x + Math.cos(rotation.y) * z).toBeCloseTo(1)
    expect(world.get(hero(), Animator).clip).toBe('run')
  })

  test.each(['Space', 'GamepadA'])('%s hits what is before her, once, in the active frames', async (key) => {
    const { game, world, hero, hold, until, place } = await openEmpty()
    const [ahead, behind, far] = [place(0, 1.5), place(0, -1.5), place(0, 4)]
    await hold(key)
    await until(() => world.get(ahead, Health).hp < 5, 30)
    expect(world.get(hero(), Animator).time).toBeGreaterThanOrEqual(0.2)
    expect(world.get(hero(), Animator).time).toBeLessThan(0.3)
    expect(world.get(ahead, Animator).clip).toBe('pain')

    await until(() => world.get(hero(), Animator).time > 0.42, 30)
    const late = place(0.5, 1.3)
    await game.step(30)
    expect([ahead, behind, far, late].map((goblin) => world.get(goblin, Health).hp)).toEqual([4, 5, 5, 5])
    expect(world.get(hero(), Animator).clip).toBe('stand')
  })

  test('a restart and a load bring back the camera that follows her', async () => {
    const seen = {} as { saves: Saves }
    const Menu = () => void (seen.saves = useSaves('test', { resets: [Viewpoint] }))
    const { game, world, hold } = await openEmpty()
    await game.rerender(
      <>
        <ArenaScene />
        <Menu />
      </>,
    )
    await hold('Enter')
    const isFollowing = () => world.has(world.find('camera')!, FollowCamera)
    for (const key of ['Digit1', 'Escape']) await hold(key)
    expect([isFollowing(), world.get(world.find('camera')!, FreeCamera).pointerLock]).toEqual([false, false])
    expect([await seen.saves.save('free'), await seen.saves.load('free')]).toEqual([true, true])
    await game.step()
    expect(isFollowing()).toBe(true)
    for (const key of ['Digit1', 'KeyN']) await hold(key)
    expect([isFollowing(), world.resource(Flow).restarts]).toEqual([true, 1])
  })

  test('1 frees the camera while she stands still, and 2 brings it back to her', async () => {
    const { game, world, hero, hold, where } = await openEmpty()
    const camera = world.find('camera')!
    const home = where(camera)
    await hold('Digit1')
    for (const [key, axis, sign] of [
      ['KeyW', 'z', -1],
      ['KeyS', 'z', 1],
      ['KeyA', 'x', -1],
      ['KeyD', 'x', 1],
      ['Space', 'y', 1],
    ] as const) {
      const before = where(camera)[axis]
      await hold(key, 20)
      expect((where(camera)[axis] - before) * sign, key).toBeGreaterThan(1)
    }
    const pitch = () => world.get(camera, Transform).rotation.x
    const level = pitch()
    await hold('ArrowUp', 20)
    expect(pitch()).toBeGreaterThan(level + 0.2)
    await hold('ArrowDown', 40)
    expect(pitch()).toBeLessThan(level - 0.2)
    expect(where()).toEqual({ x: 0, y: 0, z: 0 })
    expect(world.get(hero(), Heroine).swing).toBe(0)

    await hold('Digit2')
    await hold('KeyD', 30)
    await game.step(90)
    expect(where().x).toBeGreaterThan(2)
    expect(where(camera).x).toBeCloseTo(where().x, 1)
    expect(where(camera).y).toBeCloseTo(home.y, 1)
  })

  test('Start begins, pauses and resumes, and Back restarts from the pause', async () => {
    const { world, hold, screen } = await open()
    const seen = [screen()]
    for (const key of ['GamepadStart', 'GamepadStart', 'GamepadStart', 'GamepadStart', 'GamepadBack']) {
      await hold(key)
      seen.push(screen())
    }
    expect(seen).toEqual(['title', 'playing', 'paused', 'playing', 'paused', 'playing'])
    expect(world.resource(Flow).restarts).toBe(1)
  })
})

describe('the fight', () => {
  test('the third swing in a row is a whirl, which also hits behind her and knocks back', async () => {
    const { game, world, hold, where, place } = await openEmpty()
    const behind = place(0, -1.5)
    await hold('Space', 50)
    expect(world.get(behind, Health).hp).toBe(5)
    await game.step(30)
    expect(world.get(behind, Health).hp).toBe(4)
    expect(where(behind).z).toBeLessThan(-2.5)
  })

  test('a goblin dies with its clip, scores, and is cleared away', async () => {
    const { game, world, hold, until, place } = await openEmpty()
    const goblin = place(0, 1.5, 1)
    await hold('Space')
    await until(() => world.has(goblin, Corpse), 30)
    expect(world.get(goblin, Animator).clip).toBe('death')
    expect(world.group('goblins')).toEqual([])
    expect(world.resource(Battle)).toMatchObject({ kills: 1, score: 10 })
    expect(game.sounds.map(({ src }) => src)).toContain(SOUNDS.goblinDeath)
    await until(() => !world.isAlive(goblin), 200)
  })

  test.each([
    { dodges: false, hp: 92 },
    { dodges: true, hp: 100 },
  ])('two clubs at once leave her $hp health if dodging is $dodges', async ({ dodges, hp }) => {
    const { game, world, hero, hold, until, place } = await openEmpty()
    const [goblin] = [place(0, 1), place(1, 0)]
    await until(() => world.get(goblin, Goblin).doing === 'winding-up' && world.get(goblin, Animator).time > 0.36, 60)
    if (dodges) await hold('ShiftLeft')
    await game.step(15)
    expect(world.get(hero(), Health).hp).toBe(hp)
  })

  test('a heart heals, a gem scores, and fury lasts a while', async () => {
    const { world, hero, until } = await openEmpty()
    world.get(hero(), Health).hp = 50
    for (const kind of ['heart', 'gem', 'fury'] as const)
      world.spawn([PickUp, { kind }], [Transform, { position: [1.5, 0, 0] }])
    await until(() => world.query(PickUp).count === 0, 60)
    expect([world.get(hero(), Health).hp, world.resource(Battle).score, world.has(hero(), Fury)]).toEqual([
      75,
      25,
      true,
    ])
    await until(() => !world.has(hero(), Fury), 500)
  })

  test('a goblin finds her behind a block, which she cannot run through', async () => {
    const { world, hold, until, where, place } = await openEmpty()
    await hold('KeyW', 150)
    expect(where().z).toBeCloseTo(-8.65, 1)
    const goblin = place(0, -12)
    world.get(goblin, Goblin).speed = 3
    await until(() => world.get(goblin, NavAgent).arrived, 400)
    expect(where(goblin).z).toBeGreaterThan(-9)
  })

  test('nothing stirs on the title screen or in a pause', async () => {
    const { game, world, hold, press, picture } = await open()
    await hold('KeyW', 60)
    expect(world.group('goblins')).toEqual([])
    await hold('Enter')
    await hold('Space', 330)
    press('KeyD', true)
    await hold('Escape')
    const paused = picture()
    await hold('Space', 120)
    expect(picture()).toEqual(paused)
    await hold('Escape')
    await game.step(5)
    expect(picture()).not.toEqual(paused)
  })

  test('left alone she is surrounded and falls, and Enter starts afresh', async () => {
    const { world, hero, hold, until, where, screen } = await open()
    await hold('Enter')
    await until(() => screen() === 'over', 3600)
    const goblins = world.group('goblins')
    const gaps = goblins.flatMap((a, n) => goblins.slice(n + 1).map((b) => apart(where(a), where(b))))
    expect(Math.min(...gaps)).toBeGreaterThan(0.5)
    expect(world.get(hero(), Animator).clip).toBe('death')

    await hold('Enter')
    expect([screen(), world.get(hero(), Health).hp, world.resource(Battle).wave]).toEqual(['playing', 100, 1])
    expect(goblins.filter((goblin) => world.isAlive(goblin))).toEqual([])
  })
})

test('a bot clears two waves by input alone, and the same way twice', async () => {
  async function play() {
    const { world, hold, until, press, picture } = await open()
    await hold('Enter')
    await until(
      () => world.resource(Battle).wave === 3,
      5400,
      () => pressKeys(world, press),
    )
    expect(world.resource(Battle).kills).toBe(5 + 8)
    return [world.tick, { ...world.resource(Battle) }, picture()]
  }
  expect(await play()).toEqual(await play())
})

test('the horde is 2,000 goblins, who close in on her', async () => {
  const { game, world, hold, where } = await open({ horde: true })
  await hold('Enter')
  const goblins = world.group('goblins')
  const meanDistance = () => goblins.reduce((sum, goblin) => sum + apart(where(goblin), where()), 0) / goblins.length
  const before = meanDistance()
  await game.step(60)
  expect(goblins).toHaveLength(2000)
  expect(meanDistance()).toBeLessThan(before - 1)
})
