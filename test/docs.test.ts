import { readFileSync } from 'node:fs'

import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { createScratch, listFiles, root, runTool, writeFiles } from './support/checkout.js'
import { appCompilerOptions, createConsumer } from './support/consumer.js'
import { fileNameOf, parseMarkdown } from './support/markdown.js'

const EXTENSIONS: Record<string, string | undefined> = { ts: 'ts', typescript: 'ts', tsx: 'tsx' }

const TUTORIAL = 'docs/guide/tutorial.md'

/** What the guide to extending says of its examples, beyond the test that it shows. */
const MORE_TESTS = `
import { Entity, Transform } from 'playset'
import { defineComponent } from 'playset/core'
import { withDrawer, type View } from 'playset/extend'
import { renderGame } from 'playset/testing'
import { Activity } from 'react'
import { expect, test } from 'vitest'
import { Tower } from './tower-tag'
import { Footprints } from './footprints-tag'

let view: View
const Spy = withDrawer(defineComponent('Spy'), (own) => ((view = own), { dispose() {} }))
const visibleCount = () => view.root.children.filter((child) => child.visible && 'geometry' in child).length

test('footprints rest and hide with their entity', async () => {
  const scene = (mode: 'visible' | 'hidden', x: number) => (
    <Activity mode={mode}><Entity><Spy /><Transform position={[x, 0, 0]} /><Footprints length={5} /></Entity></Activity>
  )
  const game = await renderGame(scene('visible', 0))
  await game.step(2)
  await game.rerender(scene('visible', 1))
  await game.step()
  expect([game.world.needsTick, visibleCount()]).toEqual([true, 1])
  await game.rerender(scene('hidden', 1))
  await game.step(5)
  expect([game.world.needsTick, visibleCount()]).toEqual([false, 0])
  await game.unmount()
})

test('a tower is drawn from its file', async () => {
  const read = () => new TextEncoder().encode(['3', '2'].join(String.fromCharCode(10)))
  const game = await renderGame(<Entity><Spy /><Tower src="/a.txt" /></Entity>, { read })
  await game.step()
  expect(visibleCount()).toBe(2)
  await game.rerender(null)
  await game.step()
  expect(visibleCount()).toBe(0)
  await game.unmount()
})
`

const starterTypes = JSON.parse(readFileSync(join(root, 'cli/starter/tsconfig.json'), 'utf8')).compilerOptions.types

const files = await listFiles()
const parsed = new Map(
  files
    .filter((path) => path.endsWith('.md'))
    .map((path) => [path, parseMarkdown(readFileSync(join(root, path), 'utf8'))]),
)
const readPage = (path: string) => parsed.get(path)!
const pages = files
  .filter((path) => /^(README|CHANGELOG|docs\/.*)\.md$/.test(path))
  .map((path) => ({ path, ...readPage(path) }))

test('every TypeScript example compiles against the packed package, and the feature of the guide passes its test', async ({
  onTestFinished,
}) => {
  // Each is named for its page and padded, so that an error gives the line in the page. Those that name their own file
  // can import each other.
  const examples = pages.flatMap(({ path, blocks }) =>
    blocks
      .filter(({ language }) => EXTENSIONS[language])
      // The tutorial's files import the starter's, so create.test.ts compiles them there.
      .filter(({ code }) => !(path === TUTORIAL && fileNameOf(code)))
      .map(({ language, code, line }) => [
        `src/${path}/${fileNameOf(code) ?? `${line}.${EXTENSIONS[language]}`}`,
        '\n'.repeat(line) + code,
      ]),
  )
  expect(examples, 'README.md and docs/ should hold examples').not.toEqual([])

  const scratch = await createScratch()
  onTestFinished(scratch.remove)
  const app = await createConsumer(scratch.path)
  await writeFiles(app, {
    ...Object.fromEntries(examples),
    'src/docs/guide/extending.md/src/more.test.tsx': MORE_TESTS,
    'tsconfig.json': { compilerOptions: { ...appCompilerOptions, types: starterTypes }, include: ['src'] },
  })
  expect(await runTool(app, 'tsc')).toBe('')
  expect(await runTool(app, 'vitest', 'run', '--no-color', 'extending.md')).toMatch(/Tests +3 passed/)
})

/** Looks in the list of files and not on disk, where an ignored file or the wrong letter case could pass. */
function resolves(page: string, link: string) {
  const [target, anchor] = link.split('#').map(decodeURIComponent)
  const base = target.startsWith('/') ? '.' : posix.dirname(page)
  const path = target ? posix.join(base, target).replace(/\/$/, '') : page
  if (!files.includes(path)) return path === '.' || files.some((file) => file.startsWith(`${path}/`))
  return !anchor || !path.endsWith('.md') || readPage(path).anchors.includes(anchor)
}

test('every relative link leads to a file, and to a heading where it names one', () => {
  expect(pages.map(({ path }) => path)).toContain('README.md')
  const broken = pages.flatMap(({ path, links }) =>
    links.filter((link) => !/^([a-z]+:|\/\/)/i.test(link) && !resolves(path, link)).map((link) => `${path}: ${link}`),
  )
  expect(broken).toEqual([])
})
