import { readFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { layerViolation } from '../scripts/lint/layers.mjs'
import { createScratch, linkAllPackages, listFiles, root, runTool, writeFiles } from './support/checkout.js'
import { exportedNames, globalsOf, importsOf } from './support/source.js'

/** What core may use beyond the language. Browsers, workers and Node all have these. */
const WEB_GLOBALS = [
  'Response',
  'TextDecoder',
  'TextEncoder',
  'TransformStream',
  'atob',
  'console',
  'fetch',
  'structuredClone',
]

const files = (await listFiles()).filter((path) => /\.(m?js|jsx|tsx?)$/.test(path))
const entries = Object.keys(manifest.exports).map((entry) => posix.join('playset', entry))
const dependencies = Object.keys(manifest.dependencies)
const peers = Object.keys(manifest.peerDependencies)

const read = (file: string) => readFileSync(join(root, file), 'utf8')
const filesIn = (folder: string) => files.filter((path) => path.startsWith(folder))

function importsIn(folder: string) {
  const found = filesIn(folder).flatMap((file) => importsOf(file).map((target) => ({ file, target })))
  expect(found, `imports in ${folder}`).not.toEqual([])
  return found
}

const isWithin = (target: string, names: string[]) => names.some((name) => `${target}/`.startsWith(`${name}/`))

test.each([
  ['core/src/kernel/ecs/a.ts', '../../base/grown.js', undefined],
  ['core/src/kernel/ecs/a.ts', '../loop/loop.js', undefined],
  ['core/src/base/a.ts', '../kernel/ecs/store.js', /"base" cannot import from "kernel"/],
  ['core/src/formats/md2/a.ts', '../../engine.js', /"formats" cannot import from "services"/],
  ['core/src/kernel/ecs/a.ts', '../../services/saves/saver.js', /"kernel" cannot import from "services"/],
  ['core/src/services/saves/a.ts', '../../features/md2/index.js', /"services" cannot import from "features"/],
  ['core/src/engine.ts', './features/md2/index.js', /cannot import from "features"/],
  ['core/src/features/md2/a.ts', '../../engine.js', undefined],
  ['core/src/features/md2/a.ts', '../../formats.js', undefined],
  ['core/src/features/md2/a.ts', '../sprites/index.js', undefined],
  ['core/src/features/md2/a.ts', '../sprites/sprite.js', /only what a game can import/],
  ['core/src/features/md2/a.ts', '../../kernel/world/world.js', /only what a game can import/],
  ['core/src/features/md2/a.ts', '../../index.js', /an entry point/],
  ['core/src/features/md2/a.ts', '#core', /only its own source/],
  ['core/src/utils/a.ts', '../base/grown.js', /"utils" is no layer/],
  ['react/src/render/view/a.ts', '#core/kernel/world/world.js', undefined],
  ['react/src/render/view/a.ts', '../../bindings/index.js', /"render" cannot import from "bindings"/],
  ['react/src/render/view/a.ts', '#core/features/md2/index.js', /knows no feature/],
  ['react/src/bindings/a.ts', '../../../core/src/index.js', /only its own source/],
  ['react/src/features/md2/a.ts', '#core', undefined],
  ['react/src/features/md2/a.ts', '#core/features/md2/md2-clips.js', undefined],
  ['react/src/features/md2/a.ts', '#core/features/sprites/sprite-clips.js', /only what a game can import/],
  ['react/src/features/md2/a.ts', '#core/kernel/world/world.js', /only what a game can import/],
  ['react/src/features/md2/a.ts', '../../render/view/view.js', /only what a game can import/],
  ['react/src/features/md2/a.ts', '../../hosts/game/game.js', /"features" cannot import from "hosts"/],
  ['react/src/hosts/game/a.ts', '../../features/lights/daylight.js', undefined],
])('the lint rule on %s importing %s', (file, specifier, expected) => {
  expect(layerViolation(`packages/${file}`, specifier)).toEqual(expected && expect.stringMatching(expected))
})

test('the linter refuses a type from a later layer, a lazy import of one, and a cycle', async ({ onTestFinished }) => {
  const scratch = await createScratch()
  onTestFinished(scratch.remove)
  for (const part of ['.oxlintrc.json', 'scripts/lint', 'scripts/run.mjs', 'cli/lint.mjs']) {
    await cp(join(root, part), join(scratch.path, part), { recursive: true })
  }
  await linkAllPackages(scratch.path)
  await writeFiles(join(scratch.path, 'packages/core/src'), {
    'base/typed.ts': "import type { A } from '../kernel/a.js'\nexport type B = A",
    'base/lazy.ts': "export const lazy = import('../kernel/a.js')",
    'kernel/a.ts': "import { b } from './b.js'\nexport type A = number\nexport const a = (): number => b()",
    'kernel/b.ts': "import { a } from './a.js'\nexport const b = (): number => a()",
  })
  const output = await runTool(scratch.path, 'oxlint', '-f', 'unix', 'packages').catch((error: Error) => error.message)
  expect(output).toMatch(/typed\.ts.*playset\(layers\)/)
  expect(output).toMatch(/lazy\.ts.*playset\(layers\)/)
  expect(output).toMatch(/a\.ts.*no-cycle/)
})

test('no file is excused from the layers or from the ban on cycles', () => {
  const excused = filesIn('packages/').filter((file) =>
    /-disable.*(layers|no-cycle)|-disable(-\w+)*$/m.test(read(file)),
  )
  expect(excused).toEqual([])
})

test('each feature has an index that starts by saying what it is', () => {
  const folders = new Set(files.flatMap((file) => /^packages\/\w+\/src\/features\/[^/]+/.exec(file) ?? []))
  expect(folders.size).toBeGreaterThan(20)
  expect([...folders].filter((folder) => !read(`${folder}/index.ts`).startsWith('// '))).toEqual([])
})

test('all that a feature may import is public', () => {
  const exportsOf = (file: string) => exportedNames(`packages/${file}`)
  const published = {
    core: new Set(exportsOf('core/src/index.ts')),
    react: new Set([...exportsOf('react/src/index.ts'), ...exportsOf('react/src/extend.ts')]),
  }
  const importable = files.filter((file) => /\/src\/(engine|bindings\/index|features\/[^/]+\/index)\.ts$/.test(file))
  const hidden = importable.flatMap((file) => {
    const names = published[file.includes('/core/') ? 'core' : 'react']
    return exportedNames(file).flatMap((name) => (names.has(name) ? [] : `${file}: ${name}`))
  })
  expect(published.react).toContain('withDrawer')
  expect(hidden).toEqual([])
})

test("the renderer knows no React, and one file has all that is used of React's and fiber's internals", () => {
  expect(importsIn('packages/react/src/render/').filter(({ target }) => /^@?react/.test(target))).toEqual([])
  const internals = /_reactInternals|_INTERNALS_|\b_roots\b|\breconciler\.|\binternal\.|__r3f|\$\$typeof/
  expect(filesIn('packages/react/src/').filter((file) => internals.test(read(file)))).toEqual([
    'packages/react/src/bindings/peer-internals.ts',
  ])
})

test('core imports no React, no three and nothing of Node', () => {
  // The build puts Draco's decoder into the package, without its use of Node.
  const allowed = ['packages/core/src', 'draco3d', ...dependencies.filter((name) => !/react|three/.test(name))]
  expect(importsIn('packages/core/src/').filter(({ target }) => !isWithin(target, allowed))).toEqual([])
})

test('core is compiled without the globals of the DOM and of Node', () => {
  const { compilerOptions } = JSON.parse(read('packages/core/tsconfig.json'))
  expect(compilerOptions.lib.filter((name: string) => /^dom/i.test(name))).toEqual([])
  expect(compilerOptions.types ?? []).toEqual([])
})

// The compiler's WebWorker library would also let `self`, `navigator`, `indexedDB` and `OffscreenCanvas` through.
test('core uses only the globals that every host has', () => {
  const language: string[] = runInNewContext('Object.getOwnPropertyNames(globalThis)')
  const own = [...language, 'arguments'].filter((name) => name !== 'globalThis' && name !== 'console')
  const used = new Set(filesIn('packages/core/src/').flatMap(globalsOf))
  expect([...used].filter((name) => !own.includes(name)).sort()).toEqual(WEB_GLOBALS)
})

test('the React package imports core as #core, and only packages that an install provides', () => {
  const allowed = ['packages/react/src', '#core', ...dependencies, ...peers]
  expect(importsIn('packages/react/src/').filter(({ target }) => !isWithin(target, allowed))).toEqual([])
})

test('the sandbox imports only the public entries', () => {
  const internal = importsIn('apps/sandbox/').filter(
    ({ target }) => isWithin(target, ['packages', '#core', '@playset', 'playset']) && !entries.includes(target),
  )
  expect(internal).toEqual([])
})
