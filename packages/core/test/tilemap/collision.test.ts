import {
  cellAt,
  cellCenter,
  CharacterBody,
  Collider,
  createWorld,
  getMap,
  getMapObjects,
  getTile,
  raycast,
  setTile,
  TileMap,
  Transform,
} from 'playset/core'
import { describe, expect, test, vi } from 'vitest'
import { describeCorpus } from '../corpus.js'
import {
  BLOCK,
  BOW_TIE,
  CORNER,
  flag,
  LEDGE,
  mapFile,
  objectLayer,
  points,
  rowsOf,
  SLOPE,
  TALL,
  tileLayer,
} from './build-map.js'
import { loadMap } from './load-map.js'

const SOLID = { Ground: 'solid' }
const ground = (rows: number[][], more = {}) => mapFile([tileLayer('Ground', rows)], more)

describe('cells', () => {
  test.each([
    { orientation: 'orthogonal' },
    { orientation: 'isometric', tilewidth: 32 },
    { orientation: 'staggered', staggeraxis: 'x', staggerindex: 'even' },
    { orientation: 'hexagonal', hexsidelength: 8 },
  ])('on an $orientation map a point is solid just where its cell has a tile, also after edits', async (kind) => {
    const dice = createWorld({ seed: 5 })
    const roll = (sides: number) => Math.floor(dice.random() * sides)
    const rows = rowsOf(40, 36, () => (roll(4) ? BLOCK : 0))
    const file = mapFile([tileLayer('Ground', rows, { offsetx: 5, offsety: -3 })], kind)
    const { world, hits, errors } = await loadMap(
      file,
      SOLID,
      {},
      { position: [7, 9, 0], rotation: [0, 0, 0.3], scale: 2 },
    )
    for (let round = 0; round < 300; round++) {
      const [x, y] = [roll(40), roll(36)]
      if (round % 3 === 0) setTile(world, 'map', 'Ground', x, y, (rows[y][x] = roll(2)))
      const center = cellCenter(world, 'map', x, y, 'Ground')
      expect(cellAt(world, 'map', center, 'Ground')).toEqual({ x, y })
      const near = { x: center.x + dice.random() * 60 - 30, y: center.y + dice.random() * 60 - 30 }
      const cell = cellAt(world, 'map', near, 'Ground')
      expect(hits([near.x, near.y]).length > 0).toBe(rows[cell.y]?.[cell.x] === BLOCK)
    }
    expect(errors).toEqual([])
  })

  test.each(['orthogonal', 'isometric'])('a full %s chunk is one collider, a child of the map', async (orientation) => {
    const { colliders } = await loadMap(
      ground(
        rowsOf(64, 40, () => BLOCK),
        { orientation },
      ),
      SOLID,
    )
    expect(colliders().map(({ layer }) => layer)).toEqual(['solid', 'solid', 'solid', 'solid'])
  })

  test('a character crosses the seams of chunks at full speed', async () => {
    const { world, map } = await loadMap(ground(rowsOf(100, 2, (_, y) => y)), SOLID)
    const hero = world.spawn(CharacterBody, [Collider, { size: [10, 10] }], [Transform, { position: [20, -11] }])
    for (let tick = 0; tick < 200; tick++) {
      world.set(hero, CharacterBody, { velocity: [420, -60] })
      world.step()
      expect(world.parent(world.get(hero, CharacterBody).floor)).toBe(map)
    }
    expect(world.worldPosition(hero).x).toBeCloseTo(1420)
  })

  test('a map that lies on the ground collides on the xz plane, and one that stands gets a warning', async () => {
    const file = ground([
      [0, 0],
      [BLOCK, SLOPE],
    ])
    const { world, hits } = await loadMap(
      file,
      SOLID,
      { collisionPlane: 'xz' },
      { rotation: [-Math.PI / 2, 0, 0], scale: 1 / 16 },
    )
    const isSolid = (x: number, z: number) => hits([x, 0, z]).length > 0
    expect([isSolid(0.5, 0.5), isSolid(0.5, 1.5), isSolid(1.8, 1.8), isSolid(1.2, 1.2)]).toEqual([
      false,
      true,
      true,
      false,
    ])
    expect(cellAt(world, 'map', { x: 0.5, y: 3, z: 1.5 })).toEqual({ x: 0, y: 1 })

    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    await loadMap(file, SOLID, { collisionPlane: 'xz' })
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('stands upright'))
    warn.mockRestore()
  })

  test('a million cells become a thousand colliders', async () => {
    const { colliders, isSolid } = await loadMap(ground(rowsOf(1000, 1000, () => BLOCK)), SOLID)
    expect(colliders()).toHaveLength(1024)
    expect([isSolid(15_999, 15_999), isSolid(16_001, 15_999)]).toEqual([true, false])
  })

  test('more colliders than the world has room for are an error, and none is made', async () => {
    const checkers = ground(rowsOf(40, 40, (x, y) => (x + y) % 2))
    const { errors, colliders } = await loadMap(checkers, SOLID, { capacity: 500 })
    expect(errors).toMatchObject([{ code: 'MAP_TOO_MANY_COLLIDERS', message: expect.stringMatching(/needs 800.*499/) }])
    expect(colliders()).toEqual([])
  })

  test('an edit that the world has no room for changes nothing', async () => {
    const { world, isSolid } = await loadMap(ground([[1, 1, 1]]), SOLID, { capacity: 2 })
    expect(() => setTile(world, 'map', 'Ground', 1, 0, 0)).toThrow(/needs 2 colliders/)
    expect([getTile(world, 'map', 'Ground', 1, 0)?.gid, isSolid(24, 8)]).toEqual([BLOCK, true])
  })
})

describe("tiles' own shapes", () => {
  test.each([0, 2, 4, 6, 8, 10, 12, 14])('follow the flags %d', async (flags) => {
    const { isSolid } = await loadMap(ground([[CORNER + flags * 2 ** 28]]), SOLID)
    for (const [u, v] of [2, 6, 10, 14].flatMap((x, _, all) => all.map((y) => [x, y]))) {
      const [x, y] = flags & 2 ? [v, u] : [u, v]
      expect(isSolid(flags & 8 ? 16 - x : x, flags & 4 ? 16 - y : y)).toBe(u < 8 && v < 4)
    }
  })

  test("of a large tile stand on the cell, moved by the tileset's offset, and merge", async () => {
    const { world, map, colliders } = await loadMap(ground([[TALL, TALL]]), SOLID)
    expect(colliders()).toMatchObject([{ size: { x: 32, y: 16 } }])
    expect(world.worldPosition(world.children(map)[0])).toEqual({ x: 18, y: 5, z: 0 })
  })

  test.each([
    [undefined, [true, false]],
    ['cells', [true, true]],
    ['tiles', [false, false]],
  ] as const)('with shapes: %s', async (shapes, expected) => {
    const { isSolid } = await loadMap(ground([[BLOCK, CORNER]]), { Ground: { shapes } })
    expect([isSolid(8, 8), isSolid(24, 8)]).toEqual(expected)
  })

  test('one-way tiles merge along rows only', async () => {
    const { colliders } = await loadMap(ground(rowsOf(3, 2, (x) => (x ? LEDGE : BLOCK))), SOLID)
    expect(colliders().map(({ oneWay, size }) => [oneWay, size.x, size.y])).toEqual([
      [false, 16, 32],
      [true, 32, 16],
      [true, 32, 16],
    ])
  })

  test('one that crosses itself is reported once, and left out', async () => {
    const { world, errors, colliders } = await loadMap(ground([[BOW_TIE, BOW_TIE, BLOCK]]), SOLID)
    world.step()
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/cave.tmj.*"Ground".*tile 4.*crosses itself/),
    ])
    expect(colliders()).toHaveLength(1)
  })
})

describe('collide', () => {
  test('takes object layers', async () => {
    const walls = objectLayer('Walls', [
      { x: 100, y: 0, width: 40, height: 10, rotation: 90 },
      { x: 200, y: 0, width: 20, height: 20, ellipse: true, properties: flag('oneWay') },
      { x: 300, y: 0, width: 40, height: 10, ellipse: true },
      { x: 400, y: 0, polyline: points(0, 0, 20, 0, 40, 20) },
      { x: 500, y: 0, point: true },
      { x: 600, y: 32, width: 32, height: 32, gid: CORNER },
    ])
    const { world, isSolid, colliders } = await loadMap(mapFile([walls]), { Walls: 'solid' })
    expect(colliders().map(({ shape }) => shape)).toEqual(['rect', 'circle', 'polygon', 'rect', 'polygon', 'rect'])
    expect(colliders()[1]).toMatchObject({ radius: expect.closeTo(10), oneWay: true })
    expect([isSolid(95, 35), isSolid(105, 5), isSolid(338, 5), isSolid(338, 1)]).toEqual([true, false, true, false])
    expect([isSolid(615, 7), isSolid(615, 9)]).toEqual([true, false])
    expect(raycast(world, { origin: [430, 50], direction: [0, -1], distance: 99 })?.point.y).toBeCloseTo(-10)
  })

  const group = { type: 'group', name: 'Level', layers: [tileLayer('Ground', [[1]]), tileLayer('Water', [[1]])] }
  const nested = mapFile([group], { width: 1, height: 1 })

  test("takes names, paths and groups, a layer's own entry first, and follows a change", async () => {
    const { world, map, colliders } = await loadMap(nested, { Water: 'wet', Level: 'solid' })
    expect(colliders().map(({ layer }) => layer)).toEqual(['solid', 'wet'])
    world.set(map, TileMap, { collide: { 'Level/Water': 'ice' } })
    expect(colliders().map(({ layer }) => layer)).toEqual(['ice'])
    world.remove(map, TileMap)
    expect(colliders()).toEqual([])
  })

  test('reports each bad entry, and uses the rest', async () => {
    const { errors, colliders } = await loadMap(nested, { ground: 'solid', Level: true as never, Water: 'wet' })
    expect(errors.map(({ code }) => code)).toEqual(['UNKNOWN_MAP_LAYER', 'INVALID_MAP_COLLISION'])
    expect(errors[0].message).toContain('"Level/Ground", "Level/Water"')
    expect(colliders()).toHaveLength(1)
  })
})

describeCorpus('maps in a world', (corpus) => {
  test('every layer and object of every map gives colliders that physics takes', async () => {
    const maps = corpus.expected<object>('tiled').filter(([path]) => /\.(tmx|tmj|json)$/.test(path))
    let checked = 0
    for (const [src] of maps) {
      const codes: string[] = []
      const world = createWorld({
        read: (path) => corpus.read(path),
        onError: ({ code, message }) => codes.push(`${code} ${message}`),
      })
      const map = world.spawn([TileMap, { src }])
      await world.ready()
      const layers = getMap(world, map)?.layers.filter(({ type }) => type !== 'image') ?? []
      world.set(map, TileMap, { collide: Object.fromEntries(layers.map(({ name }) => [name, 'solid'])) })
      for (const { collider } of getMapObjects(world, map)) world.spawn([Collider, collider])
      world.step()
      checked += world.query(Collider).count
      expect(codes, src).toEqual([])
      world.dispose()
    }
    expect(checked).toBeGreaterThan(1000)
  }, 30_000)
})
