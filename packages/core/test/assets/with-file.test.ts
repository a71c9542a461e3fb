import {
  bytesAsset,
  createWorld,
  defineAsset,
  defineComponent,
  defineService,
  getFile,
  PlaysetError,
  Presentation,
  withFile,
  type AssetType,
  type WorldOptions,
} from 'playset/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { codeOf } from '../world/code-of.js'

const bytesOf = (text: string) => new TextEncoder().encode(text)

/** By default, each file holds its own URL. */
function newWorld(read: WorldOptions['read'] = (url) => bytesOf(url)) {
  const errors: PlaysetError[] = []
  const world = createWorld({ capacity: 64, read, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  return { world, errors }
}

const textAsset = defineAsset({
  name: 'text',
  load: async (url, { read }) => new TextDecoder().decode(await read(url)),
})

describe('withFile', () => {
  const Note = withFile(defineComponent('Note', { src: '' }), textAsset)

  test('holds the clock, shares the file, follows src and releases', async () => {
    const read = vi.fn(bytesOf)
    const { world } = newWorld(read)
    const [a, b] = [0, 1].map(() => world.spawn([Note, { src: 'one' }]))
    expect([world.held, getFile(world, a, Note)]).toEqual([true, undefined])
    const changes = world.changes(Note)
    changes.take()
    await world.ready()
    expect([getFile(world, a, Note), getFile(world, b, Note), [...changes.take()].length]).toEqual(['one', 'one', 2])
    world.get(a, Note).src = 'two'
    await world.ready()
    expect([getFile(world, a, Note), world.assets.total, read.mock.calls.length]).toEqual(['two', 2, 2])
    world.get(a, Note).src = ''
    world.destroy(b)
    expect([getFile(world, a, Note), getFile(world, b, Note), world.assets.total]).toEqual([undefined, undefined, 0])
  })

  test('a tick that asks for a file does not get it, even if it is loaded', async () => {
    const { world } = newWorld()
    world.spawn([Note, { src: 'one' }])
    await world.ready()
    const seen: unknown[] = []
    let late = 0
    world.addSystem(() => {
      late ||= world.spawn([Note, { src: 'one' }])
      seen.push(getFile(world, late, Note))
    })
    world.step(2)
    expect(seen).toEqual([undefined, 'one'])
  })

  test('follows a restore, in the same world and in a fresh one', async () => {
    const { world } = newWorld()
    const note = world.spawn([Note, { src: 'one' }])
    await world.ready()
    const saved = world.snapshot()
    world.get(note, Note).src = 'two'
    await world.ready()
    for (const each of [world, newWorld().world]) {
      each.restore(saved)
      await each.ready()
      expect([getFile(each, note, Note), each.assets.total]).toEqual(['one', 1])
    }
  })

  test('keeps its files through a hot reload', async () => {
    const define = () => withFile(defineComponent('Reloaded', { src: '' }), { ...textAsset })
    const { world } = newWorld()
    const Old = define()
    const notes = [world.spawn([Old, { src: 'one' }]), world.spawn(Presentation, [Old, { src: 'two' }])]
    await world.ready()
    const New = define()
    // The new version takes over when it is first asked.
    getFile(world, notes[0], New)
    await world.ready()
    expect([notes.map((note) => getFile(world, note, New)), world.assets.total]).toEqual([['one', 'two'], 2])
  })

  test('refuses a component with no src, and getFile one with no file', () => {
    const Plain = defineComponent('Plain', { url: '' })
    expect(codeOf(() => withFile(Plain as never, textAsset))).toBe('INVALID_DEFINITION')
    expect(codeOf(() => getFile(newWorld().world, 1, Plain))).toBe('INVALID_VALUE')
  })
})

test("a service's save, hash, restore and dispose are given the world", () => {
  const { world } = newWorld()
  const given = new Map<string, unknown>()
  world.use(
    defineService('Worldly', {
      create: () => 0,
      save: (_state, own) => void given.set('save', own),
      hash: (_state, own) => void given.set('hash', own),
      restore: (_state, _saved, context) => void given.set('restore', context.world),
      dispose: (_state, own) => void given.set('dispose', own),
    }),
  )
  world.hash()
  world.restore(world.snapshot())
  world.dispose()
  expect([...given.values()].map((own) => own === world)).toEqual([true, true, true, true])
})

describe('what a loader throws', () => {
  async function errorOf(thrown: Error) {
    const { world, errors } = newWorld()
    await world.load(defineAsset({ name: 'level', load: () => Promise.reject(thrown) }), '/a.vox').settled
    return errors[0]
  }

  test('keeps its code and message, and gets the URL', async () => {
    const error = await errorOf(new PlaysetError('vox/BAD_MAGIC', 'This is no vox file.'))
    expect(error).toMatchObject({ code: 'vox/BAD_MAGIC', url: '/a.vox', message: '/a.vox: This is no vox file.' })
  })

  test('gets no second full stop', async () => {
    expect((await errorOf(new Error('Too short.'))).message).toContain('Too short. Check')
  })
})

const PAGE = '<!doctype html><html></html>'
const POINTER = 'version https://git-lfs.github.com/spec/v1'
const htmlAsset = defineAsset({ ...textAsset, acceptsHtml: true })

test.each<[AssetType<unknown>, string, string, string | undefined]>([
  [textAsset, '/a.txt', PAGE, 'FILE_IS_HTML'],
  [textAsset, '/a.txt?from=b.html', PAGE, 'FILE_IS_HTML'],
  [bytesAsset, '/a.vox', PAGE, 'FILE_IS_HTML'],
  [bytesAsset, '/help.html?v=2', PAGE, undefined],
  [htmlAsset, '/help', PAGE, undefined],
  [htmlAsset, '/help.html', POINTER, 'FILE_IS_LFS_POINTER'],
])('a stand-in for a file reaches no parser (%#)', async (asset, url, text, code) => {
  const { world, errors } = newWorld(() => bytesOf(text))
  const file = world.load(asset, url)
  await file.settled
  expect([errors[0]?.code, file.value === undefined]).toEqual([code, code !== undefined])
})
