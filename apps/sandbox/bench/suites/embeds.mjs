// <playset-view> beside model-viewer, each on its defaults and from its prebuilt script. Unlike the other suites, this one
// runs in Node and opens whole pages, which really draw. It measures the folder that `npm run prepare` last built.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { gzipSync } from 'node:zlib'
import { decode } from 'fast-png'
import { preview } from 'vite'
import { productModel } from '../harness/product-model.mjs'

const root = fileURLToPath(new URL('../../../..', import.meta.url))
const SCRIPTS = { 'playset-view': 'playset/playset-view.js', 'model-viewer': 'model-viewer.min.js' }
const ROUNDS = 3
const TURNING_FRAMES = 40

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** `shownAt` gets the time of the frame after each view's `load`, by when its picture is on screen. */
const pageOf = (tag, count, size) => `<!doctype html>
  <body style="margin: 0; background: #00f; display: flex; flex-wrap: wrap">
  <script>
    window.shownAt = []
    const note = () => requestAnimationFrame(() => setTimeout(() => shownAt.push(performance.now())))
    document.addEventListener('load', ({ target }) => target.localName === '${tag}' && note(), true)
  </script>
  <script type="module" src="${SCRIPTS[tag]}"></script>
  ${`<${tag} src="product.glb" interaction-prompt="none" style="width: ${size}px; height: ${size}px"></${tag}>`.repeat(count)}`

function writeSite() {
  const site = mkdtempSync(join(tmpdir(), 'playset-bench-'))
  cpSync(join(root, 'packages/react/dist/standalone'), join(site, 'playset'), { recursive: true })
  cpSync(join(root, 'node_modules/@google/model-viewer/dist/model-viewer.min.js'), join(site, SCRIPTS['model-viewer']))
  writeFileSync(join(site, 'product.glb'), productModel())
  for (const tag of Object.keys(SCRIPTS)) {
    writeFileSync(join(site, `${tag}-1.html`), pageOf(tag, 1, 400))
    writeFileSync(join(site, `${tag}-20.html`), pageOf(tag, 20, 160))
  }
  return site
}

/** Opens a page with an empty cache, and waits until all its views show. */
async function open(browser, url, tag, count) {
  const page = await browser.newPage({ viewport: { width: 800, height: 640 } })
  const scripts = []
  page.on('pageerror', (error) => console.error(error))
  page.on('request', (request) => request.resourceType() === 'script' && scripts.push(new URL(request.url()).pathname))
  await page.goto(`${url}${tag}-${count}.html`)
  await page.waitForFunction((all) => window.shownAt.length === all, count, { timeout: 120_000, polling: 100 })
  return { page, scripts }
}

/** Gives the screen's pixels in a square, after checking that the red model fills a fair part of it. */
async function checkedPicture(page, tag, size) {
  const { data, channels } = decode(await page.screenshot({ clip: { x: 0, y: 0, width: size, height: size } }))
  let red = 0
  for (let at = 0; at < data.length; at += channels) if (data[at] > data[at + 2] + 40) red++
  if (red < 0.15 * size * size) throw new Error(`<${tag}> shows its model in only ${red} of ${size * size} pixels.`)
  return Buffer.from(data)
}

async function firstPicture(browser, url, tag, site) {
  const { page, scripts } = await open(browser, url, tag, 1)
  const milliseconds = await page.evaluate(() => window.shownAt[0])
  await checkedPicture(page, tag, 400)
  await page.close()
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0)
  return { milliseconds, kilobytes: bytes / 1000, requests: scripts.length }
}

/** Samples of the processor time for each frame, in ms: of the page's main thread, and of all the browser's processes. */
async function oneTurning(browser, url, tag) {
  const { page } = await open(browser, url, tag, 20)
  const [tab, system] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()]
  await tab.send('Performance.enable')
  async function cpuSeconds() {
    const { metrics } = await tab.send('Performance.getMetrics')
    const { processInfo } = await system.send('SystemInfo.getProcessInfo')
    const main = metrics.find(({ name }) => name === 'ThreadTime').value
    return { main, all: processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0) }
  }
  const frames = (count) =>
    page.evaluate(async (left) => {
      for (let i = 0; i < left; i++) await new Promise(requestAnimationFrame)
    }, count)

  await page.evaluate((name) => {
    // Otherwise model-viewer draws fewer pixels when frames are slow, and waits three seconds before it turns.
    customElements.get(name).minimumRenderScale = 1
    document.querySelector(name).setAttribute('auto-rotate-delay', '0')
    document.querySelector(name).setAttribute('auto-rotate', '')
  }, tag)
  await frames(20)
  const before = await checkedPicture(page, tag, 160)
  const samples = []
  for (let round = 0; round < ROUNDS; round++) {
    const start = await cpuSeconds()
    await frames(TURNING_FRAMES)
    const end = await cpuSeconds()
    const perFrame = (name) => ((end[name] - start[name]) * 1000) / TURNING_FRAMES
    samples.push({ main: perFrame('main'), all: perFrame('all') })
  }
  if (before.equals(await checkedPicture(page, tag, 160))) throw new Error(`<${tag}> did not turn.`)
  await system.detach()
  await page.close()
  return samples
}

/** @returns {Promise<import('../harness/row.js').Row[]>} */
export default async function embeds({ browser }) {
  const site = writeSite()
  const server = await preview({
    configFile: false,
    root: site,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  })
  const [url] = server.resolvedUrls.local
  const results = { 'playset-view': [], 'model-viewer': [] }
  try {
    for (let round = 0; round < ROUNDS; round++) {
      // They take turns to go first.
      for (const tag of round % 2 ? Object.keys(results) : Object.keys(results).toReversed()) {
        results[tag].push(await firstPicture(browser, url, tag, site))
      }
    }
    for (const tag of Object.keys(results)) results[tag].push(...(await oneTurning(browser, url, tag)))
  } finally {
    await server.close()
    rmSync(site, { recursive: true })
  }

  const figure = (tag, name) => median(results[tag].flatMap((result) => result[name] ?? []))
  const row = (work, unit, name) => ({
    work,
    unit,
    playset: figure('playset-view', name),
    against: 'model-viewer',
    value: figure('model-viewer', name),
    atMost: 1,
  })
  return [
    row('Script for one glTF, gzipped', 'kB', 'kilobytes'),
    { work: 'Requests for that script', unit: '', playset: figure('playset-view', 'requests'), atMost: 3 },
    row('First picture of a textured model, really drawn', 'ms', 'milliseconds'),
    row('Frame while one of 20 views turns: CPU of the main thread', 'ms', 'main'),
    row('The same: CPU of all processes, with software drawing', 'ms', 'all'),
  ]
}
