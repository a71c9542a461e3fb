import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build, type Rolldown } from 'vite'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { createScratch, run, writeFiles } from './support/checkout.js'
import { createConsumer } from './support/consumer.js'

/** What loads only once a game comes to need it. */
const HEAVY =
  /rapier|navcat|leva|parse-xml|fflate|fzstd|draco|meshopt|ktx2|basis-transcoder|GLTFLoader|\/formats\/(md2|pcx|obj|gltf|tiled|ldtk|sheets)\/parse-/

const sources = {
  'world.js': `
    import { Transform, createWorld, defineComponent } from 'playset/core'
    const Health = defineComponent('Health', { hp: 100 })
    const world = createWorld()
    const entity = world.spawn(Health)
    world.step(1)
    world.restore(world.snapshot())
    console.log(world.get(entity, Transform).position.x)`,
  'fiber-cube.jsx': `
    import { Canvas } from '@react-three/fiber'
    import { createRoot } from 'react-dom/client'
    createRoot(document.body).render(<Canvas><mesh><boxGeometry /><meshPhongMaterial /></mesh></Canvas>)`,
  'playset-cube.jsx': `
    import { Entity, Game, MeshRenderer } from 'playset'
    import { createRoot } from 'react-dom/client'
    createRoot(document.body).render(<Game><Entity><MeshRenderer shape="box" /></Entity></Game>)`,
  'small-game.jsx': `
    import { Camera2D, CharacterBody, Collider, Entity, FollowCamera, Game, playSound, Sprite, TileMap, wasd } from 'playset'
    import { createRoot } from 'react-dom/client'
    function walk({ world, entity, input }) {
      world.get(entity, CharacterBody).velocity.x = input.axis('move') * 80
      if (input.pressed('Space')) playSound(world, '/jump.wav')
    }
    createRoot(document.body).render(
      <Game actions={{ move: wasd }}>
        <TileMap src="/level.tmx" />
        <Entity name="hero" onUpdate={walk}><Sprite src="/hero.json" /><Collider shape="rect" /><CharacterBody /></Entity>
        <Entity><Camera2D /><FollowCamera target="hero" /></Entity>
      </Game>,
    )`,
}

let scratch: Awaited<ReturnType<typeof createScratch>>
let app: string
let fiber: Awaited<ReturnType<typeof measure>> | undefined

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

/** The features, and the tools, that some of these files belong to. */
const featuresIn = (files: string[]) =>
  [
    ...new Set(
      files.flatMap(
        (file) => /^playset\/.*\/(?:features\/|(?=devtools|testing|element))([\w-]+)/.exec(file)?.[1] ?? [],
      ),
    ),
  ].sort()

test('a world alone brings no feature and no other package, and can save', async () => {
  const { size, lazySize, packages, code, eagerFiles } = await measure('world.js')
  console.log(`A world alone: ${(size + lazySize).toFixed(1)} kB gzipped`)
  expect(packages).toEqual(['playset'])
  // `createWorld` checks the option that collision adds.
  expect(eagerFiles.filter((file) => file.includes('/features/'))).toEqual([
    'playset/packages/core/dist/features/collision/options.js',
  ])
  await writeFiles(app, { 'built.js': code })
  expect((await run(app, process.execPath, 'built.js')).trim()).toBe('0')
})

test.each([
  { name: 'A cube', file: 'playset-cube.jsx', features: ['lights', 'meshes'] },
  {
    name: 'A small game',
    file: 'small-game.jsx',
    features: ['cameras', 'collision', 'lights', 'sound', 'sprites', 'tile-maps'],
  },
] as const)('$name loads only the features that it imports', async ({ name, file, features }) => {
  fiber ??= await measure('fiber-cube.jsx')
  const { size, lazySize, eagerFiles } = await measure(file)
  console.log(
    `${name}: ${size.toFixed(1)} kB gzipped, ${(size - fiber.size).toFixed(1)} kB above bare fiber's ` +
      `${fiber.size.toFixed(1)} kB; ${lazySize.toFixed(1)} kB more can load on demand`,
  )
  expect(featuresIn(eagerFiles.filter((each) => !each.endsWith('collision/options.js')))).toEqual(features)
  expect(eagerFiles.filter((each) => HEAVY.test(each))).toEqual([])
})

test('a cube has nothing of MD2, physics, maps or the inspector, not even to load later', async () => {
  const { packages, code } = await measure('playset-cube.jsx')
  expect(packages).toContain('playset')
  expect(packages.filter((name) => /leva|rapier|xml/.test(name))).toEqual([])
  expect(code).not.toMatch(/MD2_[A-Z]/)
})
