import { once } from 'node:events'
import { cp, readdir, readFile, writeFile } from 'node:fs/promises'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { encode } from 'fast-png'
import type { Page } from 'playwright'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { GltfBuilder, puppet } from '../packages/core/test/gltf/build-gltf.js'
import { ktx2Square } from '../packages/core/test/gltf/ktx2-images.js'
import { createScratch, root, writeFiles } from './support/checkout.js'
import { dracoSquare, meshoptSquare } from './support/compressed-gltf.js'
import { packOnce, unpack } from './support/consumer.js'
import { launchChromium, openPage, shareOf } from './support/page.js'
import { serveFolder } from './support/serve.js'

const STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
const WITH_DECODERS = STRICT.replace("script-src 'self'", "$& 'wasm-unsafe-eval'")

/** Writes each view's events in its `data-heard`, and counts the WebGL objects that exist. */
const WATCH = `
for (const type of ['load', 'error']) {
  document.addEventListener(type, (event) => {
    if (event.target.localName !== 'playset-view') return
    event.preventDefault()
    event.target.dataset.heard = (event.target.dataset.heard ?? '') + (event.detail.code ?? 'load ' + event.detail.clips.slice(0, 2)) + ';'
  }, true)
}
window.gpu = new Set()
for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program']) {
  const gl = WebGL2RenderingContext.prototype
  const [create, remove] = [gl['create' + kind], gl['delete' + kind]]
  gl['create' + kind] = function () { const made = create.call(this); gpu.add({ made, gl: this }); return made }
  gl['delete' + kind] = function (gone) { for (const each of gpu) if (each.made === gone) gpu.delete(each); remove.call(this, gone) }
}
window.countGpu = () => [...gpu].filter(({ gl }) => !gl.isContextLost()).length`

const pageOf = (body: string) => `<!doctype html>
  <link rel="stylesheet" href="page.css"><script src="watch.js"></script>
  <script type="module" src="any/folder/playset-view.js?v=2"></script>${body}`

/** An unlit square with a texture of one colour. */
function square(color: number[], padding = 0): Uint8Array {
  const file = new GltfBuilder()
  file.json.extras = ' '.repeat(padding)
  const png = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.from(color) })
  const source = file.add('images', { bufferView: file.view(png), mimeType: 'image/png' })
  const material = file.paint(1, 1, 1, { baseColorTexture: { index: file.add('textures', { source }) } })
  file.add('nodes', { mesh: file.square(material, { TEXCOORD_0: file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]) }) })
  return file.glb()
}

/** A square a hundred times as large, with a variant "Lime". */
function largeSquare(): Uint8Array {
  const file = new GltfBuilder()
  const index = file.add('textures', { source: file.add('images', { uri: 'green.png' }) })
  const variants = { mappings: [{ material: file.paint(1, 1, 1, { baseColorTexture: { index } }), variants: [0] }] }
  const TEXCOORD_0 = file.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0])
  const mesh = file.square(file.paint(1, 0, 0), { TEXCOORD_0 }, { extensions: { KHR_materials_variants: variants } })
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Lime' }] } }
  file.add('nodes', { mesh, scale: [100, 100, 100] })
  return file.glb()
}

const scratch = await createScratch()
const site = join(scratch.path, 'site')
const browser = await launchChromium()
const closers = [() => browser.close(), scratch.remove]

beforeAll(async () => {
  const playset = join(scratch.path, 'playset')
  await unpack(await packOnce(), playset)
  await cp(join(playset, 'packages/react/dist/standalone'), join(site, 'any/folder'), { recursive: true })
  await cp(join(root, 'assets/characters/goblin'), site, { recursive: true })
  await cp(join(root, 'assets/models/cube.obj'), join(site, 'cube.obj'))
  await writeFile(join(site, 'puppet.glb'), puppet().glb())
  await writeFile(join(site, 'red.glb'), square([255, 0, 0]))
  await writeFile(join(site, 'large.glb'), largeSquare())
  await writeFile(join(site, 'green.png'), encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(0, 255, 0) }))
  await writeFile(join(site, 'draco.glb'), await dracoSquare())
  await writeFile(join(site, 'ktx2.glb'), ktx2Square())
  await writeFile(join(site, 'meshopt.glb'), await meshoptSquare())
  await writeFiles(site, {
    'watch.js': WATCH,
    'page.css': 'body { display: flex; background: blue } playset-view { width: 128px } svg { pointer-events: none }',
    'broken.md2': 'This is no model.',
    'formats.html': pageOf(`
      <playset-view src="tris.md2" skin="goblin.pcx" clip="run" paused alt="A goblin"></playset-view>
      <playset-view src="cube.obj"></playset-view>
      <playset-view src="puppet.glb" clip="Reach" speed="0"></playset-view>
      <playset-view src="broken.md2"></playset-view>`),
    'ktx2.html': pageOf('<playset-view src="ktx2.glb"></playset-view>'),
    'decoders.html': pageOf(
      '<playset-view src="draco.glb"></playset-view><playset-view src="meshopt.glb"></playset-view>',
    ),
    'shop.html': pageOf(`
      <playset-view src="red.glb" reveal="manual">No script<i slot="poster">Soon</i></playset-view>
      <playset-view src="puppet.glb" animation-name="Lift" paused></playset-view>`),
    'switched.html': pageOf(`
      <playset-view src="red.glb" touch-action="pan-y" camera-orbit="0deg 90deg auto">
        <img src="green.png" alt="Placeholder">
        <div id="controls"><select><option>Red</option></select></div>
        <svg><line /></svg>
        <i slot="hotspot-corner" data-position="0 0 0"></i>
        <div slot="progress-bar">Wait</div>
      </playset-view>`),
    'two.html': pageOf(
      '<playset-view src="cube.obj"></playset-view><playset-view id="it" src="tris.md2" paused></playset-view>',
    ),
  })
})

afterAll(async () => {
  for (const close of closers) await close()
})

async function open(file: string, policy = STRICT) {
  const server = await serveFolder(site, '/below/', { 'Content-Security-Policy': policy })
  const opened = await openPage(browser, server.url + file, { width: 560, height: 128 })
  closers.splice(1, 0, server.close)
  return { ...opened, url: server.url, views: await opened.page.locator('playset-view').all() }
}

const heardOn = (page: Page) =>
  page.locator('playset-view').evaluateAll((views) => views.map((view) => view.dataset['heard']))

test('under a strict policy it shows MD2, OBJ and glTF, reports a broken file, and asks no other host', async () => {
  const { page, views, errors, requests, url } = await open('formats.html')
  await expect.poll(() => heardOn(page)).toEqual(['load stand,run;', 'load ;', 'load Reach,Lift;', 'MD2_BAD_MAGIC;'])
  for (const view of views.slice(0, 3)) expect(await shareOf(view, 'blue')).toBeLessThan(0.97)
  expect(await views[0].boundingBox()).toMatchObject({ width: 128, height: 96 })
  expect(await page.getByLabel('A goblin').count()).toBe(1)

  const redBefore = await shareOf(views[0], 'red')
  await views[0].evaluate((view) => view.setAttribute('skin', 'goblin-red.pcx'))
  await views[3].evaluate((view) => Object.assign(view, { src: 'cube.obj' }))
  await expect
    .poll(() => heardOn(page))
    .toEqual(['load stand,run;', 'load ;', 'load Reach,Lift;', 'MD2_BAD_MAGIC;load ;'])
  await expect.poll(() => shareOf(views[0], 'red')).toBeGreaterThan(redBefore)
  expect(await shareOf(views[3], 'blue')).toBeLessThan(0.97)
  expect(errors).toEqual([])
  expect(requests.filter((request) => !request.startsWith(url) || /draco|meshopt/i.test(request))).toEqual([])
  await page.close()
})

test('the decoders are beside the script, and need only WebAssembly', async () => {
  const { page, views, errors, requests, url } = await open('decoders.html', WITH_DECODERS)
  await expect.poll(async () => [await heardOn(page), errors]).toEqual([['load ;', 'load ;'], []])
  for (const view of views) expect(await shareOf(view, 'blue')).toBeLessThan(0.97)
  expect(requests.filter((request) => !request.includes(new URL(url).origin))).toEqual([])
  expect((await readdir(join(site, 'any/folder'))).filter((name) => name.startsWith('draco'))).toHaveLength(1)
  await page.close()
})

test('so is the KTX2 transcoder, which evaluates no text', async () => {
  const { page, views, errors, requests, url } = await open('ktx2.html', WITH_DECODERS)
  await expect.poll(() => shareOf(views[0], 'green')).toBeGreaterThan(0.02)
  expect([errors, requests.filter((request) => !request.includes(new URL(url).origin))]).toEqual([[], []])
  await page.close()
})

test('a page that was written for model-viewer keeps its controls, its slider, its dimensions and its swipe', async () => {
  const { page, views, errors } = await open('switched.html')
  const [view] = views
  const run = <Result>(code: string) =>
    page.evaluate<Result>(`{ const view = document.querySelector('playset-view'); ${code} }`)
  await expect.poll(() => heardOn(page)).toEqual(['load ;'])
  const box = (await view.boundingBox())!
  expect(await view.locator('img').count()).toBe(0)
  expect(await view.locator('line').count()).toBe(1)
  expect(await page.locator('#controls').boundingBox()).toMatchObject({ x: box.x, y: box.y })
  await page.locator('select').click({ trial: true })
  expect(await page.getByText('Wait').isVisible()).toBe(true)

  await run(`view.exposure = '0.5'; view.shadowIntensity = 'dark'`)
  expect(await run('[view.exposure, view.toDataURL().slice(0, 14), view.loaded]')).toEqual([
    0.5,
    'data:image/png',
    true,
  ])
  expect(await heardOn(page)).toEqual(['load ;INVALID_ATTRIBUTE;'])

  const corner = await run<{ x: number; y: number }>(`
    const [size, { x, y, z }] = [view.getDimensions(), view.getBoundingBoxCenter()]
    view.updateHotspot({ name: 'hotspot-corner', position: [x + size.x * 0.49, y - size.y * 0.49, z].join(' ') })
    const place = view.queryHotspot('hotspot-corner').canvasPosition;
    ({ x: place.x, y: place.y })`)
  const isOnModel = (past: number) =>
    run(`view.positionAndNormalFromPoint(${box.x + corner.x + past}, ${box.y + corner.y + past}) !== null`)
  expect([await isOnModel(-1), await isOnModel(3), await run(`view.queryHotspot('none')`)]).toEqual([true, false, null])

  const devtools = await page.context().newCDPSession(page)
  async function swipe(right: number, up: number) {
    for (const [step, type] of (['touchStart', 'touchMove', 'touchMove', 'touchEnd'] as const).entries()) {
      const touchPoints = type === 'touchEnd' ? [] : [{ x: box.x + 10 + step * right, y: box.y + 70 - step * up }]
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints })
    }
  }
  await swipe(0, 20)
  await swipe(30, 0)
  await expect.poll(() => run('view.getCameraOrbit().theta')).toBeLessThan(-0.2)
  expect(await run('view.getCameraOrbit().phi')).toBeCloseTo(Math.PI / 2)
  expect(errors).toEqual([])
  await page.close()
})

test('a new model is framed as soon as it shows, though its variant still loads', async () => {
  const { page, views } = await open('switched.html')
  await expect.poll(() => heardOn(page)).toEqual(['load ;'])
  const width = () => views[0].evaluate((view) => Reflect.get(view, 'getDimensions').call(view).x as number)
  const before = await width()
  // The variant's texture never arrives.
  await page.route(/green\.png/, () => {})
  await views[0].evaluate((view) => Object.assign(view, { src: 'large.glb', variantName: 'Lime' }))
  await expect.poll(width).toBeGreaterThan(before * 10)
  expect(await heardOn(page)).toEqual(['load ;'])
  await page.close()
})

test('a moved view loads nothing again, and one that comes and goes leaves nothing behind', async () => {
  const { page, errors } = await open('two.html')
  const LOADED = 'load stand,run;'
  await expect.poll(() => heardOn(page)).toEqual(['load ;', LOADED])
  const view = await page.locator('#it').elementHandle()
  await view!.evaluate((element) => document.body.prepend(element))
  await expect.poll(() => shareOf(page.locator('#it'), 'blue')).toBeLessThan(0.97)
  expect(await heardOn(page)).toEqual([LOADED, 'load ;'])

  const devtools = await page.context().newCDPSession(page)
  async function comeAndGo() {
    await view!.evaluate(async (element) => {
      element.remove()
      await Promise.resolve()
      await new Promise((resolve) =>
        document.body.appendChild(element).addEventListener('load', resolve, { once: true }),
      )
    })
  }
  async function count() {
    await devtools.send('HeapProfiler.collectGarbage')
    const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters')
    return { nodes, jsEventListeners, gpu: await page.evaluate<number>('countGpu()') }
  }
  // The shared renderer keeps some things for good, so the count starts after a round.
  await comeAndGo()
  const before = await count()
  for (let round = 0; round < 4; round++) await comeAndGo()
  const grown = async () => Object.entries(await count()).filter(([name, now]) => now > before[name as 'gpu'])
  await expect.poll(grown).toEqual([])
  expect(errors).toEqual([])
  await page.close()
})

test('glTF files need at most 292 kB of script in 3 requests, and a new src takes over once its bytes are there', async () => {
  // Sends each file in two halves, the second when the test says so.
  const green = Buffer.from(square([0, 255, 0], 1_000_000))
  const answers: ServerResponse[] = []
  const slow = createServer((_, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-length': green.length })
    response.write(green.subarray(0, green.length / 2))
    answers.push(response)
  })
  await once(slow.listen(0, '127.0.0.1'), 'listening')
  closers.splice(1, 0, async () => void slow.close())
  const slowHost = `http://127.0.0.1:${(slow.address() as AddressInfo).port}`
  const { page, views, errors, requests, url } = await open('shop.html', `${STRICT} ${slowHost}`)
  const [view, puppetView] = views
  const set = (props: object) => view.evaluate((element, values) => void Object.assign(element, values), props)

  await expect.poll(() => heardOn(page)).toEqual([undefined, 'load Reach,Lift;'])
  expect(await puppetView.evaluate((element) => Reflect.get(element, 'duration'))).toBe(0.5)
  expect([await view.textContent(), await page.getByText('Soon').isVisible()]).toEqual(['View in 3DSoon', true])
  expect(requests.filter((request) => request.endsWith('red.glb'))).toEqual([])
  await view.click()
  await expect.poll(() => heardOn(page)).toContain('load ;')
  expect(await page.getByText('Soon').isVisible()).toBe(false)

  const scripts = requests.filter((request) => request.includes('/any/folder/'))
  const files = await Promise.all(scripts.map((script) => readFile(join(site, script.slice(url.length).split('?')[0]))))
  expect(scripts.length).toBeLessThanOrEqual(3)
  expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(292_000)

  await view.evaluate((element) =>
    element.addEventListener('progress', (event) => {
      element.dataset['progress'] = String((event as Event as CustomEvent).detail.totalProgress)
    }),
  )
  const progress = async () => Number(await view.getAttribute('data-progress'))
  for (const [i, name] of ['dropped', 'green'].entries()) {
    await set({ src: `${slowHost}/${name}.glb` })
    await expect.poll(() => answers.length).toBe(i + 1)
  }
  await expect.poll(progress).toBeGreaterThan(0.4)
  expect(await progress()).toBeLessThan(0.9)
  expect([await shareOf(view, 'red'), await view.locator('progress').count()]).toEqual([
    expect.toSatisfy((share) => share > 0.1),
    1,
  ])
  for (const answer of answers) answer.end(green.subarray(green.length / 2))
  await expect.poll(() => heardOn(page)).toContain('load ;load ;')
  expect([await progress(), await shareOf(view, 'red')]).toEqual([1, 0])
  expect(await shareOf(view, 'green')).toBeGreaterThan(0.1)

  // The code for a skin and for an environment comes only now.
  await set({ src: 'cube.obj', skin: 'green.png', environmentImage: 'green.png' })
  const type = await view.evaluate(async (element) => (await Reflect.get(element, 'toBlob').call(element)).type)
  expect([type, (await heardOn(page))[0]]).toEqual(['image/png', 'load ;load ;load ;'])
  expect(await shareOf(view, 'green')).toBeGreaterThan(0.1)
  await set({ src: 'broken.md2' })
  await expect.poll(() => page.getByText('Soon').isVisible()).toBe(true)
  expect([(await heardOn(page))[0], errors]).toEqual(['load ;load ;load ;MD2_BAD_MAGIC;', []])
  await page.close()
})
