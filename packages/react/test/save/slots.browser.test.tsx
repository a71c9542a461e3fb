import { defineResource, useSaves, type Saves } from 'playset'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mountGame } from '../support/mount.js'

const Score = defineResource('Score', { points: 0 })

async function start(name: string) {
  const seen = {} as { saves: Saves }
  const Menu = () => void (seen.saves = useSaves(name))
  const { world } = await mountGame(null, { hud: <Menu />, uses: [Score] })
  await expect.poll(() => seen.saves.ready).toBe(true)
  const pointsIn = async (slot: string) => (await seen.saves.load(slot)) && world.resource(Score).points
  const saveWith = (points: number, slot: string) => ((world.resource(Score).points = points), seen.saves.save(slot))
  return { world, seen, pointsIn, saveWith }
}

const names = ({ slots }: Saves) => slots.map(({ name }) => name).toSorted()

test('slots outlast their game, and each game has its own', async () => {
  const first = await start('outlast')
  expect([await first.saveWith(1, 'a'), await first.saveWith(2, '__proto__')]).toEqual([true, true])
  const [again, other] = [await start('outlast'), await start('outlast 2')]
  expect([names(again.seen.saves), names(other.seen.saves)]).toEqual([['__proto__', 'a'], []])
  expect([await again.pointsIn('a'), await again.pointsIn('__proto__')]).toEqual([1, 2])
  await again.seen.saves.remove('a')
  expect(await again.pointsIn('a')).toBe(false)
  await expect
    .poll(() => [names(again.seen.saves), again.seen.saves.error?.code])
    .toEqual([['__proto__'], 'UNKNOWN_SLOT'])
})

test.each([
  ['QuotaExceededError', 'STORAGE_FULL'],
  ['abort', 'STORAGE_FAILED'],
])('a write that ends in %s keeps the previous save, and says so', async (fault, code) => {
  const { seen, saveWith, pointsIn } = await start(fault)
  await saveWith(1, 'a')
  await expect.poll(() => seen.saves.slots.length).toBe(1)
  const { slots } = seen.saves
  const put = Reflect.get(IDBObjectStore.prototype, 'put')
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, ...given) {
    if (this.name === 'bytes' && fault !== 'abort') throw new DOMException('full', fault)
    const request = put.apply(this, given)
    if (this.name === 'bytes') request.addEventListener('success', () => this.transaction.abort())
    return request
  })
  onTestFinished(() => spy.mockRestore())
  expect(await saveWith(2, 'a')).toBe(false)
  await expect.poll(() => seen.saves.error?.code).toBe(code)
  expect(await pointsIn('a')).toBe(1)
  await expect.poll(() => [seen.saves.error, seen.saves.slots]).toEqual([undefined, slots])
})

test('an exported file imports, and a damaged one replaces nothing', async () => {
  const { seen, saveWith, pointsIn } = await start('files')
  const made = vi.spyOn(URL, 'createObjectURL')
  const click = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {})
  onTestFinished(() => [made, click].forEach((spy) => spy.mockRestore()))
  await saveWith(7, 'a')
  await seen.saves.exportFile('a')
  expect((click.mock.contexts[0] as HTMLAnchorElement).download).toBe('a.playset')
  const blob = made.mock.calls[0][0] as Blob

  await saveWith(8, 'a')
  expect(await seen.saves.importFile(new File([blob], 'copy.playset'))).toBe(true)
  expect(await seen.saves.importFile(blob.slice(0, 100), 'a')).toBe(false)
  await expect.poll(() => seen.saves.error?.code).toBe('SAVE_TRUNCATED')
  expect([await pointsIn('copy'), await pointsIn('a')]).toEqual([7, 8])
})

test('a save that was written counts, though the list then cannot be read', async () => {
  const { seen, saveWith, pointsIn } = await start('unlisted')
  const spy = vi.spyOn(IDBObjectStore.prototype, 'getAll').mockImplementation(() => {
    throw new DOMException('lost', 'UnknownError')
  })
  onTestFinished(() => spy.mockRestore())
  expect(await saveWith(3, 'a')).toBe(true)
  await expect.poll(() => seen.saves.error?.message).toMatch(/^Listing the saves failed/)
  expect(await pointsIn('a')).toBe(3)
})

test('where storage is blocked the game runs, and each action says so', async () => {
  const spy = vi.spyOn(window, 'indexedDB', 'get').mockImplementation(() => {
    throw new DOMException('blocked', 'SecurityError')
  })
  onTestFinished(() => spy.mockRestore())
  const { seen, saveWith } = await start('blocked')
  expect([seen.saves.error?.code, await saveWith(1, 'a')]).toEqual(['STORAGE_FAILED', false])
})

test('no connection is left to block a deletion, and saving goes on after one', async () => {
  const { seen, saveWith } = await start('deleted')
  await saveWith(1, 'a')
  const deletion = indexedDB.deleteDatabase('playset-saves')
  const outcome = new Promise<Event>((resolve) => {
    for (const type of ['success', 'blocked', 'error']) deletion.addEventListener(type, resolve)
  })
  expect([(await outcome).type, await saveWith(2, 'b')]).toEqual(['success', true])
  await expect.poll(() => names(seen.saves)).toEqual(['b'])
})

test('a slot that is not named by a string is a bad option, not a fault of the storage', async () => {
  const { seen } = await start('unnamed')
  expect(await seen.saves.load(undefined as never)).toBe(false)
  await expect.poll(() => seen.saves.error?.code).toBe('INVALID_OPTION')
})
