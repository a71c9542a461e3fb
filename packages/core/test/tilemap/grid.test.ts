import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { TiledMap, TiledPoint } from '../../src/formats/tiled/tiled-map.js'
import { TileGrid } from '../../src/features/tile-maps/grid.js'

const grids = fc
  .record({
    orientation: fc.constantFrom('orthogonal', 'isometric', 'staggered', 'hexagonal'),
    staggerAxis: fc.constantFrom('x', 'y'),
    staggerIndex: fc.constantFrom('odd', 'even'),
    width: fc.integer({ min: 1, max: 5 }),
    height: fc.integer({ min: 1, max: 5 }),
    tileWidth: fc.integer({ min: 12, max: 65 }),
    tileHeight: fc.integer({ min: 12, max: 65 }),
    hexSideLength: fc.integer({ min: 0, max: 11 }),
  })
  .map((map) => new TileGrid(map as TiledMap))

const holds = (outline: TiledPoint[], x: number, y: number): boolean =>
  outline.every((from, i) => {
    const to = outline[(i + 1) % outline.length]
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= -1e-6
  })

test('a pixel is inside the outline of its cell, and a centre is in its own cell', () => {
  const coordinate = fc.integer({ min: -5000, max: 5000 }).map((tenths) => tenths / 10)
  const check = (grid: TileGrid, x: number, y: number): void => {
    const cell = grid.cellAt(x, y)
    expect(holds(grid.outline(cell.x, cell.y), x, y)).toBe(true)
    const center = grid.center(cell.x, cell.y)
    expect(grid.cellAt(center.x, center.y)).toEqual(cell)
  }
  fc.assert(fc.property(grids, coordinate, coordinate, check), { seed: 1, numRuns: 1000 })
})

test('the bounds are those of every cell’s box', () => {
  const check = (grid: TileGrid): void => {
    const { width, height } = grid.map
    const boxes = Array.from({ length: width * height }, (_, i) => grid.box(i % width, Math.floor(i / width)))
    const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))]
    const right = Math.max(...boxes.map((box) => box.x + box.width))
    const bottom = Math.max(...boxes.map((box) => box.y + box.height))
    expect(grid.bounds()).toEqual({ x, y, width: right - x, height: bottom - y })
  }
  fc.assert(fc.property(grids, check), { seed: 1 })
})

test('isometric objects are measured in tile heights along both axes', () => {
  const grid = new TileGrid({
    orientation: 'isometric',
    width: 5,
    height: 3,
    tileWidth: 64,
    tileHeight: 32,
  } as TiledMap)
  expect(grid.objectToPixel(2.5 * 32, 1.5 * 32)).toEqual(grid.center(2, 1))
})
