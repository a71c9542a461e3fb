// Builds the benchmark for production, runs each suite in a fresh Chromium page and prints one table.
// `npm run bench -- ecs cubes` runs only those suites; `--profile` also prints where each one's time went.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, parse } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, preview } from 'vite'
import { launchChromium } from '../../../scripts/chromium.mjs'
import { runSuite } from './pages.mjs'
import { printTable } from './report.mjs'

const root = fileURLToPath(new URL('.', import.meta.url))
const profiling = process.argv.includes('--profile')
const wanted = process.argv.slice(2).filter((argument) => !argument.startsWith('--'))
const available = readdirSync(join(root, 'suites'))
const names = available.map((file) => parse(file).name)
const unknown = wanted.filter((name) => !names.includes(name))
if (unknown.length > 0) throw new Error(`There is no suite "${unknown[0]}". The suites: ${names.join(', ')}.`)

const outDir = mkdtempSync(join(tmpdir(), 'playset-bench-'))
const config = {
  configFile: join(root, '../../../vite.config.ts'),
  root,
  logLevel: 'error',
  build: { outDir, emptyOutDir: true, minify: !profiling },
  // Isolation gives the page a timer that is fine enough.
  preview: {
    host: '127.0.0.1',
    port: 0,
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
}
const files = available.filter((suite) => wanted.length === 0 || wanted.includes(parse(suite).name))
/** Such a suite opens pages of its own. */
const runsInNode = (file) => file.endsWith('.mjs')
if (!files.every(runsInNode)) await build(config)
const server = await preview(config)
const browser = await launchChromium(['--js-flags=--expose-gc', '--enable-precise-memory-info'])

try {
  const rows = []
  for (const file of files) {
    console.error(`${Math.round(performance.now() / 1000)} s: running ${parse(file).name}...`)
    const run = runsInNode(file) ? (await import(`./suites/${file}`)).default : runSuite
    rows.push(...(await run({ browser, url: server.resolvedUrls.local[0], file, profiling })))
  }
  console.log(`\nChromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, drawing stubbed out\n`)
  printTable(rows)
} finally {
  await browser.close()
  await server.close()
  rmSync(outDir, { recursive: true })
}
