import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import react from '@vitejs/plugin-react'
import type { Browser, Page } from 'playwright'
import { createServer, type ViteDevServer } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { sourceAliases } from '../vite.config.js'
import { createScratch, linkAllPackages, root, writeFiles } from './support/checkout.js'
import { launchChromium, openPage } from './support/page.js'

// Each counter goes up by a step that its code names, so a step shows which code ran and a sum that nothing was reset.
const app = {
  'index.html': '<div id="root" style="height: 90px"></div><script type="module" src="/main.tsx"></script>',
  'main.tsx': `
    import { StrictMode } from 'react'
    import { createRoot } from 'react-dom/client'
    import { App } from './app'
    createRoot(document.getElementById('root')!).render(<StrictMode><App /></StrictMode>)`,
  'app.tsx': `
    import { Game, Scene } from 'playset'
    import { Hero } from './hero'
    import { Probe } from './probe'
    export function App() {
      return <Game paused hud={<p>Level 1</p>}><Scene><Hero /></Scene><Probe /></Game>
    }`,
  'probe.tsx': `
    import { useWorld } from 'playset'
    import { storesAt } from '#core/kernel/ecs/registry.js'
    import { readRow } from '#core/kernel/ecs/table.js'
    export function Probe() {
      const world = useWorld()
      const valuesOf = (entity) => storesAt(world.registry, world.entities.indexOf(entity))
        .map((store) => readRow(store.table, world.entities.indexOf(entity)))
      const peek = () => Object.assign({ entities: world.query().entities }, ...valuesOf(world.find('hero')))
      Object.assign(window, { world, peek })
      return null
    }`,
  'hero.tsx': `
    import { defineComponent, Entity, MeshRenderer, Transform } from 'playset'
    import { Fuel } from './fuel'
    const Age = defineComponent('Age', { age: 0 }, {
      systems: [({ world }) => world.query(Age).each((_, values) => { values.age += 1 })],
      onAdd: ({ world, entity }) => { world.get(entity, Age).age += 100 },
    })
    export function Hero() {
      return (
        <Entity name="hero" onUpdate={({ world, entity }) => { world.get(entity, Transform).position.x += 1 }}>
          <Transform position={[5, 0, 0]} />
          <MeshRenderer shape="box" color="red" />
          <Age />
          <Fuel fuel={500} />
          <Entity name="hat" />
        </Entity>
      )
    }`,
  'fuel.ts': `
    import { defineComponent } from 'playset'
    import { burn } from './burn'
    export const Fuel = defineComponent('Fuel', { fuel: 0 }, {
      systems: [({ world }) => world.query(Fuel).each((_, tank) => { tank.fuel -= burn() * 1 })],
    })`,
  'burn.ts': 'export const burn = () => 1',
}

interface Hero {
  entities: number[]
  position: { x: number }
  age: number
  fuel: number
}

let scratch: Awaited<ReturnType<typeof createScratch>>
let server: ViteDevServer
let browser: Browser
let page: Page
let errors: string[]

beforeAll(async () => {
  scratch = await createScratch()
  await linkAllPackages(scratch.path)
  await writeFiles(scratch.path, app)
  server = await createServer({
    configFile: false,
    root: scratch.path,
    plugins: [react()],
    resolve: { alias: sourceAliases },
    logLevel: 'silent',
    // The edits are announced by hand, since a watcher may drop one that follows another closely.
    server: { host: '127.0.0.1', port: 0, watch: null, fs: { allow: [scratch.path, root] } },
  })
  await server.listen()
  browser = await launchChromium()
  ;({ page, errors } = await openPage(browser, server.resolvedUrls!.local[0]))
  await page.waitForFunction('window.world?.find("hero")')
  await page.evaluate('window.firstWorld = world; world.spawn(); world.step(3)')
})

afterAll(async () => {
  await browser?.close()
  await server?.close()
  await scratch?.remove()
})

const peek = () => page.evaluate<Hero>('peek()')
const counters = ({ position, age, fuel }: Hero) => ({ x: position.x, age, fuel })

/** Saves an edit, waits until React has refreshed, and checks that the same game is running with the same values. */
async function edit(file: string, from: string, to: string) {
  const before = await peek()
  const path = join(scratch.path, file)
  const source = await readFile(path, 'utf8')
  expect(source).toContain(from)
  await writeFile(path, source.replace(from, to))
  await page.evaluate(`import('/@react-refresh').then(() => {
    window.isRefreshed = false
    // The refresh itself follows its hooks within the same task.
    __registerBeforePerformReactRefresh(() => void setTimeout(() => (window.isRefreshed = true)))
  })`)
  server.watcher.emit('change', path)
  await page.waitForFunction('window.isRefreshed')
  const after = await peek()
  expect(await page.evaluate('world === window.firstWorld')).toBe(true)
  expect([after.entities, counters(after), errors]).toEqual([before.entities, counters(before), []])
}

/** What one tick adds to each counter. */
async function stepOfEach() {
  const before = counters(await peek())
  await page.evaluate('world.step()')
  const after = counters(await peek())
  return { x: after.x - before.x, age: after.age - before.age, fuel: after.fuel - before.fuel }
}

test('the game has state to lose', async () => {
  expect(await peek()).toMatchObject({ entities: [1, 2, 3], position: { x: 8 }, age: 103, fuel: 497 })
})

test("editing a component's callback and props", async () => {
  await edit('hero.tsx', 'position.x += 1', 'position.x += 2')
  await edit('hero.tsx', 'color="red"', 'color="blue"')
  expect(await peek()).toMatchObject({ color: 'blue' })
  expect(await stepOfEach()).toMatchObject({ x: 2 })
})

test('editing the file that renders <Game>', async () => {
  await edit('app.tsx', 'Level 1', 'Level 2')
  expect(await page.textContent('p')).toBe('Level 2')
})

test('editing a defineComponent in a .tsx file', async () => {
  await edit('hero.tsx', 'values.age += 1', 'values.age += 3')
  expect(await stepOfEach()).toMatchObject({ age: 3 })
})

test('editing a defineComponent in a .ts file, and code that its system imports', async () => {
  await edit('fuel.ts', 'burn() * 1', 'burn() * 2')
  expect(await stepOfEach()).toMatchObject({ fuel: -2 })
  await edit('burn.ts', '1', '5')
  expect(await stepOfEach()).toMatchObject({ fuel: -10 })
})

test('adding a field, in either kind of file', async () => {
  await edit('hero.tsx', '{ age: 0 }', '{ age: 0, wisdom: 7 }')
  await edit('fuel.ts', '{ fuel: 0 }', "{ grade: 'super', fuel: 0 }")
  expect(await peek()).toMatchObject({ wisdom: 7, grade: 'super' })
  expect(await stepOfEach()).not.toMatchObject({ age: 0 })
})
