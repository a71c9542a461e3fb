import { expect, test } from 'vitest'
import { cutIntoFrames } from '../../src/features/sprites/cut-into-frames.js'

test('a grid with a left and top cuts a tileset that has no margin at its far sides', () => {
  const grid = { left: 2, top: 3, width: 16, height: 8, spacing: 1, columns: 2 }
  const image = { width: 35, height: 20 }
  expect(cutIntoFrames(image, undefined, grid).at(-1)).toMatchObject({ region: { x: 19, y: 12, width: 16, height: 8 } })
  expect(cutIntoFrames(image, undefined, { ...grid, left: -1 })).toMatch(/does not cut/)
})
