// Users run the built package, whose internal names are shortened, and the other tests run the source.

import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { copyInstalledCheckout, createScratch, listFiles, root, run, runTool, writeFiles } from './support/checkout.js'

const NODE_TEST = /^packages\/[^/]+\/test\/.*(?<!\.browser)\.test\.tsx?$/

/** Long searches for wrong results, which are run on the source. Quicker tests reach the same code by its short names. */
const SLOW =
  /core\/test\/(collision\/(?!events|queries|3d\/(events|models))|nav\/(crowd|slow|changed)|tilemap\/collision)/

const config = `
  import { readFileSync } from 'node:fs'
  import { resolve } from 'node:path'
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
  const alias = Object.entries(exports).flatMap(([path, entry]) =>
    entry.default ? { find: new RegExp('^playset' + path.slice(1) + '$'), replacement: resolve(entry.node ?? entry.default) } : [],
  )
  export default { resolve: { alias }, test: { testTimeout: 60_000, maxWorkers: '100%' } }`

let scratch: Awaited<ReturnType<typeof createScratch>>

beforeAll(async () => {
  scratch = await createScratch()
})

afterAll(() => scratch.remove())

/** Whether a file, and each helper that it imports, reaches Playset through its entry points alone. */
function usesOnlyEntries(file: string, files: string[], seen = new Set<string>()): boolean {
  if (seen.has(file)) return true
  seen.add(file)
  const imports = readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import\()'([.#][^']*)\.js'|'#core'/g)
  return Array.from(imports).every(([, path]) => {
    if (!path || path.includes('/src/')) return false
    const helper = files.find((other) => join(other).replace(/\.tsx?$/, '') === join(dirname(file), path))
    return !helper || usesOnlyEntries(helper, files, seen)
  })
}

test('the tests that use only the entry points pass on the built package', async () => {
  const files = await listFiles()
  const chosen = files.filter((file) => NODE_TEST.test(file) && !SLOW.test(file) && usesOnlyEntries(file, files))
  expect(chosen).toEqual(
    expect.arrayContaining(['packages/core/test/ecs/components.test.ts', 'packages/react/test/entity/tags.test.tsx']),
  )

  await copyInstalledCheckout(scratch.path)
  await run(scratch.path, process.execPath, 'scripts/build-packages.mjs')
  await writeFiles(scratch.path, { 'built.config.js': config })
  const output = await runTool(scratch.path, 'vitest', 'run', '--no-color', '--config', 'built.config.js', ...chosen)
  expect(output).toMatch(new RegExp(`Test Files .*passed.*\\(${chosen.length}\\)`))
})
