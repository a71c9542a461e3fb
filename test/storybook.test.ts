import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Browser, Page } from 'playwright'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { createScratch, root, runTool } from './support/checkout.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

/** What the tests put in the page, beside Storybook's own channel. */
declare const window: Window & {
  __STORYBOOK_ADDONS_CHANNEL__: { emit(name: string, data: object): void; once(name: string, hear: Function): void }
  contexts: Set<WebGL2RenderingContext>
}

const VIEWPORT = { width: 280, height: 200 }
const READY = '[data-playset-embed=ready]'

let scratch: Awaited<ReturnType<typeof createScratch>>
let server: Awaited<ReturnType<typeof serveFolder>>
let browser: Browser
let page: Page
let errors: string[]
let stories: string[]

function keepContexts(): void {
  window.contexts = new Set()
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const getContext: Function = Reflect.get(prototype, 'getContext')
    Reflect.set(prototype, 'getContext', function (this: object, ...args: unknown[]) {
      const context = getContext.apply(this, args)
      if (context instanceof WebGL2RenderingContext) window.contexts.add(context)
      return context
    })
  }
}

beforeAll(async () => {
  scratch = await createScratch()
  const folders = ['--config-dir', 'apps/sandbox/.storybook', '--output-dir', scratch.path]
  await runTool(root, 'storybook', 'build', ...folders, '--quiet', '--disable-telemetry')
  const { entries } = JSON.parse(await readFile(join(scratch.path, 'index.json'), 'utf8'))
  stories = Object.keys(entries).filter((id) => entries[id].type === 'story')

  server = await serveFolder(scratch.path, '/stories/')
  browser = await launchChromium()
  ;({ page, errors } = await openPage(browser, 'about:blank', VIEWPORT))
  page.setDefaultTimeout(60_000)
  page.on('request', (request) => {
    if (request.url().startsWith('http') && !request.url().startsWith(server.url))
      errors.push(`Fetched ${request.url()}`)
  })
  await page.addInitScript(keepContexts)
  await page.goto(`${server.url}iframe.html?id=${stories.at(-1)}`)
  await page.locator(READY).waitFor()
})

beforeEach(({ onTestFinished }) => onTestFinished(expectNoErrors))
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()])
  await scratch.remove()
})

function expectNoErrors(): void {
  expect(errors.splice(0), 'errors in the page').toEqual([])
}

function emit(name: string, data: object): Promise<void> {
  return page.evaluate((event) => window.__STORYBOOK_ADDONS_CHANNEL__.emit(event.name, event.data), { name, data })
}

/** Switches in place, as the sidebar does, and waits for the story's `play` and its files. */
async function show(storyId: string): Promise<void> {
  const status = await page.evaluate((id) => {
    const channel = window.__STORYBOOK_ADDONS_CHANNEL__
    return new Promise((resolve) => {
      const hear = (end: { storyId: string; status: string }) =>
        end.storyId === id ? resolve(end.status) : channel.once('storyFinished', hear)
      channel.once('storyFinished', hear)
      channel.once('storyUnchanged', () => resolve('success'))
      channel.emit('setCurrentStory', { storyId: id, viewMode: 'story' })
    })
  }, storyId)
  expect(status, `${storyId}: ${errors.join('\n')}`).toBe('success')
  await page.locator(READY).waitFor()
}

/** The share of a view's pixels that are brighter than the grid in some channel, and their mean red and blue. */
function measure(view = page.locator('[data-playset-story]')) {
  return view.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    const copy = new OffscreenCanvas(96, 64).getContext('2d', { willReadFrequently: true })!
    if (canvas.width > 0) copy.drawImage(canvas, 0, 0, 96, 64)
    const { data } = copy.getImageData(0, 0, 96, 64)
    let [count, red, blue] = [0, 0, 0]
    for (let i = 0; i < data.length; i += 4) {
      if (data[i + 3] < 100 || Math.max(data[i], data[i + 1], data[i + 2]) < 135) continue
      count++
      red += data[i]
      blue += data[i + 2]
    }
    return { share: count / (96 * 64), red: red / count, blue: blue / count }
  })
}

async function expectDrawn(name: string, view?: Parameters<typeof measure>[0]): Promise<void> {
  await expect.poll(async () => (await measure(view)).share, { message: name, interval: 30 }).toBeGreaterThan(0.003)
}

const press = (name: string) => page.getByRole('button', { name }).click()
const shownTick = () => page.getByRole('group', { name: 'Game clock' }).getByRole('status').textContent()

test('every story draws something, and its play function passes', async () => {
  expect(stories.length).toBeGreaterThan(30)
  for (const id of stories) {
    await show(id)
    await expectDrawn(id)
    expect(errors, id).toEqual([])
  }
})

test('a play function leaves the game paused, and the buttons and args go on from there', async () => {
  await show('play--clicking')
  expect(await shownTick()).toBe('tick 1')
  await press('Step')
  await expect.poll(shownTick).toBe('tick 2')

  await show('drawing-meshrenderer--box')
  await press('Pause')
  const tick = await shownTick()
  await emit('updateStoryArgs', { storyId: 'drawing-meshrenderer--box', updatedArgs: { color: 'blue' } })
  await expect.poll(() => measure().then(({ red, blue }) => blue - red)).toBeGreaterThan(100)
  expect(await shownTick()).toBe(tick)

  await press('Restart')
  await page.getByRole('button', { name: 'Pause' }).waitFor()
  await expectDrawn('the restarted story')
})

test('a docs page draws 30 stories on one context, and does not lose it', async () => {
  await page.setViewportSize({ width: 700, height: 280 })
  await page.goto(`${server.url}iframe.html?id=gallery--docs&viewMode=docs`)
  const views = page.locator('[data-playset-story]')
  await expect.poll(() => views.count()).toBeGreaterThanOrEqual(30)
  for (const [place, view] of (await views.all()).entries()) {
    await view.evaluate((element) => element.scrollIntoView({ block: 'nearest' }))
    await expectDrawn(`view ${place}`, view)
  }
  expect(await page.evaluate(() => Array.from(window.contexts, (context) => context.isContextLost()))).toEqual([false])
})
