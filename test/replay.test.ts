import { join } from 'node:path'
import { Transform } from 'playset'
import { renderGame } from 'playset/testing'
import { createElement } from 'react'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { Diary, Garden, GARDEN_OPTIONS } from '../packages/react/test/replay/garden.js'
import { sourceAliases } from '../vite.config.js'
import { createScratch, root, writeFiles } from './support/checkout.js'
import { launchChromium, openPage } from './support/page.js'
import { serveFolder } from './support/serve.js'

test('what Chromium records of real keys and a real mouse plays in Node, tick for tick', async ({ onTestFinished }) => {
  const scratch = await createScratch()
  onTestFinished(scratch.remove)
  const entry = join(root, 'packages/react/test/replay/garden-page.tsx')
  await writeFiles(scratch.path, {
    'index.html': '<link rel="icon" href="data:,"><body><script type="module" src="./main.js"></script>',
    'main.js': `import { showGarden } from ${JSON.stringify(entry)}\nshowGarden()`,
  })
  const resolve = { alias: sourceAliases }
  await build({ configFile: false, root: scratch.path, base: './', logLevel: 'error', resolve })
  const server = await serveFolder(join(scratch.path, 'dist'), '/')
  onTestFinished(() => server.close())
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const { page, errors } = await openPage(browser, server.url)
  const until = (condition: string) => page.waitForFunction(condition)

  await until('window.world?.tick > 5')
  await page.evaluate('void (window.recording = record(world, { detailed: true }))')
  await page.keyboard.down('w')
  await page.keyboard.press('Space')
  await until('world.resource(Diary).level === 2 && recording.ticks > 20')
  await page.mouse.move(90, 70)
  await page.mouse.down()
  await until('world.resource(Diary).aimed !== 0')
  await page.mouse.up()
  await until('world.resource(Diary).clicks === 1')
  await page.keyboard.up('w')
  const [bytes, hash] = await page.evaluate<[number[], string]>('[[...recording.stop()], world.hash()]')
  expect(errors).toEqual([])

  const game = await renderGame(createElement(Garden), GARDEN_OPTIONS)
  onTestFinished(() => game.unmount())
  await game.replay(Uint8Array.from(bytes))
  expect(game.world.hash()).toBe(hash)
  expect(game.world.resource(Diary)).toMatchObject({ level: 2, clicks: 1 })
  // Only the camera's direction turns W towards -X.
  expect(game.world.get(game.world.find('gardener')!, Transform).position.x).toBeLessThan(0)
})
