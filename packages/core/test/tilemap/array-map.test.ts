import {
  createWorld,
  getMap,
  getMapObjects,
  getTile,
  keepHistory,
  NavAgent,
  overlap,
  record,
  replay,
  setTile,
  TileMap,
  Transform,
} from 'playset/core'
import type { PlaysetError, Tick } from 'playset/core'
import { expect, onTestFinished, test } from 'vitest'
import { rowsOf } from './build-map.js'

function open() {
  const errors: PlaysetError[] = []
  const world = createWorld({ seed: 4, onError: (error) => errors.push(error) })
  onTestFinished(() => world.dispose())
  const isSolid = (x: number, y: number) =>
    overlap(world, { shape: 'circle', radius: 0.1, position: [x, -y, 0] }).length > 0
  return { world, errors, isSolid }
}

test('rows of characters and numbers give layers, classes, objects and colliders', async () => {
  const { world, errors, isSolid } = open()
  const tiles = { Floor: [Uint8Array.of(3, 3, 3)], Walls: ['#🦊', '~ $'] }
  const legend = { '#': 1, '~': 2, '🦊': 'Fox', $: { tile: 2, object: 'Coin' } }
  const map = world.spawn([TileMap, { tiles, legend, tileSize: [10, 20], collide: { 'Walls/#': 'solid' } }])
  setTile(world, map, 'Walls', 1, 1, '#')
  await world.ready()
  expect([getTile(world, map, 'Floor', 2, 0)?.gid, getTile(world, map, 'Walls', 0, 1)?.className]).toEqual([3, '~'])
  expect(getMapObjects(world, map)).toMatchObject([
    { className: 'Fox', position: { x: 15, y: -10 } },
    { className: 'Coin' },
  ])
  expect([isSolid(5, 10), isSolid(15, 30), isSolid(5, 30), errors]).toEqual([true, true, false, []])
})

test('equal rows keep the map and its edits, and other rows replace them', async () => {
  const { world, errors, isSolid } = open()
  const map = world.spawn([TileMap, { tiles: [Uint8Array.of(1, 0)], collide: { Tiles: 'solid' } }])
  await world.ready()
  setTile(world, map, 'Tiles', 1, 0, 1)
  world.get(map, TileMap).tiles = [Uint8Array.of(1, 0)]
  expect(isSolid(24, 8)).toBe(true)
  world.get(map, TileMap).tiles = ['.', 'x']
  world.get(map, TileMap).legend = { x: 1 }
  await world.ready()
  expect([isSolid(8, 8), isSolid(24, 8), isSolid(8, 24), errors]).toEqual([false, false, true, []])
})

/** Makes a new cave with an agent every 10 ticks, and digs in it in each. */
function generate({ world }: Tick) {
  if (world.tick % 10 === 1) {
    for (const old of Array.from(world.query(TileMap).entities)) world.destroy(old)
    const tiles = rowsOf(8, 8, () => Number(world.random() < 0.3))
    world.spawn([TileMap, { tiles, collide: { Tiles: 'solid' } }])
    world.spawn(
      [Transform, { position: [-20, -60, 0] }],
      [NavAgent, { destination: { x: 150, y: -60, z: 0 }, radius: 4, speed: 600 }],
    )
  }
  for (const map of world.query(TileMap).entities)
    setTile(world, map, 'Tiles', world.tick % 8, 3, Number(world.random() < 0.5))
}

test('generated maps save, replay and rewind exactly, with no tick lost', async () => {
  const [first, second, third] = [open(), open(), open()]
  for (const { world } of [first, second, third]) world.addSystem(generate)
  const run = ({ world }: typeof first, ticks: number) =>
    Array.from({ length: ticks }, () => (world.step(), world.hash()))
  const recording = record(first.world)
  const history = keepHistory(first.world)
  const start = run(first, 12)
  const bytes = first.world.snapshot()
  const rest = run(first, 20)
  expect(first.world.tick).toBe(32)
  second.world.restore(bytes)
  expect(run(second, 20)).toEqual(rest)
  replay(third.world, recording.stop())
  expect(run(third, 32)).toEqual([...start, ...rest])
  await history.seek(12)
  expect(run(first, 20)).toEqual(rest)
  expect([first.errors, second.errors, third.errors]).toEqual([[], [], []])
})

test('a save from before the colliders were made has the edits, and makes them', async () => {
  const [first, second] = [open(), open()]
  const map = first.world.spawn([TileMap, { tiles: [[0, 0]], collide: { Tiles: 'solid' } }])
  setTile(first.world, map, 'Tiles', 1, 0, 1)
  second.world.restore(first.world.snapshot())
  await Promise.all([first.world.ready(), second.world.ready()])
  expect([second.isSolid(24, 8), second.world.hash()]).toEqual([true, first.world.hash()])
})

test.each([
  [{ tiles: [[0, -1]] }, /\(1, 0\).* is -1\. Give 0/],
  [{ tiles: ['.x'] }, /"x"\. Add it to "legend"/],
  [{ tiles: [1, 2] }, /is not rows/],
  [{ tiles: ['#'], legend: { '##': 1 } }, /"legend" has 1 for "##"/],
  [{ tiles: [[1]], tileSize: 0 }, /"tileSize" is 0/],
  [{ tiles: [[1]], src: '/tiles.png' }, /both "src" and "tiles"/],
  [{ tiles: ['.'.repeat(70_000)] }, /over the limit/],
])('bad fields are reported, and the game goes on (%#)', async (values, message) => {
  const { world, errors } = open()
  const map = world.spawn([TileMap, values as object])
  await world.ready()
  world.step()
  expect(errors).toMatchObject([{ code: 'INVALID_MAP_TILES', entity: map, message: expect.stringMatching(message) }])
  expect([getMap(world, map), world.tick]).toEqual([undefined, 1])
})
