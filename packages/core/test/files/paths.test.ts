import fc from 'fast-check'
import { expect, it } from 'vitest'
import { baseName, extensionOf, resolvePath } from '../../src/base/files/paths.js'

it.each([
  ['ship.obj', 'a.mtl', 'a.mtl'],
  ['art/ship.obj', '.\\maps\\\\a.png', 'art/maps/a.png'],
  ['art/ship.obj', '../../../a.png', '../../a.png'],
  ['./ship.obj', '../a.png', '../a.png'],
  ['./ship.obj', 'a.png', './a.png'],
  ['/art/ship.obj?from=a/b#c/d', 'a.png?v=2', '/art/a.png?v=2'],
  ['/art/ship.obj', '../../a.png', '/a.png'],
  ['/code/C#/ship.obj', 'a.png', '/code/C#/a.png'],
  ['https://game.test:8080/art/ship.obj', '../../../a.png', 'https://game.test:8080/a.png'],
  ['https://game.test?model=1', 'a.png', 'https://game.test/a.png'],
  ['file:///art/ship.obj', '../../a.png', 'file:///a.png'],
  ['C:\\art\\ship.obj', '..\\..\\a.png', 'C:/a.png'],
  ['data:model/obj;base64,AA/A', 'a.png', 'a.png'],
  ['art/ship.obj', 'D:\\work\\a.png', 'art/a.png'],
  ['art/ship.obj', 'set #2/50%.png', 'art/set %232/50%25.png'],
  ['art/ship.obj', '50%faded.png', 'art/50%25faded.png'],
  ['art/ship.obj', 'a%20b%23.png', 'art/a%20b%23.png'],
  ['art/ship.obj', '/work/a.png', 'art/a.png'],
  ['art/ship.obj', '\\\\server\\share\\a.png', 'art/a.png'],
  ['art/ship.obj', 'https://other.test/a.png', 'art/a.png'],
])('%s naming %s gives %s', (file, name, expected) => {
  expect(resolvePath(file, name)).toBe(expected)
})

it('never leaves the host of the containing file', () => {
  const page = 'https://game.test/play/'
  const files = fc.constantFrom(
    'a.obj',
    './a.obj',
    '/a.obj',
    'b/a.obj',
    '//cdn.test/a.obj',
    'http://cdn.test',
    'data:,',
  )
  const pieces = fc.constantFrom('/', '\\', '..', '.', './', 'http:', 'other.test', '@', ' ', '\t', '\n', '\x01', '?')
  const property = fc.property(files, fc.array(pieces), (file, name) => {
    const expected = new URL(file.startsWith('data:') ? page : file, page).origin
    expect(new URL(resolvePath(file, name.join('')), page).origin).toBe(expected)
  })
  fc.assert(property, { seed: 6, numRuns: 5000 })
})

it.each([
  ['https://game.test/art/Ship.OBJ?from=a/b.c#top', 'Ship.OBJ', 'obj'],
  ['C:\\art.old\\ship #2.tar.gz#top', 'ship #2.tar.gz', 'gz'],
  ['art.old/ship', 'ship', ''],
])('%s is named %s', (path, name, extension) => {
  expect([baseName(path), extensionOf(path)]).toEqual([name, extension])
})
