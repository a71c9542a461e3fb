import { cellCenter, Collider, createWorld, NavAgent, setTile, Transform, type World } from 'playset/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Sectors } from '../../src/features/navigation/sectors.js'
import { BLOCK, mapFile, rowsOf, tileLayer } from '../tilemap/build-map.js'
import { loadMap } from '../tilemap/load-map.js'
import { seeded } from './level.js'

const SIDE = 104
const TILE = 16

/** A running world with a map of rubble that is too large to be mapped in one tick. */
async function rubble() {
  const random = seeded(4)
  const isOpenEdge = (x: number) => x < 3 || x >= SIDE - 3
  const rows = rowsOf(SIDE, SIDE, (x) => (!isOpenEdge(x) && random() < 0.25 ? BLOCK : 0))
  const { world } = await loadMap(mapFile([tileLayer('Walls', rows)]), { Walls: 'solid' })
  world.use(NavAgent)
  expect(world.query(Collider).count).toBeGreaterThan(1024)
  return { world, rows }
}

function spawnWalker(world: World, y: number, speed = 200) {
  const [position, destination] = [cellCenter(world, 'map', SIDE - 2, y), cellCenter(world, 'map', 1, 1)]
  return world.spawn([Transform, { position }], [NavAgent, { destination, speed, radius: 7 }])
}

test('while a large level is mapped, an agent walks at once and keeps out of walls, and then it arrives', async () => {
  const { world, rows } = await rubble()
  world.step()
  const walker = spawnWalker(world, SIDE - 2)
  const start = cellCenter(world, 'map', SIDE - 2, SIDE - 2)
  for (let tick = 0; tick < 70; tick++) {
    world.step()
    const { x, y } = world.worldPosition(walker)
    const { velocity } = world.get(walker, NavAgent)
    expect(Math.hypot(velocity.x, velocity.y)).toBeGreaterThan(130)
    for (const [dx, dy] of [-6.9, 6.9].flatMap((to) => [
      [to, 0],
      [0, to],
    ])) {
      expect(rows[Math.floor(-(y + dy) / TILE)]?.[Math.floor((x + dx) / TILE)] ?? 0).toBe(0)
    }
  }
  const { x, y } = world.worldPosition(walker)
  expect(start.x - x + (y - start.y)).toBeGreaterThan(200)
  world.step(800)
  expect(world.get(walker, NavAgent).arrived).toBe(true)
})

test('a restore in mid-search is exact, in a fresh world and in one that has the map, also past a setTile', async () => {
  const { world } = await rubble()
  world.step()
  for (const y of [SIDE - 2, 40]) spawnWalker(world, y)
  function play(played: World, until: number) {
    while (played.tick < until) {
      if (played.tick % 9 === 0) setTile(played, 'map', 'Walls', SIDE - 5 - played.tick / 9, SIDE - 4, BLOCK)
      played.step()
    }
    return played.hash()
  }
  const saves = [1, 2, 15, 45].map((tick) => (play(world, tick), world.snapshot()))
  const expected = play(world, 80)
  for (const bytes of saves) {
    for (const target of [world, (await rubble()).world]) {
      target.restore(bytes)
      await target.ready()
      expect(play(target, 80)).toBe(expected)
    }
  }
})

test('a map that was built over ticks gives the paths of one that was built at once', async () => {
  const lengths: number[][] = []
  for (const ticksBefore of [0, 1]) {
    const { world } = await rubble()
    world.step(ticksBefore)
    const walkers = [5, 60, SIDE - 2].map((y) => spawnWalker(world, y, 0))
    const read = () => walkers.map((walker) => world.get(walker, NavAgent).remainingDistance)
    world.step()
    lengths.push(read())
    for (let tick = 0; tick < 130 && world.needsTick; tick++) world.step()
    lengths.push(read())
  }
  expect(lengths[2]).not.toEqual(lengths[0])
  expect([lengths[1], lengths[3]]).toEqual([lengths[0], lengths[0]])
})

test('agents that are there when a load ends have their paths searched before the next tick', async () => {
  const world = createWorld()
  onTestFinished(() => world.dispose())
  const lookUps = vi.spyOn(Sectors.prototype, 'touching')
  onTestFinished(() => lookUps.mockRestore())
  world.spawn([Transform, { position: [5, 0] }], [Collider, { size: [1, 10] }])
  const walker = world.spawn([NavAgent, { destination: [10, 0] }])
  const before = world.hash()
  world.hold(Promise.resolve())
  await world.ready()
  expect(world.hash()).toBe(before)
  expect(lookUps).toHaveBeenCalled()
  lookUps.mockClear()
  world.step()
  expect(lookUps).not.toHaveBeenCalled()
  expect(world.get(walker, NavAgent).remainingDistance).toBeGreaterThan(14)
})
