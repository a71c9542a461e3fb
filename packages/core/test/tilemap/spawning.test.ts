import { getMap, TileMap } from 'playset/core'
import { expect, test } from 'vitest'
import { BLOCK, mapFile, rowsOf, tileLayer } from './build-map.js'
import { loadMap } from './load-map.js'

test('a tick can spawn a map that is already loaded, and the step goes on', async () => {
  const { world, map } = await loadMap(
    mapFile([
      tileLayer(
        'Ground',
        rowsOf(2, 1, () => BLOCK),
      ),
    ]),
  )
  const { src } = world.get(map, TileMap)
  const spawned: number[] = []
  world.addSystem(() => void spawned.push(world.spawn([TileMap, { src }])))
  world.step(3)
  expect(spawned.map((entity) => getMap(world, entity)?.width)).toEqual([2, 2, 2])
})
