import { parseSpriteSheet } from 'playset/formats'
import { expect, test } from 'vitest'

const rect = (x: number, y: number, w: number, h: number) => ({ x, y, w, h })
const parse = (sheet: object) => parseSpriteSheet(new TextEncoder().encode(JSON.stringify(sheet)), { file: 'ui.json' })

const trimmed = { frame: rect(20, 10, 8, 6), spriteSourceSize: { x: 3, y: 2 }, sourceSize: { w: 16, h: 12 } }

test("TexturePacker's borders are read in both of their forms", () => {
  const borders = { left: 1, top: 2, right: 3, bottom: 4 }
  const { frames } = parse({
    frames: [{ ...trimmed, scale9Borders: rect(1, 2, 12, 6) }, { ...trimmed, borders }, trimmed],
  })
  expect(frames.map((frame) => frame.borders)).toEqual([borders, borders, undefined])
})

test('a slice is cut from its trimmed frame, and its centre gives borders to the frames from its key on', () => {
  const key = { frame: 1, bounds: rect(2, 4, 6, 8), center: rect(1, 2, 4, 3), pivot: { x: 3, y: 8 } }
  const slices = [
    { name: 'panel', keys: [key] },
    { name: 'later', keys: [{ ...key, frame: 9 }] },
  ]
  const sheet = parse({ frames: [trimmed, trimmed, trimmed], meta: { slices } })
  expect(sheet.slices).toMatchObject([
    {
      name: 'panel',
      region: { x: 20, y: 12, width: 5, height: 4 },
      width: 6,
      height: 8,
      offset: { x: 1, y: 0 },
      pivot: { x: 0.5, y: 1 },
      borders: { left: 1, top: 2, right: 1, bottom: 3 },
    },
  ])
  const borders = { left: 3, top: 6, right: 9, bottom: 3 }
  expect(sheet.frames.map((frame) => frame.borders)).toEqual([undefined, borders, borders])
})

test('a bad slice is named', () => {
  const slices = [{ name: 'panel', keys: [{ bounds: { x: 0, y: 0, w: 'wide', h: 1 } }] }]
  expect(() => parse({ frames: [trimmed], meta: { slices } })).toThrow(/ui\.json.*"bounds.w" of slice "panel"/)
})
