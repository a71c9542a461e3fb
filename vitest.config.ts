import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { chromiumOptions } from './scripts/chromium.mjs'
import { cachedSources } from './test/support/cached-sources.js'
import { plainExports } from './test/support/plain-exports.js'
import { sourceAliases } from './vite.config.js'

const MINUTE = 60_000
const browserTests = '{packages,apps}/*/test/**/*.browser.test.{ts,tsx}'
/** These define no components that another file could meet, so they also share Playset's modules. */
const sharedTests =
  'packages/core/test/{animation,collision,files,gltf,ldtk,md2,nav,obj,pcx,sound,sprite,tiled,tilemap}/**/*.test.ts'
const longPlay = 'test/long-play.test.ts'
/** The end-to-end tests that mostly install and compile, and play no game against the clock. */
const packageTests = [
  'test/{api,art,chromium,content-security,create,docs,errors,extend,gltf-vite,hot-reload}.test.ts',
  'test/{layers,next,package,rigged-art,size,storybook,tiled-vite}.test.ts',
]

/** Signs that a test changes or measures more than Playset's own modules, which are all that is made anew for each file. */
const NEEDS_PROCESS =
  /@vitest-environment|vi\.(mock|doMock|hoisted|resetModules|stub\w+|useFakeTimers|setSystemTime)\b|globalThis|process\.|WebAssembly|@testing-library/

/** The Node tests that get a process of their own, which costs each a second more. */
const isolatedTests = ['packages/core/test', 'packages/react/test', 'apps/sandbox/test'].flatMap((folder) =>
  readdirSync(join(import.meta.dirname, folder), { recursive: true, encoding: 'utf8' })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => /(?<!\.browser)\.test\.tsx?$/.test(path))
    .filter((path) => NEEDS_PROCESS.test(readFileSync(join(import.meta.dirname, path), 'utf8'))),
)

// Vitest's default leaves one core idle, which of two is half.
const inNode = { maxWorkers: '100%', sequence: { groupOrder: 0 } }

const endToEnd = {
  globalSetup: 'test/support/run-folder.ts',
  fileParallelism: false,
  testTimeout: 5 * MINUTE,
  hookTimeout: 10 * MINUTE,
  expect: { poll: { timeout: MINUTE / 2 } },
}

/** Vite reloads the page, and so breaks the run, when it meets a dependency late. */
const browserDependencies = [
  '@dimforge/rapier2d-deterministic-compat',
  '@dimforge/rapier3d-deterministic-compat',
  '@react-three/drei',
  '@react-three/fiber',
  '@react-three/postprocessing',
  '@rgrove/parse-xml',
  '@testing-library/react',
  'bidi-js',
  'colord',
  'colord/plugins/names',
  'draco3d/draco_decoder_nodejs.js',
  'earcut',
  'ensure-string',
  'fast-check',
  'fast-png',
  'fflate',
  'fzstd',
  'leva',
  'meshoptimizer/decoder',
  'navcat',
  'postprocessing',
  'react',
  'react/jsx-dev-runtime',
  'react/jsx-runtime',
  'react-dom',
  'react-dom/client',
  'react-dom/server',
  'three',
  'three/addons/controls/TransformControls.js',
  'three/addons/loaders/GLTFLoader.js',
  'three/addons/loaders/HDRLoader.js',
  'three/addons/loaders/TGALoader.js',
  'three/addons/utils/BufferGeometryUtils.js',
  'three/addons/utils/SkeletonUtils.js',
]

export default defineConfig({
  resolve: { alias: sourceAliases },
  plugins: [plainExports()],
  test: {
    // The limits only end a hung test: two busy cores that draw in software must fit inside them.
    testTimeout: MINUTE,
    hookTimeout: MINUTE,
    projects: [
      {
        extends: true,
        test: {
          ...inNode,
          name: 'node',
          include: ['{packages,apps}/*/test/**/*.test.{ts,tsx}'],
          exclude: [browserTests, sharedTests, ...isolatedTests],
          isolate: false,
          setupFiles: 'test/support/fresh-modules.ts',
          // Rapier has state of its own, so it too is evaluated anew for each file.
          server: { deps: { inline: [/@dimforge/] } },
        },
      },
      {
        extends: true,
        test: { ...inNode, name: 'node-shared', include: [sharedTests], exclude: isolatedTests, isolate: false },
      },
      { extends: true, test: { ...inNode, name: 'node-isolated', include: [...isolatedTests, longPlay] } },
      {
        extends: true,
        plugins: [cachedSources()],
        optimizeDeps: { include: browserDependencies, entries: [browserTests] },
        test: {
          name: 'browser',
          include: [browserTests],
          // Focus, pointer lock and the limit of 16 WebGL contexts are shared between pages.
          fileParallelism: false,
          testTimeout: 2 * MINUTE,
          expect: { poll: { timeout: MINUTE / 2 } },
          sequence: { groupOrder: 1 },
          browser: {
            enabled: true,
            headless: true,
            provider: playwright({ launchOptions: chromiumOptions() }),
            instances: [{ browser: 'chromium' }],
            viewport: { width: 800, height: 600 },
            screenshotFailures: false,
            connectTimeout: 3 * MINUTE,
          },
        },
      },
      // These run beside the browser's, which leave a core free.
      {
        extends: true,
        test: { ...endToEnd, name: 'package', include: packageTests, sequence: { groupOrder: 1 } },
      },
      {
        extends: true,
        test: {
          ...endToEnd,
          name: 'e2e',
          include: ['test/*.test.ts'],
          exclude: [...packageTests, longPlay],
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
})
