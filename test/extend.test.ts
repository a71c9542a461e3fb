// The proof that a feature needs nothing private: MD2 is copied out of the tree and built as a third party's would be.

import { readFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { build, type Rolldown } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createScratch, listFiles, root, runTool, writeFiles } from './support/checkout.js'
import { appCompilerOptions, createConsumer } from './support/consumer.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

/** What each import that leaves the feature becomes, by the package that the file is from. */
const PUBLIC_PATHS: Record<string, Record<string, string>> = {
  core: { '../../engine.js': 'playset/core', '../../formats.js': 'playset/formats' },
  react: {
    '#core': 'playset/core',
    '#core/formats.js': 'playset/formats',
    '../../engine.js': 'playset/extend',
    '../../bindings/index.js': 'playset',
  },
}

const MAIN = `
import { advance } from '@react-three/fiber'
import { Animator, Camera, createWorld, Entity, Game, Material, Transform } from 'playset'
import { createRoot } from 'react-dom/client'
import { Md2Character } from './react/index.js'

const world = createWorld()
const clicked = []
let state

/** Draws a frame, and gives a checksum of its pixels. */
function frame(seconds) {
  advance(state.clock.elapsedTime + seconds, true, state.get())
  const gl = state.gl.getContext()
  const pixels = new Uint8Array(gl.drawingBufferWidth * gl.drawingBufferHeight * 4)
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels.reduce((sum, value) => (sum * 31 + value) | 0, 0)
}

function onCreated(created) {
  state = created
  window.game = { world, clicked, frame, drawn: () => ({ ...state.gl.info.render }), time: () => world.get(world.find('goblin 0'), Animator).time }
}

createRoot(document.querySelector('div')).render(
  <Game world={world} frameloop="never" dpr={1} onCreated={onCreated} onError={(error) => console.error(error)}>
    <Entity><Transform position={[0, 0.6, 6]} /><Camera /></Entity>
    {[-2, -1, 0, 1, 2].map((x) => (
      <Entity key={x} name={'goblin ' + x} onClick={({ entity }) => clicked.push(world.nameOf(entity))}>
        <Transform position={[x * 2, 0, 0]} />
        <Md2Character src="/tris.md2" />
        <Animator clip="run" />
        {x === 2 && <Material color="red" />}
      </Entity>
    ))}
  </Game>,
)`

const scratch = await createScratch()
const browser = await launchChromium()
let app: string

beforeAll(async () => {
  app = await createConsumer(scratch.path)
  const copies: Record<string, string> = {}
  for (const file of await listFiles()) {
    const half = /^packages\/(\w+)\/src\/features\/md2\//.exec(file)?.[1]
    if (!half) continue
    copies[`src/${half}/${basename(file)}`] = readFileSync(join(root, file), 'utf8').replace(
      /(?<= from ')[^']+/g,
      (path) => PUBLIC_PATHS[half][path] ?? path.replace('#core/features/md2/', '../core/'),
    )
  }
  await writeFiles(app, {
    ...copies,
    'src/main.jsx': MAIN,
    'index.html': `<!doctype html><body style="margin: 0"><div style="height: 100vh"></div>
      <script type="module" src="/src/main.jsx"></script>`,
    'tsconfig.json': { compilerOptions: appCompilerOptions, include: ['src/core', 'src/react'] },
  })
  await cp(join(root, 'assets/characters/goblin'), join(app, 'public'), { recursive: true })
})

afterAll(async () => {
  await browser.close()
  await scratch.remove()
})

test('the copy compiles against the packed package', async () => {
  expect(await runTool(app, 'tsc', '--listFiles')).toMatch(/src\/react\/md2-drawer\.ts/)
})

test('it animates, batches, is clicked and is saved, with nothing of the built-in feature', async ({
  onTestFinished,
}) => {
  const { output } = (await build({ configFile: false, root: app, logLevel: 'error' })) as Rolldown.RolldownOutput
  const bundled = output.flatMap((item) => (item.type === 'chunk' ? Object.entries(item.modules) : []))
  expect(bundled.filter(([id, { renderedLength }]) => renderedLength > 0 && id.includes('/features/md2/'))).toEqual([])

  const site = await serveFolder(join(app, 'dist'))
  onTestFinished(site.close)
  const { page, errors } = await openPage(browser, site.url)
  const run = <Result>(code: string) => page.evaluate<Result>(code)
  await expect
    .poll(() => run('window.game && (game.frame(0), game.world.assets.total > 1 && !game.world.assets.loading)'))
    .toBe(true)

  const early = await run<number>('game.frame(0.1)')
  const saved = await run<{ time: number; hash: string }>(
    'window.save = game.world.snapshot(), { time: game.time(), hash: game.world.hash() }',
  )
  const { triangles, calls } = await run<{ triangles: number; calls: number }>('game.drawn()')
  expect(saved.time).toBeCloseTo(0.1)
  // One call for the four plain goblins, and one for the goblin with a Material.
  expect(calls).toBe(2)
  expect(triangles / 5).toBeGreaterThan(100)

  const late = await run<number>('game.frame(0.2)')
  const lateHash = await run<string>('game.world.hash()')
  expect(late).not.toBe(early)

  await run('game.world.restore(save)')
  expect(await run('({ time: game.time(), hash: game.world.hash() })')).toEqual(saved)
  expect(await run('[game.frame(0.2), game.world.hash()]')).toEqual([late, lateHash])

  await page.mouse.click(320, 180)
  await page.mouse.click(320, 20)
  await run('game.frame(0.1)')
  expect(await run('game.clicked')).toEqual(['goblin 0'])
  expect(errors).toEqual([])
})
