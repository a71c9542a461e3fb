import fc from 'fast-check'
import { imageFormatOf, PlaysetError } from 'playset/formats'
import { expect, test } from 'vitest'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { decodeTga } from '../../src/render/images/decode-tga.js'
import { imageAsset } from '../../src/render/images/image-asset.js'
import { buildBmp, buildTga } from './build-images.js'

const [RED, TEAL, WHITE] = [
  [255, 0, 0],
  [66, 132, 198],
  [255, 255, 255],
]
const ROWS = [
  [RED, RED, TEAL, WHITE],
  [WHITE, TEAL, TEAL, TEAL],
]
const OPAQUE = ROWS.flat().flatMap((color) => [...color, 255])
const TGAS = [8, 15, 16, 24, 32].flatMap((bits) =>
  [false, true].flatMap((topFirst) => [false, true].map((compressed) => ({ bits, topFirst, compressed }))),
)

const load = (bytes: Uint8Array) =>
  imageAsset.load('/skin.png', { read: async () => bytes, load: expect.unreachable, report: expect.unreachable })
const text = (content: string) => new TextEncoder().encode(content)
const hex = (digits: string) => Uint8Array.from(digits.match(/\w\w/g)!, (pair) => parseInt(pair, 16))
const patched = (bytes: Uint8Array, at: number, values: number[]) => bytes.map((old, i) => values[i - at] ?? old)

test.each(TGAS)('a TGA of %o gives its pixels', (layout) => {
  // An id of 10 bytes gives it the first byte of a PCX.
  const bytes = buildTga(ROWS, { ...layout, id: '0123456789' })
  expect(imageFormatOf(bytes)).toBe('TGA')
  expect(decodeTga(bytes, 'a.tga')).toEqual({ width: 4, height: 2, rgba: new Uint8Array(OPAQUE) })
})

test('a TGA whose alpha is zero everywhere is opaque', () => {
  const clear = ROWS.map((row) => row.map((color) => [...color, 0]))
  expect([...decodeTga(buildTga(clear, { bits: 32 }), 'a.tga').rgba]).toEqual(OPAQUE)
})

test('in Node a sound image loads, with no bitmap', async () => {
  for (const build of [buildPcx, buildTga, buildBmp])
    expect(await load(build(ROWS))).toMatchObject({ bitmap: undefined, headless: { width: 4, height: 2 } })
})

test.each([
  ['an empty file', text(''), 'IMAGE_UNREADABLE'],
  ['text', text('BMX bikes are not a picture'), 'IMAGE_UNREADABLE'],
  ['zeros', new Uint8Array(500), 'IMAGE_UNREADABLE'],
  ['a cut PCX', buildPcx(ROWS).subarray(0, 130), 'PCX_TRUNCATED'],
  ['a cut TGA', buildTga(ROWS).subarray(0, -1), 'IMAGE_UNREADABLE'],
  [
    'a TGA that overstates its size',
    patched(buildTga(ROWS, { compressed: true }), 12, [0, 32, 0, 32]),
    'IMAGE_UNREADABLE',
  ],
  ['a huge TGA', patched(buildTga(ROWS), 12, [255, 255, 255, 255]), 'IMAGE_TOO_LARGE'],
  ['a huge BMP', patched(buildBmp(ROWS), 18, [0, 0, 1]), 'IMAGE_TOO_LARGE'],
  ['a huge PNG', hex('89504e470d0a1a0a 0000000d 49484452 00004000 00004000 0806'), 'IMAGE_TOO_LARGE'],
  ['a huge GIF', hex(`474946383961 ffff 0100 ${'00'.repeat(20)}`), 'IMAGE_TOO_LARGE'],
  ['a huge JPEG', hex(`ffd8 ffe0 0004 0000 ffc2 0011 08 ff00 0001 ${'00'.repeat(12)}`), 'IMAGE_TOO_LARGE'],
])('%s gets a named error', async (_, bytes, code) => {
  await expect(load(bytes)).rejects.toMatchObject({
    code,
    url: '/skin.png',
    message: expect.stringContaining('/skin.png'),
  })
})

test('a damaged TGA or BMP loads or gets a PlaysetError', async () => {
  const files = fc.constantFrom(buildBmp(ROWS), ...TGAS.map((layout) => buildTga(ROWS, layout)))
  const edits = fc.array(fc.tuple(fc.nat(30), fc.nat(255)), { maxLength: 3 })
  const property = fc.asyncProperty(files, edits, fc.option(fc.nat(60), { freq: 2 }), async (file, changes, length) => {
    const bytes = changes.reduce((damaged, [at, value]) => patched(damaged, at, [value]), file)
    await load(bytes.subarray(0, length ?? undefined)).catch((error) => expect(error).toBeInstanceOf(PlaysetError))
  })
  await fc.assert(property, { seed: 6, numRuns: 1000 })
})
