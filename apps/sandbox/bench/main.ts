import type { Row } from './harness/row.js'
import { warmSharedCode } from './harness/warm-up.js'

const suites = import.meta.glob<{ default: () => Row[] | Promise<Row[]> }>('./suites/*.{ts,tsx}')

/** What `run.mjs` calls, once per page load. */
async function runSuite(file: string): Promise<Row[]> {
  const suite = await suites[`./suites/${file}`]()
  warmSharedCode()
  return suite.default()
}

Object.assign(window, { runSuite })
