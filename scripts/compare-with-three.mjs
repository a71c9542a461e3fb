// Draws glTF models with <MeshRenderer> and with three.js's own GLTFLoader, under one environment, camera and tone mapping,
// and counts the pixels that differ. `node scripts/compare-with-three.mjs FOLDER_OR_FILE...` leaves a picture of each in a
// temporary folder: Playset's, three's and their differences, side by side. A model with clips is drawn partway through its
// first, and one with variants in its last variant too.
import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, parse, resolve } from 'node:path'
import { createServer } from 'vite'
import { launchChromium } from './chromium.mjs'
import { root } from './run.mjs'

/** How far a channel may differ, out of 255, in pixels that count as equal. */
const TOLERANCE = 8
/** The share of its pixels in which a model may differ. Baking rounds vertices otherwise, which moves a few edges. */
const MAX_SHARE = 0.01

const PAGE_SCRIPT = /* js */ `
import { advance } from '@react-three/fiber'
import { Animator, Camera, createWorld, Game, getClips, MeshRenderer, AmbientLight, ToneMapping, Transform } from 'playset'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import * as THREE from 'three'
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'

const SIZE = 128
const CLIP_SHARE = 0.37
const errors = []
const world = createWorld({ onError: (error) => errors.push(error.message) })
// With a light that is off, there are no default ones.
world.spawn([AmbientLight, { intensity: 0 }])
// Playset's neutral curve differs from three's in dim light, on purpose.
world.spawn([ToneMapping, { curve: 'agx' }])
const eye = world.spawn([Camera, { fov: 30 }], Transform)
const box = document.body.appendChild(document.createElement('div'))
box.style.cssText = 'width: ' + SIZE + 'px; height: ' + SIZE + 'px'
const state = await new Promise((onCreated) =>
  createRoot(box).render(createElement(Game, { world, frameloop: 'never', dpr: 1, gl: { antialias: false }, onCreated })))
const { gl } = state
const environment = new THREE.PMREMGenerator(gl).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture
const loader = new GLTFLoader()
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/libs/draco/gltf/'))
  .setKTX2Loader(new KTX2Loader().setTranscoderPath('/libs/basis/').detectSupport(gl))
  .setMeshoptDecoder(MeshoptDecoder)

function copyPicture() {
  const context = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }).getContext('2d')
  context.fillStyle = '#606870'
  context.fillRect(0, 0, SIZE, SIZE)
  context.drawImage(gl.domElement, 0, 0)
  return context.getImageData(0, 0, SIZE, SIZE)
}

function cameraFor(model) {
  const { center, radius } = new THREE.Box3().setFromObject(model, true).getBoundingSphere(new THREE.Sphere())
  const camera = new THREE.PerspectiveCamera(30, 1, radius / 2, radius * 8)
  camera.position.set(0.35, 0.3, 1).setLength(radius * 3.3).add(center)
  camera.lookAt(center)
  return camera
}

async function drawWithThree({ scene: model, parser }, camera, variant) {
  const meshes = model.getObjectsByProperty('isObject3D', true).filter((object) => object.material)
  for (const mesh of meshes) {
    const mapping = mesh.userData.gltfExtensions?.KHR_materials_variants?.mappings.find(({ variants }) => variants.includes(variant))
    if (mapping) {
      mesh.material = await parser.getDependency('material', mapping.material)
      parser.assignFinalMaterial(mesh)
    }
    // These are Playset's settings too: it filters textures so, and tone-maps only what is lit.
    for (const value of Object.values(mesh.material)) if (value?.isTexture) value.anisotropy = 4
    mesh.material.toneMapped = mesh.material.isMeshStandardMaterial === true
    mesh.frustumCulled = false
  }
  for (const light of model.getObjectsByProperty('isLight', true)) light.intensity = 0
  const { toneMapping } = gl
  gl.toneMapping = THREE.AgXToneMapping
  gl.render(Object.assign(new THREE.Scene(), { environment }).add(model), camera)
  gl.toneMapping = toneMapping
  return copyPicture()
}

async function drawWithPlayset(src, { position, quaternion, near, far }, variant) {
  const { x, y, z, w } = quaternion
  world.set(eye, Camera, { near, far })
  world.set(eye, Transform, { position: position.toArray(), quaternion: { x, y, z, w } })
  const model = world.spawn([MeshRenderer, { src, variant }], [Animator, { speed: 0 }])
  state.scene.environment = environment
  advance(0, true, state.get())
  while (world.assets.loading) await new Promise((done) => setTimeout(done, 10))
  await world.ready()
  world.step(1)
  if (getClips(world, model).length === 0) world.remove(model, Animator)
  else world.set(model, Animator, { time: CLIP_SHARE * world.get(model, Animator).duration })
  world.step(2)
  advance(0, true, state.get())
  const picture = copyPicture()
  world.destroy(model)
  world.step(1)
  return picture
}

function dispose({ scene }) {
  scene.traverse(({ geometry, material }) => {
    geometry?.dispose()
    for (const value of Object.values(material ?? {})) if (value?.isTexture) value.dispose()
  })
}

window.compare = async (src, tolerance) => {
  const gltf = await loader.loadAsync(src)
  const [clip] = gltf.animations
  if (clip) new THREE.AnimationMixer(gltf.scene).clipAction(clip).play().getMixer().setTime(CLIP_SHARE * clip.duration)
  gltf.scene.updateMatrixWorld(true)
  const camera = cameraFor(gltf.scene)
  const variants = gltf.parser.json.extensions?.KHR_materials_variants?.variants ?? []
  const results = []
  for (const index of new Set([-1, variants.length - 1])) {
    const variant = variants[index]?.name ?? ''
    const theirs = await drawWithThree(gltf, camera, index)
    const ours = await drawWithPlayset(src, camera, variant)
    const marks = new ImageData(SIZE, SIZE)
    let differing = 0
    let covered = 0
    for (let i = 0; i < marks.data.length; i += 4) {
      const channels = [i, i + 1, i + 2]
      const isOff = channels.some((at) => Math.abs(ours.data[at] - theirs.data[at]) > tolerance)
      if (isOff) differing++
      if (isOff || String(theirs.data.subarray(i, i + 3)) !== '96,104,112') covered++
      marks.data.set([isOff ? 255 : 0, 0, 0, 255], i)
    }
    const sheet = Object.assign(document.createElement('canvas'), { width: SIZE * 3, height: SIZE })
    for (const [i, picture] of [ours, theirs, marks].entries()) sheet.getContext('2d').putImageData(picture, i * SIZE, 0)
    results.push({ variant, differing, covered, errors: errors.splice(0), png: sheet.toDataURL().split(',')[1] })
  }
  dispose(gltf)
  return results
}`

/** @param {string} path */
function modelsIn(path) {
  if (!statSync(path).isDirectory()) return [path]
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(gltf|glb)$/i.test(name))
  return names.toSorted().map((name) => join(path, name))
}

const models = process.argv.slice(2).flatMap((path) => modelsIn(resolve(path)))
if (models.length === 0) throw new Error('Give the folders or the paths of the models to compare.')
/** The folders that the page may read, by the first part of a URL. */
const served = new Map(models.map((model, index) => [`model${index}`, parse(model).dir]))
served.set('libs', join(root, 'node_modules/three/examples/jsm/libs'))

/** @type {import('vite').Connect.NextHandleFunction} */
function serveFiles({ url = '' }, response, next) {
  const [, first, ...rest] = new URL(url, 'http://localhost').pathname.split('/')
  const base = served.get(first)
  if (base === undefined) return next()
  const path = join(base, decodeURIComponent(rest.join('/')))
  if (path.startsWith(base) && statSync(path, { throwIfNoEntry: false })?.isFile()) response.end(readFileSync(path))
  else response.writeHead(404).end()
}

const folder = mkdtempSync(join(tmpdir(), 'playset-three-'))
const server = await createServer({
  configFile: join(root, 'vite.config.ts'),
  cacheDir: join(root, 'node_modules/.vite-compare-three'),
  logLevel: 'error',
  // Found late, a dependency would reload the page.
  optimizeDeps: {
    include: [...PAGE_SCRIPT.matchAll(/from '((?!playset).*)'/g)].map(([, name]) => name),
  },
  server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  plugins: [
    {
      name: 'compare-with-three',
      configureServer: ({ middlewares }) => void middlewares.use(serveFiles),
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
  page.setDefaultTimeout(180_000)
  page.on('pageerror', (error) => console.error(error.message))
  await page.goto(server.resolvedUrls?.local[0] ?? '')
  await page.waitForFunction('window.compare')
  let compared = 0
  let matches = 0
  for (const [index, model] of models.entries()) {
    const { base, name } = parse(model)
    try {
      const given = JSON.stringify([`/model${index}/${encodeURIComponent(base)}`, TOLERANCE])
      /** @type {{ variant: string, differing: number, covered: number, errors: string[], png: string }[]} */
      const results = await page.evaluate(`compare(...${given})`)
      for (const { variant, differing, covered, errors, png } of results) {
        writeFileSync(join(folder, `${index}-${name}${variant && '-variant'}.png`), png, 'base64')
        console.log(`${index} ${model} ${variant}: ${differing} of ${covered} pixels differ`, ...errors)
      }
      compared++
      if (results.every(({ differing, covered }) => differing <= covered * MAX_SHARE)) matches++
    } catch (error) {
      console.log(`${index} ${model}: not compared. ${String(error).split('\n')[0]}`)
    }
  }
  console.log(`${matches} of ${compared} match in ${100 - MAX_SHARE * 100}% of their pixels, to ${TOLERANCE} of 255.`)
  console.log(`The pictures: ${folder}`)
} finally {
  await browser.close()
  await server.close()
}
