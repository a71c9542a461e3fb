import { Entity, Scene, useFailedDownloads, type FailedDownloads } from 'playset'
import { defineAsset } from 'playset/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { fetchBytes } from '../../../core/src/kernel/assets/read.js'
import { play } from '../testing/harness.js'

const bytes = new Uint8Array(4)
const part = defineAsset({ name: 'part', load: (url, { read }) => read(url) })
/** It can do without its part. */
const whole = defineAsset({
  name: 'whole',
  load: (url, { load, report }) =>
    load(part, `${url}.part`).then(
      () => 'complete',
      (error) => (report(error), 'incomplete'),
    ),
})

async function start(read: (url: string) => Promise<Uint8Array | ArrayBuffer>, preload: string[] = []) {
  const seen = {} as { downloads: FailedDownloads }
  const Notice = () => void (seen.downloads = useFailedDownloads())
  const level = (
    <Scene key="level" preload={preload}>
      <Entity name="hero" />
    </Scene>
  )
  const played = await play([<Notice key="notice" />, level], { read })
  const causes = () => seen.downloads.errors.map(({ message }) => message)
  const fails = (cause: string) => expect.poll(causes, { interval: 1 }).toEqual([expect.stringContaining(cause)])
  return { ...played, seen, level, causes, fails }
}

const offline = () => Promise.reject(new TypeError('Failed to fetch'))

test('a level waits for a retry, as often as it takes, and then plays as if nothing had failed', async () => {
  const read = vi.fn(async () => bytes).mockImplementationOnce(offline)
  read.mockRejectedValueOnce(new TypeError('Still no network'))
  const { game, world, errors, seen, causes, fails } = await start(read, ['/level.bin'])
  await fails('/level.bin could not be loaded: Failed to fetch')
  expect([world.advance(0.1), world.assets.loading, seen.downloads.needsReload]).toEqual([0, true, false])
  seen.downloads.retry()
  await fails('Still no network')
  seen.downloads.retry()
  await game.step(3)
  expect([causes(), world.assets.errors, errors.length]).toEqual([[], [], 2])

  const untroubled = await start(async () => bytes, ['/level.bin'])
  await untroubled.game.step(3)
  expect(world.hash()).toBe(untroubled.world.hash())
})

test.each([
  ['retry', 'complete'],
  ['skip', 'incomplete'],
] as const)('after %s, a file whose part was interrupted is %s', async (choice, value) => {
  const { world, seen, causes, fails } = await start(vi.fn(async () => bytes).mockImplementationOnce(offline))
  const file = world.load(whole, '/ship')
  await fails('Failed to fetch')
  expect([file.isSettled, file.value]).toEqual([false, undefined])
  seen.downloads[choice]()
  await file.settled
  expect(file.value).toBe(value)
  await expect.poll(causes).toEqual([])
})

test('the level goes on when the notice unmounts', async () => {
  const { game, world, level, fails } = await start(offline, ['/level.bin'])
  await fails('Failed to fetch')
  await game.rerender([level])
  await game.step()
  expect(world.find('hero')).toBeDefined()
})

test.each([
  [503, false],
  [404, true],
])('the answer %i is listed, and the game goes on without the file: %s', async (status, goesOn) => {
  vi.stubGlobal('fetch', async () => new Response('', { status }))
  onTestFinished(() => void vi.unstubAllGlobals())
  const { world, seen, fails } = await start(fetchBytes, ['/level.bin'])
  await fails(`the server answered ${status}`)
  expect([seen.downloads.needsReload, !world.held]).toEqual([goesOn, goesOn])
})

test('a file that arrives damaged is no failed download, but a parser that does not arrive is', async () => {
  const { world, causes, fails } = await start(async () => bytes)
  const throwing = (error: Error) => defineAsset({ name: 'level', load: () => Promise.reject(error) })
  await world.load(throwing(new TypeError('rows is undefined')), '/a').settled
  expect([world.assets.errors.length, causes()]).toEqual([1, []])
  world.load(throwing(new TypeError('Failed to fetch dynamically imported module: /parser.js')), '/b')
  await fails('/parser.js')
})

test('waiting for a failure does not have the world look for changes in each tick', async () => {
  const Notice = () => void useFailedDownloads()
  const { world } = await play(<Notice />)
  const revision = vi.spyOn(world, 'revision', 'get')
  world.step(3)
  expect(revision).not.toHaveBeenCalled()
})
