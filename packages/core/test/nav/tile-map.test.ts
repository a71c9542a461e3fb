import { cellCenter, NavAgent, setTile, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { BLOCK, mapFile, rowsOf, tileLayer } from '../tilemap/build-map.js'
import { loadMap } from '../tilemap/load-map.js'
import { seeded } from './level.js'

const SIDE = 48

test('on a tile map, agents get exactly where a flood of the cells does, also after setTile', async () => {
  const random = seeded(3)
  const isFence = (x: number, y: number) => x === 30 || x % (SIDE - 1) === 0 || y % (SIDE - 1) === 0
  const rows = rowsOf(SIDE, SIDE, (x, y) => (isFence(x, y) || (y !== 20 && random() < 0.3) ? BLOCK : 0))
  const { world, errors } = await loadMap(mapFile([tileLayer('Walls', rows)]), { Walls: 'solid' })
  const centre = (x: number, y: number) => cellCenter(world, 'map', x, y)
  const destination = centre(5, 20)
  const agents = rows
    .flatMap((row, y) => row.flatMap((tile, x) => (tile === 0 && random() < 0.06 ? [{ x, y }] : [])))
    .map(({ x, y }) => {
      const values = { destination, speed: 400, radius: 7, avoidOthers: false }
      return { cell: y * SIDE + x, entity: world.spawn([Transform, { position: centre(x, y) }], [NavAgent, values]) }
    })

  function compare() {
    const flooded = new Set([20 * SIDE + 5])
    const tiles = rows.flat()
    for (const cell of flooded)
      for (const step of [1, -1, SIDE, -SIDE]) if (tiles[cell + step] === 0) flooded.add(cell + step)
    const expected = agents.map(({ cell }) => flooded.has(cell))
    world.step()
    expect(agents.map(({ entity }) => world.get(entity, NavAgent).reachable)).toEqual(expected)
    for (let tick = 0; tick < 250; tick++) world.step()
    expect(agents.map(({ entity }) => world.get(entity, NavAgent).arrived)).toEqual(expected)
    return expected.filter(Boolean).length
  }

  const before = compare()
  setTile(world, 'map', 'Walls', 30, 20, (rows[20][30] = 0))
  expect(compare()).toBeGreaterThan(before + 10)
  expect(errors).toEqual([])
})
