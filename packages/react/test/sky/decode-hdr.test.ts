import { DataUtils } from 'three'
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js'
import { expect, test } from 'vitest'
import { decodeHdr } from '../../src/features/sky/decode-hdr.js'
import { hdrOf, type Rgbe } from './hdr-file.js'

const rows = [0, 1, 2].map((y) => Array.from({ length: 9 }, (_, x): Rgbe => [130 + x * 9, 40 * y, 7, 127 + y * 2]))
const floats = (halves: ArrayLike<number>) => Array.from(halves, (half) => DataUtils.fromHalfFloat(half))

test.each([true, false])("agrees with three's loader (packed: %s)", (packed) => {
  const file = hdrOf(rows, { packed })
  const expected = floats(new HDRLoader().parse(file.buffer).data as Uint16Array)
  const actual = floats(decodeHdr(file, 'a.hdr').halves)
  expect(actual).toHaveLength(expected.length)
  // three divides by 255 where the format says 256.
  actual.forEach((value, i) => expect(Math.abs(value - expected[i])).toBeLessThanOrEqual(expected[i] * 0.006))
})

test('turns a file that is stored backwards the right way', () => {
  const backwards = hdrOf(rows.map((row) => row.toReversed()).toReversed(), { size: '+Y 3 -X 9' })
  expect(decodeHdr(backwards, 'a.hdr')).toEqual(decodeHdr(hdrOf(rows), 'a.hdr'))
})

test.each([true, false])('refuses a file that is cut short anywhere (packed: %s)', (packed) => {
  const file = hdrOf(rows, { packed })
  for (let length = 2; length < file.length; length++) {
    expect(() => decodeHdr(file.subarray(0, length), 'a.hdr')).toThrow(
      expect.objectContaining({ code: 'HDR_UNREADABLE', url: 'a.hdr' }),
    )
  }
})

test('refuses a huge picture from its header', () => {
  expect(() => decodeHdr(hdrOf(rows, { size: '-Y 90000 +X 90000' }), 'a.hdr')).toThrow(
    /90000 by 90000 pixels is over the limit/,
  )
})
