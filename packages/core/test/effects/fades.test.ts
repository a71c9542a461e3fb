import {
  createWorld,
  defineEvent,
  fadeIn,
  fadeOut,
  flashCamera,
  Freeze,
  getFade,
  keepHistory,
  shakeCamera,
} from 'playset/core'
import type { PlaysetError, World } from 'playset/core'
import { expect, test } from 'vitest'

const Dark = defineEvent('Dark', { door: 0 })

/** Notes the number of ticks that each event's tick completes, with the fade's state then. */
function listen(world: World): unknown[] {
  const heard: unknown[] = []
  world.on(Dark, ({ door }) => heard.push([world.tick + 1, door, getFade(world)]))
  return heard
}

const FINISHED = { opacity: 1, running: false, finished: true }

test('effects leave every hash as it is without them', () => {
  const [plain, shown] = [createWorld(), createWorld()]
  shown.addSystem(({ world }) => {
    shakeCamera(world)
    flashCamera(world)
    if (world.tick % 20 === 0) fadeOut(world, { duration: 0.1 })
    if (world.tick % 20 === 10) fadeIn(world, { duration: 0.1, camera: 'eye' })
  })
  for (let i = 0; i < 80; i++) {
    plain.step()
    shown.step()
    expect(shown.hash()).toBe(plain.hash())
  }
})

test('a fade emits once, as it ends, also in a freeze and when a system asks in every tick', () => {
  const world = createWorld()
  const heard = listen(world)
  world.resource(Freeze).active = true
  world.addSystem(() => fadeOut(world, { duration: 0.5, emit: [Dark, { door: 3 }] }))
  world.step(16)
  expect(getFade(world)).toEqual({ opacity: 0.5, running: true, finished: false })
  world.step(60)
  expect(heard).toEqual([[31, 3, FINISHED]])
})

test('a fade that is started between ticks keeps the world awake, and goes on from a save', () => {
  const world = createWorld()
  fadeOut(world, { duration: 0.5 })
  expect(world.needsTick).toBe(true)
  fadeOut(world, { emit: Dark })
  world.step(15)
  const loaded = createWorld()
  const heard = listen(loaded)
  loaded.restore(world.snapshot())
  expect(getFade(loaded).opacity).toBe(0.5)
  loaded.step(20)
  expect([heard, loaded.needsTick]).toEqual([[[30, 0, FINISHED]], false])
  loaded.restore(createWorld().snapshot())
  expect(getFade(loaded).opacity).toBe(0)
})

test('a fade starts where the last has come to, and fadeIn ends those of single cameras', () => {
  const world = createWorld()
  fadeIn(world, { duration: 1 })
  world.step(15)
  fadeOut(world, { duration: 1, opacity: 0.25 })
  fadeOut(world, { duration: 0, camera: 'eye' })
  world.step(30)
  expect([getFade(world).opacity, getFade(world, 'eye').opacity]).toEqual([0.5, 1])
  fadeIn(world)
  world.step(30)
  expect([getFade(world).opacity, getFade(world, 'eye').opacity]).toEqual([0, 0])
})

test('a rewind finds a fade as it was, even one that no tick started', async () => {
  const world = createWorld()
  const history = keepHistory(world)
  world.step(10)
  fadeOut(world, { duration: 1 })
  world.step(50)
  await history.seek(40)
  expect(getFade(world).opacity).toBe(0.5)
  await history.seek(5)
  expect(getFade(world).opacity).toBe(0)
})

test('a bad option is reported once and takes its default', () => {
  const errors: PlaysetError[] = []
  const world = createWorld({ onError: (error) => errors.push(error) })
  const heard = listen(world)
  for (let i = 0; i < 3; i++) {
    fadeOut(world, { duration: 500, emit: Dark })
    shakeCamera(world, { intensity: 1 } as never)
  }
  world.step(30)
  expect(errors.map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/INVALID_EFFECT.*fadeOut, duration cannot be 500. Give seconds/),
    expect.stringMatching(/INVALID_EFFECT.*no option "intensity".*strength/),
  ])
  expect(heard).toHaveLength(1)
})
