// These are here, and not among the sandbox's own tests, because they count what the public entries do not show.
import { shakeCamera, Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { createElement } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Flow, tap } from '../apps/sandbox/src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../apps/sandbox/src/scenes/arena/game.js'
import { Battle, Blow } from '../apps/sandbox/src/scenes/arena/state.js'
import { Journey, OPTIONS } from '../apps/sandbox/src/scenes/platformer/journey.js'
import { Progress } from '../apps/sandbox/src/scenes/platformer/state.js'
import { pressKeys } from '../apps/sandbox/test/arena-bot.js'
import { createBot } from '../apps/sandbox/test/platformer-bot.js'
import { EventLog } from '../packages/core/src/kernel/ecs/events.js'
import { internalsOf } from '../packages/core/src/kernel/world/world.js'

/** Gives a function that counts the listeners of worlds' events. */
function watchListeners(): () => number {
  const living = new Set<object>()
  // oxlint-disable-next-line unbound-method
  const { listen } = EventLog.prototype
  const spy = vi.spyOn(EventLog.prototype, 'listen').mockImplementation(function (this: EventLog, ...given) {
    const stop = listen.apply(this, given)
    living.add(stop)
    return () => {
      living.delete(stop)
      stop()
    }
  })
  onTestFinished(() => spy.mockRestore())
  return () => living.size
}

test('platformer: ten minutes of play with 20 restarts leave no entity or listener behind', async () => {
  const listeners = watchListeners()
  const game = await renderGame(createElement(Journey), OPTIONS)
  onTestFinished(() => game.unmount())
  const { world } = game
  const counts = () => ({ entities: world.query(Transform).count, listeners: listeners() })
  tap(world.input, 'confirm')
  await game.step(3)
  const start = counts()
  expect(start.listeners).toBeGreaterThan(0)

  for (let round = 1; round <= 20; round++) {
    if (round % 2 === 0) {
      world.teleport(world.find('hero')!, world.worldPosition(world.find('door')!))
      await game.step(80)
      expect(world.resource(Progress).level).toBe(1)
    }
    const bot = createBot(world)
    for (let tick = 0; tick < 30 * 60; tick += 2) {
      for (const [key, isDown] of Object.entries(bot())) world.input.set(key, isDown)
      world.step(2)
    }
    expect(world.resource(Progress).coins).toBeGreaterThan(0)
    for (const action of ['pause', 'restart']) {
      tap(world.input, action)
      await game.step(3)
    }
    expect(world.resource(Flow).restarts).toBe(round)
    expect(counts()).toEqual(start)
  }
})

test('arena: ten minutes of play with 20 restarts leave no entity, system or listener behind', async () => {
  const game = await renderGame(createElement(ArenaScene), ARENA_OPTIONS)
  onTestFinished(() => game.unmount())
  const { world } = game
  const internals = internalsOf(world)
  const listeners = new Set<unknown>()
  /** Wraps a function that adds something and gives a function that removes it. */
  const counted =
    <Values extends unknown[]>(add: (...values: Values) => () => void) =>
    (...values: Values) => {
      const stop = add(...values)
      listeners.add(stop)
      return () => {
        if (listeners.delete(stop)) stop()
      }
    }
  const { observers } = internals
  const log = internals.logFor(Blow)
  log.listen = counted(log.listen.bind(log))
  observers.add = counted(observers.add.bind(observers))
  const counts = () => ({
    entities: world.query(Transform).count,
    systems: internals.schedule.systems.map(({ name }) => name),
    listeners: listeners.size,
  })
  async function press(action: string) {
    tap(world.input, action)
    await game.step(2)
  }
  // The first shake brings the system of the camera's effects, which stays.
  shakeCamera(world)
  await press('confirm')
  const atStart = counts()

  for (let restart = 0; restart < 20; restart++) {
    // Half a minute, with a frame to every 15 ticks.
    for (let frame = 0; frame < 120; frame++) {
      pressKeys(world, world.input.set)
      await game.frame(0.25)
    }
    expect(world.resource(Battle).kills).toBeGreaterThan(0)
    await press('pause')
    await press('restart')
    expect(counts()).toEqual(atStart)
  }
  expect(world.tick).toBeGreaterThanOrEqual(10 * 60 * 60)
  expect(world.resource(Flow).restarts).toBe(20)
  expect(world.resource(Battle).score).toBe(0)
})
