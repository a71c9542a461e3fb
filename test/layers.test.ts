import { readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { parseSync, Visitor } from 'vite'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { listFiles, root } from './support/checkout.js'

const files = (await listFiles()).filter((path) => /\.(m?js|jsx|tsx?)$/.test(path))
const entries = Object.keys(manifest.exports).map((entry) => posix.join('playset', entry))
const dependencies = Object.keys(manifest.dependencies)
const peers = Object.keys(manifest.peerDependencies)

/** Every import in a folder, types and lazy ones included. A relative one's `target` is its path from the root. */
function importsIn(folder: string) {
  const found: { file: string; target: string }[] = []
  for (const file of files.filter((path) => path.startsWith(folder))) {
    const add = ({ source }: { source?: object | null }) => {
      if (!source || !('value' in source) || typeof source.value !== 'string') return
      const name = source.value
      found.push({ file, target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : name })
    }
    new Visitor({
      ImportDeclaration: add,
      ImportExpression: add,
      ExportAllDeclaration: add,
      ExportNamedDeclaration: add,
      TSImportType: add,
    }).visit(parseSync(file, readFileSync(join(root, file), 'utf8')).program)
  }
  expect(found, `imports in ${folder}`).not.toEqual([])
  return found
}

const isWithin = (target: string, names: string[]) => names.some((name) => `${target}/`.startsWith(`${name}/`))

test('core imports no React, no three and nothing of Node', () => {
  const allowed = ['packages/core/src', ...dependencies.filter((name) => !/react|three/.test(name))]
  expect(importsIn('packages/core/src/').filter(({ target }) => !isWithin(target, allowed))).toEqual([])
})

test('core is compiled without the globals of the DOM and of Node', () => {
  const { compilerOptions } = JSON.parse(readFileSync(join(root, 'packages/core/tsconfig.json'), 'utf8'))
  expect(compilerOptions.lib.filter((name: string) => /^dom/i.test(name))).toEqual([])
  expect(compilerOptions.types ?? []).toEqual([])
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
