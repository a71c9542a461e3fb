import { cp, mkdir, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { MeshoptEncoder } from 'meshoptimizer'
import { build, createServer, type InlineConfig } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { CORNERS, GltfBuilder, SQUARE } from '../packages/core/test/gltf/build-gltf.js'
import { sourceAliases } from '../vite.config.js'
import { createScratch, linkPackages, root, writeFiles } from './support/checkout.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

const MAIN = `
import { useFrame } from '@react-three/fiber'
import { Entity, Game, MeshRenderer } from 'playset'
import { createRoot } from 'react-dom/client'

function CountTriangles() {
  useFrame(({ gl }) => void (document.title = gl.info.render.triangles))
}

createRoot(document.querySelector('div')).render(
  <Game>
    <Entity><MeshRenderer src="/draco.glb" /></Entity>
    <Entity><MeshRenderer src="/meshopt.glb" /></Entity>
    <CountTriangles />
  </Game>,
)`

function requiring(extension: string): GltfBuilder {
  const file = new GltfBuilder()
  file.json.extensionsUsed = file.json.extensionsRequired = [extension]
  file.add('nodes', { mesh: file.square() })
  return file
}

async function dracoSquare(): Promise<Uint8Array> {
  const draco = await createRequire(import.meta.url)('draco3d').createEncoderModule()
  const [mesh, builder, packed] = [new draco.Mesh(), new draco.MeshBuilder(), new draco.DracoInt8Array()]
  builder.AddFacesToMesh(mesh, 2, new Uint32Array(CORNERS))
  const POSITION = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, 4, 3, new Float32Array(SQUARE))
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed)
  const file = requiring('KHR_draco_mesh_compression')
  const bufferView = file.view(Uint8Array.from({ length }, (_, i) => packed.GetValue(i)))
  const [primitive] = file.json.meshes[0].primitives
  primitive.extensions = { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION } } }
  // So that there are no triangles but those that the decoder gives.
  delete primitive.indices
  for (const accessor of file.json.accessors) delete accessor.bufferView
  return file.glb()
}

async function meshoptSquare(): Promise<Uint8Array> {
  await MeshoptEncoder.ready
  const file = requiring('EXT_meshopt_compression')
  const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(new Float32Array(SQUARE).buffer), 4, 12, 'ATTRIBUTES')
  file.view(packed)
  const source = { ...file.json.bufferViews.pop(), count: 4, byteStride: 12, mode: 'ATTRIBUTES' }
  file.json.buffers = [{ byteLength: 48, extensions: { EXT_meshopt_compression: { fallback: true } } }]
  file.json.bufferViews[0] = { buffer: 1, byteLength: 48, extensions: { EXT_meshopt_compression: source } }
  return file.glb()
}

const scratch = await createScratch()
const browser = await launchChromium()
const servers = { development: '', built: '' }
const closers: (() => Promise<void>)[] = [() => browser.close(), scratch.remove]

beforeAll(async () => {
  const app = scratch.path
  await linkPackages(app, ['react', 'react-dom', '@react-three/fiber'])
  // A real folder, as in an install: the decoder is served from it.
  for (const path of ['package.json', 'build', 'examples/jsm/libs', 'examples/jsm/loaders', 'examples/jsm/utils']) {
    await cp(join(root, 'node_modules/three', path), join(app, 'node_modules/three', path), { recursive: true })
  }
  await writeFiles(app, {
    'index.html': `<!doctype html><div style="height: 64px"></div>
      <script>performance.setResourceTimingBufferSize(10000)</script><script type="module" src="/main.jsx"></script>`,
    'main.jsx': MAIN,
    'package.json': { private: true, type: 'module' },
  })
  await mkdir(join(app, 'public'))
  await writeFile(join(app, 'public/draco.glb'), await dracoSquare())
  await writeFile(join(app, 'public/meshopt.glb'), await meshoptSquare())
  const config: InlineConfig = {
    root: app,
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAliases, dedupe: ['three'] },
  }
  await build(config)
  const built = await serveFolder(join(app, 'dist'))
  const development = await createServer({ ...config, server: { host: '127.0.0.1', port: 0, watch: null } })
  closers.splice(1, 0, built.close, () => development.close())
  await development.listen()
  Object.assign(servers, { development: development.resolvedUrls!.local[0], built: built.url })
})

afterAll(async () => {
  for (const close of closers) await close()
})

test.for(['development', 'built'] as const)('%s: Draco and meshopt decode with no set-up', async (mode) => {
  const { page, errors } = await openPage(browser, servers[mode], { width: 64, height: 64 })
  await expect.poll(async () => [await page.title(), errors]).toEqual(['4', []])
  const requests = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  expect(requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1)
  expect(requests.filter((url) => !url.includes(servers[mode]))).toEqual([])
  await page.close()
})
