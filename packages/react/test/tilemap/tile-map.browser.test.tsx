import { Collider, TileMap } from 'playset'
import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { mapFile, objectLayer, tileLayer } from '../../../core/test/tilemap/build-map.js'
import { pngOf, readFrom } from '../support/files.js'
import { mountGame } from '../support/mount.js'

test('no tick runs between a map mounted mid-game and its colliders and objects', async () => {
  const map = mapFile([tileLayer('Ground', [[1, 1]]), objectLayer('Things', [{ x: 0, y: 0, width: 4, height: 4 }])])
  const image = await pngOf([['#f00']])
  const { read } = readFrom({ '/cave.tmj': map, '/cave.png': image, '/trees.png': image })
  const { world, rerender, frame } = await mountGame(null, { read })
  const seen = new Set<string>()
  world.addSystem(() => void seen.add(`${world.query(TileMap).count} map, ${world.query(Collider).count} colliders`))
  frame(0.05)
  rerender(
    <StrictMode>
      <TileMap src="/cave.tmj" collide={{ Ground: 'solid' }}>
        {(object) => <Collider {...object.collider} />}
      </TileMap>
    </StrictMode>,
  )
  await expect.poll(() => frame(0.05) && seen.size, { interval: 1, timeout: 10_000 }).toBe(2)
  expect([...seen]).toEqual(['0 map, 0 colliders', '1 map, 2 colliders'])
})
