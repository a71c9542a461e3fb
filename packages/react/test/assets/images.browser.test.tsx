import { Entity, MeshRenderer } from 'playset'
import { expect, test } from 'vitest'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { readFrom, SQUARE_OBJ } from '../support/files.js'
import { FlatLight, FrontCamera, mountGame } from '../support/mount.js'
import { distance } from '../support/picture.js'
import { buildBmp, buildTga, enlarged } from './build-images.js'

const COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [66, 132, 198],
  [255, 255, 255],
]
const ROWS = enlarged([COLORS.slice(0, 2), COLORS.slice(2)])

async function encodedByBrowser(type: string) {
  const canvas = new OffscreenCanvas(32, 32)
  const rgba = new Uint8ClampedArray(ROWS.flat().flatMap((color) => [...color, 255]))
  canvas.getContext('2d')!.putImageData(new ImageData(rgba, 32), 0, 0)
  const blob = await canvas.convertToBlob({ type, quality: 1 })
  expect(blob.type).toBe(type)
  return new Uint8Array(await blob.arrayBuffer())
}

/** Draws an image on a square that fills the view, under a name that belongs to another format. */
async function draw(image: Uint8Array) {
  const { read } = readFrom({
    '/square.obj': SQUARE_OBJ,
    '/square.mtl': 'newmtl paint\nmap_Kd square.gif',
    '/square.gif': image,
  })
  const game = await mountGame(
    <>
      <FrontCamera span={2} />
      <FlatLight />
      <Entity>
        <MeshRenderer src="/square.obj" />
      </Entity>
    </>,
    { read },
  )
  return { picture: await game.loaded(), errors: game.errors }
}

test.each<[string, () => Uint8Array | Promise<Uint8Array>, number?]>([
  ['a PCX with a palette', () => buildPcx(ROWS)],
  ['a 24-bit PCX', () => buildPcx(ROWS, { planes: 3 })],
  ['a PNG', () => encodedByBrowser('image/png')],
  ['a JPEG', () => encodedByBrowser('image/jpeg'), 3],
  ['a WebP', () => encodedByBrowser('image/webp'), 3],
  ['a BMP', () => buildBmp(ROWS)],
  ['a top-down BMP', () => buildBmp(ROWS, { topFirst: true })],
  ['a TGA', () => buildTga(ROWS)],
  ['a top-down compressed TGA', () => buildTga(ROWS, { bits: 32, topFirst: true, compressed: true })],
])('%s is drawn the right way up, in its own colours', async (_, build, tolerance = 0) => {
  const { picture, errors } = await draw(await build())
  const quarters = [picture.at(16, 16), picture.at(48, 16), picture.at(16, 48), picture.at(48, 48)]
  expect(errors).toEqual([])
  expect(distance(quarters.flat(), COLORS.flat())).toBeLessThanOrEqual(tolerance)
})

test('a TGA is cut out where it is clear', async () => {
  const row = [255, 0].map((alpha) => [64, 128, 192, alpha])
  const { picture } = await draw(buildTga(enlarged([row]), { bits: 32 }))
  expect([picture.at(16, 32), picture.isCovered(48, 32)]).toEqual([[64, 128, 192], false])
})

test('a PNG that the browser cannot decode is reported by name', async () => {
  const { errors } = await draw((await encodedByBrowser('image/png')).subarray(0, 30))
  expect(errors.map(({ code, url }) => [code, url])).toEqual([['IMAGE_UNREADABLE', '/square.gif']])
})
