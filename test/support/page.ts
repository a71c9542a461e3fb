import type { Browser, Locator, Page } from 'playwright'

export { launchChromium } from '../../scripts/chromium.mjs'

/**
 * Opens a page. `errors` fills with its console errors, which include failed requests and whatever a
 * Content-Security-Policy refuses, and uncaught exceptions. `requests` fills with the URLs that it asks for.
 */
export async function openPage(
  browser: Browser,
  url: string,
  viewport = { width: 640, height: 360 },
): Promise<{ page: Page; errors: string[]; requests: string[] }> {
  const page = await browser.newPage({ viewport })
  const errors: string[] = []
  const requests: string[] = []
  page.on('request', (request) => requests.push(request.url()))
  page.setDefaultTimeout(120_000)
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message))
  page.on('console', (message) => {
    const source = message.location().url
    // The browser asks for an icon that the page never named.
    if (message.type() === 'error' && !source.endsWith('/favicon.ico')) errors.push(`${message.text()} (${source})`)
  })
  await page.goto(url)
  return { page, errors, requests }
}

/** The share of an element's box, from 0 to 1, in which the screen shows mostly one primary colour. */
export async function shareOf(element: Locator, primary: 'red' | 'green' | 'blue'): Promise<number> {
  const png = [...(await element.screenshot())]
  const channel = ['red', 'green', 'blue'].indexOf(primary)
  return element.page().evaluate(`(async () => {
    const image = await createImageBitmap(new Blob([new Uint8Array([${png.join()}])]))
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d')
    context.drawImage(image, 0, 0)
    const { data } = context.getImageData(0, 0, image.width, image.height)
    let count = 0
    for (let at = 0; at < data.length; at += 4) {
      const [own, ...others] = [0, 1, 2].map((step) => data[at + ((${channel} + step) % 3)])
      if (own > Math.max(...others) + 30) count++
    }
    return count / (data.length / 4)
  })()`)
}
