import { Collider, RigidBody, setTile, Transform } from 'playset/core'
import { expect, test } from 'vitest'
import { BLOCK, LEDGE, mapFile, rowsOf, tileLayer } from '../../tilemap/build-map.js'
import { loadMap } from '../../tilemap/load-map.js'

test('a crate in pixels slides over the chunks and ledges of a map, and falls where a tile is dug out', async () => {
  const rows = rowsOf(100, 1, (x) => (x % 9 < 6 ? BLOCK : LEDGE))
  const { world, errors } = await loadMap(mapFile([tileLayer('Ground', rows)]), { Ground: 'solid' })
  const crate = world.spawn(
    [Transform, { position: [8, 7, 0] }],
    [Collider, { size: 14 }],
    [RigidBody, { friction: 0, velocity: [400, 0, 0] }],
  )
  await world.ready()
  world.step(180)
  expect(world.worldPosition(crate)).toEqual({ x: expect.closeTo(1208, 0), y: expect.closeTo(7, 0), z: 0 })
  world.set(crate, RigidBody, { velocity: 0 })
  world.step(60)
  setTile(world, 'map', 'Ground', 75, 0, 0)
  world.step(30)
  expect(world.worldPosition(crate).y).toBeLessThan(-30)
  expect(errors).toEqual([])
})
