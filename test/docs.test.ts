import { readFileSync } from 'node:fs'
import { appendFile, cp, mkdir } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { createScratch, linkAllPackages, listFiles, root, runTool, writeFiles } from './support/checkout.js'
import { appCompilerOptions, createConsumer } from './support/consumer.js'
import { fileNameOf, parseMarkdown } from './support/markdown.js'

const EXTENSIONS: Record<string, string | undefined> = { ts: 'ts', typescript: 'ts', tsx: 'tsx' }

const files = await listFiles()
const readPage = (path: string) => parseMarkdown(readFileSync(join(root, path), 'utf8'))
const pages = files
  .filter((path) => path === 'README.md' || /^docs\/.*\.md$/.test(path))
  .map((path) => ({ path, ...readPage(path) }))

/** The file of the checkout that a block adds to, if its first line is a comment such as `// packages/core/src/a.ts`. */
const sourceFileOf = (code: string) => /^\/\/ ((?:packages|apps)\/\S+)\n/.exec(code)?.[1]

test('every TypeScript example compiles against the packed package', async ({ onTestFinished }) => {
  // Each is named for its page and padded, so that an error gives the line in the page.
  const examples = pages.flatMap(({ path, blocks }) =>
    blocks
      .filter(({ language }) => EXTENSIONS[language])
      // The tutorial's files import each other, so create.test.ts compiles them, in a starter.
      .filter(({ code }) => !(path === 'docs/tutorial.md' && fileNameOf(code)))
      .filter(({ code }) => !(path === 'docs/contributing.md' && sourceFileOf(code)))
      .map(({ language, code, line }) => [`src/${path}/${line}.${EXTENSIONS[language]}`, '\n'.repeat(line) + code]),
  )
  expect(examples, 'README.md and docs/ should hold examples').not.toEqual([])

  const scratch = await createScratch()
  onTestFinished(scratch.remove)
  const app = await createConsumer(scratch.path)
  await writeFiles(app, {
    ...Object.fromEntries(examples),
    'tsconfig.json': { compilerOptions: { ...appCompilerOptions, types: ['vite/client', 'node'] }, include: ['src'] },
  })
  expect(await runTool(app, 'tsc')).toBe('')
})

test("the contributors' example compiles once it is added to the source", async ({ onTestFinished }) => {
  const additions = readPage('docs/contributing.md').blocks.flatMap(({ code }) => {
    const file = sourceFileOf(code)
    return file ? [{ file, code }] : []
  })
  expect(additions).not.toEqual([])

  const { path: copy, remove } = await createScratch()
  onTestFinished(remove)
  for (const part of ['packages/core/src', 'packages/react/src', 'tsconfig.base.json', 'tsconfig.test.json']) {
    await cp(join(root, part), join(copy, part), { recursive: true })
  }
  await linkAllPackages(copy)
  for (const { file, code } of additions) {
    await mkdir(dirname(join(copy, file)), { recursive: true })
    await appendFile(join(copy, file), code)
  }
  await writeFiles(copy, {
    'tsconfig.json': { extends: './tsconfig.test.json', files: additions.map(({ file }) => file) },
  })
  expect(await runTool(copy, 'tsc')).toBe('')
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
