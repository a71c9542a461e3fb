import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { chromiumOptions } from './scripts/chromium.mjs'
import { sourceAliases } from './vite.config.js'

const MINUTE = 60_000
const browserTests = '{packages,apps}/*/test/**/*.browser.test.{ts,tsx}'
/**
 * These define no components that another file could meet, so they share their modules and spare a second each. The tests
 * of Rapier's memory have to see it start.
 */
const sharedTests =
  'packages/core/test/{animation,collision,files,gltf,ldtk,md2,nav,obj,pcx,sound,sprite,tiled,tilemap}/**/!(memory).test.ts'
const packageTests = 'test/{api,art,create,docs,layers,next,package,rigged-art,size,tiled-vite}.test.ts'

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
  test: {
    // The limits only end a hung test: two busy cores that draw in software must fit inside them.
    testTimeout: MINUTE,
    hookTimeout: MINUTE,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['{packages,apps}/*/test/**/*.test.{ts,tsx}'],
          exclude: [browserTests, sharedTests],
          // Vitest's default leaves one core idle, which of two is half.
          maxWorkers: '100%',
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        test: {
          name: 'node-shared',
          include: [sharedTests],
          isolate: false,
          maxWorkers: '100%',
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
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
      // These mostly install and compile, so they run beside the browser's, which leave a core free.
      {
        extends: true,
        test: { ...endToEnd, name: 'package', include: [packageTests], sequence: { groupOrder: 1 } },
      },
      {
        extends: true,
        test: {
          ...endToEnd,
          name: 'e2e',
          include: ['test/*.test.ts'],
          exclude: [packageTests],
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
})
