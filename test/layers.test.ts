import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { runInNewContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { listFiles, root } from './support/checkout.js'
import { globalsOf, importsOf } from './support/source.js'

/**
 * Each package's folders in order. A folder imports only from those before it, types and lazy imports included, except
 * that those of the kernel are one unit. `upward` lists the files that break the order, with the folders that they reach.
 */
const PACKAGES = {
  core: {
    layers: {
      base: 'errors files',
      kernel: 'ecs loop scene input assets world',
      services: 'save animation',
      features: 'obj pcx tiled camera light material sky mesh gltf md2 sprite particles sound pick collision',
      onFeatures: 'nav tilemap replay rewind',
    },
    upward: {
      // A type only: the world finds its saver by name.
      'world/world.ts': 'save',
      // Names the services that no component can bring.
      'save/saving.ts': 'gltf mesh pick',
      // Fetches the code for glTF with a world's first model.
      'mesh/mesh-renderer.ts': 'gltf',
      // A type only.
      'gltf/gltf-triangles.ts': 'collision',
    },
  },
  react: {
    layers: {
      kernel: 'world entity hooks view',
      services: 'assets input save batching flat',
      features: 'camera light sky mesh gltf material md2 sprite particles sound nav tilemap touch',
      onFeatures: 'pick label scene rewind components.ts',
      hosts: 'game embed element index.ts testing devtools',
    },
    upward: {
      // Types only.
      'batching/batch.ts': 'mesh',
      'batching/look.ts': 'mesh',
      'entity/entity.tsx': 'pick',
      'input/pointer.ts': 'pick',
      'view/restyler.ts': 'batching',
      'world/place.ts': 'scene',
      // Code that is fetched when a game first needs it.
      'mesh/model-asset.ts': 'gltf',
      'view/on-demand.ts': 'input light mesh pick',
      // Pointer handlers are props of <Entity> and <Each>.
      'entity/each.tsx': 'pick',
      'entity/entity-handle.ts': 'pick',
      // Whatever hands out a world gives it the code for saves.
      'hooks/use-world.ts': 'save',
      'view/frame-callbacks.ts': 'save',
      // The default lights, and the type of a lens.
      'view/view.ts': 'camera light',
    },
  },
}

/** What core may use beyond the language. Browsers, workers and Node all have these. */
const WEB_GLOBALS = ['TextDecoder', 'TextEncoder', 'atob', 'console', 'fetch', 'structuredClone']

const files = (await listFiles()).filter((path) => /\.(m?js|jsx|tsx?)$/.test(path))
const entries = Object.keys(manifest.exports).map((entry) => posix.join('playset', entry))
const dependencies = Object.keys(manifest.dependencies)
const peers = Object.keys(manifest.peerDependencies)

const filesIn = (folder: string) => files.filter((path) => path.startsWith(folder))

function importsIn(folder: string) {
  const found = filesIn(folder).flatMap((file) => importsOf(file).map((target) => ({ file, target })))
  expect(found, `imports in ${folder}`).not.toEqual([])
  return found
}

const isWithin = (target: string, names: string[]) => names.some((name) => `${target}/`.startsWith(`${name}/`))

describe.each(Object.entries(PACKAGES))('%s', (name, { layers, upward }) => {
  const source = `packages/${name}/src/`
  const order = Object.values(layers).flatMap((layer) => layer.split(' '))
  const kernel = layers.kernel.split(' ')
  const folderOf = (path: string) => path.slice(source.length).split('/')[0].replace(/\.js$/, '.ts')
  /** An entry file that the order leaves out comes last. */
  const placeOf = (folder: string) => order.indexOf(kernel.includes(folder) ? kernel[0] : folder) >>> 0

  test('every folder has one place in the order', () => {
    const folders = new Set(filesIn(source).map(folderOf))
    expect(order.toSorted()).toEqual(
      [...folders].filter((each) => !each.endsWith('.ts') || order.includes(each)).sort(),
    )
  })

  test('imports follow the order', () => {
    const reached: Record<string, Set<string>> = {}
    for (const { file, target } of importsIn(source)) {
      if (!target.startsWith(source) || placeOf(folderOf(target)) <= placeOf(folderOf(file))) continue
      ;(reached[file.slice(source.length)] ??= new Set()).add(folderOf(target))
    }
    const listed = Object.entries(reached).map(([file, folders]) => [file, [...folders].sort().join(' ')])
    expect(Object.fromEntries(listed)).toEqual(upward)
  })
})

test('the ECS and the loop import nothing beyond the kernel, with no exception', () => {
  const { base, kernel } = PACKAGES.core.layers
  const allowed = `${base} ${kernel}`.split(' ').map((folder) => `packages/core/src/${folder}`)
  const found = ['ecs', 'loop'].flatMap((folder) => importsIn(`packages/core/src/${folder}/`))
  expect(found.filter(({ target }) => !isWithin(target, allowed))).toEqual([])
})

test('core imports no React, no three and nothing of Node', () => {
  const allowed = ['packages/core/src', ...dependencies.filter((name) => !/react|three/.test(name))]
  expect(importsIn('packages/core/src/').filter(({ target }) => !isWithin(target, allowed))).toEqual([])
})

test('core is compiled without the globals of the DOM and of Node', () => {
  const { compilerOptions } = JSON.parse(readFileSync(join(root, 'packages/core/tsconfig.json'), 'utf8'))
  expect(compilerOptions.lib.filter((name: string) => /^dom/i.test(name))).toEqual([])
  expect(compilerOptions.types ?? []).toEqual([])
})

// The compiler's WebWorker library would also let `self`, `navigator`, `indexedDB` and `OffscreenCanvas` through.
test('core uses only the globals that every host has', () => {
  const language: string[] = runInNewContext('Object.getOwnPropertyNames(globalThis)')
  const own = language.filter((name) => name !== 'globalThis' && name !== 'console')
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
