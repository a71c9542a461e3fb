// Draws Tiled maps with <TileMap> and with Tiled's own `tmxrasterizer`, and counts the pixels that differ.
// `node scripts/compare-with-tiled.mjs a.tmx b.tmj` leaves both pictures and their differences in a temporary folder.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, parse, resolve } from 'node:path'
import { createServer } from 'vite'
import { launchChromium } from './chromium.mjs'
import { root } from './run.mjs'

/** How far a channel may differ, out of 255, in pixels that count as equal. Qt and WebGL round blending differently. */
const TOLERANCE = 3

const PAGE_SCRIPT = /* js */ `
import { advance } from '@react-three/fiber'
import { TileGrid } from '#core/features/tile-maps/grid.js'
import { Camera2D, createWorld, Game, TileMap, Transform } from 'playset'
import { parseTiledMap } from 'playset/formats'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))
const read = async (path) => bytesOf(await readFile(path))
const layersOf = ({ layers }) => layers.flatMap((layer) => (layer.type === 'group' ? layersOf(layer) : layer))

// Where the rasterizer's picture starts: at the corner of the map's cells, moved by the most negative layer offset.
function cornerOf(map) {
  const least = (items, of) => items.reduce((found, item) => Math.min(found, of(item)), Infinity)
  // The rasterizer rounds an infinite map's bounds out to whole chunks of 16 by 16 cells.
  const cells = map.infinite ? layersOf(map).flatMap((layer) => [...(layer.tiles?.() ?? [])]) : []
  const { x, y } = new TileGrid(map).bounds(cells.length > 0 ? {
    minX: least(cells, ({ x }) => x) & ~15, maxX: -least(cells, ({ x }) => -x) | 15,
    minY: least(cells, ({ y }) => y) & ~15, maxY: -least(cells, ({ y }) => -y) | 15,
  } : undefined)
  const offsets = [{ x: 0, y: 0 }, ...layersOf(map).map((layer) => layer.combined.offset)]
  return { x: x + Math.floor(least(offsets, ({ x }) => x)), y: y + Math.floor(least(offsets, ({ y }) => y)) }
}

async function draw(src, width, height, onto) {
  const errors = []
  const map = await parseTiledMap(src, read)
  const { x, y } = cornerOf(map)
  const world = createWorld({ read, onError: (error) => errors.push(error.message) })
  world.spawn([TileMap, { src }])
  // The nudge makes an object at exactly half a pixel round the way that Qt rounds it.
  world.spawn(Camera2D, [Transform, { position: [x + width / 2 - 1 / 256, -y - height / 2 + 1 / 256, 0] }])
  await world.ready()
  world.paused = true
  const box = document.body.appendChild(document.createElement('div'))
  box.style.cssText = 'width: ' + width + 'px; height: ' + height + 'px'
  const root = createRoot(box)
  const state = await new Promise((onCreated) =>
    root.render(createElement(Game, { world, frameloop: 'never', dpr: 1, gl: { antialias: false }, onCreated })))
  advance(0, true, state.get())
  while (world.assets.loading) await new Promise((done) => setTimeout(done, 10))
  advance(0, true, state.get())
  onto.drawImage(state.gl.domElement, 0, 0)
  root.unmount()
  box.remove()
  world.dispose()
  return errors
}

window.compare = async (src, png, tolerance) => {
  const expected = await createImageBitmap(new Blob([bytesOf(png)]), { colorSpaceConversion: 'none' })
  const { width, height } = expected
  const [ours, theirs, marks] = [0, 1, 2].map(() => {
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true })
    context.fillStyle = '#808080'
    context.fillRect(0, 0, width, height)
    return context
  })
  theirs.drawImage(expected, 0, 0)
  const errors = await draw(src, width, height, ours)
  const [a, b, marked] = [ours, theirs, marks].map((context) => context.getImageData(0, 0, width, height))
  let differing = 0
  for (let i = 0; i < a.data.length; i += 4) {
    const isOff = (at) => Math.abs(a.data[at] - b.data[at]) > tolerance
    if (!isOff(i) && !isOff(i + 1) && !isOff(i + 2)) continue
    differing++
    marked.data.set([255, 0, 0, 255], i)
  }
  marks.putImageData(marked, 0, 0)
  const pngOf = ({ canvas }) => canvas.toDataURL().split(',')[1]
  return { differing, pixels: width * height, errors, ours: pngOf(ours), marks: differing > 0 && pngOf(marks) }
}`

/**
 * A file as base64, for the page. The rasterizer has no parallax and paints no background, so a map's are renamed to
 * keys that Playset ignores.
 * @param {string} path
 */
function readFile(path) {
  const bytes = readFileSync(path)
  if (!/\.(tmx|tmj|json)$/i.test(path)) return bytes.toString('base64')
  const plain = bytes.toString().replace(/\b(parallax[xy]|backgroundcolor)("?\s*[=:])/g, 'no$1$2')
  return Buffer.from(plain).toString('base64')
}

/**
 * Tiled also draws the outlines of shapes, which are not art, so it gets its own export of the map without them.
 * @param {string} map @param {string} stem
 */
function rasterize(map, stem) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', XDG_CONFIG_HOME: folder }
  const copy = `${stem}.json`
  execFileSync('tiled', ['--detach-templates', '--export-map', 'json', map, copy], { env, stdio: 'pipe' })
  const art = JSON.parse(readFileSync(copy, 'utf8'), (key, value) =>
    key === 'objects' ? value.filter((/** @type {object} */ object) => 'gid' in object) : value,
  )
  writeFileSync(copy, JSON.stringify(art))
  execFileSync('tmxrasterizer', ['--no-smoothing', copy, `${stem}.tiled.png`], { env, stdio: 'pipe' })
}

const maps = process.argv.slice(2).map((path) => resolve(path))
if (maps.length === 0) throw new Error('Give the paths of the maps to compare.')
const folder = mkdtempSync(join(tmpdir(), 'playset-tiled-'))
const server = await createServer({
  configFile: join(root, 'vite.config.ts'),
  cacheDir: join(root, 'node_modules/.vite-compare'),
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  plugins: [
    {
      name: 'compare-with-tiled',
      resolveId: (id) => (id === '/compare.js' ? join(root, 'scripts/compare.js') : undefined),
      load: (id) => (id === join(root, 'scripts/compare.js') ? PAGE_SCRIPT : undefined),
      transformIndexHtml: {
        order: 'pre',
        handler: () => '<link rel="icon" href="data:,"><body><script type="module" src="/compare.js"></script>',
      },
    },
  ],
})
await server.listen()
const browser = await launchChromium()

try {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(error.message))
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()))
  await page.exposeFunction('readFile', readFile)
  await page.goto(server.resolvedUrls?.local[0] ?? '')
  await page.waitForFunction('window.compare')
  let matches = 0
  for (const [index, map] of maps.entries()) {
    const stem = join(folder, `${index}-${parse(map).name}`)
    try {
      rasterize(map, stem)
      const given = JSON.stringify([map, readFileSync(`${stem}.tiled.png`, 'base64'), TOLERANCE])
      const { differing, pixels, errors, ours, marks } = await page.evaluate(`compare(...${given})`)
      writeFileSync(`${stem}.playset.png`, ours, 'base64')
      if (marks) writeFileSync(`${stem}.differences.png`, marks, 'base64')
      if (differing === 0) matches++
      console.log(`${index} ${map}: ${differing} of ${pixels} pixels differ`, ...errors)
    } catch (error) {
      console.log(`${index} ${map}: not compared. ${String(error)}`)
    }
  }
  console.log(`${matches} of ${maps.length} match in every pixel, to ${TOLERANCE} of 255. The pictures: ${folder}`)
} finally {
  await browser.close()
  await server.close()
}
