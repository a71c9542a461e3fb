import { TileMap, Transform } from 'playset'
import { boundsOf } from 'playset/extend'
import { Box3 } from 'three'
import { expect, test } from 'vitest'
import { mapFile, tileLayer } from '../../../core/test/tilemap/build-map.js'
import { boundsOfView } from '../../src/render/picking/bounds-of.js'
import { Hidden } from '../../src/render/view/hidden.js'
import { createView, newWorld } from '../support/headless-view.js'

test('a map is framed by its cells, for its own entity alone, and not while hidden', async () => {
  const file = mapFile([tileLayer('Ground', [[1, 1, 1]])])
  // The map comes without its pictures.
  const { world, view } = createView(newWorld({ read: () => file, onError: () => {} }))
  const map = world.spawn([TileMap, { src: '/cave.tmj' }], [Transform, { position: [100, 0, 0] }])
  const other = world.spawn()
  await world.ready()
  view.update(0)
  const box = new Box3()
  expect(boundsOf(view, map, box)).toBe(true)
  expect([...box.min, ...box.max]).toEqual([100, -16, 0, 148, 0, 0])
  expect(boundsOf(view, other, box)).toBe(false)
  expect(boundsOfView(view, box)).toBe(true)
  expect(box.max.x).toBe(148)
  world.add(map, Hidden)
  view.update(0)
  expect(boundsOfView(view, box)).toBe(false)
})
