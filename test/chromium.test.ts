import { chmod } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { findChromium } from '../scripts/chromium.mjs'
import { createScratch, writeFiles } from './support/checkout.js'

const scratch = await createScratch()
const chosen = join(scratch.path, 'my-browser')
const onPath = join(scratch.path, 'bin/google-chrome')
const PATH = [join(scratch.path, 'absent'), join(scratch.path, 'bin')].join(delimiter)
await writeFiles(scratch.path, { 'my-browser': '', 'bin/google-chrome': '', 'bin/chromium/a-folder': '' })
await Promise.all([chmod(chosen, 0o755), chmod(onPath, 0o755)])

afterAll(scratch.remove)

test('CHROMIUM_PATH wins over the PATH', () => {
  expect(findChromium({ CHROMIUM_PATH: chosen, PATH })).toBe(chosen)
})

test('the PATH is searched for a program, past a folder of the same name', () => {
  expect(findChromium({ PATH })).toBe(onPath)
})

test('a wrong CHROMIUM_PATH is an error, and not a reason to use another browser', () => {
  expect(() => findChromium({ CHROMIUM_PATH: scratch.path, PATH })).toThrow(/CHROMIUM_PATH .* not a program/)
})
