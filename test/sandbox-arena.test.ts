import { readFileSync } from 'node:fs'
import type { Page } from 'playwright'
import { Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { createElement } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { Flow, tap } from '../apps/sandbox/src/game-shell/flow.js'
import { ARENA_OPTIONS, ArenaScene } from '../apps/sandbox/src/scenes/arena/game.js'
import { Battle, Blow } from '../apps/sandbox/src/scenes/arena/state.js'
import { pressKeys } from '../apps/sandbox/test/arena-bot.js'
import { makeFiles } from '../assets/arena/source/files.mjs'
import { internalsOf } from '../packages/core/src/kernel/world/world.js'
import { drag, findPatch, serveSandbox } from './support/sandbox.js'

const serve = serveSandbox()

/** Small, since it is drawn in software. */
async function open(query?: string): Promise<Page> {
  const page = await serve(query)
  await page.setViewportSize({ width: 400, height: 300 })
  return page
}

const score = async (page: Page) => Number(await page.getByLabel('Score').textContent())

test('the committed textures are what `npm run art` makes', () => {
  for (const [path, bytes] of makeFiles()) {
    expect(readFileSync(new URL(`../assets/arena/${path}`, import.meta.url)).equals(bytes), path).toBe(true)
  }
})

test('with keys and no click: start, slay a goblin, pause, and restart from the menu', async () => {
  const page = await open()
  await page.getByRole('heading', { name: 'Arena' }).waitFor()
  await page.keyboard.press('Enter')
  await page.getByText(/Wave 1 · [1-5] goblin/).waitFor()

  await page.keyboard.press('w')
  await page.keyboard.down('Space')
  await expect.poll(() => score(page), { timeout: 120_000 }).toBeGreaterThan(0)
  await page.keyboard.up('Space')

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Restart' }).click()
  await expect.poll(() => score(page)).toBe(0)
  expect(await page.getByRole('meter', { name: 'Health', exact: true }).getAttribute('aria-valuenow')).toBe('100')
})

test('&play skips the title, and after 1 the mouse looks up at the sky', async () => {
  const page = await open('?scene=arena&play')
  await page.getByRole('button', { name: 'Pause', exact: true }).waitFor()
  await page.keyboard.press('1')
  await page.getByText('game camera').waitFor()
  expect((await findPatch(page, 'blue')).share).toBeLessThan(0.25)
  await drag(page, [320, 230], [320, -400])
  await expect.poll(async () => (await findPatch(page, 'blue')).share).toBeGreaterThan(0.5)
})

test('the horde opens with 2,000 goblins', async () => {
  const page = await open('?scene=horde&play')
  await expect.poll(() => page.locator('.status').textContent(), { timeout: 120_000 }).toContain('2000 goblins')
})

// Here, and not among the sandbox's own tests, because it counts what the public entries do not show.
test('ten minutes of play with 20 restarts leave no entity, system or listener behind', async () => {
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
    systems: internals.schedule.systems.length,
    listeners: listeners.size,
  })
  async function press(action: string) {
    tap(world.input, action)
    await game.step(2)
  }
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
