import { readFileSync } from 'node:fs'
import type { Page } from 'playwright'
import { expect, test } from 'vitest'
import { makeFiles } from '../assets/arena/source/files.mjs'
import { drag, findPatch, serveSandbox } from './support/sandbox.js'

const serve = serveSandbox()

/** Small, since it is drawn in software. */
async function open(query?: string): Promise<Page> {
  const page = await serve(query)
  await page.setViewportSize({ width: 400, height: 300 })
  return page
}

const score = async (page: Page) => Number(await page.getByLabel('Score').textContent())

test('the committed textures are what `npm run art` makes', () => {
  for (const [path, bytes] of makeFiles()) {
    expect(readFileSync(new URL(`../assets/arena/${path}`, import.meta.url)).equals(bytes), path).toBe(true)
  }
})

test('with keys and no click: start, slay a goblin, pause, and restart from the menu', async () => {
  const page = await open()
  await page.getByRole('heading', { name: 'Arena' }).waitFor()
  await page.keyboard.press('Enter')
  await page.getByText(/Wave 1 · [1-5] goblin/).waitFor()

  await page.keyboard.press('w')
  await page.keyboard.down('Space')
  await expect.poll(() => score(page), { timeout: 120_000 }).toBeGreaterThan(0)
  await page.keyboard.up('Space')

  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Restart' }).click()
  await expect.poll(() => score(page)).toBe(0)
  expect(await page.getByRole('meter', { name: 'Health', exact: true }).getAttribute('aria-valuenow')).toBe('100')
})

test('&play skips the title, and after 1 the mouse looks up at the sky', async () => {
  const page = await open('?scene=arena&play')
  await page.getByRole('button', { name: 'Pause', exact: true }).waitFor()
  await page.keyboard.press('1')
  await page.getByText('game camera').waitFor()
  expect((await findPatch(page, 'blue')).share).toBeLessThan(0.25)
  await drag(page, [320, 230], [320, -400])
  await expect.poll(async () => (await findPatch(page, 'blue')).share).toBeGreaterThan(0.5)
})

test('the horde opens with 2,000 goblins', async () => {
  const page = await open('?scene=horde&play')
  await expect.poll(() => page.locator('.status').textContent(), { timeout: 120_000 }).toContain('2000 goblins')
})
