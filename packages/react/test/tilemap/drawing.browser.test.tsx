import { Camera, Camera2D, Entity, setTile, Sprite, TileMap, Transform } from 'playset'
import type { ComponentProps, ReactNode } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { pngOf, readFrom } from '../support/files.js'
import { mountGame, type MountOptions } from '../support/mount.js'
import { distance, type Picture } from '../support/picture.js'

const [RED, GREEN, BLUE, SAND, NOTHING] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [200, 150, 60], [0, 0, 0]] // prettier-ignore
const COLORS = [RED, GREEN, BLUE, SAND]
const css = (color: number[]) => `rgb(${color.join()})`

/** Four plain tiles, with gids from 1. */
const SHEET = { firstgid: 1, image: 'tiles.png', tilewidth: 16, tileheight: 16, columns: 2, tilecount: 4 }
/** The same image as one tile. */
const BIG = { ...SHEET, tilewidth: 32, tileheight: 32, columns: 1, tilecount: 1 }

const tiles = (rows: number[][], more = {}) => ({
  type: 'tilelayer',
  name: 'Ground',
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
})
const grid = (side: number, gidAt: (x: number, y: number) => number) =>
  Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => gidAt(x, y)))
const scattered = (x: number, y: number) => 1 + (((x * 7 + y * 13 + (x >> 5) + (y >> 5) * 2) >>> 0) % 4)

function View({ at = [32, 32], zoom = 1 }: { at?: number[]; zoom?: number }) {
  return (
    <Entity>
      <Transform position={[at[0], -at[1], 0]} />
      <Camera2D zoom={zoom} />
    </Entity>
  )
}

async function show(map: object, options: MountOptions & { files?: object; camera?: ReactNode } = {}) {
  const { files, camera = <View />, ...rest } = options
  const whole = {
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [SHEET],
    ...map,
  }
  const sheet = await pngOf([
    [css(RED), css(GREEN)],
    [css(BLUE), css(SAND)],
  ])
  const { read } = readFrom({ '/map.tmj': JSON.stringify(whole), '/tiles.png': sheet, ...files })
  const sceneOf = (view: ReactNode, props?: Partial<ComponentProps<typeof TileMap>> | null) => (
    <>
      {view}
      <Entity name="map">{props !== null && <TileMap src="/map.tmj" {...props} />}</Entity>
    </>
  )
  const game = await mountGame(sceneOf(camera), { read, ...rest })
  await game.world.ready()
  const picture = await game.loaded()
  const look: (...given: Parameters<typeof sceneOf>) => Picture = (view, props) => {
    game.rerender(sceneOf(view, props))
    return game.frame()
  }
  return { ...game, picture, look }
}

const quarters = (picture: Picture, left = 0, top = 0) =>
  [0, 1, 2, 3].map((i) => picture.at(left + 8 + (i & 1) * 16, top + 8 + (i >> 1) * 16))

test.each([
  { antialias: false, dpr: 1, far: 0 },
  { antialias: true, dpr: 1.5, far: 0 },
  { antialias: true, dpr: 1.25, far: 4_000_000 },
])(
  'every pixel is its own cell’s colour, across chunks, at any position and zoom: %o',
  async ({ antialias, dpr, far }) => {
    const chunk = { x: far - 48, y: -far - 48, width: 96, height: 96, data: grid(96, scattered).flat() }
    const layers = [{ type: 'tilelayer', name: 'Ground', chunks: [chunk] }]
    const game = await show({ infinite: true, layers }, { dpr, gl: { antialias } })
    expect(game.renderer.getContextAttributes()!.antialias).toBe(antialias)
    const views = [[0, 0, 1], [0.5, 0.5, 1], [0.3, -0.77, 2.37], [-511.1, 500.25, 0.61], [512, -512.5, 3], [7.123, 3.9, 0.07], [0.01, 0, 40]] // prettier-ignore
    for (const [x, y, zoom] of views) {
      const picture = game.look(<View at={[far * 16 + x, -far * 16 + y]} zoom={zoom} />)
      const { position } = game.state().camera
      const cellsAt = (centre: number, pixel: number) =>
        [-0.01, 0.01].map(
          (slack) => Math.floor((centre + (pixel + 0.5 - picture.width / 2) / zoom / dpr + slack) / 16) + 48,
        )
      const wrong = picture.count((column, row) => {
        const [xs, ys] = [cellsAt(position.x - far * 16, column), cellsAt(far * 16 - position.y, row)]
        return !xs.some((cellX) =>
          ys.some((cellY) => distance(picture.at(column, row), COLORS[scattered(cellX, cellY) - 1]) === 0),
        )
      })
      expect(wrong, `at ${x}, ${y}, zoom ${zoom}`).toBe(0)
      expect(game.draws()).toBe(1)
    }
  },
)

test.each([false, true])(
  'translucent tiles neither part nor overlap, and smooth (%s) ones do not bleed',
  async (smooth) => {
    const game = await show(
      {
        width: 40,
        height: 40,
        layers: [
          tiles(
            grid(40, () => 1),
            { opacity: 0.5 },
          ),
        ],
      },
      { gl: { antialias: true } },
    )
    for (const zoom of [0.37, 1, 1.5, 3.3]) {
      const picture = game.look(<View at={[511.5, 512.3]} zoom={zoom} />, { smooth })
      expect(picture.count((x, y) => distance(picture.at(x, y), [128, 0, 0]) > 1)).toBe(0)
    }
  },
)

test('a map laid on the ground shows the right cells, with no gaps, in perspective', async () => {
  const camera = (
    <Entity>
      <Transform position={[0, 60, 0]} rotation={[-0.9, 0, 0]} />
      <Camera />
    </Entity>
  )
  const game = await show(
    { width: 80, height: 80, layers: [tiles(grid(80, scattered))] },
    { camera, gl: { antialias: true } },
  )
  game.world.set(game.world.find('map')!, Transform, { position: [-640, 0, -640], rotation: [-Math.PI / 2, 0, 0] })
  const picture = game.frame()
  expect(picture.count((x, y) => COLORS.every((color) => distance(picture.at(x, y), color) > 0))).toBe(0)
  for (const [x, y] of [
    [40, 37],
    [39, 36],
    [41, 35],
    [39, 38],
  ]) {
    const seen = new Vector3(x * 16 - 632, 0, y * 16 - 632).project(game.state().camera)
    expect(picture.at(32 + seen.x * 32, 32 - seen.y * 32)).toEqual(COLORS[scattered(x, y) - 1])
  }
})

test('flips apply the diagonal first', async () => {
  const flipped = (flags: number) => flags * 2 ** 28 + 1
  const layers = [
    tiles([
      [flipped(8), flipped(4)],
      [flipped(2), flipped(10)],
    ]),
  ]
  const { picture } = await show({ width: 2, height: 2, tilewidth: 32, tileheight: 32, tilesets: [BIG], layers })
  expect(quarters(picture)).toEqual([GREEN, RED, SAND, BLUE])
  expect(quarters(picture, 32)).toEqual([BLUE, SAND, RED, GREEN])
  expect(quarters(picture, 0, 32)).toEqual([RED, BLUE, GREEN, SAND])
  expect(quarters(picture, 32, 32)).toEqual([BLUE, RED, SAND, GREEN])
})

test.each([
  ['right-down', 3],
  ['right-up', 1],
  ['left-down', 2],
  ['left-up', 0],
])('large tiles of many images overlap in %s order across chunks, in one draw', async (renderorder, top) => {
  const colors = [...COLORS, [1, 2, 3], [4, 5, 6]]
  const images = await Promise.all(
    colors.map((color) =>
      pngOf([
        [css(color), css(color)],
        [css(color), css(color)],
      ]),
    ),
  )
  const tilesets = [
    { firstgid: 1, tilewidth: 32, tileheight: 32, tiles: images.map((_, id) => ({ id, image: `${id}.png` })) },
  ]
  const cells = grid(34, (x, y) => (x >= 31 && x <= 32 && y >= 31 && y <= 32 ? x - 30 + (y - 31) * 2 : 0))
  const files = Object.fromEntries(images.map((image, id) => [`/${id}.png`, image]))
  const game = await show(
    { width: 34, height: 34, renderorder, tilesets, layers: [tiles(cells)] },
    { files, camera: <View at={[520, 504]} /> },
  )
  expect(game.picture.centre).toEqual(COLORS[top])
  expect(game.draws()).toBe(1)
  // Only the overhang of a cell that is out of sight.
  expect(game.look(<View at={[536, 488]} zoom={16} />).centre).toEqual(GREEN)
})

test.each([
  { orientation: 'isometric' },
  { orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' },
  { orientation: 'hexagonal', staggeraxis: 'y', staggerindex: 'odd', hexsidelength: 4 },
])('what is drawn does not depend on where the view ends: %o', async (shape) => {
  const tilesets = [{ ...SHEET, tileoffset: { x: -9, y: 5 } }]
  const layers = [tiles(grid(70, scattered), { opacity: 0.5 })]
  const game = await show({ ...shape, width: 70, height: 70, tilewidth: 16, tileheight: 8, tilesets, layers })
  for (const [x, y] of [
    [530, 250],
    [243, 181],
    [517, 20],
  ]) {
    const [first, second] = [0, 29].map((shift) => game.look(<View at={[x + shift, y + shift]} />))
    expect(first.covered).toBeGreaterThan(500)
    expect(first.count((i, j) => i >= 29 && j >= 29 && distance(first.at(i, j), second.at(i - 29, j - 29)) > 0)).toBe(0)
  }
})

test('edits show, also after scrolling away and back', async () => {
  const game = await show({ width: 200, height: 200, layers: [tiles(grid(200, () => 1))] })
  const map = game.world.find('map')!
  setTile(game.world, map, 'Ground', 2, 2, 2)
  setTile(game.world, map, 'Ground', 130, 130, 3)
  expect([game.frame().at(40, 40), game.frame().at(24, 24)]).toEqual([GREEN, RED])
  expect(game.look(<View at={[130 * 16, 130 * 16]} />).at(40, 40)).toEqual(BLUE)
  expect(game.look(<View />).at(40, 40)).toEqual(GREEN)
  setTile(game.world, map, 'Ground', 2, 2, 0)
  expect(game.frame().covered).toBe(64 * 64 - 256)
})

test('animated tiles follow the ticks, and pause with them', async () => {
  const animation = [
    { tileid: 1, duration: 100 },
    { tileid: 2, duration: 200 },
  ]
  const game = await show({
    tilesets: [{ ...SHEET, tiles: [{ id: 0, animation }] }],
    layers: [tiles(grid(4, () => 1))],
  })
  game.world.paused = true
  const after = (ticks: number) => (game.world.step(ticks), game.frame(0.2).centre)
  expect([after(0), after(0), after(5), after(1), after(11), after(1)]).toEqual([
    GREEN,
    GREEN,
    GREEN,
    BLUE,
    BLUE,
    GREEN,
  ])
})

test('groups pass down offset, tint, opacity and visibility, over the background', async () => {
  const layers = [
    { type: 'group', offsetx: 16, opacity: 0.5, tintcolor: '#ff0000', layers: [tiles([[4]], { offsety: 16 })] },
    { type: 'group', visible: false, layers: [tiles([[2]])] },
  ]
  const game = await show({ width: 2, height: 2, backgroundcolor: '#0000ff', layers })
  expect(quarters(game.picture).slice(0, 3)).toEqual([BLUE, BLUE, BLUE])
  expect(distance(game.picture.at(24, 24), [100, 0, 127])).toBeLessThan(2)
  expect(game.picture.covered).toBe(32 * 32)
  expect(game.look(<View />, { tint: '#808080' }).at(8, 8)).toEqual([0, 0, 128])
  expect(game.look(<View />, { visible: false }).covered).toBe(0)
})

test('an image layer repeats, with parallax about the view’s centre', async () => {
  const layers = [
    { type: 'imagelayer', image: 'tiles.png', repeatx: true, parallaxx: 0.5, transparentcolor: '#00ff00' },
  ]
  const game = await show({ parallaxoriginx: 32, layers })
  expect(quarters(game.picture, 32)).toEqual([RED, NOTHING, BLUE, SAND])
  expect(game.picture.covered).toBe(6 * 256)
  expect(quarters(game.look(<View at={[32 - 32 * 1001, 32]} />))).toEqual([NOTHING, RED, SAND, BLUE])
})

test('tile objects are aligned, sized, turned and sorted', async () => {
  const objects = [
    { id: 1, gid: 1, x: 0, y: 0, width: 32, height: 32, rotation: 90 },
    { id: 2, gid: 2, x: 48, y: 50, width: 20, height: 20 },
    { id: 3, gid: 3, x: 48, y: 40, width: 20, height: 20 },
    { id: 4, gid: 3, x: 16, y: 48, width: 20, height: 20, visible: false },
  ]
  const tilesets = [BIG, { ...SHEET, firstgid: 2, objectalignment: 'center' }]
  objects.push({ id: 5, gid: 4, x: 9000, y: 9000, width: 500, height: 20 })
  const { picture, look } = await show({ tilesets, layers: [{ type: 'objectgroup', objects }] })
  expect(quarters(picture)).toEqual([BLUE, RED, SAND, GREEN])
  expect([picture.at(48, 35), picture.at(48, 45)]).toEqual([GREEN, RED])
  expect(picture.covered).toBe(32 * 32 + 20 * 30)
  expect(look(<View at={[9240, 9000]} />).centre).toEqual(BLUE)
  expect(look(<View />).differences(picture, 0)).toBe(0)
})

test('a tile object that becomes an entity is left to it', async () => {
  const objects = [1, 2].map((id) => ({ id, gid: id, x: id * 16, y: 16, width: 16, height: 16 }))
  const game = await show({ layers: [{ type: 'objectgroup', objects }] })
  expect(game.picture.covered).toBe(512)
  game.look(<View />, { children: (object) => (object.id === 1 ? <Entity /> : null) })
  await expect.poll(() => game.frame().covered).toBe(256)
  expect(game.frame().at(40, 8)).toEqual(GREEN)
})

test("a tile object's sprite draws it as the map did", async () => {
  const FLIPPED = 2 ** 31
  const objects = [
    { id: 1, gid: 1 + FLIPPED, x: 0, y: 0, width: 32, height: 16, rotation: 90 },
    { id: 2, gid: 3, x: 44, y: 40, width: 24, height: 32 },
  ]
  const tilesets = [BIG, { ...SHEET, firstgid: 2, objectalignment: 'center' }]
  const game = await show({ tilesets, layers: [{ type: 'objectgroup', objects }] })
  game.look(<View />, {
    children: (object) => (
      <Entity>
        <Transform scale={object.spriteScale} />
        <Sprite {...object.sprite} />
      </Entity>
    ),
  })
  await expect.poll(() => game.world.query(Sprite).count).toBe(2)
  expect([(await game.loaded()).differences(game.picture), game.picture.covered]).toEqual([0, 32 * 16 + 24 * 32])
})

test('a missing image is named with its map and layer, a misplaced one is found, and the rest draws', async () => {
  const tilesets = [
    { ...SHEET, image: 'art/Tiles.PNG' },
    { ...SHEET, firstgid: 5, image: 'gone.png' },
  ]
  const game = await show({ tilesets, layers: [tiles([[1, 0]]), tiles([[0, 5]], { name: 'Trees' })] })
  expect(game.errors.map(({ code }) => code)).toEqual(['TILED_IMAGE_FAILED'])
  expect(game.errors[0].message).toMatch(/map\.tmj, layer "Trees".*gone\.png/)
  expect([game.picture.at(8, 8), game.picture.covered]).toEqual([RED, 256])
})

test('a map survives the loss of its context, and takes its textures with it', async () => {
  const game = await show({ layers: [tiles(grid(4, scattered))] })
  const extension = game.renderer.getContext().getExtension('WEBGL_lose_context')!
  const next = (type: string) => new Promise((done) => game.canvas.addEventListener(type, () => setTimeout(done)))
  extension.loseContext()
  await next('webglcontextlost')
  extension.restoreContext()
  await next('webglcontextrestored')
  expect(game.frame().differences(game.picture, 0)).toBe(0)
  const { textures } = game.renderer.info.memory
  expect(game.look(<View />, null).covered).toBe(0)
  expect(game.renderer.info.memory).toMatchObject({ geometries: 0, textures: textures - 3 })
})
