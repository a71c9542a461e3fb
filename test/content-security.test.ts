import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { puppet } from '../packages/core/test/gltf/build-gltf.js'
import { createScratch, root, runTool, writeFiles } from './support/checkout.js'
import { createConsumer } from './support/consumer.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

const STRICT = "default-src 'none'; script-src 'self'; connect-src 'self'"
const WITH_STYLES = `${STRICT}; style-src 'unsafe-inline'`

const MAIN = `
import * as P from 'playset'
import { lazy } from 'react'
import { createRoot } from 'react-dom/client'

const Inspector = lazy(async () => ({ default: (await import('playset/devtools')).Inspector }))
const Falling = ({ shape, children }) => (
  <P.Entity name="faller"><P.MeshRenderer /><P.Collider shape={shape} />{children}</P.Entity>
)
const scenes = {
  solid: (
    <>
      <P.Skybox /><P.Fog /><P.Particles /><P.Entity><P.Sound src="sounds/blip.wav" loop /></P.Entity>
      <P.Entity><P.Transform position={[0, 2, 6]} /><P.OrbitCamera /></P.Entity>
      <P.Entity onClick={() => {}}><P.Md2Character src="characters/goblin/tris.md2" /><P.PointLight /></P.Entity>
      <P.Entity><P.MeshRenderer src="models/cube.obj" /><P.Material map="arena/bricks.pcx" /></P.Entity>
      <P.Entity><P.MeshRenderer src="puppet.glb" /></P.Entity>
    </>
  ),
  flat: (
    <>
      <P.Entity><P.Camera2D /></P.Entity>
      <P.TileMap src="2d/maps/hills.tmx" />
      <P.Entity><P.Sprite src="2d/sprites/hero.json" /></P.Entity>
      <Falling shape="rect"><P.CharacterBody /></Falling>
    </>
  ),
  physics: <Falling shape="box"><P.RigidBody /></Falling>,
  label: <P.Entity><P.Label><button>Hello</button></P.Label></P.Entity>,
  touch: <P.Entity />,
  inspector: <Inspector />,
}

function Settle() {
  const { loading } = P.useAssets()
  P.useSystem(({ world }) => void (loading || world.tick < 20 || (document.title = 'settled')))
}

const name = location.search.slice(1)
createRoot(document.querySelector('div')).render(
  <P.Game shadows style={{ height: 64 }} actions={{ jump: ['Space'] }} hud={name === 'touch' && <P.TouchButton action="jump" label="Jump" visible />}>
    {scenes[name]}
    <Settle />
  </P.Game>,
)`

const scratch = await createScratch()
const browser = await launchChromium()
let site: string

beforeAll(async () => {
  const app = await createConsumer(scratch.path)
  await writeFiles(app, {
    'index.html': '<!doctype html><div></div><script type="module" src="/main.jsx"></script>',
    'main.jsx': MAIN,
  })
  await cp(join(root, 'assets'), join(app, 'public'), { recursive: true })
  await writeFile(join(app, 'public/puppet.glb'), puppet().glb())
  await runTool(app, 'vite', 'build')
  site = join(app, 'dist')
})

afterAll(async () => {
  await browser.close()
  await scratch.remove()
})

// These are the policies that docs/guide/web.md gives.
test.for([
  { scene: 'solid', policy: STRICT },
  { scene: 'flat', policy: STRICT },
  { scene: 'physics', policy: STRICT.replace("script-src 'self'", "$& 'wasm-unsafe-eval'") },
  { scene: 'label', policy: WITH_STYLES },
  { scene: 'touch', policy: WITH_STYLES },
  { scene: 'inspector', policy: WITH_STYLES },
])('the $scene scene breaks no policy and asks no other host', async ({ scene, policy }, { onTestFinished }) => {
  const server = await serveFolder(site, '/', { 'Content-Security-Policy': policy })
  onTestFinished(server.close)
  const { page, errors, requests } = await openPage(browser, `${server.url}?${scene}`, { width: 96, height: 96 })
  onTestFinished(() => page.close())
  // A gesture starts the audio.
  await page.locator('canvas').first().click({ force: true })
  await expect.poll(async () => errors.length > 0 || (await page.title()) === 'settled').toBe(true)
  expect(errors).toEqual([])
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([])
})
