import fc from 'fast-check'
import {
  cellAt,
  Collider,
  createWorld,
  getLevel,
  getLevels,
  getMapBounds,
  getMapObjects,
  getTile,
  NavAgent,
  overlap,
  setTile,
  TileMap,
  Transform,
} from 'playset/core'
import type { Given, PlaysetError } from 'playset/core'
import { parseLdtkProject } from 'playset/formats'
import { expect, onTestFinished, test } from 'vitest'
import { entity, field, intGrid, layer, level, projectFile, tile } from './build-project.js'

const encode = (data: object) => new TextEncoder().encode(JSON.stringify(data))

async function open(files: Uint8Array | Record<string, Uint8Array>, values: Given<typeof TileMap.schema> = {}) {
  const byUrl: Record<string, Uint8Array> = files instanceof Uint8Array ? { '/world.ldtk': files } : files
  const errors: PlaysetError[] = []
  const asked: string[] = []
  function read(url: string): Uint8Array {
    asked.push(url)
    if (!byUrl[url]) throw new Error('404')
    return byUrl[url]
  }
  const world = createWorld({ read, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  const map = world.spawn([TileMap, { src: '/world.ldtk', ...values }])
  await world.ready()
  const layersAt = (x: number, y: number) =>
    overlap(world, { shape: 'circle', radius: 0.1, position: [x, -y, 0] }).map((hit) => world.get(hit, Collider).layer)
  return { world, map, errors, asked, layersAt }
}

const ROWS = [[0, 0, 2, 0], [0, 0, 2, 0], [0, 0, 2, 0], [1, 300, 1, 1]] // prettier-ignore
const cave = projectFile([level('Cave', [intGrid(ROWS)])])

test('the values of an IntGrid are tiles, which collide by layer, name, number or group', async () => {
  const { world, map, errors, layersAt } = await open(cave, { collide: { Walls: 'solid', 'Walls/ladder': 'climb' } })
  expect(getTile(world, map, 'Walls', 1, 3)).toMatchObject({
    gid: 300,
    id: 300,
    className: 'stone',
    properties: { hard: true },
  })
  expect([layersAt(8, 56), layersAt(40, 8), layersAt(8, 8), world.children(map).length]).toEqual([
    ['solid'],
    ['climb'],
    [],
    2,
  ])
  setTile(world, map, 'Walls', 0, 0, 'ladder')
  setTile(world, map, 'Walls', 2, 0, 1)
  expect([layersAt(8, 8), layersAt(40, 8)]).toEqual([['climb'], ['solid']])
  expect(() => setTile(world, map, 'Walls', 0, 0, 3)).toThrow(/level "Cave".*no value 3.*1, 2, 300/)
  world.get(map, TileMap).collide = { 'Walls/300': 'rock', 'Walls/hard': 'solid', 'Walls/lava': 'hot' }
  expect([layersAt(8, 56), layersAt(24, 56), layersAt(8, 8)]).toEqual([['solid'], ['rock'], []])
  expect(errors.map(({ message }) => message)).toEqual([expect.stringMatching(/"lava".*"dirt", "ladder"/)])
})

test('an agent is stopped by an IntGrid until it is dug through', async () => {
  const rows = [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]] // prettier-ignore
  const { world, map } = await open(projectFile([level('Cave', [intGrid(rows)], { pxWid: 80 })]), {
    collide: { Walls: 'solid' },
  })
  const agent = world.spawn(
    [Transform, { position: [24, -24, 0] }],
    [NavAgent, { destination: { x: 56, y: -24, z: 0 }, radius: 6 }],
  )
  world.step()
  expect(world.get(agent, NavAgent).reachable).toBe(false)
  setTile(world, map, 'Walls', 2, 1, 0)
  world.step()
  expect(world.get(agent, NavAgent).reachable).toBe(true)
})

test('a layer has its own grid and offset, and the level its exact size', async () => {
  const fine = intGrid(
    Array.from({ length: 8 }, (_, y) => [0, 0, 0, 0, 0, 0, 0, y === 7 ? 1 : 0]),
    { __gridSize: 8, __pxTotalOffsetX: 3 },
  )
  const file = projectFile([level('Cave', [fine, layer('Decor', 'Tiles')], { pxWid: 60 })])
  const { world, map, layersAt } = await open(file, { collide: { Walls: 'solid' } })
  expect([cellAt(world, map, { x: 60, y: -60 }, 'Walls'), cellAt(world, map, { x: 60, y: -60 })]).toEqual([
    { x: 7, y: 7 },
    { x: 3, y: 3 },
  ])
  expect([getTile(world, map, 'Walls', 7, 7)?.gid, layersAt(58, 60), layersAt(66, 60)]).toEqual([1, [], ['solid']])
  expect(getMapBounds(world, map).max.x).toBe(60)
})

test('a cell gives its top tile, with its flips, tags and custom data', async () => {
  const gridTiles = [tile(0, 0, 0), tile(0, 0, 1, { f: 3 }), tile(16, 0, 2, { f: 1 })]
  const { world, map, layersAt } = await open(projectFile([level('Cave', [layer('Decor', 'Tiles', { gridTiles })])]), {
    collide: { 'Decor/Hot': 'hurt' },
  })
  expect(getTile(world, map, 'Decor', 0, 0)).toMatchObject({
    id: 1,
    flags: 12,
    className: 'Hot',
    properties: { Wet: true, damage: 3 },
  })
  expect(getTile(world, map, 'Decor', 1, 0)).toMatchObject({ id: 2, flags: 8, properties: { data: 'drip' } })
  expect([layersAt(8, 8), layersAt(24, 8)]).toEqual([['hurt'], []])
})

test('entities are objects, whose references hold across levels', async () => {
  const to = (entityIid: string, name: string) => ({ entityIid, levelIid: `${name}-iid` })
  const fieldInstances = [
    field('name', 'String', 'lever'),
    field('opens', 'Array<EntityRef>', [to('b', 'A'), null, to('c', 'B')]),
    field('goal', 'Point', { cx: 1, cy: 2 }),
    field('sound', 'FilePath', 'sfx/pull.ogg'),
    field('unset', 'Int', null),
  ]
  const lever = entity('Lever', 'a', {
    px: [24, 32],
    __pivot: [0.5, 1],
    width: 8,
    __tags: ['useful'],
    fieldInstances,
    __tile: { tilesetUid: 10, x: 16, y: 0, w: 16, h: 16 },
  })
  const things = (...entityInstances: object[]) => [
    layer('Things', 'Entities', { entityInstances, __pxTotalOffsetY: 4 }),
  ]
  const file = projectFile([level('A', things(lever, entity('Door', 'b'))), level('B', things(entity('Door', 'c')))], {
    entity: { tileRenderMode: 'FitInside' },
  })
  const { world, map, layersAt } = await open(file, { collide: { 'Things/Door': 'solid' } })
  const [found, door] = getMapObjects(world, map)
  expect([layersAt(8, 12), layersAt(24, 28)]).toEqual([['solid'], []])
  world.get(map, TileMap).level = 'B'
  await world.ready()
  const [far] = getMapObjects(world, map)
  expect(found).toMatchObject({
    name: 'lever',
    className: 'Lever',
    iid: 'a',
    tags: ['useful'],
    position: { x: 24, y: -28 },
    collider: { size: [8, 16] },
    references: [
      { field: 'opens', id: door.id, level: 'A' },
      { field: 'opens', id: far.id, level: 'B' },
    ],
    sprite: { src: '/art/tiles %231.png', grid: { left: 16, width: 16 }, anchor: [0.5, 1] },
    spriteScale: [0.5, 0.5, 1],
  })
  expect({ ...found.properties }).toEqual({
    name: 'lever',
    opens: [door.id, far.id],
    goal: { x: 24, y: -44, cx: 1, cy: 2 },
    sound: '/sfx/pull.ogg',
  })
})

const separate = {
  '/world.ldtk': projectFile([
    level('A', null, { externalRelPath: 'world/A.ldtkl', __neighbours: [{ levelIid: 'B-iid', dir: 's' }] }),
    level('B', null, { externalRelPath: 'world/B.ldtkl', worldY: 64, fieldInstances: [field('dark', 'Bool', true)] }),
    level('C', null, { externalRelPath: 'world/C.ldtkl' }),
  ]),
  '/world/A.ldtkl': encode(level('A', [intGrid([[1]])])),
  '/world/B.ldtkl': encode(level('B', [intGrid(ROWS)])),
}

test('levels are listed, read when shown, and restored with their edits', async () => {
  const { world, map, asked, errors } = await open(separate, { collide: { Walls: 'solid' } })
  expect(getLevel(world, map)).toMatchObject({ name: 'A', neighbors: [{ name: 'B', direction: 's' }] })
  world.get(map, TileMap).level = 'B'
  expect(getLevels(world, map)[1]).toMatchObject({
    name: 'B',
    position: { x: 0, y: -64 },
    size: { x: 64 },
    properties: { dark: true },
  })
  await world.ready()
  expect(asked).toEqual(Object.keys(separate))
  setTile(world, map, 'Walls', 0, 0, 'stone')
  const [bytes, hash] = [world.snapshot(), world.hash()]
  const other = await open(separate)
  other.world.restore(bytes)
  await other.world.ready()
  expect([getTile(other.world, map, 'Walls', 0, 0)?.gid, other.world.hash(), errors, other.errors]).toEqual([
    300,
    hash,
    [],
    [],
  ])
})

test('edits to an IntGrid outlive a change to the project', async () => {
  const { world, map } = await open(cave)
  setTile(world, map, 'Walls', 0, 0, 300)
  const changed = await open(projectFile([level('Cave', [intGrid(ROWS), layer('Decor', 'Tiles')])]))
  changed.world.restore(world.snapshot())
  expect(getTile(changed.world, map, 'Walls', 0, 0)?.className).toBe('stone')
})

test('linear layouts lie edge to edge, and each world keeps its own levels', () => {
  const world = (identifier: string, worldLayout: string) => ({
    identifier,
    worldLayout,
    levels: [level('A', [], { iid: identifier }), level(`${identifier}2`, [])],
  })
  const { levels } = parseLdtkProject(
    projectFile([], { root: { worlds: [world('Row', 'LinearHorizontal'), world('Pit', 'LinearVertical')] } }),
  )
  expect(levels.map(({ name, x, y, neighbors }) => [name, x, y, neighbors[0].direction].join())).toEqual([
    'A,0,0,e',
    'Row2,64,0,w',
    'Pit/A,0,0,s',
    'Pit2,0,64,n',
  ])
})

test('a project that was saved as .json opens too', async () => {
  const { world, map } = await open({ '/world.json': cave }, { src: '/world.json' })
  expect(getLevel(world, map)?.name).toBe('Cave')
})

test.each([
  ['UNKNOWN_LEVEL', /no level "a".*"A", "B"/, separate, { level: 'a' }],
  ['LDTK_FILE_MISSING', /level "C".*world\/C.ldtkl/, separate, { level: 'C' }],
  ['LDTK_INVALID', /give its project/, separate, { src: '/world/A.ldtkl' }],
  ['LDTK_INVALID', /not valid JSON/, cave.slice(0, 99), {}],
  ['LDTK_INVALID', /layer "Walls".*1 values for its 4/, projectFile([level('A', [intGrid([[1]], { __cWid: 4 })])]), {}],
  ['LDTK_TOO_LARGE', /cells/, projectFile([level('A', [intGrid([[1]], { __cWid: 1e6, __cHei: 1e6 })])]), {}],
  ['UNKNOWN_MAP_LAYER', /"Wall".*"Walls"/, cave, { hide: ['Wall'] }],
])('%s: %s', async (code, message, files, values) => {
  const { world, errors } = await open(files, values)
  world.step()
  expect(errors).toMatchObject([{ code, message: expect.stringMatching(message) }])
})

test('any one wrong value gives a level or an error of ours', async () => {
  const thing = entity('Thing', 'a', {
    fieldInstances: [field('at', 'Point', { cx: 1, cy: 1 })],
    __tile: { tilesetUid: 10, x: 0, y: 0, w: 9, h: 9 },
  })
  const layers = [
    intGrid([[1]]),
    layer('Decor', 'Tiles', { gridTiles: [tile(1, 1, 1)] }),
    layer('Things', 'Entities', { entityInstances: [thing] }),
  ]
  const whole = JSON.parse(
    new TextDecoder().decode(projectFile([level('A', layers)], { entity: { tileRenderMode: 'Repeat' } })),
  )
  const wrong = fc.constantFrom<unknown>(null, -1, 0, 0.5, 1e15, 'x', [], [null], {}, true)
  const property = fc.asyncProperty(fc.noBias(fc.nat(170)), wrong, async (place, value) => {
    let count = 0
    const text = JSON.stringify(whole, (_, kept) => (count++ === place ? value : kept))
    const parse = async () => parseLdtkProject(new TextEncoder().encode(text)).readLevel('', () => new Uint8Array())
    expect(
      await parse().then(
        () => 'LDTK_OK',
        (error) => error.code,
      ),
    ).toMatch(/^LDTK_/)
  })
  await fc.assert(property, { seed: 19, numRuns: 600 })
})
