import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build, type Rolldown } from 'vite'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { createScratch, run, writeFiles } from './support/checkout.js'
import { createConsumer } from './support/consumer.js'

const ECS_BUDGET_KB = 15
const HELLO_CUBE_BUDGET_KB = 30
const UNUSED_BY_A_CUBE = /^playset\/.*\/(devtools|collision|tiled|md2|sound|element)\//

const sources = {
  'ecs.js': `
    import { Transform, createWorld, defineComponent } from 'playset/core'
    const Health = defineComponent('Health', { hp: 100 })
    const world = createWorld()
    const entity = world.spawn(Health)
    world.step(1)
    console.log(world.get(entity, Transform).position.x)`,
  'fiber-cube.jsx': `
    import { Canvas } from '@react-three/fiber'
    import { createRoot } from 'react-dom/client'
    createRoot(document.body).render(<Canvas><mesh><boxGeometry /><meshPhongMaterial /></mesh></Canvas>)`,
  'playset-cube.jsx': `
    import { Entity, Game, MeshRenderer } from 'playset'
    import { createRoot } from 'react-dom/client'
    createRoot(document.body).render(<Game><Entity><MeshRenderer shape="box" /></Entity></Game>)`,
}

let scratch: Awaited<ReturnType<typeof createScratch>>
let app: string

beforeAll(async () => {
  scratch = await createScratch()
  app = await createConsumer(scratch.path)
  await writeFiles(app, sources)
  // Vitest sets "test", under which Vite would bundle React's development build.
  vi.stubEnv('NODE_ENV', 'production')
})

afterAll(async () => {
  vi.unstubAllEnvs()
  await scratch.remove()
})

/** Builds an app for production. Sizes are gzipped kB: `size` loads with the page, `lazySize` only on demand. */
async function measure(file: keyof typeof sources) {
  const { output } = (await build({
    configFile: false,
    root: app,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: join(app, file) } },
  })) as Rolldown.RolldownOutput
  const chunks = output.filter((item) => item.type === 'chunk')
  const eager = new Set(chunks.filter((chunk) => chunk.isEntry))
  for (const { imports } of eager) for (const chunk of chunks) if (imports.includes(chunk.fileName)) eager.add(chunk)

  const kilobytes = (list: typeof chunks) => list.reduce((sum, { code }) => sum + gzipSync(code).length / 1000, 0)
  const modules = chunks.flatMap((chunk) => chunk.moduleIds)
  const withCode = [...eager].flatMap((chunk) => Object.entries(chunk.modules).filter(([, m]) => m.renderedLength > 0))
  return {
    code: chunks.map(({ code }) => code).join('\n'),
    /** The files of which some code loads with the page, by path from their `node_modules`. */
    eagerFiles: withCode.map(([id]) => id.replace(/.*node_modules\//, '')),
    size: kilobytes([...eager]),
    lazySize: kilobytes(chunks.filter((chunk) => !eager.has(chunk))),
    packages: [...new Set(modules.flatMap((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []))],
  }
}

test(`the ECS alone is at most ${ECS_BUDGET_KB} kB gzipped, with no three or any other package`, async () => {
  const { size, lazySize, packages } = await measure('ecs.js')
  console.log(`ECS only: ${(size + lazySize).toFixed(1)} kB gzipped`)
  expect(packages).toEqual(['playset'])
  expect(size + lazySize).toBeLessThanOrEqual(ECS_BUDGET_KB)
})

test('a production build has short internal names and no hot reload, and still runs', async () => {
  const { code } = await measure('ecs.js')
  expect(code).not.toMatch(/slotNamed|process\.env|WeakSet/)
  await writeFiles(app, { 'built.js': code })
  expect((await run(app, process.execPath, 'built.js')).trim()).toBe('0')
})

test(`a hello-cube is at most ${HELLO_CUBE_BUDGET_KB} kB gzipped above bare fiber, and loads no unused feature`, async () => {
  const fiber = await measure('fiber-cube.jsx')
  const playset = await measure('playset-cube.jsx')
  const added = playset.size - fiber.size
  console.log(
    `Hello-cube: ${playset.size.toFixed(1)} kB gzipped, ${added.toFixed(1)} kB above bare fiber's ` +
      `${fiber.size.toFixed(1)} kB; ${playset.lazySize.toFixed(1)} kB more can load on demand`,
  )
  expect(playset.packages).toContain('playset')
  expect(playset.packages.filter((name) => /leva|rapier|xml/.test(name))).toEqual([])
  expect(playset.eagerFiles).toContain('playset/packages/react/dist/mesh/mesh-drawer.js')
  expect(playset.eagerFiles.filter((file) => UNUSED_BY_A_CUBE.test(file))).toEqual([])
  expect(playset.code).not.toMatch(/MD2_[A-Z]/)
  expect(added).toBeLessThanOrEqual(HELLO_CUBE_BUDGET_KB)
})
