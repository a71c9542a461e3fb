import type { Page } from 'playwright'
import { expect, test } from 'vitest'
import { findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()

/** The share of the pixels within 20 of a point that show a shape: amber or blue, where the rays are cyan. */
function shapesAround(page: Page, x: number, y: number): Promise<number> {
  return page.locator('canvas[data-engine]').evaluate(
    async (canvas: HTMLCanvasElement, centre) => {
      await new Promise(requestAnimationFrame)
      const copy = new OffscreenCanvas(40, 40).getContext('2d', { willReadFrequently: true })!
      copy.drawImage(canvas, 20 - centre.x, 20 - centre.y)
      const { data } = copy.getImageData(0, 0, 40, 40)
      let count = 0
      for (let i = 0; i < data.length; i += 4)
        if (data[i + 3] > 128 && Math.abs(data[i + 1] - data[i + 2]) > 30) count++
      return count / 1600
    },
    { x, y },
  )
}

test('collisions: shapes light up, the pointer clears a space, and the inspector outlines them', async () => {
  const page = await open('?scene=collisions')
  await expect.poll(async () => (await findPatch(page, 'red')).share).toBeGreaterThan(0.005)
  await expect.poll(() => shapesAround(page, 120, 220)).toBeGreaterThan(0.04)
  await page.mouse.move(120, 220)
  await expect.poll(() => shapesAround(page, 120, 220)).toBeLessThan(0.005)
  // Were exits lost, nearly all would be lit by now.
  await expect
    .poll(async () => Number(/tick (\d+)/.exec(await page.locator('.pi-time').innerText())![1]), { timeout: 120_000 })
    .toBeGreaterThan(300)
  expect((await findPatch(page, 'blue')).share).toBeGreaterThan((await findPatch(page, 'red')).share / 2)

  expect((await findPatch(page, 'green')).share).toBeLessThan(0.002)
  await page.getByRole('button', { name: 'colliders' }).click()
  await expect.poll(async () => (await findPatch(page, 'green')).share).toBeGreaterThan(0.02)
})

test('physics: W takes her up the stairs to a ring', async () => {
  const page = await open('?scene=physics')
  const score = page.getByRole('status')
  await expect.poll(async () => (await findPatch(page, 'green')).share).toBeGreaterThan(0.1)
  expect(await score.textContent()).toBe('0 of 6 rings')
  await page.keyboard.down('w')
  await expect.poll(() => score.textContent()).toMatch(/^[1-3] of 6 rings$/)
})

test('physics: the view follows her off the edge, and back to the start', async () => {
  const page = await open('?scene=physics')
  const grass = async () => (await findPatch(page, 'green')).share
  await expect.poll(grass).toBeGreaterThan(0.1)
  await page.keyboard.down('s')
  await expect.poll(grass, { interval: 10 }).toBeLessThan(0.01)
  await page.keyboard.up('s')
  await expect.poll(grass).toBeGreaterThan(0.1)
})
