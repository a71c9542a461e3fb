import type { Page } from 'playwright'
import { expect, test } from 'vitest'
import { serveSandbox } from './support/sandbox.js'

const open = serveSandbox()
const PATIENT = { timeout: 120_000 }

interface Tally {
  contexts: Set<unknown>
  frames: number
  /** The `alt` of each view that was drawn. */
  drawn: Set<string | null>
}

declare const tally: Tally

/** Runs in the page, ahead of its scripts. */
function keepTally(): void {
  const kept: Tally = { contexts: new Set(), frames: 0, drawn: new Set() }
  Object.assign(window, { tally: kept })
  const spy = <Owner>(owner: object, name: string, note: (self: Owner, result: unknown) => void) => {
    const original = Reflect.get(owner, name)
    Reflect.set(owner, name, function (this: Owner, ...args: unknown[]) {
      const result = original.apply(this, args)
      note(this, result)
      return result
    })
  }
  spy(window, 'requestAnimationFrame', () => kept.frames++)
  spy(HTMLCanvasElement.prototype, 'getContext', (_, context) => {
    if (context instanceof WebGL2RenderingContext) kept.contexts.add(context)
  })
  spy<CanvasRenderingContext2D>(CanvasRenderingContext2D.prototype, 'drawImage', ({ canvas }) => {
    const view = canvas.closest('[data-playset-embed]')
    if (view) kept.drawn.add(view.ariaLabel)
  })
}

/** What the page does in the next half second. */
function activity(page: Page): Promise<{ frames: number; drawn: (string | null)[] }> {
  return page.evaluate(async () => {
    tally.frames = 0
    tally.drawn.clear()
    await new Promise((resolve) => setTimeout(resolve, 500))
    return { frames: tally.frames, drawn: [...tally.drawn].toSorted((a, b) => a!.localeCompare(b!)) }
  })
}

/** For each view in sight, the share of its pixels that are drawn, and that are blue. */
function picturesInSight(page: Page): Promise<{ drawn: number; blue: number }[]> {
  return page.locator('[data-playset-embed=ready] canvas').evaluateAll((canvases: HTMLCanvasElement[]) =>
    canvases
      .filter(
        (canvas) => canvas.getBoundingClientRect().top >= 0 && canvas.getBoundingClientRect().bottom <= innerHeight,
      )
      .map((canvas) => {
        const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
        let [drawn, blue] = [0, 0]
        for (let at = 0; at < data.length; at += 4) {
          if (data[at + 3] > 0) drawn++
          if (data[at + 2] > data[at] + 60) blue++
        }
        return { drawn: (drawn * 4) / data.length, blue: (blue * 4) / data.length }
      }),
  )
}

test('embeds: 24 of 40 views draw at once on one context, and those out of sight cost nothing', async () => {
  const page = await open('?scene=none')
  await page.setViewportSize({ width: 1280, height: 720 })
  await page.addInitScript(keepTally)
  await page.goto(new URL('?scene=embeds', page.url()).href)
  await expect.poll(async () => (await picturesInSight(page)).length, PATIENT).toBe(24)
  expect(await page.locator('[data-playset-embed]').count()).toBe(40)
  expect(await page.locator('canvas').count()).toBeLessThanOrEqual(28)
  const pictures = await picturesInSight(page)
  expect(pictures.filter(({ drawn }) => drawn < 0.02)).toEqual([])
  expect(await page.getByText('Brass porthole').isVisible()).toBe(true)
  await expect.poll(() => activity(page), PATIENT).toEqual({ frames: 0, drawn: [] })

  expect(pictures[0].blue).toBe(0)
  await page.getByRole('button', { name: 'Lagoon' }).click()
  await expect.poll(async () => (await picturesInSight(page))[0].blue, PATIENT).toBeGreaterThan(0.01)

  // Over a view, the wheel still scrolls the page.
  await page.getByRole('group', { name: 'Marble' }).hover()
  await page.mouse.wheel(0, 400)
  const moving = ['Attacking', 'Charging', 'Cheering', 'Running']
  await expect.poll(async () => (await activity(page)).drawn, PATIENT).toEqual(moving)
  await page.evaluate(() => scrollTo(0, 0))
  await expect.poll(() => activity(page), PATIENT).toEqual({ frames: 0, drawn: [] })
  expect(await page.evaluate(() => tally.contexts.size)).toBe(1)
})
