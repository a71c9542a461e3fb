import { cellAt, createWorld, getMap, getMapBounds, getMapObjects, getTile, setTile, TileMap } from 'playset/core'
import { describe, expect, test } from 'vitest'
import { Extents } from '../../src/kernel/scene/extents.js'
import { TileMaps } from '../../src/features/tile-maps/tile-map.js'
import { BLOCK, CORNER, LEDGE, mapFile, objectLayer, points, rowsOf, tileLayer } from './build-map.js'
import { loadMap } from './load-map.js'

const SOLID = { Ground: 'solid' }
const floor = mapFile([
  tileLayer(
    'Ground',
    rowsOf(64, 2, (_, y) => y),
  ),
])

test('the bounds of a map follow its entity', async () => {
  const { world, map } = await loadMap(floor, {}, {}, { position: [10, 20, 3], scale: [-2, 1, 1] })
  expect(getMapBounds(world, map)).toEqual({ min: { x: -2038, y: -12, z: 3 }, max: { x: 10, y: 20, z: 3 } })
})

describe('edits', () => {
  test('take a class for a gid', async () => {
    const { world, map } = await loadMap(floor)
    setTile(world, map, 'Ground', 1, 0, 'Ledge')
    expect(getTile(world, map, 'Ground', 1, 0)?.gid).toBe(LEDGE)
    expect(() => setTile(world, map, 'Ground', 1, 0, 'ledge')).toThrow(/no tile has the class "ledge".*Ledge/)
    expect(() => setTile(world, map, 'Ground', 1, 0, '')).toThrow('no tile has the class')
  })

  test('are read back, seen by queries in the same tick, and leave other chunks alone', async () => {
    const { world, map, isSolid } = await loadMap(floor, SOLID)
    const [, far] = world.children(map)
    const seen: boolean[] = []
    world.addSystem(() => {
      seen.push(isSolid(24, 24))
      setTile(world, map, 'Ground', 1, 1, 0)
      setTile(world, map, 'Ground', 1, 0, LEDGE, 8)
      seen.push(isSolid(24, 24), isSolid(24, 8))
    })
    world.step()
    expect(seen).toEqual([true, false, true])
    expect(world.isAlive(far)).toBe(true)
    expect(getTile(world, 'map', 'Ground', 1, 0)).toEqual({
      gid: LEDGE,
      flags: 8,
      tileset: 'cave',
      id: 2,
      className: 'Ledge',
      properties: { oneWay: true },
    })
    expect([getTile(world, map, 'Ground', 1, 1), getTile(world, map, 'Ground', 64, 0)]).toEqual([undefined, undefined])
  })

  test('belong to one entity', async () => {
    const { world, map } = await loadMap(floor)
    const other = world.spawn([TileMap, { src: '/cave.tmj' }])
    await world.ready()
    setTile(world, map, 'Ground', 0, 1, 0)
    expect(getMap(world, other)).toBe(getMap(world, map))
    expect(getTile(world, other, 'Ground', 0, 1)?.gid).toBe(BLOCK)
  })

  test('outlast a save and restore as plain data, with the same colliders', async () => {
    const { world, map, isSolid } = await loadMap(floor, SOLID)
    setTile(world, map, 'Ground', 1, 1, 0)
    const before = world.children(map)
    const maps = world.service(TileMaps)
    world.service({
      ...TileMaps,
      restore: (state, _, context) =>
        TileMaps.restore!(state, JSON.parse(JSON.stringify(TileMaps.save!(maps))), context),
    })
    expect([world.children(map), getTile(world, map, 'Ground', 1, 1)]).toEqual([before, undefined])
    setTile(world, map, 'Ground', 2, 1, 0)
    expect([isSolid(8, 24), isSolid(40, 24)]).toEqual([true, false])
  })

  test('grow an infinite map and its extent, which goes with the map', async () => {
    const chunks = [
      { x: -2, y: -1, width: 2, height: 1, data: [0, BLOCK] },
      { x: 0, y: 0, width: 1, height: 1, data: [BLOCK] },
    ]
    const { world, map, isSolid } = await loadMap(
      mapFile([{ type: 'tilelayer', name: 'Ground', chunks }], { infinite: true }),
      SOLID,
    )
    expect(world.service(Extents).get(map)).toEqual({ minX: -16, minY: -16, maxX: 16, maxY: 16 })
    setTile(world, map, 'Ground', -100, 0, BLOCK)
    expect([isSolid(-8, -8), isSolid(-24, -8), isSolid(-1590, 8)]).toEqual([true, false, true])
    expect(world.service(Extents).get(map)?.minX).toBe(-1600)
    world.destroy(map)
    expect(world.service(Extents).size).toBe(0)
  })

  test.each<[string, [string, string, number, number, number, number?]]>([
    ['NOT_A_MAP', ['nap', 'Ground', 0, 0, 1]],
    ['UNKNOWN_MAP_LAYER', ['map', 'Sky', 0, 0, 1]],
    ['INVALID_CELL', ['map', 'Ground', 0.5, 0, 1]],
    ['INVALID_CELL', ['map', 'Ground', 64, 0, 1]],
    ['INVALID_TILE', ['map', 'Ground', 0, 0, 10]],
    ['INVALID_TILE', ['map', 'Ground', 0, 0, NaN]],
    ['INVALID_TILE', ['map', 'Ground', 0, 0, 1, 16]],
  ])('throw %s for %j', async (code, given) => {
    const { world } = await loadMap(floor)
    expect(() => setTile(world, ...given)).toThrow(expect.objectContaining({ code }))
  })
})

describe('loading', () => {
  test('holds the clock, and numbers entities alike whichever file comes first', async () => {
    const play = async (late: string) => {
      const read = async (url: string) => {
        for (let turn = 0; url === late && turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve))
        return floor
      }
      const world = createWorld({ read })
      const maps = ['/a.tmj', '/b.tmj'].map((src) => world.spawn([TileMap, { src, collide: SOLID }]))
      expect(() => world.step()).toThrow(/a\.tmj/)
      expect(() => cellAt(world, maps[0], { x: 0, y: 0 })).toThrow(/still loading/)
      await world.ready()
      return maps.flatMap((map) => world.children(map))
    }
    expect(await play('/a.tmj')).toEqual([3, 4, 5, 6])
    expect(await play('/b.tmj')).toEqual([3, 4, 5, 6])
  })

  test.each([
    ['TILED_UNKNOWN_GID', /"Ground"/, mapFile([tileLayer('Ground', [[99]])])],
    ['TILED_DATA_TOO_LONG', /"Ground"/, mapFile([tileLayer('Ground', [[1]], { data: [1, 1] })])],
    ['TILED_TOO_LARGE', /"Ground"/, mapFile([tileLayer('Ground', [[1]], { x: 2 ** 24 })])],
    ['TILED_CIRCULAR_TEMPLATE', /"Things".*loop.tj/, mapFile([objectLayer('Things', [{ template: 'loop.tj' }])])],
    [
      'TILED_FILE_MISSING',
      /gone\.tsx/,
      mapFile([tileLayer('Ground', [[1]])], { tilesets: [{ firstgid: 1, source: 'gone.tsx' }] }),
    ],
  ])('%s reaches onError, and the game goes on', async (code, place, file) => {
    const loop = new TextEncoder().encode('{ "type": "template", "object": { "template": "loop.tj" } }')
    const read = async (url: string) =>
      url === '/cave.tmj' ? file : url === '/loop.tj' ? loop : Promise.reject(new Error('404'))
    const { world, errors } = await loadMap(file, SOLID, { read })
    expect(errors).toMatchObject([{ code, url: '/cave.tmj', message: expect.stringMatching(place) }])
    world.step()
    expect([world.tick, getTile(world, 'map', 'Ground', 0, 0)]).toEqual([1, undefined])
  })
})

describe('objects', () => {
  const objectsOf = async (objects: object[], more = {}) => {
    const { world } = await loadMap(mapFile([objectLayer('Things', objects, { offsetx: 100 })], more))
    return getMapObjects(world, 'map')
  }

  test('are centred, with Y up', async () => {
    expect(
      await objectsOf([
        { id: 7, name: 'gate', type: 'Door', x: 10, y: 20, width: 40, height: 10, rotation: 90 },
        { x: 0, y: 0, width: 8, height: 8, ellipse: true },
        { x: 10, y: 10, polygon: points(0, 0, 8, 0, 0, 4) },
        { id: 7, x: 5, y: 6, point: true },
        { x: 0, y: 32, width: 32, height: 32, gid: CORNER + 2 ** 31 },
      ]),
    ).toMatchObject([
      {
        id: 7,
        name: 'gate',
        className: 'Door',
        layer: 'Things',
        position: { x: 105, y: -40, z: 0 },
        rotation: -Math.PI / 2,
        collider: { shape: 'rect', size: [40, 10] },
      },
      { id: 8, position: { x: 104, y: -4 }, radius: 4, collider: { shape: 'circle', radius: 4 } },
      {
        id: 9,
        position: { x: 114, y: -12 },
        size: { x: 8, y: 4 },
        points: [
          [-4, 2],
          [4, 2],
          [-4, -2],
        ],
        collider: { shape: 'polygon' },
      },
      { id: 10, position: { x: 105, y: -6 }, size: { x: 0, y: 0 }, collider: { size: [1, 1] } },
      {
        position: { x: 116, y: -16 },
        gid: CORNER,
        flipX: true,
        size: { x: 32, y: 32 },
        collider: { size: [16, 8], offset: [8, 12] },
      },
    ])
  })

  test('of an isometric map are projected', async () => {
    const [area] = await objectsOf([{ x: 0, y: 0, width: 16, height: 16 }], { orientation: 'isometric', tilewidth: 32 })
    expect(area).toMatchObject({ position: { x: 164, y: -8 }, size: { x: 32, y: 16 } })
    expect(area.collider.points).toEqual([
      [0, 8],
      [16, 0],
      [0, -8],
      [-16, 0],
    ])
  })
})
