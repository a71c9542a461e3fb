import { Camera2D, Entity, setTile, TileMap, Transform, type TileMapProps } from 'playset'
import { expect, test } from 'vitest'
import { entity, intGrid, layer, level, projectFile, tile } from '../../../core/test/ldtk/build-project.js'
import { seeded } from '../../../core/test/nav/level.js'
import { pngOf, readFrom } from '../support/files.js'
import { mountGame } from '../support/mount.js'
import { distance } from '../support/picture.js'

const [RED, GREEN, BLUE, WHITE, BLACK] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255], [0, 0, 0]] // prettier-ignore
const plainSheet = () => pngOf([['#f00', '#0f0'], ['#00f', '#fff']]) // prettier-ignore

const scene = (props: TileMapProps, x = 32) => (
  <>
    <Entity>
      <Transform position={[x, -32, 0]} />
      <Camera2D zoom={1} />
    </Entity>
    <TileMap name="map" {...props} />
  </>
)

async function show(props: TileMapProps, project?: Uint8Array, sheet?: Uint8Array) {
  const files = readFrom({
    '/art/tiles %231.png': sheet ?? (await plainSheet()),
    ...(project && { '/world.ldtk': project }),
  })
  const game = await mountGame(scene(props), { read: files.read })
  await game.world.ready()
  const picture = await game.loaded()
  expect(game.errors).toEqual([])
  return { ...game, picture, asked: files.asked }
}

const src = '/world.ldtk'

test('stacked, flipped, translucent and off-grid tiles are painted as a 2D canvas paints them', async () => {
  const random = seeded(19)
  const below = (limit: number) => Math.floor(random() * limit)
  const sheet = new OffscreenCanvas(32, 32)
  const pen = sheet.getContext('2d')!
  for (let i = 0; i < 200; i++) {
    pen.fillStyle = `rgb(${below(256)},${below(256)},${below(256)})`
    pen.fillRect(below(32), below(32), 3, 2)
  }
  const gridTiles = Array.from({ length: 40 }, () =>
    tile(below(72) - 12, below(72) - 12, below(4), { f: below(4), a: random() < 0.5 ? 1 : 0.5 }),
  )
  const expected = new OffscreenCanvas(64, 64).getContext('2d')!
  expected.fillRect(0, 0, 64, 64)
  for (const { px, src: from, f, a } of gridTiles) {
    expected.globalAlpha = a * 0.8
    expected.setTransform(f & 1 ? -1 : 1, 0, 0, f & 2 ? -1 : 1, px[0] + 8 + 3, px[1] + 8)
    expected.drawImage(sheet, from[0], from[1], 16, 16, -8, -8, 16, 16)
  }
  const project = projectFile([
    level('A', [layer('Decor', 'Tiles', { gridTiles, __opacity: 0.8, __pxTotalOffsetX: 3 })]),
  ])
  const { picture } = await show({ src }, project, new Uint8Array(await (await sheet.convertToBlob()).arrayBuffer()))
  const { data } = expected.getImageData(0, 0, 64, 64)
  expect(
    picture.count(
      (x, y) =>
        distance(
          picture.at(x, y),
          [0, 1, 2].map((c) => data[(y * 64 + x) * 4 + c]),
        ) > 4,
    ),
  ).toBe(0)
  expect(picture.count((x, y) => distance(picture.at(x, y), BLACK) > 40)).toBeGreaterThan(1500)
})

test("an IntGrid shows its values' colours unless hidden, and its auto tiles follow edits", async () => {
  const auto = (x: number, id: number) => tile(x * 16, 0, id, { d: [7, x] })
  const walls = intGrid([[1, 1, 0, 0]], { __tilesetDefUid: 10, autoLayerTiles: [auto(0, 0), auto(1, 0)] })
  const floor = layer('Shade', 'AutoLayer', { __cHei: 1, autoLayerTiles: [auto(2, 1), auto(3, 1)] })
  const game = await show({ src }, projectFile([level('Plain', [intGrid([[1, 300]])]), level('Auto', [walls, floor])]))
  expect([game.picture.at(0, 0), game.picture.at(31, 15)]).toEqual([
    [255, 128, 0],
    [128, 128, 128],
  ])
  game.rerender(scene({ src, hide: ['Walls'] }))
  expect(game.frame().at(0, 0)).toEqual(BLACK)
  game.rerender(scene({ src, level: 'Auto' }))
  await game.world.ready()
  await game.loaded()
  setTile(game.world, 'map', 'Walls', 0, 0, 0)
  setTile(game.world, 'map', 'Walls', 3, 0, 'dirt')
  setTile(game.world, 'map', 'Shade', 2, 0, 3)
  const picture = game.frame()
  expect([8, 24, 40, 56].map((x) => picture.at(x, 8))).toEqual([GREEN, RED, BLUE, RED])
})

test("a background is cropped and scaled, an entity's tile repeats, and parallax scales about the centre", async () => {
  const background = {
    bgRelPath: 'art/tiles #1.png',
    __bgPos: { topLeftPx: [0, 32], scale: [2, 1], cropRect: [8, 16, 16, 16] },
  }
  const wall = entity('Wall', 'a', { width: 40, height: 8, __tile: { tilesetUid: 10, x: 8, y: 0, w: 16, h: 16 } })
  const layers = [
    layer('Things', 'Entities', { entityInstances: [wall] }),
    layer('Decor', 'Tiles', { gridTiles: [tile(48, 0, 2)] }),
  ]
  const changes = { entity: { tileRenderMode: 'Repeat' }, decor: { parallaxFactorX: 0.5, parallaxFactorY: 0.5 } }
  const game = await show({ src }, projectFile([level('A', layers, background)], changes))
  const { picture } = game
  expect([picture.at(15, 32), picture.at(16, 47), picture.at(32, 40), picture.at(8, 31)]).toEqual([
    BLUE,
    WHITE,
    BLACK,
    BLACK,
  ])
  expect([4, 12, 20, 39, 40].map((x) => picture.at(x, 7))).toEqual([RED, GREEN, RED, RED, BLACK])
  expect([39, 40, 47, 48].map((x) => picture.at(x, 16))).toEqual([BLACK, BLUE, BLUE, BLACK])
  game.rerender(scene({ src }, 48))
  expect([31, 32].map((x) => game.frame(1).at(x, 16))).toEqual([BLACK, BLUE])
})

test('an inline array keeps its edits over renders, and another reuses the image', async () => {
  const props = (first: number): TileMapProps => ({ tiles: [[first, 0], [3, 4]], tileset: '/art/tiles %231.png' }) // prettier-ignore
  const game = await show(props(1))
  const quarters = () => [[8, 8], [24, 8], [8, 24], [24, 24]].map(([x, y]) => game.frame().at(x, y)) // prettier-ignore
  setTile(game.world, 'map', 'Tiles', 1, 0, 2)
  game.rerender(scene(props(1)))
  expect(quarters()).toEqual([RED, GREEN, BLUE, WHITE])
  game.rerender(scene(props(4)))
  await game.loaded()
  expect([quarters(), game.asked.length]).toEqual([[WHITE, BLACK, BLUE, WHITE], 1])
})
