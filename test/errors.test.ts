import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listFiles, root } from './support/checkout.js'

const TYPE = 'packages/core/src/base/errors/error-code.ts'
const read = (path: string) => readFileSync(join(root, path), 'utf8')
const matches = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match[1])

const files = await listFiles()
const sources = files.filter((path) => /^packages\/\w+\/src\/.*\.tsx?$/.test(path) && path !== TYPE)
const codes = matches(read(TYPE), /'(\w+)'/g).sort()

/** A code is raised where it is an argument, or the value of a field or a choice. Comparisons and lists only read it. */
const RAISED = /(?:[(:?]|, (?='\w+',)|\(\n +)\s*'([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)'(?!\])/g
/** These look like codes, and are other libraries' names. */
const FOREIGN = /^(LEVA_ERROR|DT_\w+)$/

const tabled = (page: string) => matches(page, /^\| ([^|]*)/gm).flatMap((cell) => matches(cell, /`([A-Z\d]+_\w+)`/g))

test('the source raises every code of ErrorCode, and no other', () => {
  const raised = new Set(sources.flatMap((path) => matches(read(path), RAISED)))
  expect([...raised].filter((name) => !FOREIGN.test(name)).sort()).toEqual(codes)
})

test('no code is put together at run time, where neither the compiler nor this test can see it', () => {
  expect(sources.filter((path) => /\bas ErrorCode\b/.test(read(path)))).toEqual([])
})

test('docs/errors.md has one entry for each code, and no other', () => {
  expect(tabled(read('docs/errors.md')).sort()).toEqual(codes)
})
