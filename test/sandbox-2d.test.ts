import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CharacterBody, getTile, onSound } from 'playset'
import { renderGame } from 'playset/testing'
import type { Page } from 'playwright'
import { createElement } from 'react'
import { expect, onTestFinished, test } from 'vitest'
import { ACTIONS } from '../apps/sandbox/src/scenes/tilemap/hero.js'
import { Meadow, Purse } from '../apps/sandbox/src/scenes/tilemap/meadow.js'
import { intGrid, level, projectFile } from '../packages/core/test/ldtk/build-project.js'
import { root } from './support/checkout.js'
import { drag, findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()
const maps = join(root, 'assets/2d/maps')

/** The colour of one pixel of the game's next frame, as `#rrggbb`. */
function colourAt(page: Page, x: number, y: number): Promise<string> {
  return page.locator('canvas[data-engine]').evaluate(
    async (canvas: HTMLCanvasElement, at) => {
      await new Promise(requestAnimationFrame)
      const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!
      copy.drawImage(canvas, -at.x, -at.y)
      const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data
      return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`
    },
    { x, y },
  )
}

async function drop(page: Page, files: Record<string, Buffer | string>): Promise<void> {
  const contents = Object.entries(files).map(([name, data]) => ({ name, bytes: [...Buffer.from(data)] }))
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer()
    for (const { name, bytes } of all) transfer.items.add(new File([Uint8Array.from(bytes)], name))
    return transfer
  }, contents)
  await page.dispatchEvent('.viewer', 'drop', { dataTransfer })
}

test('the hero runs over the hills and the bridge, jumps the crates, and stops at the end of the map', async () => {
  const game = await renderGame(createElement(Meadow), { actions: ACTIONS })
  onTestFinished(() => game.unmount())
  const { world } = game
  const sounds: string[] = []
  onSound(world, ({ src }) => sounds.push(src))
  await game.step()
  const hero = world.find('hero')!
  const body = world.get(hero, CharacterBody)

  game.keyDown('GamepadLeftStickRight')
  for (let tick = 0; tick < 800; tick++) {
    if (body.onFloor) game[body.onWall ? 'keyDown' : 'keyUp']('GamepadA')
    await game.step()
  }
  expect(world.worldPosition(hero).x).toBeGreaterThan(71 * 16)
  expect(body.onFloor).toBe(true)
  expect(getTile(world, 'map', 'Ground', 71, 12)?.className).toBe('ground')
  expect(sounds.filter((src) => src.endsWith('jump.wav'))).toHaveLength(2)
  expect(world.resource(Purse).coins).toBeGreaterThan(0)
  expect(sounds.filter((src) => src.endsWith('coin.wav'))).toHaveLength(world.resource(Purse).coins)
})

test('the hero jumps up through a plank, stands on it, and drops back', async () => {
  const game = await renderGame(createElement(Meadow), { actions: ACTIONS })
  onTestFinished(() => game.unmount())
  await game.step()
  const hero = game.world.find('hero')!
  async function rowAfter(key: string): Promise<number> {
    game.keyDown(key)
    await game.step(60)
    game.keyUp(key)
    return (8 - game.world.worldPosition(hero).y) / 16
  }
  game.world.teleport(hero, [60.5 * 16, -11.5 * 16, 0])
  await game.step(5)
  expect(await rowAfter('Space')).toBeCloseTo(9)
  expect(await rowAfter('KeyS')).toBeCloseTo(12)
})

test('sprites: a click adds critters, and they stay in 3D until the slider removes them', async () => {
  const page = await open('?scene=sprites')
  // Only the foxes, the bees and the maples are red.
  const warm = async () => (await findPatch(page, 'red')).share
  await expect.poll(warm).toBeGreaterThan(0.02)
  await page.mouse.click(320, 180)
  await expect.poll(() => page.getByRole('status').textContent()).toBe('3,025 critters')

  await page.getByLabel('3D').click()
  await expect.poll(() => page.locator('.help').textContent()).toContain('Drag to turn')
  await expect.poll(warm).toBeGreaterThan(0.02)
  const crowded = await warm()
  await page.getByLabel('Count').fill('0')
  await expect.poll(warm).toBeLessThan(crowded * 0.8)
})

test('tilemap: a click digs, another builds, and D runs to a coin', async () => {
  const page = await open('?scene=tilemap')
  const earth = /#7d4a3e|#a5663f|#57323a/
  await expect.poll(() => colourAt(page, 236, 280)).toMatch(earth)
  await page.mouse.click(236, 280)
  await expect.poll(() => colourAt(page, 236, 280)).not.toMatch(earth)
  const hole = await colourAt(page, 236, 280)
  await page.mouse.click(236, 280)
  await expect.poll(() => colourAt(page, 236, 280)).not.toBe(hole)

  await page.keyboard.down('d')
  await expect.poll(() => page.getByRole('status').textContent()).toMatch(/Coins: [1-9]/)
})

test('tilemap: a bad drop changes nothing, and a folder opens framed, to pan and zoom', async () => {
  const page = await open('?scene=tilemap')
  const [map, tileset] = ['meadow.tmx', 'tiles.tsx'].map((name) => readFileSync(join(maps, name)))
  for (const [files, problem] of [
    [{ 'notes.txt': 'hello' }, 'There is no map'],
    [{ 'cut.tmx': map.subarray(0, 90) }, 'cut.tmx'],
    [{ 'meadow.tmx': map }, 'tiles.tsx'],
    [{ 'meadow.tmx': map, 'tiles.tsx': tileset }, 'tiles.png is not among the files'],
    [{ 'meadow.tmx': map, 'tiles.tsx': tileset, 'TILES.PNG': 'no picture' }, 'tiles.png is damaged'],
  ] as const) {
    await drop(page, files)
    await expect.poll(() => page.getByRole('alert').textContent()).toContain(problem)
    expect(await page.getByRole('status').textContent()).toBe('Coins: 0')
  }

  await drop(page, { 'world #1.ldtk': Buffer.from(projectFile([level('A', []), level('B', [intGrid([[1]])])])) })
  await page.getByLabel('Level').selectOption('B')
  await expect.poll(() => page.getByLabel('Level').inputValue()).toBe('B')
  expect(await page.getByRole('alert').count()).toBe(0)
  await page.getByRole('button', { name: 'Back to the meadow' }).click()

  await page.getByLabel('Open a folder').setInputFiles(maps)
  expect(await page.getByRole('combobox').inputValue()).toBe('maps/hills.tmx')
  const offered = ['hills', 'meadow', 'pond', 'ruins'].map((name) => `maps/${name}.tmx`)
  expect(await page.getByRole('option').allTextContents()).toEqual(offered)
  await page.getByRole('combobox').selectOption('maps/meadow.tmx')
  expect(await page.getByRole('alert').count()).toBe(0)
  const earth = () => findPatch(page, 'red')
  await expect.poll(async () => (await earth()).share).toBeGreaterThan(0.02)
  const framed = await earth()
  expect(framed.x).toBeCloseTo(0.5, 1)

  await drag(page, [200, 220], [200, 148])
  await expect.poll(async () => (await earth()).y).toBeCloseTo(framed.y - 0.2, 1)
  await page.mouse.wheel(0, -400)
  await expect.poll(async () => (await earth()).share).toBeGreaterThan(framed.share * 1.5)
})
