import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ENTRIES } from '../scripts/api/entries.mjs'
import { readSurface, type Item } from '../scripts/api/read-surface.mjs'
import { REFERENCE_FOLDER, referenceOf } from '../scripts/api/reference.mjs'
import { SNAPSHOT_FILE, snapshotOf } from '../scripts/api/snapshot.mjs'
import { root } from './support/checkout.js'

const { items, modules } = await readSurface()

const read = (path: string) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')
const placesOf = (found: Item[]) => found.map(({ place, name }) => `${place} ${name}`)

test('the public API is that of the snapshot', () => {
  const advice = 'A removal or a change breaks the API promise. For an addition, run `npm run api`'
  expect(snapshotOf(items), advice).toBe(read(SNAPSHOT_FILE))
})

test('the reference is up to date', async () => {
  const pages = await referenceOf(items)
  const onDisk = readdirSync(join(root, REFERENCE_FOLDER)).map((name) => `${REFERENCE_FOLDER}/${name}`)
  expect(onDisk.sort(), 'Run `npm run api`').toEqual(Object.keys(pages).sort())
  for (const [path, text] of Object.entries(pages)) expect(read(path), `Run \`npm run api\` for ${path}`).toBe(text)
})

test('the reference lists no member that users cannot reach', async () => {
  const text = Object.values(await referenceOf(items)).join('\n')
  expect(text.match(/^\| `#.*|.*@internal.*|.*setTranslation.*/gm)).toBeNull()
})

test.each(Object.keys(ENTRIES))('%s exports at run time the values that its types declare', (entry) => {
  const declared = items.filter(({ isValue, entries }) => isValue && entries.includes(entry)).map(({ name }) => name)
  expect(declared).not.toEqual([])
  expect(Object.keys(modules[entry]).sort()).toEqual(declared.sort())
})

test('every export has a doc comment', () => {
  expect(placesOf(items.filter(({ entries, comment }) => entries.length > 0 && !comment))).toEqual([])
})

test('nothing public is of type any', () => {
  expect(placesOf(items.filter(({ hasAny }) => hasAny))).toEqual([])
})

test('no internal class or type can be reached from an export', () => {
  const leaks = items.filter(
    ({ kind, name, entries }) => /Internal/.test(name) || (kind === 'class' && !entries.length),
  )
  const routes = leaks.map((leak) => ({
    leak: `${leak.place} ${leak.name}`,
    through: placesOf(items.filter(({ exposes }) => exposes.includes(leak))),
  }))
  expect(routes).toEqual([])
})
