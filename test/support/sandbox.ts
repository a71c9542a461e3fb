import { existsSync } from 'node:fs'
import { rename } from 'node:fs/promises'
import { join } from 'node:path'
import type { Browser, Locator, Page } from 'playwright'
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest'
import { root, runTool } from './checkout.js'
import { launchChromium, openPage } from './page.js'
import { serveFolder } from './serve.js'

/** End-to-end files run one at a time, so no two build at once. */
async function buildOnce(): Promise<string> {
  const built = join(inject('runFolder'), 'built')
  if (existsSync(built)) return built
  const unfinished = join(inject('runFolder'), 'unfinished')
  await runTool(root, 'vite', 'build', '--outDir', unfinished, '--emptyOutDir')
  await rename(unfinished, built)
  return built
}

/**
 * Serves the built sandbox, below the root of a site, to the tests of a file. Gives a function that opens it with a
 * query such as `?scene=cubes`. The page closes with its test, which fails if it logged an error.
 */
export function serveSandbox(): (query?: string) => Promise<Page> {
  let browser: Browser | undefined
  let server: Awaited<ReturnType<typeof serveFolder>> | undefined
  beforeAll(async () => {
    server = await serveFolder(await buildOnce(), '/games/sandbox/')
    browser = await launchChromium()
  })
  afterAll(() => Promise.all([browser?.close(), server?.close()]))

  return async (query = '') => {
    const { page, errors } = await openPage(browser!, server!.url + query)
    onTestFinished(async () => {
      await page.close()
      expect(errors, 'errors in the page').toEqual([])
    })
    return page
  }
}

/** Some pixels of a frame: their share of the canvas, and their centre, from 0 to 1 across and down. */
export interface Patch {
  share: number
  x: number
  y: number
}

/** Finds, in the game's next frame, the pixels in which a channel is clearly the strongest. The HUD is not seen. */
export function findPatch(page: Page, channel: 'red' | 'green' | 'blue'): Promise<Patch> {
  return page.locator('canvas[data-engine]').evaluate(async (canvas: HTMLCanvasElement, strongest) => {
    // The game asked for this frame first, so it has drawn, and the picture lasts until the task ends.
    await new Promise(requestAnimationFrame)
    const { width, height } = canvas
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
    copy.drawImage(canvas, 0, 0)
    const { data } = copy.getImageData(0, 0, width, height)
    let [count, x, y] = [0, 0, 0]
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [value, ...others] = [0, 1, 2].map((step) => data[pixel * 4 + ((strongest + step) % 3)])
      if (data[pixel * 4 + 3] < 255 || value < 1.25 * Math.max(...others, 32)) continue
      count++
      x += pixel % width
      y += Math.floor(pixel / width)
    }
    return { share: count / (width * height), x: x / count / width, y: y / count / height }
  }, ['red', 'green', 'blue'].indexOf(channel))
}

/** Makes the page a touch screen, and gives functions that put fingers on elements and lift them. */
export async function emulateFingers(page: Page) {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 })
  const fingers = new Map<number, { id: number; x: number; y: number }>()
  return {
    /** Lands this many pixels right of and below the element's centre. */
    touch: async (id: number, element: Locator, right = 0, down = 0): Promise<void> => {
      const { x, y, width, height } = (await element.boundingBox())!
      fingers.set(id, { id, x: x + width / 2 + right, y: y + height / 2 + down })
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [...fingers.values()] })
    },
    lift: async (id: number): Promise<void> => {
      await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [fingers.get(id)!] })
      fingers.delete(id)
    },
  }
}

/** Drags with the left button. The arrival gets a frame of its own, so that it is no part of the drag. */
export async function drag(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from)
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))
  await page.mouse.down()
  await page.mouse.move(...to, { steps: 2 })
  await page.mouse.up()
}
