import {
  Collider,
  createWorld,
  distanceTo,
  findPath,
  NavAgent,
  NavLink,
  nearestNavPoint,
  outlineNavMesh,
  overlap,
  randomNavPoint,
  Transform,
  type World,
} from 'playset/core'
import { describe, expect, test } from 'vitest'
import { near } from '../../collision/3d/stage.js'
import { box, stage } from './stage.js'

/** The same level either way: a wall at x = 0 from z = -4 to 4, and a closed pen round (6, 6). */
const WALLS = [
  [0, 0, 1, 8],
  [4, 6, 0.5, 4.5],
  [8, 6, 0.5, 4.5],
  [6, 4, 4.5, 0.5],
  [6, 8, 4.5, 0.5],
]

async function level(dimensions: string): Promise<World> {
  const { world, agent } = stage(dimensions === '3D' ? 22 : 0, { collisionPlane: 'xz' })
  for (const [x, z, width, depth] of WALLS) {
    if (dimensions === '3D') box(world, [x, 2, z], [width, 4, depth])
    else world.spawn([Transform, { position: [x, 0, z] }], [Collider, { size: [width, depth] }])
  }
  world.setName(agent([-5, 0, 0], null, { radius: 1 }), 'ogre')
  await world.ready()
  return world
}

describe.each(['2D', '3D'])('in %s', (dimensions) => {
  test('a path goes round a wall, as widely as its agent needs, and ends outside a closed pen', async () => {
    const world = await level(dimensions)
    const path = findPath(world, [-5, 0], [5, 0, -1])!
    expect(path.reachable).toBe(true)
    expect(path.length).toBeGreaterThan(13)
    expect(path.length).toBeLessThan(15)
    expect([path.points[0], path.points.at(-1)]).toEqual([near(-5, 0, 0), near(5, 0, -1)])
    expect(findPath(world, 'ogre', [5, 0, -1])!.length).toBeGreaterThan(14)
    const toPen = findPath(world, [-5, 0], [6, 6])!
    expect(toPen.reachable).toBe(false)
    expect(distanceTo(world, toPen.points.at(-1), [6, 0, 6])).toBeCloseTo(2.75, 0)
    expect(findPath(world, 'nobody', [0, 0])).toBeUndefined()
  })

  test('the nearest point is beside a wall', async () => {
    const world = await level(dimensions)
    expect(nearestNavPoint(world, [0.3, 0, 1])).toEqual(near(1, 0, 1, 1))
    expect(nearestNavPoint(world, [0.3, 0, 1], { agent: 'ogre' })).toEqual(near(1.5, 0, 1, 1))
    expect(nearestNavPoint(world, [3, 0, -1])).toEqual(near(3, 0, -1))
  })

  test('random points are near, within reach, and evenly spread', async () => {
    const world = await level(dimensions)
    const points = Array.from({ length: 400 }, () => randomNavPoint(world, [0, 0, 5], 8)!)
    for (const point of points) {
      expect(distanceTo(world, point, [0, 0, 5])).toBeLessThanOrEqual(8)
      expect(Math.max(Math.abs(point.x - 6), Math.abs(point.z - 6))).toBeGreaterThan(2.5)
    }
    const west = points.filter(({ x }) => x < 0).length / points.length
    expect(west).toBeGreaterThan(0.5)
    expect(west).toBeLessThan(0.7)
  })

  test('bad input is named', async () => {
    const world = await level(dimensions)
    expect(() => findPath(world, [NaN, 0], [0, 0])).toThrow(/findPath got the place/)
    expect(() => nearestNavPoint(world, [0, 0], { radius: -1 })).toThrow(/radius -1/)
    expect(() => randomNavPoint(world, [0, 0], Infinity)).toThrow(/distance Infinity/)
    expect(() => findPath(world, [0, 0], [1, 1], { agent: 'nobody' })).toThrow(/no NavAgent/)
  })
})

test('on the xy plane, points are x and y', () => {
  const world = createWorld({ capacity: 8 })
  world.spawn(Transform, [Collider, { size: [1, 8] }])
  expect(nearestNavPoint(world, [0.3, 1])).toEqual(near(1, 1, 0))
})

test('with no agent, the first query loads the code, and later ones see each change at once', async () => {
  const { world } = stage()
  await world.ready()
  expect(() => findPath(world, [-5, 0], [5, 0])).toThrow(/findPath .*Await world.ready/)
  await world.ready()
  expect(findPath(world, [-5, 0], [5, 0])!.length).toBeCloseTo(10)
  box(world, [0, 2, 0], [1, 4, 30])
  expect(findPath(world, [-5, 0], [5, 0])!.reachable).toBe(false)
  world.spawn([Transform, { position: [-2, 0, 0] }], [NavLink, { to: [4, 0, 0] }])
  expect(findPath(world, [-5, 0], [5, 0])!.points.map(({ x }) => x)).toEqual([-5, -2, 2, 5])
  let top = 0
  outlineNavMesh(world, (from) => (top = Math.max(top, from.y)))
  expect(top).toBeCloseTo(1)
})

test.each([true, false])(
  'a first tick gets its path or an error, by whether there is an agent (%s)',
  async (hasAgent) => {
    const { world, errors } = stage()
    if (hasAgent) world.spawn(NavAgent)
    const lengths: unknown[] = []
    world.addSystem(() => void lengths.push(findPath(world, [-5, 0], [5, 0])?.length))
    await world.ready()
    world.step()
    expect(lengths).toEqual(hasAgent ? [expect.closeTo(10)] : [])
    expect(errors.map(({ message }) => message)).toEqual(hasAgent ? [] : [expect.stringMatching(/with a NavAgent/)])
  },
)

test.each([1, 2, 3])('among rubble, paths touch nothing, and agents walk them (seed %i)', async (seed) => {
  const { world, agent } = stage(24, { seed })
  const within = (reach: number): number => (world.random() * 2 - 1) * reach
  for (let n = 0; n < 22; n++) box(world, [within(11), 1, within(11)], [3 + within(2), 4, 0.6], [0, within(3), 0])
  const walker = agent([0, 0, 0], null, { speed: 12 })
  await world.ready()
  for (let n = 0; n < 25; n++) {
    const goal = randomNavPoint(world, walker, 40)!
    const { points, length, reachable } = findPath(world, walker, goal)!
    expect(reachable).toBe(true)
    points.slice(1).forEach(({ x, z }, at) => {
      const position = [(x + points[at].x) / 2, 1, (z + points[at].z) / 2]
      expect(overlap(world, { shape: 'sphere', radius: 0.35, position })).toEqual([])
    })
    world.set(walker, NavAgent, { destination: goal })
    world.step(Math.ceil(length * 5 * 1.1) + 3)
    expect(world.worldPosition(walker)).toEqual(near(goal.x, 0, goal.z, 1))
  }
})
