import { readImageSize } from 'playset/formats'
import { expect, test } from 'vitest'

test.each([
  ['image/png', 1, '#f00'],
  ['image/jpeg', 0.8, '#f00'],
  ['image/webp', 0.8, '#f008'],
  ['image/webp', 1, '#f00'],
])('the header of a %s of quality %s gives its size, and a cut one gives none', async (type, quality, fillStyle) => {
  const canvas = new OffscreenCanvas(300, 17)
  Object.assign(canvas.getContext('2d')!, { fillStyle }).fillRect(0, 0, 300, 17)
  const bytes = new Uint8Array(await (await canvas.convertToBlob({ type, quality })).arrayBuffer())
  expect(readImageSize(bytes)).toEqual({ width: 300, height: 17 })
  expect(readImageSize(bytes.subarray(0, 22))).toBeUndefined()
})
