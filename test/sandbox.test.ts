import { expect, test } from 'vitest'
import { drag, findPatch, serveSandbox } from './support/sandbox.js'

const open = serveSandbox()

test('the first scene opens by default, and the menu leads to the others', async () => {
  const page = await open()
  const menu = page.getByRole('navigation', { name: 'Scenes' })
  const current = menu.locator('[aria-current=page]')
  expect(await current.textContent()).toBe('arena')
  await menu.getByRole('button', { name: 'Scenes' }).click()
  await menu.getByRole('link', { name: 'swarm' }).click()
  await page.waitForURL('**/games/sandbox/?scene=swarm')
  expect(await current.textContent()).toBe('swarm')
})

test('the menu is clear of the inspector, and every scene is within reach, on a phone too', async () => {
  const page = await open('?scene=cubes')
  const menu = page.getByRole('navigation', { name: 'Scenes' })
  for (const [width, height] of [
    [1000, 300],
    [360, 640],
    [640, 320],
  ]) {
    await page.setViewportSize({ width, height })
    const [own, inspector] = [(await menu.boundingBox())!, (await page.locator('.playset-inspector').boundingBox())!]
    expect(own.x + own.width < inspector.x || own.y + own.height < inspector.y, `at ${width}`).toBe(true)
    await menu.getByRole('button').click()
    await menu.getByRole('link').last().click({ trial: true })
    await page.keyboard.press('Escape')
  }
})

test('an unknown scene is named, as text, beside the menu', async () => {
  const page = await open('?scene=<b>nope</b>')
  expect(await page.locator('.notice').textContent()).toContain('There is no scene “<b>nope</b>”')
  await page.getByRole('button', { name: 'Scenes' }).click()
  expect(await page.getByRole('link', { name: 'cubes' }).isVisible()).toBe(true)
  expect(await page.locator('canvas').count()).toBe(0)
})

test('cubes: an orange cube turns on the left, and a blue one rests on the right', async () => {
  const page = await open('?scene=cubes')
  await expect.poll(async () => (await findPatch(page, 'red')).share).toBeGreaterThan(0.01)
  const [orange, blue] = [await findPatch(page, 'red'), await findPatch(page, 'blue')]
  expect(blue.share).toBeGreaterThan(0.01)
  expect(orange.x).toBeLessThan(blue.x - 0.1)

  // A turning cube's outline grows and shrinks.
  await expect.poll(async () => Math.abs((await findPatch(page, 'red')).share / orange.share - 1)).toBeGreaterThan(0.05)
  expect((await findPatch(page, 'blue')).x).toBeCloseTo(blue.x, 1)
})

test.each(['cubes', 'swarm'])('%s: a drag turns the view, and S flies backwards', async (scene) => {
  const page = await open(`?scene=${scene}`)
  const warm = () => findPatch(page, 'red')
  await expect.poll(async () => (await warm()).share).toBeGreaterThan(0.003)

  const start = await warm()
  await drag(page, [200, 250], [80, 250])
  await expect.poll(async () => (await warm()).x).toBeGreaterThan(start.x + 0.07)

  const near = await warm()
  await page.keyboard.down('s')
  await expect.poll(async () => (await warm()).share).toBeLessThan(near.share / 2)
})
