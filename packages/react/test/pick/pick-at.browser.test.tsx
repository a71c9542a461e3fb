import { Animator, Camera, Entity, Material, Md2Character, MeshRenderer, Sprite, Transform } from 'playset'
import { Activity } from 'react'
import { Box3 } from 'three'
import { expect, test } from 'vitest'
import { buildMd2 } from '../../../core/test/md2/build-md2.js'
import { buildPcx } from '../../../core/test/pcx/build-pcx.js'
import { boundsOf } from '../../src/render/picking/bounds-of.js'
import { pickAt } from '../../src/render/picking/pick-at.js'
import { Frames } from '../../src/render/view/frames.js'
import { drawing } from '../sprite/art.js'
import { readFrom } from '../support/files.js'
import { FlatLight, mountGame, type MountedGame } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

const viewOf = ({ world }: MountedGame) => world.service(Frames).views[0]
const rgbOf = (entity: number) => [(entity % 4) * 85, ((entity >> 2) % 4) * 85, (entity >> 4) * 85]
const colorOf = (entity: number) => `rgb(${rgbOf(entity).join(',')})`

async function studio(files: Record<string, string | Uint8Array> = {}) {
  const game = await mountGame(<FlatLight />, { read: readFrom(files).read, seed: 7 })
  const { world } = game
  world.spawn(Camera, [Transform, { position: [1, 1, 5], rotation: [-0.2, 0.2, 0.1] }])
  const random = (size: number) => (world.random() * 2 - 1) * size
  const scatter = (size = 1) =>
    world.spawn([
      Transform,
      {
        position: [random(2), random(2), random(1)],
        rotation: [random(1), random(1), random(3)],
        scale: [Math.sign(random(1)) * size, (1 + random(0.5)) * size, (1 + random(0.5)) * size],
      },
    ])
  return { game, world, scatter }
}

/** Every entity is drawn in a colour of its own, so each pixel says which one a pick must find. */
function expectPicksToMatch(game: MountedGame, picture: Picture) {
  const wrong = picture.count((x, y) => {
    const picked = pickAt(viewOf(game), (x + 0.5) / 32 - 1, 1 - (y + 0.5) / 32)
    if (!picked || !picture.isCovered(x, y)) return Boolean(picked) !== picture.isCovered(x, y)
    return distance(picture.at(x, y), rgbOf(picked.entity)) > 3
  })
  expect(game.errors).toEqual([])
  expect(picture.covered).toBeGreaterThan(300)
  // The GPU rounds corners to a sixteenth of a pixel, which moves a few pixels across edges.
  expect(wrong).toBeLessThan(picture.covered * 0.03)
}

test('shapes are picked where their pixels are, also mirrored and flattened', async () => {
  const { game, world, scatter } = await studio()
  for (let i = 0; i < 24; i++) {
    const entity = scatter()
    const shape = (['box', 'sphere', 'plane', 'cylinder'] as const)[i % 4]
    world.add(entity, MeshRenderer, { shape, color: colorOf(entity), visible: i !== 5 })
    if (i === 8) world.get(entity, Transform).scale.z = 0
  }
  expectPicksToMatch(game, await game.loaded())
})

test('characters and weapons are picked in their blended pose', async () => {
  const square = (xs: number[], y: number) =>
    buildMd2({
      frames: xs.map((x, i) => ({
        name: `slide${i + 1}`,
        positions: [x - 10, y - 10, 0, x + 10, y - 10, 0, x + 10, y + 10, 0, x - 10, y + 10, 0],
      })),
      triangles: [0, 1, 2, 0, 2, 3],
    })
  const skin = '/white.pcx'
  const files = {
    '/a.md2': square([0, 30, -30], 0),
    '/w.md2': square([0, -30], 25),
    [skin]: buildPcx([[[255, 255, 255]]]),
  }
  const { game, world, scatter } = await studio(files)
  for (let i = 0; i < 8; i++) {
    const entity = scatter()
    const look = { src: '/a.md2', weapon: '/w.md2', skin, weaponSkin: skin, scale: 0.05, tint: colorOf(entity) }
    world.add(entity, Md2Character, look)
    if (i % 2 === 0) world.add(entity, Material, { type: 'unlit' })
    world.add(entity, Animator, { clip: 'slide', speed: 0.3 + i * 0.3 })
  }
  await world.ready()
  await game.loaded()
  await game.loaded()
  expectPicksToMatch(game, game.frame(0.14))
})

test('sprites are picked by their opaque pixels, in painting order and behind solids', async () => {
  const trimmed = { trimmed: true, spriteSourceSize: { x: 1, y: 2, w: 3, h: 2 }, sourceSize: { w: 5, h: 4 } }
  const frames = [
    { filename: 'plain', frame: { x: 0, y: 0, w: 4, h: 3 } },
    { filename: 'trimmed', frame: { x: 1, y: 0, w: 3, h: 2 }, ...trimmed },
    { filename: 'turned', frame: { x: 1, y: 0, w: 3, h: 2 }, rotated: true, ...trimmed },
  ]
  const { game, world, scatter } = await studio({
    '/a.json': JSON.stringify({ frames, meta: { image: 'a.png' } }),
    '/a.png': await drawing('ww.w', 'w.ww', '.ww.'),
  })
  const wall = scatter(1.5)
  world.add(wall, MeshRenderer, { color: colorOf(wall) })
  for (let i = 0; i < 18; i++) {
    const entity = scatter(0.4)
    world.add(entity, Sprite, {
      src: '/a.json',
      frame: i % 3,
      tint: colorOf(entity),
      flipX: i % 2 === 0,
      flipY: i % 5 === 0,
      anchor: i % 4 === 0 ? [0, 1] : null,
      billboard: ([false, true, 'upright'] as const)[Math.floor(i / 6)],
    })
  }
  await world.ready()
  expectPicksToMatch(game, await game.loaded())
})

test('three.js children count for their entity, and other solid meshes hide it', async () => {
  const scene = (mode: 'hidden' | 'visible', hasWall: boolean) => (
    <>
      <Activity mode={mode}>
        <Entity name="parent">
          <Transform position={[0, 0, 1]} />
          <mesh name="lid">
            <boxGeometry />
          </mesh>
          <Entity>
            <Transform position={[3, 0, 0]} />
            <MeshRenderer />
          </Entity>
        </Entity>
      </Activity>
      <Entity>
        <Transform position={[0, 0, 5]} />
        <Camera />
      </Entity>
      <mesh position-z={3} visible={hasWall}>
        <planeGeometry />
      </mesh>
    </>
  )
  const game = await mountGame(scene('visible', false))
  const entity = game.world.find('parent')!
  const box = new Box3()
  game.frame()
  expect(pickAt(viewOf(game), 0, 0)).toMatchObject({ entity, part: 'lid', distance: expect.closeTo(3.5) })
  expect(boundsOf(viewOf(game), entity, box)).toBe(true)
  expect([...box.min, ...box.max]).toEqual([-0.5, -0.5, 0.5, 3.5, 0.5, 1.5])
  for (const changed of [scene('visible', true), scene('hidden', false)]) {
    game.rerender(changed)
    game.frame()
    expect(pickAt(viewOf(game), 0, 0)).toBeUndefined()
  }
  expect(boundsOf(viewOf(game), entity, box)).toBe(false)
})
