import { expect, test } from 'vitest'
import { findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()

test('studio: it is lit in colour, the heroine answers a click, and a dropped model joins the scene', async () => {
  const page = await open('?scene=studio')
  const label = page.locator('.studio-label')
  await expect.poll(() => label.isVisible(), { timeout: 120_000 }).toBe(true)
  await expect.poll(async () => (await findPatch(page, 'blue')).share).toBeGreaterThan(0.02)
  expect((await findPatch(page, 'red')).share).toBeGreaterThan(0.02)

  await page.getByRole('button', { name: 'Edit', exact: true }).click()
  const { x, y, width } = (await label.boundingBox())!
  await page.mouse.click(x + width / 2, y + page.viewportSize()!.height * 0.13)
  await expect.poll(() => label.textContent()).toBe('run')

  const buffer = Buffer.from('v -1 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n')
  await page.getByLabel('Files to add').setInputFiles({ name: 'sail.obj', mimeType: 'text/plain', buffer })
  await expect
    .poll(() => page.getByRole('treeitem', { selected: true }).allTextContents())
    .toEqual([expect.stringContaining('sail')])
})
