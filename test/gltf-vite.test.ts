import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { build, createServer, type InlineConfig } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { ktx2Square } from '../packages/core/test/gltf/ktx2-images.js'
import { sourceAliases } from '../vite.config.js'
import { createScratch, linkPackages, writeFiles } from './support/checkout.js'
import { dracoSquare, meshoptSquare } from './support/compressed-gltf.js'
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
  <Game onError={console.error}>
    <Entity><MeshRenderer src="/draco.glb" /></Entity>
    <Entity><MeshRenderer src="/meshopt.glb" /></Entity>
    <Entity><MeshRenderer src="/ktx2.glb" /></Entity>
    <CountTriangles />
  </Game>,
)`

const scratch = await createScratch()
const browser = await launchChromium()
const servers = { development: '', built: '' }
const closers: (() => Promise<void>)[] = [() => browser.close(), scratch.remove]

beforeAll(async () => {
  const app = scratch.path
  await linkPackages(app, ['react', 'react-dom', '@react-three/fiber', 'three'])
  await writeFiles(app, {
    'index.html': `<!doctype html><div style="height: 64px"></div>
      <script>performance.setResourceTimingBufferSize(10000)</script><script type="module" src="/main.jsx"></script>`,
    'main.jsx': MAIN,
    'package.json': { private: true, type: 'module' },
  })
  await mkdir(join(app, 'public'))
  await writeFile(join(app, 'public/draco.glb'), await dracoSquare())
  await writeFile(join(app, 'public/meshopt.glb'), await meshoptSquare())
  await writeFile(join(app, 'public/ktx2.glb'), ktx2Square())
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

test.for(['development', 'built'] as const)('%s: Draco, meshopt and KTX2 decode with no set-up', async (mode) => {
  const { page, errors } = await openPage(browser, servers[mode], { width: 64, height: 64 })
  await expect.poll(async () => [await page.title(), errors]).toEqual(['6', []])
  const requests = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  expect(requests.filter((url) => url.includes('draco-module'))).toHaveLength(1)
  expect(requests.filter((url) => url.includes('basis-transcoder'))).toHaveLength(1)
  expect(requests.filter((url) => !url.includes(servers[mode]))).toEqual([])
  await page.close()
})
