// Retakes the manual's pictures into docs/images: `node scripts/take-pictures.mjs [NAME...]`, by default all of them.
import { execFileSync } from 'node:child_process'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, parse } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, preview } from 'vite'
import { launchChromium } from './chromium.mjs'
import { SHOTS } from './pictures/shots.mjs'

/** @import { Browser, Page } from 'playwright' */
/** @import { Shot } from './pictures/shots.mjs' */

const MAX_BYTES = 60_000
/** The longest frame of which a game drops no tick, so that time passes in the fewest drawn frames. */
const LONG_FRAME = 0.25

const root = fileURLToPath(new URL('..', import.meta.url))
const configFile = join(root, 'vite.config.ts')

/** @type {Record<string, (outDir: string) => unknown>} */
const SITES = {
  sandbox: (outDir) => build({ configFile, logLevel: 'error', build: { outDir } }),
  staged: (outDir) => build({ configFile, logLevel: 'error', root: join(root, 'scripts/pictures'), build: { outDir } }),
  storybook(outDir) {
    const options = ['--config-dir', 'apps/sandbox/.storybook', '--output-dir', outDir, '--disable-telemetry']
    execFileSync(join(root, 'node_modules/.bin/storybook'), ['build', ...options], { cwd: root, stdio: 'pipe' })
  },
}

/** Runs in the page. Its time then passes only in `drawFrame`, however slowly the machine draws. */
function stopClock() {
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map()
  let now = 0
  let lastId = 0
  performance.now = () => now
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId)
  window.cancelAnimationFrame = (id) => void waiting.delete(id)
  Reflect.set(window, 'drawFrame', (/** @type {number} */ seconds) => {
    now += seconds * 1000
    const due = [...waiting.values()]
    waiting.clear()
    for (const callback of due) callback(now)
  })
}

/**
 * @param {Page} page
 * @param {number} seconds
 */
function drawFrame(page, seconds) {
  return page.evaluate((length) => Reflect.get(window, 'drawFrame')(length), seconds)
}

/**
 * Draws frames of no length until the page stops asking for files, since a frame is what asks for most of them.
 * @param {Page} page
 */
async function settle(page) {
  for (let quietRounds = 0; quietRounds < 3;) {
    await drawFrame(page, 0)
    const asked = await page.waitForEvent('request', { timeout: 500 }).catch(() => undefined)
    quietRounds = asked ? 0 : quietRounds + 1
  }
}

/**
 * A PNG, or the best JPEG that is small enough.
 * @param {Page} page
 * @param {Shot} shot
 */
async function encode(page, { file, hide = [] }) {
  const style = ['.menu', '.help', ...hide].map((selector) => `${selector} { visibility: hidden }`).join('\n')
  for (const quality of file.endsWith('.png') ? [undefined] : [90, 82, 74, 66, 58]) {
    const bytes = await page.screenshot({ type: quality ? 'jpeg' : 'png', quality, style })
    if (bytes.length < MAX_BYTES) return bytes
  }
  throw new Error(`It is over ${MAX_BYTES} bytes. Give it a smaller size, or less detail.`)
}

/**
 * @param {Browser} browser
 * @param {string} baseUrl
 * @param {Shot} shot
 */
async function take(browser, baseUrl, shot) {
  const { url, size: [width, height] = [720, 360], seconds = 1 } = shot
  const page = await browser.newPage({ viewport: { width, height } })
  try {
    /** @type {string[]} */
    const errors = []
    page.setDefaultTimeout(120_000)
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.location().url.endsWith('/favicon.ico')) errors.push(message.text())
    })
    if (!shot.realTime) await page.addInitScript(stopClock)
    await page.goto(baseUrl + url, { waitUntil: 'networkidle' })
    const play = async (/** @type {number} */ length) => {
      for (let left = length; left > 0; left -= LONG_FRAME) await drawFrame(page, Math.min(left, LONG_FRAME))
    }
    if (!shot.realTime) await settle(page).then(() => play(seconds))
    await shot.act?.(page, play)
    if (!shot.realTime) await settle(page)
    if (errors.length > 0) throw new Error(errors.join('\n'))
    return await encode(page, shot)
  } finally {
    await page.close()
  }
}

const names = process.argv.slice(2)
const known = SHOTS.map(({ file }) => parse(file).name)
const unknown = names.find((name) => !known.includes(name))
if (unknown !== undefined) {
  console.error(`There is no picture "${unknown}". Choose from: ${known.join(', ')}.`)
  process.exit(1)
}
const chosen = SHOTS.filter((_, place) => names.length === 0 || names.includes(known[place]))

const folder = await mkdtemp(join(tmpdir(), 'playset-pictures-'))
try {
  for (const site of new Set(chosen.map(({ url }) => url.split('/')[0]))) await SITES[site](join(folder, site))
  const server = await preview({
    configFile: false,
    root: folder,
    logLevel: 'error',
    appType: 'mpa',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  })
  const browser = await launchChromium()
  for (const shot of chosen) {
    try {
      const bytes = await take(browser, server.resolvedUrls?.local[0] ?? '', shot)
      await writeFile(join(root, 'docs/images', shot.file), bytes)
      console.log(`${shot.file}: ${Math.round(bytes.length / 1000)} kB`)
    } catch (error) {
      console.error(`${shot.file} was left as it was.`, error)
      process.exitCode = 1
    }
  }
  await Promise.all([browser.close(), server.close()])
} finally {
  await rm(folder, { recursive: true, force: true })
}
