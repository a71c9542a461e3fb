import { getClips, getMapObjects, Sprite } from 'playset/core'
import { expect, test } from 'vitest'
import { mapFile, objectLayer } from './build-map.js'
import { loadMap } from './load-map.js'

const animation = [
  { tileid: 1, duration: 100 },
  { tileid: 3, duration: 200 },
]
const atlas = { image: 'art/atlas.png', tilewidth: 16, tileheight: 8, margin: 2, spacing: 1, columns: 2, tilecount: 4 }
const whole = { id: 0, image: 'crate.png', imagewidth: 40, imageheight: 20 }
const tilesets = [
  { firstgid: 1, name: 'atlas', ...atlas, objectalignment: 'top', tiles: [{ id: 1, animation }] },
  {
    firstgid: 5,
    name: 'props',
    tilewidth: 40,
    tileheight: 20,
    tiles: [whole, { ...whole, id: 1, x: 3, y: 5, width: 10, height: 4 }],
  },
]

async function load(object: object, layer: object = {}) {
  const { world, errors } = await loadMap(
    mapFile([objectLayer('Things', [{ id: 1, x: 100, y: 50, ...object }], layer)], { tilesets }),
  )
  return { world, errors, object: getMapObjects(world, 'map')[0] }
}

test('a tile of an atlas keeps its size, flips, alignment and its layer’s looks', async () => {
  const { object } = await load({ gid: 3 + 0x80000000, width: 32, height: 24 }, { opacity: 0.5, tintcolor: '#ff8000' })
  const grid = { left: 2, top: 2, width: 16, height: 8, spacing: 1, columns: 2 }
  expect(object).toMatchObject({
    position: { x: 100, y: -62 },
    spriteScale: [2, 3, 1],
    sprite: { src: '/art/atlas.png', grid, frame: 2, flipX: true, flipY: false, tint: '#ff8000', opacity: 0.5 },
  })
})

test('a tile of a collection is its image or a part of it, and a shape has no sprite', async () => {
  expect((await load({ gid: 5 })).object).toMatchObject({
    sprite: { src: '/crate.png', grid: null },
    spriteScale: [1, 1, 1],
  })
  expect((await load({ gid: 6 })).object.sprite?.grid).toMatchObject({ left: 3, top: 5, width: 10, height: 4 })
  expect((await load({ width: 4, height: 4 })).object.sprite).toBeUndefined()
})

test('an animated tile plays with its own timing', async () => {
  const { world, object, errors } = await load({ gid: 2 })
  expect(object.sprite?.clips).toEqual({ tile: { frames: [1, 3, 3], fps: 10 } })
  const entity = world.spawn([Sprite, { ...object.sprite }])
  world.step()
  expect(getClips(world, entity)).toHaveLength(1)
  expect(errors).toEqual([])
})
