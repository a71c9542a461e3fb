import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { createScratch, linkPackages, root, run, writeFiles } from './support/checkout.js'
import { packOnce, unpack } from './support/consumer.js'
import { fileNameOf, parseMarkdown } from './support/markdown.js'
import { launchChromium, openPage, shareOf } from './support/page.js'
import { serveFolder } from './support/serve.js'

const VENDORED = `vendor/playset-${manifest.version}.tgz`

let scratch: Awaited<ReturnType<typeof createScratch>>
let unpacked: string

beforeAll(async () => {
  scratch = await createScratch()
  unpacked = join(scratch.path, 'unpacked')
  await unpack(await packOnce(), unpacked)
  await linkPackages(scratch.path, ['nanotar'])
})

afterAll(() => scratch.remove())

const emptyFolder = () => mkdtemp(join(scratch.path, 'empty-'))
const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), 'utf8'))

/** Runs the packed command, with no other package installed than the tar writer that it depends on. */
const playset = (cwd: string, ...args: string[]) =>
  run(cwd, process.execPath, join(unpacked, manifest.bin.playset), ...args)

describe('the command', () => {
  test('prints its help and its version, and writes nothing', async () => {
    const cwd = await emptyFolder()
    for (const args of [[], ['--help'], ['create', 'game', '-h']]) {
      expect(await playset(cwd, ...args)).toContain('Usage: playset create <folder>')
    }
    expect(await playset(cwd, '--version')).toBe(`${manifest.version}\n`)
    expect(await readdir(cwd)).toEqual([])
  })

  test.each([
    { args: ['make', 'game'], error: 'There is no command "make"' },
    { args: ['create'], error: 'Name a folder' },
    { args: ['create', ''], error: 'Name a folder' },
    { args: ['create', 'my', 'game'], error: 'put it in quotes' },
    { args: ['create', 'game', '--force'], error: "Unknown option '--force'" },
    { args: ['create', 'full'], error: 'is not empty: it holds ".notes"' },
    { args: ['create', '.'], error: 'is not empty' },
    { args: ['create', 'full/.notes'], error: 'is a file' },
    { args: ['create', 'full/.notes/game'], error: 'nothing was created' },
    { args: ['create', `new/${'x'.repeat(300)}`], error: 'nothing was created' },
  ])('says $error and changes nothing (%#)', async ({ args, error }) => {
    const cwd = await emptyFolder()
    await writeFiles(cwd, { 'full/.notes': 'mine' })
    await expect(playset(cwd, ...args)).rejects.toThrow(error)
    expect(await readdir(cwd, { recursive: true })).toEqual(['full', join('full', '.notes')])
    expect(await readFile(join(cwd, 'full/.notes'), 'utf8')).toBe('mine')
  })

  test.each([
    ["Zoë's Big Game!", 'zoes-big-game'],
    ['games/_2D.v2', '2d.v2'],
    ['-dash', 'dash'],
    ['ゲーム', 'my-game'],
    ['Playset', 'playset-game'],
    ['http', 'http-game'],
  ])('names the package in %s %s, and prints a cd that leads there', async (folder, name) => {
    const cwd = await emptyFolder()
    const [cd] = /cd .*/.exec(await playset(cwd, 'create', '--', folder))!
    expect(JSON.parse(await run(cwd, 'sh', '-c', `${cd} && cat package.json`)).name).toBe(name)
    expect(await readFile(join(cwd, folder, 'index.html'), 'utf8')).toContain(`<title>${name}</title>`)
  })

  test('fills the current folder', async () => {
    const cwd = join(await emptyFolder(), 'here')
    await mkdir(cwd)
    expect(await playset(cwd, 'create', '.')).toContain('To play it:\n\n  npm install\n  npm run dev')
    expect((await readJson(cwd, 'package.json')).name).toBe('here')
    expect(await readFile(join(cwd, '.gitignore'), 'utf8')).toBe('node_modules\ndist\n')
  })

  test('says so when its package is not built', async () => {
    const copy = await emptyFolder()
    await unpack(await packOnce(), copy)
    await rm(join(copy, 'packages'), { recursive: true })
    await expect(run(copy, process.execPath, manifest.bin.playset, 'create', 'game')).rejects.toThrow('is not built')
    expect(existsSync(join(copy, 'game'))).toBe(false)
  })
})

describe('a created game', () => {
  let game: string

  beforeAll(async () => {
    const cwd = await emptyFolder()
    game = join(cwd, 'my game')
    await playset(cwd, 'create', 'my game')
    // A real install, which fails unless the versions fit every peer range.
    await run(game, 'npm', 'install', '--strict-peer-deps', '--prefer-offline', '--no-audit', '--no-fund')
  })

  test('has the packed Playset, from its own vendor folder', async () => {
    const { packages } = await readJson(game, 'package-lock.json')
    expect(packages[''].dependencies.playset).toBe(`file:${VENDORED}`)
    expect(packages['node_modules/playset'].resolved).toBe(`file:${VENDORED}`)
    expect(await run(game, 'diff', '-r', '-x', 'package.json', unpacked, 'node_modules/playset')).toBe('')
    expect(await readJson(game, 'node_modules/playset/package.json')).toEqual({
      ...manifest,
      scripts: undefined,
      workspaces: undefined,
    })
  })

  test('has a linter, which passes it and names the replacement for what would not replay', async () => {
    await run(game, 'npm', 'run', 'lint')
    const lines = [
      ['Math.sin(x)', "Import sin from 'playset'"],
      ["Math['hypot'](x, x)", "Import hypot from 'playset'"],
      ['[x].map(globalThis.Math.log2)', "Import log2 from 'playset'"],
      ['{ const { exp, sqrt } = Math; return exp(sqrt(x)) }', "Import exp from 'playset'"],
      ['x ** 1.5', "import pow from 'playset'"],
      ['x * Math.random()', 'Use world.random()'],
      ['Math.sqrt(Math.abs(x)) * Math.PI * 2 ** 10'],
    ]
    const code = lines.map(([body], n) => `export const f${n} = (x: number) => ${body}\n`).join('')
    await writeFiles(game, { 'src/inexact.ts': code })
    const report = await run(game, 'npm', 'run', 'lint', '--', '--format=unix').catch((error) => error.message)
    await rm(join(game, 'src/inexact.ts'))
    const found: string[] = report.match(/^src\/inexact.*/gm)
    expect(found.sort()).toEqual(lines.slice(0, -1).map(([, fix]) => expect.stringContaining(fix)))
  })

  test('with a model, passes its test, builds, and is played in a sub-folder', async ({ onTestFinished }) => {
    const hero = await readFile(join(game, 'src/hero.tsx'), 'utf8')
    await writeFiles(game, {
      'src/hero.tsx': hero.replace(/shape="capsule" color="#\w+"/, 'src="models/hero.obj"'),
      'public/models/hero.obj': 'mtllib hero.mtl\nusemtl red\nv -2 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n',
      'public/models/hero.mtl': 'newmtl red\nKd 1 0 0\n',
    })
    onTestFinished(() => writeFiles(game, { 'src/hero.tsx': hero }))
    await run(game, 'npm', 'test')
    await run(game, 'npm', 'run', 'build')
    const server = await serveFolder(join(game, 'dist'), '/games/mine/')
    onTestFinished(server.close)
    const browser = await launchChromium()
    onTestFinished(() => browser.close())
    const { page, errors, requests } = await openPage(browser, server.url, { width: 240, height: 160 })
    await expect
      .poll(async () => {
        // Again each time, since the game may not have been listening yet.
        await page.keyboard.up('KeyW')
        await page.keyboard.down('KeyW')
        return [...errors, ...(await page.locator('.score').allTextContents())]
      })
      .toEqual(['Gems: 1 / 8'])
    expect(requests).toContain(`${server.url}models/hero.mtl`)
    expect(await shareOf(page.locator('canvas').first(), 'red')).toBeGreaterThan(0.01)
  })

  test("compiles after each of the tutorial's steps, and at its end passes its tests and builds", async () => {
    const sections = (await readFile(join(root, 'docs/guide/tutorial.md'), 'utf8')).split(/^## /m)
    const steps = sections
      .map((section) => parseMarkdown(section).blocks.filter(({ code }) => fileNameOf(code)))
      .filter((blocks) => blocks.length)
    expect(steps).not.toEqual([])
    for (const blocks of steps) {
      await writeFiles(game, Object.fromEntries(blocks.map(({ code }) => [fileNameOf(code), code])))
      expect(await run(game, join(game, 'node_modules/.bin/tsc'))).toBe('')
    }
    await run(game, 'npm', 'run', 'lint')
    const report = JSON.parse(await run(game, 'npm', 'test', '--silent', '--', '--reporter=json'))
    expect(report).toMatchObject({ success: true, numPassedTests: 3 })
    await run(game, 'npm', 'run', 'build')
  })
})
