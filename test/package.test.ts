import { existsSync } from 'node:fs'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { formatMessage } from 'publint/utils'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { copyCheckout, createScratch, linkPackages, root, run, runTool, writeFiles } from './support/checkout.js'
import { appCompilerOptions, packOnce } from './support/consumer.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

const ENTRIES = ['playset', 'playset/core', 'playset/formats', 'playset/testing', 'playset/devtools']
const PEERS = Object.keys(manifest.peerDependencies)

const gameSource = `
import { createRoot } from 'react-dom/client'
import { Entity, Game, MeshRenderer, defineResource, useResource, type EntityTick } from 'playset'
import { Inspector } from 'playset/devtools'

const Score = defineResource('Score', { points: 0 })
const Hud = () => <output>{useResource(Score).points} points</output>

function score({ world }: EntityTick) {
  world.resource(Score).points = 7
}

createRoot(document.getElementById('root')!).render(
  <Game hud={<Hud />}>
    <Entity onUpdate={score}><MeshRenderer shape="box" /></Entity>
    <Inspector />
  </Game>,
)
`

// Were a type `any`, the line under its directive would compile, and tsc would report the unused directive.
const typeProofs = `
import { Each, Entity, MeshRenderer, Scene, defineComponent, useComponent, useEvent, withJsx } from 'playset'
import { Transform, createWorld, defineComponent as defineData, defineEvent, not } from 'playset/core'
import { Inspector, useDebugControls } from 'playset/devtools'
import { parseObj } from 'playset/formats'
import { renderGame } from 'playset/testing'

const Health = defineComponent('Health', { hp: 100 })
const world = createWorld()
const entity = world.spawn(Health)
export const sum: number = world.get(entity, Health).hp + world.get(entity, Transform).position.x
export const hero = <Entity name="hero"><Health hp={5} /><MeshRenderer shape="box" /><Inspector /></Entity>
export const corners: number = parseObj(new Uint8Array()).meshes[0].indices.length
const game = await renderGame(hero)
export const sameWorldType: typeof world = game.world

// @ts-expect-error
export const wrongField = <Health hp="x" />
// @ts-expect-error
export const wrongBuiltIn = <MeshRenderer visible="yes" />
// @ts-expect-error
world.get(entity, Health).mana
// @ts-expect-error
world.get(entity, Transform).position.nope
// @ts-expect-error
parseObj(new Uint8Array()).meshes[0].nope
// @ts-expect-error
export const wrongInspector = <Inspector nope />
// @ts-expect-error
useDebugControls.nope
// @ts-expect-error
game.world.nope

const Armour = defineData('Armour', { worth: 1 })
const Frozen = defineData('Frozen')
const Hit = defineEvent('Hit', { damage: 1 })
defineData('Knight', {}, { requires: [Frozen, [Armour, { worth: 3 }]] })
world.spawn(Frozen, [Armour, { worth: 3 }], [Transform, { position: [1, 2, 3] }])
world.emit(Hit, { damage: 2 })
world.query(Frozen, Armour, not(Frozen), Transform).each((_, armour, transform) => {
  transform.position.x += armour.worth
  // @ts-expect-error
  armour.position
})
// @ts-expect-error
world.query(Frozen, not(Armour)).each((_entity, _view) => {})
// @ts-expect-error
world.spawn([Armour, { worth: 'x' }])
// @ts-expect-error
world.spawn([Armour, { worth: 1, mana: 1 }])
// @ts-expect-error
world.add(entity, Armour, { mana: 1 })
// @ts-expect-error
defineData('Squire', {}, { requires: [[Armour, { worth: 'x' }]] })
// @ts-expect-error
defineData('Mage', {}, { requires: [[Armour, { mana: 1 }]] })
// @ts-expect-error
world.emit(Hit, { damage: 'x' })
// @ts-expect-error
world.spawn(Hit)

const ArmourTag = withJsx(Armour)
const Hull = defineComponent('Hull', {}, { listeners: { onHit: Hit } })
export const armed = <Each of={[Health, not(Frozen)]}>{() => <Hull onHit={(hit) => hit.world.destroy(hit.damage)} />}</Each>
export const useHp = (): number | undefined => useComponent('hero', Health)?.hp
// @ts-expect-error
export const unknownProp = <Health mana={1} />
// @ts-expect-error
export const tagWithChildren = <Health><Hull /></Health>
// @ts-expect-error
export const wrongWrapped = <ArmourTag worth="x" />
// @ts-expect-error
export const wrongListener = <Hull onHit={(hit) => hit.mana} />
// @ts-expect-error
export const unknownListener = <Health onHit={() => {}} />
// @ts-expect-error
export const wrongUpdate = <Entity onUpdate={(tick) => tick.nope} />
// @ts-expect-error
export const wrongResets = <Scene resets={[Health]} />
// @ts-expect-error
export const useMana = () => useComponent('hero', Health)?.mana
// @ts-expect-error
export const useHits = () => useEvent(Hit, (hit) => hit.mana)
`

let scratch: Awaited<ReturnType<typeof createScratch>>
let tarball: string

beforeAll(async () => {
  scratch = await createScratch()
  tarball = await packOnce()
})

afterAll(() => scratch.remove())

async function commitWorkingTree() {
  const repository = join(scratch.path, 'repository')
  await copyCheckout(repository)
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false', 'core.hooksPath=none']
  const git = (...args: string[]) => run(repository, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args)
  await git('init')
  await git('add', '.')
  await git('commit', '--message', 'Snapshot')
  return `git+${pathToFileURL(repository).href}`
}

/** Runs a module in plain Node, in the app, and gives the JSON that it printed last. */
async function evaluate(app: string, source: string) {
  const output = await run(app, process.execPath, '--input-type=module', '--eval', source)
  return JSON.parse(output.trim().split('\n').at(-1)!)
}

describe('the tarball', () => {
  test('holds the current build and nothing else', async () => {
    const files = (await run(scratch.path, 'tar', '-tzf', tarball)).trim().split('\n')
    const expected =
      /^package\/(package\.json|README\.md|LICENSE|cli\/([\w-]+\.mjs|starter\/.*)|packages\/\w+\/dist\/(.*\.(js|d\.ts)|standalone\/(LICENSES\.md|[\w-]+\.wasm)))$/
    expect(files.filter((file) => !expected.test(file) || file.includes('removed-long-ago'))).toEqual([])
    expect(files).toContain('package/LICENSE')
  })

  test('passes publint', async () => {
    const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(await readFile(tarball)).buffer } })
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([])
  })
})

test('the lockfile names no download address', async () => {
  expect(await readFile(join(root, 'package-lock.json'), 'utf8')).not.toMatch(/"resolved": "\w+:/)
})

/** Installs Playset in an app, from a tarball or a git URL, and gives the names of the packages that came with it. */
async function install(app: string, source: string): Promise<string[]> {
  await writeFiles(app, { 'package.json': { private: true, type: 'module' } })
  // The peers are lent by the checkout, so that a release of theirs cannot change the result.
  const flags = ['--legacy-peer-deps', '--prefer-offline', '--ignore-scripts=false', '--no-audit', '--no-fund']
  await run(app, 'npm', 'install', source, ...flags)
  return (await readdir(join(app, 'node_modules'))).filter((name) => !name.startsWith('.'))
}

describe('an install', () => {
  let app: string
  let installed: string[]

  beforeAll(async () => {
    app = join(scratch.path, 'app')
    installed = await install(app, tarball)
    await writeFiles(app, {
      'tsconfig.json': { compilerOptions: appCompilerOptions, include: ['src'] },
      'vite.config.js': `import react from '@vitejs/plugin-react'\nexport default { plugins: [react()] }`,
      'index.html': '<div id="root" style="height: 300px"></div><script type="module" src="/src/main.tsx"></script>',
      'src/main.tsx': gameSource,
      'src/type-proofs.tsx': typeProofs,
    })
    await linkPackages(app, [...PEERS, '@types/react-dom', 'vite', '@vitejs/plugin-react'])
  })

  // So what the other tests find holds for both.
  test('from git gives the same files, packages and command as from the tarball', async () => {
    const other = join(scratch.path, 'app-from-git')
    expect(await install(other, await commitWorkingTree())).toEqual(installed)
    // The bundler's names for the prebuilt script's chunks may depend on where it ran.
    expect(existsSync(join(other, 'node_modules/playset/packages/react/dist/standalone/playset-view.js'))).toBe(true)
    expect(
      await run(other, 'diff', '-r', '-x', 'standalone', join(app, 'node_modules/playset'), 'node_modules/playset'),
    ).toBe('')
    expect(await run(other, join(other, 'node_modules/.bin/playset'), '--version')).toBe(`${manifest.version}\n`)
  })

  /** Imports each entry while the given packages are absent, and gives the errors by entry. */
  async function importWithout(absent: string[]) {
    for (const name of absent) await rm(join(app, 'node_modules', name))
    try {
      return await evaluate(
        app,
        `const errors = {}
        for (const entry of ${JSON.stringify(ENTRIES)}) await import(entry).catch((error) => (errors[entry] = error.message))
        console.log(JSON.stringify(errors))`,
      )
    } finally {
      await linkPackages(app, absent)
    }
  }

  test('every entry imports in Node, with no DOM and no test library', async () => {
    expect(installed).toContain('playset')
    expect(installed.filter((name) => /test|jsdom|leva|^@playset/.test(name))).toEqual([])
    expect(await importWithout([])).toEqual({})
  })

  test('it holds the prebuilt script', () => {
    expect(existsSync(join(app, 'node_modules/playset/packages/react/dist/standalone/playset-view.js'))).toBe(true)
  })

  test('its command creates a game that carries the package', async () => {
    const game = join(scratch.path, 'game')
    await run(app, join(app, 'node_modules/.bin/playset'), 'create', game)
    const files = await run(game, 'tar', '-tzf', `vendor/playset-${manifest.version}.tgz`)
    expect(files.split('\n').sort()).toEqual((await run(game, 'tar', '-tzf', tarball)).split('\n').sort())
  })

  test('only playset/devtools needs Leva', async () => {
    expect(await importWithout(['leva'])).toEqual({ 'playset/devtools': expect.stringContaining("'leva'") })
  })

  test('playset/core and playset/formats need no peer', async () => {
    expect(Object.keys(await importWithout(PEERS))).toEqual(['playset', 'playset/testing', 'playset/devtools'])
  })

  test('all entries share one copy of core', async () => {
    const shared = await evaluate(
      app,
      `import * as playset from 'playset'
      import * as core from 'playset/core'
      import { parseObj } from 'playset/formats'
      import { renderGame } from 'playset/testing'
      import { createElement } from 'react'

      let parseError
      try { parseObj(new TextEncoder().encode('v 0 0 0\\nf 1 2 3\\n')) } catch (error) { parseError = error }
      const game = await renderGame(createElement(playset.Entity, { name: 'hero' }))
      const hasTransform = game.world.has(game.world.find('hero'), core.Transform)
      await game.unmount()
      console.log(JSON.stringify({
        defineEvent: playset.defineEvent === core.defineEvent,
        PlaysetError: playset.PlaysetError === core.PlaysetError,
        formats: parseError instanceof core.PlaysetError,
        testing: hasTransform,
      }))`,
    )
    expect(shared).toEqual({ defineEvent: true, PlaysetError: true, formats: true, testing: true })
    expect(existsSync(join(app, 'node_modules/playset/node_modules/@playset'))).toBe(false)
  })

  test.each(['Bundler', 'NodeNext'])('all entries have real types under %s resolution', async (resolution) => {
    const flags = ['--moduleResolution', resolution, '--module', resolution === 'Bundler' ? 'ESNext' : resolution]
    expect(await runTool(app, 'tsc', ...flags)).toBe('')
  })

  // With `skipLibCheck`, which every app sets, an import that leads nowhere silently becomes `any`.
  test('the declarations hold no error', async () => {
    const report = await runTool(app, 'tsc', '--skipLibCheck', 'false', '--pretty', 'false').catch(String)
    expect(report.split('\n').filter((line) => line.startsWith('node_modules/playset/'))).toEqual([])
  })

  test('a Vite app builds, and its game runs', async ({ onTestFinished }) => {
    await runTool(app, 'vite', 'build')
    const server = await serveFolder(join(app, 'dist'))
    onTestFinished(server.close)
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const { page, errors } = await openPage(browser, server.url)
    await expect
      .poll(async () => [...errors, ...(await page.locator('output').allTextContents())])
      .toEqual(['7 points'])
  })
})
