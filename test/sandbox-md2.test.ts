import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright'
import { expect, test } from 'vitest'
import { buildMd2 } from '../packages/core/test/md2/build-md2.js'
import { root } from './support/checkout.js'
import { drag, findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()

type Files = Record<string, Uint8Array>

const art = (path: string) => readFileSync(join(root, 'assets/characters', path))
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const choices = (page: Page, name: string) => page.getByRole('group', { name }).getByRole('button').allTextContents()
const pressed = (page: Page) => page.getByRole('button', { pressed: true }).allTextContents()
const share = async (page: Page, channel: 'red' | 'green') => (await findPatch(page, channel)).share

/** The time and the duration that the viewer shows. */
async function clock(page: Page) {
  const [time, duration] = (await page.getByRole('timer').textContent())!.split('/').map(parseFloat)
  return { time, duration }
}

function pick(page: Page, files: Files) {
  const payload = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }))
  return page.locator('input[type=file]').setInputFiles(payload)
}

/** Drags files from the disk onto the canvas, as the operating system would. */
async function drop(page: Page, ...paths: string[]) {
  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: paths.map((path) => join(root, 'assets/characters', path)), dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data })
  }
}

/** A TGA image of one pixel. */
const tgaOf = (red: number, green: number) => Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, green, red) // prettier-ignore

/** A square that faces the camera, `size` file units wide, with its lower left corner at `x`, `y`. */
function squareOf(size: number, x: number, y: number, skins: string[] = []) {
  const positions = [x, y, 0, x + size, y, 0, x + size, y + size, 0, x, y + size, 0]
  const frames = ['hover1', 'hover2', 'blink1'].map((name) => ({ name, positions }))
  return buildMd2({ frames, triangles: [0, 1, 2, 0, 2, 3], skins })
}

async function openViewer() {
  const page = await open('?scene=md2')
  await expect.poll(() => choices(page, 'Clip')).toEqual(expect.arrayContaining(['stand', 'run', 'attack', 'death']))
  // The heroine's hair.
  await expect.poll(() => share(page, 'red')).toBeGreaterThan(0.005)
  return page
}

test('md2: clips play, pause, scrub, and end where they do not loop', async () => {
  const page = await openViewer()
  const standing = await findPatch(page, 'red')
  await button(page, 'death').click()
  await page.getByLabel('Time').fill('0.11')
  await expect.poll(async () => (await clock(page)).time).toBe(0.11)
  expect(await button(page, 'Play').isVisible()).toBe(true)
  await findPatch(page, 'red')
  expect((await clock(page)).time).toBe(0.11)

  await page.getByLabel('Loop').uncheck()
  await page.getByLabel('Speed').fill('3')
  await button(page, 'Play').click()
  const { duration } = await clock(page)
  await expect.poll(async () => (await clock(page)).time).toBe(duration)
  await expect.poll(async () => (await findPatch(page, 'red')).y).toBeGreaterThan(standing.y + 0.15)

  await page.getByLabel('Speed').fill('0.1')
  await button(page, 'Play').click()
  await button(page, 'Pause').click()
  expect((await clock(page)).time).toBeLessThan(duration)
})

test('md2: characters and skins can be chosen, and a drag turns the view', async () => {
  const page = await openViewer()
  await button(page, 'Goblin').click()
  await expect.poll(() => share(page, 'green')).toBeGreaterThan(0.01)
  expect(await page.getByLabel('Weapon', { exact: true }).count()).toBe(0)

  await button(page, 'goblin-red.pcx').click()
  await expect.poll(() => share(page, 'red')).toBeGreaterThan(0.015)
  expect(await share(page, 'green')).toBeLessThan(0.002)

  await pick(page, { 'square.md2': squareOf(10, 0, 0), 'green.tga': tgaOf(0, 255) })
  await expect.poll(() => share(page, 'green')).toBeGreaterThan(0.1)
  await drag(page, [60, 200], [400, 200])
  await expect.poll(() => share(page, 'green')).toBeLessThan(0.05)
})

test('md2: dropped files are shown', async () => {
  const page = await openViewer()
  await drop(page, 'goblin/goblin-red.pcx', 'goblin/tris.md2', 'goblin/goblin.pcx')
  await expect.poll(() => pressed(page)).toEqual(['Your tris.md2', 'goblin.pcx', 'stand'])
  await expect.poll(() => share(page, 'green')).toBeGreaterThan(0.01)
})

test('md2: picked files are matched in any letter case, framed, and released when replaced', async () => {
  const page = await openViewer()
  const liveUrls = await page.evaluateHandle(() => {
    const live = new Set<string>()
    const [create, revoke] = [URL.createObjectURL.bind(URL), URL.revokeObjectURL.bind(URL)]
    URL.createObjectURL = (blob) => [...live.add(create(blob))].at(-1)!
    URL.revokeObjectURL = (url) => {
      live.delete(url)
      revoke(url)
    }
    return live
  })
  await pick(page, {
    'WEAPON.MD2': squareOf(2, 80, 60),
    'Weapon.TGA': tgaOf(255, 0),
    'W_Railgun.md2': squareOf(1, 0, 0),
    'Tris.MD2': squareOf(6, 82, 60, ['players\\square\\LEAF.pcx']),
    'autumn.tga': tgaOf(255, 0),
    'leaf.TGA': tgaOf(0, 255),
    'leaf_i.tga': tgaOf(255, 0),
    'readme.txt': new Uint8Array(1),
  })
  await expect.poll(() => choices(page, 'Clip')).toEqual(['hover', 'blink'])
  expect(await choices(page, 'Skin')).toEqual(['leaf.TGA', 'autumn.tga'])
  // It is tiny, and far from its origin.
  await expect.poll(() => share(page, 'green')).toBeGreaterThan(0.1)
  expect((await findPatch(page, 'green')).x).toBeCloseTo(0.5, 1)
  await expect.poll(() => share(page, 'red')).toBeGreaterThan(0.005)
  await page.getByLabel('Weapon', { exact: true }).uncheck()
  await expect.poll(() => share(page, 'red')).toBe(0)
  expect(await liveUrls.evaluate(({ size }) => size)).toBe(5)

  await pick(page, { 'goblin.md2': art('goblin/tris.md2'), 'GOBLIN.PCX': art('goblin/goblin.pcx') })
  await expect.poll(() => pressed(page)).toEqual(['Your goblin.md2', 'GOBLIN.PCX', 'stand'])
  await expect.poll(() => liveUrls.evaluate(({ size }) => size)).toBe(2)
})

test('md2: a bad file is named, as text, and the model stays', async () => {
  const page = await openViewer()
  const bad: Files = {
    '<b>cut.md2': art('goblin/tris.md2').subarray(0, 500),
    'notes.txt': new Uint8Array(4),
    'weapon.md2': new Uint8Array(100),
    'heroine.pcx': art('goblin/goblin.pcx').subarray(0, 60),
  }
  for (const [name, bytes] of Object.entries(bad)) {
    await pick(page, { [name]: bytes })
    await expect.poll(async () => (await page.getByRole('alert').allTextContents()).join()).toContain(name)
    await expect.poll(() => pressed(page)).toEqual(['Heroine', 'heroine.pcx', 'stand'])
    await expect.poll(() => share(page, 'red')).toBeGreaterThan(0.005)
  }
  await button(page, 'Goblin').click()
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('crowd: a thousand goblins move, in one draw beside the ground', async () => {
  const page = await open('?scene=crowd')
  await expect.poll(() => share(page, 'green')).toBeGreaterThan(0.1)
  const first = await findPatch(page, 'green')
  await expect.poll(() => findPatch(page, 'green')).not.toEqual(first)

  const instancesPerDraw = await page.locator('canvas[data-engine]').evaluate(async (canvas: HTMLCanvasElement) => {
    const counts: number[] = []
    canvas.getContext('webgl2')!.drawElementsInstanced = (...values) => void counts.push(values[4])
    await new Promise(requestAnimationFrame)
    return counts.toSorted((a, b) => a - b)
  })
  expect(instancesPerDraw).toEqual([1, 1000])
  await expect.poll(() => page.locator('body').innerText()).toMatch(/\b2\s+draws/)
})
