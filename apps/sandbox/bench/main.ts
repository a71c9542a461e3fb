import { commands } from './harness/own-page.js'
import type { Row } from './harness/row.js'
import { warmSharedCode } from './harness/warm-up.js'

const suites = import.meta.glob<{ default: () => Row[] | Promise<Row[]> }>('./suites/*.{ts,tsx}')

/** What `run.mjs` calls first in each page. The suite's own page then gets `runSuite`, and a contender's `commands`. */
async function loadSuite(file: string): Promise<void> {
  const suite = await suites[`./suites/${file}`]()
  warmSharedCode()
  Object.assign(window, { runSuite: suite.default, commands })
}

Object.assign(window, { loadSuite })
