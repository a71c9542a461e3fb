import { cp, writeFile } from 'node:fs/promises'
import { join, parse } from 'node:path'
import type { Page } from 'playwright'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { ktx2Square } from '../packages/core/test/gltf/ktx2-images.js'
import { createScratch, root, run, writeFiles } from './support/checkout.js'
import { dracoSquare } from './support/compressed-gltf.js'
import { createConsumer } from './support/consumer.js'
import { launchChromium, openPage, shareOf } from './support/page.js'
import { serveFolder } from './support/serve.js'

const LAYOUT = `
export default function Layout({ children }) {
  return <html lang="en"><body style={{ width: 128 }}>{children}<footer>End</footer></body></html>
}`

const SERVER_PAGE = `
import { Embed, Entity, Game, MeshRenderer, Transform } from 'playset'
import { createWorld } from 'playset/core'

export default function Page() {
  const world = createWorld()
  world.step(3)
  return (
    <main>
      <output>{world.tick}</output>
      <Game className="game" style={{ height: 96 }} frameloop="demand" fallback={<p>No game yet</p>}>
        <Entity><Transform scale={3} /><MeshRenderer color="red" /></Entity>
        <Entity><Transform position={[0, 0, 2]} scale={1.5} /><MeshRenderer src="/ktx2.glb" /></Entity>
      </Game>
      <Embed className="embed" style={{ height: 96 }} alt="A square" fallback={<p>No view yet</p>}>
        <Entity><MeshRenderer src="/draco.glb" color="blue" /></Entity>
      </Embed>
    </main>
  )
}`

const CLIENT_PAGE = `
'use client'
import { Embed, Entity, Md2Character, defineElement } from 'playset'
import { useState } from 'react'

defineElement('my-greeting', ({ who }) => <b>Hello, {who}</b>)

export default function Page() {
  const [tint, setTint] = useState('#f00')
  return (
    <main>
      <button onClick={() => setTint('#0f0')}>Paint</button>
      <Embed className="embed" style={{ height: 128 }} alt="A goblin">
        <Entity><Md2Character src="/goblin/tris.md2" tint={tint} /></Entity>
      </Embed>
    </main>
  )
}`

const scratch = await createScratch()
const browser = await launchChromium()
let server: Awaited<ReturnType<typeof serveFolder>>

beforeAll(async () => {
  const app = await createConsumer(scratch.path)
  // The root lets Next follow the links to the checkout's packages. An app that installs them needs no settings.
  const config = { output: 'export', turbopack: { root: parse(root).root } }
  await writeFiles(app, {
    'next.config.js': `export default ${JSON.stringify(config)}`,
    'app/layout.jsx': LAYOUT,
    'app/page.jsx': SERVER_PAGE,
    'app/client/page.jsx': CLIENT_PAGE,
  })
  await cp(join(root, 'assets/characters/goblin'), join(app, 'public/goblin'), { recursive: true })
  await writeFile(join(app, 'public/draco.glb'), await dracoSquare())
  await writeFile(join(app, 'public/ktx2.glb'), ktx2Square())
  await run(app, 'env', 'NEXT_TELEMETRY_DISABLED=1', 'node_modules/.bin/next', 'build')
  server = await serveFolder(join(app, 'out'))
})

afterAll(async () => {
  await browser.close()
  await server?.close()
  await scratch.remove()
})

const boxesOn = (page: Page) =>
  Promise.all(['.game', '.embed', 'footer'].map((selector) => page.locator(selector).boundingBox()))

test('a Server Component page sends boxes and fallbacks, which then draw where they stood', async () => {
  const still = await browser.newPage({ javaScriptEnabled: false })
  await still.goto(server.url)
  expect(await still.locator('output, .game, .embed').allInnerTexts()).toEqual(['3', 'No game yet', 'No view yet'])

  const { page, errors, requests } = await openPage(browser, server.url)
  await expect.poll(() => shareOf(page.locator('.game'), 'red')).toBeGreaterThan(0.05)
  await expect.poll(() => shareOf(page.locator('.game'), 'green')).toBeGreaterThan(0.01)
  await expect.poll(() => shareOf(page.locator('.embed'), 'blue')).toBeGreaterThan(0.05)
  expect(await boxesOn(page)).toEqual(await boxesOn(still))
  expect(await page.locator('main').innerText()).toBe('3')
  expect(errors).toEqual([])
  expect(requests.filter((url) => !url.includes(server.url))).toEqual([])
  await page.close()
})

test("a Client Component page drives a view by state, and defines an element that the server's render skips", async () => {
  const { page, errors } = await openPage(browser, `${server.url}client.html`)
  await expect.poll(() => shareOf(page.locator('.embed'), 'red')).toBeGreaterThan(0.01)
  await page.getByRole('button', { name: 'Paint' }).click()
  await expect.poll(() => shareOf(page.locator('.embed'), 'green')).toBeGreaterThan(0.01)
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<my-greeting who="Next"></my-greeting>'))
  expect(await page.locator('my-greeting b').innerText()).toBe('Hello, Next')
  expect(errors).toEqual([])
  await page.close()
})
