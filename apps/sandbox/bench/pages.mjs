// Runs a suite in a fresh page, and opens a further page for each contender that asks for one. See harness/own-page.ts.
import { printProfile } from './report.mjs'

/** @typedef {{ browser: import('playwright').Browser, url: string, file: string, profiling: boolean }} Suite */

/**
 * @param {Suite} suite
 * @param {string} name The heading of its profile.
 */
async function openPage({ browser, url, file, profiling }, name) {
  const page = await browser.newPage()
  page.on('pageerror', (error) => console.error(error))
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()))
  await page.goto(url)
  await page.evaluate((suite) => window.loadSuite(suite), file)
  const devtools = profiling ? await page.context().newCDPSession(page) : undefined
  await devtools?.send('Profiler.enable')
  await devtools?.send('Profiler.start')
  async function close() {
    if (page.isClosed()) return
    if (devtools) printProfile(name, (await devtools.send('Profiler.stop')).profile)
    await page.close()
  }
  return { page, close }
}

/**
 * @param {Suite} suite
 * @returns {Promise<import('./harness/row.js').Row[]>}
 */
export async function runSuite(suite) {
  const opened = [await openPage(suite, suite.file)]
  const actions = {
    open: async (name) => opened.push(await openPage(suite, name)) - 1,
    call: (number, ...call) => opened[number].page.evaluate(([name, values]) => window.commands[name](...values), call),
    close: (number) => opened[number].close(),
  }
  await opened[0].page.exposeFunction('pages', (action, ...values) => actions[action](...values))
  const rows = await opened[0].page.evaluate(() => window.runSuite())
  for (const { close } of opened) await close()
  return rows
}
