import { createWorld, type PlaysetError, type Read } from 'playset/core'
import { afterEach, expect, test, vi } from 'vitest'
import type { AssetType } from '../../src/kernel/assets/asset-type.js'

afterEach(() => void vi.unstubAllGlobals())

const flush = () => new Promise((resolve) => setTimeout(resolve))

function setUp(reader: Read = () => new Uint8Array(3)) {
  const [read, dispose] = [vi.fn(reader), vi.fn()]
  const errors: PlaysetError[] = []
  const type: AssetType<object> = {
    name: 'model',
    load: async (url, files) => ({ bytes: await files.read(url) }),
    dispose,
  }
  const open = () => {
    const world = createWorld({ capacity: 4, read, onError: (error) => errors.push(error) })
    return { world }
  }
  return { read, dispose, errors, type, open, ...open() }
}

test('a file is read once for all users in all worlds, and freed after the last', async () => {
  const { read, dispose, type, open, world } = setUp()
  const other = open()
  const leases = [world.load(type, 'a'), world.load(type, 'a'), other.world.load(type, 'a')]
  expect(world.assets).toMatchObject({ loading: true, progress: 0, total: 1 })
  await flush()
  expect(world.assets).toMatchObject({ loading: false, progress: 1, loaded: 1 })
  expect(leases[0].value).toEqual({ bytes: new Uint8Array(3) })
  expect(leases[2].value).toBe(leases[0].value)
  leases[0].release()
  leases[0].release()
  other.world.dispose()
  leases[2].release()
  await flush()
  expect(dispose).not.toHaveBeenCalled()
  leases[1].release()
  await flush()
  expect([read.mock.calls.length, dispose.mock.calls.length, world.assets.total]).toEqual([1, 1, 0])
})

test('a level that restarts at once keeps its assets', async () => {
  const { read, dispose, type, world } = setUp()
  const first = world.load(type, 'a')
  await flush()
  first.release()
  const second = world.load(type, 'a')
  await flush()
  expect([second.isSettled, read.mock.calls.length, dispose.mock.calls.length]).toEqual([true, 1, 0])
})

test('only a load that asks holds the clock, and only while it is wanted', async () => {
  const { world, type } = setUp(() => new Promise(() => {}))
  world.load(type, 'texture')
  expect(world.advance(1 / 60)).toBe(1)
  const map = world.load(type, 'map', { hold: true })
  expect(world.advance(1 / 60)).toBe(0)
  map.release()
  await world.ready()
  expect(world.advance(1 / 60)).toBe(1)
})

test('a failure is reported once with its URL and cause, the game goes on, and a later use tries again', async () => {
  const { world, read, errors, type } = setUp()
  const cause = new Error('offline')
  read.mockRejectedValueOnce(cause)
  const leases = [world.load(type, 'a', { hold: true }), world.load(type, 'a')]
  await world.ready()
  expect(errors).toMatchObject([{ code: 'ASSET_FAILED', url: 'a', cause }])
  expect([world.assets.errors, leases[0].value, world.advance(1 / 60)]).toEqual([errors, undefined, 1])
  for (const lease of leases) lease.release()
  const retry = world.load(type, 'a', { hold: true })
  await world.ready()
  expect([retry.value !== undefined, world.assets.errors]).toEqual([true, []])
})

test('a loader that throws at once, or a read that gives no bytes, is a failed load', async () => {
  const { errors, type, world } = setUp(() => 'text' as never)
  world.load({ name: 'map', load: () => JSON.parse('{') }, 'a')
  world.load(type, 'b')
  await flush()
  expect(errors.map(({ code, url }) => `${code} ${url}`)).toEqual(['ASSET_FAILED a', 'FILE_NOT_BYTES b'])
})

test('the default read fetches, and refuses an error status or a huge file', async () => {
  const responses: Record<string, Response> = {
    ok: new Response(new Uint8Array([1, 2])),
    missing: new Response('', { status: 404 }),
    huge: new Response('', { headers: { 'content-length': String(2 ** 31) } }),
  }
  vi.stubGlobal('fetch', async (url: string) => responses[url])
  const world = createWorld({ capacity: 4 })
  expect(await world.read('ok')).toEqual(new Uint8Array([1, 2]))
  await expect(world.read('missing')).rejects.toMatchObject({ url: 'missing', message: expect.stringContaining('404') })
  await expect(world.read('huge')).rejects.toMatchObject({ code: 'FILE_TOO_LARGE' })
})
