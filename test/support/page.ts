import type { Browser, Page } from 'playwright'

export { launchChromium } from '../../scripts/chromium.mjs'

/** Opens a page. `errors` fills with its console errors, which include failed requests, and uncaught exceptions. */
export async function openPage(
  browser: Browser,
  url: string,
  viewport = { width: 640, height: 360 },
): Promise<{ page: Page; errors: string[] }> {
  const page = await browser.newPage({ viewport })
  const errors: string[] = []
  page.setDefaultTimeout(120_000)
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message))
  page.on('console', (message) => {
    const source = message.location().url
    // The browser asks for an icon that the page never named.
    if (message.type() === 'error' && !source.endsWith('/favicon.ico')) errors.push(`${message.text()} (${source})`)
  })
  await page.goto(url)
  return { page, errors }
}
