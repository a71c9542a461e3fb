import { parseMtl } from 'playset/formats'
import { expect, it } from 'vitest'
import { bytes, errorOf } from './fixtures.js'

const parse = (text: string) => parseMtl(bytes(text), { file: 'ship.mtl' })

it('reads materials in order, with defaults', () => {
  expect(parse('newmtl Hull paint\r\n\tKd 1 0.5 0\r\nd 0.5\r\nNs 9\r\nnewmtl #ff8800\r\n')).toEqual([
    { name: 'Hull paint', color: [1, 0.5, 0], opacity: 0.5 },
    { name: '#ff8800', color: [1, 1, 1], opacity: 1 },
  ])
  expect(parse('# no materials\n')).toEqual([])
})

it.each([
  ['Kd 0.5', { color: [0.5, 0.5, 0.5] }],
  ['Kd spectral sun.rfl', { color: [1, 1, 1] }],
  ['Tr 0.25', { opacity: 0.75 }],
  ['d 1\nTr 1', { opacity: 1 }],
  ['Tr 1\nd 1', { opacity: 1 }],
  ['d -halo 0.5', { opacity: 0.5 }],
  ['d 100', { opacity: 1 }],
])('reads %j', (statements, expected) => {
  expect(parse(`newmtl a\n${statements}`)[0]).toMatchObject(expected)
})

it.each([
  ['a.png', {}],
  ['-o 0.5 a.png', { offset: [0.5, 0] }],
  ['-s 2 3 1 -o -1 2 -clamp on a.png', { scale: [2, 3], offset: [-1, 2], clamp: true }],
  ['-mm 0 1 -blendu off a.png -s 2 -bm 1.5 #note', { scale: [2, 1] }],
  ['-bm 1 2 old - wood.png', { url: '2 old - wood.png' }],
  ['"art\\old wood.png"', { url: 'art\\old wood.png' }],
])('reads map_Kd %s', (words, expected) => {
  const defaults = { url: 'a.png', scale: [1, 1], offset: [0, 0], clamp: false }
  expect(parse(`newmtl a\nmap_Kd ${words}`)[0].map).toEqual({ ...defaults, ...expected })
})

it('takes an empty map_Kd for no texture', () => {
  expect(parse('newmtl a\nmap_Kd \n')[0].map).toBeUndefined()
})

it.each([
  ['newmtl a\nKd 1 red 0\n', 'MTL_BAD_NUMBER', 2],
  ['newmtl a\nd half\n', 'MTL_BAD_NUMBER', 2],
  ['newmtl a\nKd 1 0.', 'MTL_TRUNCATED', 2],
  ['Not Found\n', 'MTL_NO_MATERIALS', 1],
  ['<html></html>', 'FILE_IS_HTML', 1],
])('rejects %j', (text, code, line) => {
  expect(errorOf(() => parse(text))).toMatchObject({ code, message: expect.stringContaining(`ship.mtl, line ${line}`) })
})
