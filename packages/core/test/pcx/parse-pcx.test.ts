import fc from 'fast-check'
import { parsePcx } from 'playset/formats'
import { expect, it } from 'vitest'
import { damagedCopies } from '../damage.js'
import { bytes, errorOf } from '../obj/fixtures.js'
import { buildPcx, type Rgb } from './build-pcx.js'

const [RED, TEAL] = [
  [255, 0, 0],
  [12, 200, 192],
]
const ROWS = [
  [RED, TEAL, TEAL],
  [TEAL, TEAL, RED],
]
const LAYOUTS = [
  ...[1, 2, 3, 4].map((planes) => ({ bits: 1, planes })),
  ...[2, 4, 8].map((bits) => ({ bits, planes: 1 })),
  ...[3, 4].map((planes) => ({ bits: 8, planes })),
]

const rgbaOf = (rows: Rgb[][]) => new Uint8Array(rows.flat().flatMap(([r, g, b, a = 255]) => [r, g, b, a]))
const patched = (file: Uint8Array, at: number, values: number[]) => file.map((old, i) => values[i - at] ?? old)
const errorFor = (file: Uint8Array) => errorOf(() => parsePcx(file, { file: 'skin.pcx' }))

it.each(LAYOUTS)('reads $planes planes of $bits bits, however they are padded and compressed', ({ bits, planes }) => {
  const depth = bits * planes
  const colorOf = (n: number) =>
    depth === 1 ? [n * 255, n * 255, n * 255] : [n, 255 - n, (n * 7) % 256, (n * 3) % 256].slice(0, depth > 24 ? 4 : 3)
  const color = fc.nat(Math.min(2 ** depth - 1, 255)).map(colorOf)
  const images = fc
    .integer({ min: 1, max: 19 })
    .chain((width) => fc.array(fc.array(color, { minLength: width, maxLength: width }), { minLength: 1 }))
  const property = fc.property(images, fc.nat(3), fc.boolean(), (rows, padding, compressed) => {
    const image = parsePcx(buildPcx(rows, { bits, planes, padding, compressed }))
    expect(image).toEqual({ width: rows[0].length, height: rows.length, rgba: rgbaOf(rows) })
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

it('keeps index 255 opaque', () => {
  const rows = [Array.from({ length: 256 }, (_, index) => [index, 1, 2])]
  expect(parsePcx(buildPcx(rows)).rgba).toEqual(rgbaOf(rows))
})

it('takes its size from a window that need not start at zero', () => {
  expect(parsePcx(patched(buildPcx(ROWS), 4, [10, 0, 20, 0, 12, 0, 21, 0]))).toEqual(parsePcx(buildPcx(ROWS)))
})

it('finds the palette before padding and after spare data', () => {
  const file = [...buildPcx(ROWS)]
  for (const changed of [[...file, 0x1a], [...file, ...Array(4).fill(0)], file.toSpliced(-769, 0, 7, 7)]) {
    expect(parsePcx(new Uint8Array(changed)).rgba).toEqual(rgbaOf(ROWS))
  }
})

it('skips a run of nothing', () => {
  expect(parsePcx(new Uint8Array([...buildPcx(ROWS)].toSpliced(128, 0, 0xc0, 9))).rgba).toEqual(rgbaOf(ROWS))
})

it('uses greys or the EGA colours where the header says that there is no palette', () => {
  const greys = patched(buildPcx(ROWS), 68, [2]).subarray(0, -769)
  expect([...parsePcx(greys).rgba.subarray(0, 8)]).toEqual([0, 0, 0, 255, 1, 1, 1, 255])
  const ega = patched(buildPcx(ROWS, { bits: 4 }), 1, [3])
  expect([...parsePcx(ega).rgba.subarray(0, 8)]).toEqual([0, 0, 0, 255, 0, 0, 170, 255])
})

it.each([
  ['another format', 0, [0x89], 'PCX_BAD_MAGIC'],
  ['16 bits a pixel', 3, [16], 'PCX_UNSUPPORTED'],
  ['no planes', 65, [0], 'PCX_UNSUPPORTED'],
  ['a window that is inside out', 4, [9], 'PCX_BAD_HEADER'],
  ['rows too short for their pixels', 66, [2], 'PCX_BAD_HEADER'],
  ['more rows than its data can fill', 10, [0xff, 0x3f], 'PCX_TRUNCATED'],
  ['too many rows', 10, [0xff, 0xff], 'IMAGE_TOO_LARGE'],
])('names the fault in a header with %s', (_, at, values, code) => {
  const error = errorFor(patched(buildPcx(ROWS), at, values))
  expect(error).toMatchObject({ code, message: expect.stringMatching(/^skin\.pcx: /) })
})

it('knows a page, and what is not bytes', () => {
  expect(errorFor(bytes('\n<html>'))?.code).toBe('FILE_IS_HTML')
  expect(errorFor('skin.pcx' as never)?.code).toBe('FILE_NOT_BYTES')
})

it.each([{}, { planes: 3 }, { bits: 4, compressed: false }])('rejects a file of %o wherever it is cut', (layout) => {
  const file = buildPcx(ROWS, layout)
  for (let end = 0; end < file.length; end++) {
    expect(errorFor(file.subarray(0, end))?.code).toMatch(/^PCX_(TRUNCATED|NO_PALETTE)$/)
  }
})

it('gives an image that its data could fill, or a PlaysetError, however it is damaged', () => {
  const files = [{}, { planes: 3 }, { bits: 1, planes: 4 }, { bits: 2, compressed: false }]
  const outcomes = new Set()
  const property = fc.property(
    fc.oneof(...files.map((layout) => damagedCopies(buildPcx(ROWS, layout), 68))),
    (file) => {
      const error = errorOf(() => {
        const { width, height, rgba } = parsePcx(file)
        expect(rgba.length).toBe(width * height * 4)
        // Two bytes hold at most 63 bytes of 8 pixels each.
        expect(width * height).toBeLessThanOrEqual(((file.length - 128) / 2) * 63 * 8)
      })
      outcomes.add(error?.code)
    },
  )
  fc.assert(property, { seed: 5, numRuns: 4000 })
  expect(outcomes.size).toBeGreaterThanOrEqual(6)
})
