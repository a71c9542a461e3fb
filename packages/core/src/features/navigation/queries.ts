import {
  defineService,
  hypot,
  PlaysetError,
  resolvePoint,
  isEntityHolder,
  type Point,
  type Service,
  type Target,
  type Vec3,
  type World,
} from '../../engine.js'
import { maskRule, pointRule } from '../collision/index.js'
import { NavAgent, Navigation3D } from './nav-agent.js'
import { PlaneQueries } from './plane-queries.js'
import type { Asker, NavPath, NavQueries, NavQueryOptions, RandomNavPointOptions } from './query-types.js'

/** No coordinate or size may be larger. */
const LIMIT = 1e15

/** It has maps of its own, so that no query changes what the agents find. */
const Queries2D: Service<PlaneQueries> = /* @__PURE__ */ defineService('playset/NavigationQueries', {
  create: (world) => new PlaneQueries(world, NavAgent),
  dispose: (queries) => queries.dispose(),
})

/**
 * The path that an agent would take from one point or entity to another, among 2D or 3D colliders. Two numbers are on
 * the collision plane, or in 3D along x and z. It gives `undefined` if an entity is missing, or in 3D if no floor is
 * near the start.
 *
 * In a 3D world, the navigation mesh's code loads with the first `NavAgent` or query. A query that comes before it is
 * there throws `WORLD_LOADING`: `await world.ready()` and ask again. A tick cannot wait, so a level whose ticks ask needs
 * a `NavAgent` from its start, if only one with no goal.
 */
export function findPath(
  world: World,
  from: Point | Target,
  to: Point | Target,
  options: NavQueryOptions = {},
): NavPath | undefined {
  const asker = askerOf('findPath', world, from, options)
  const start = locate('findPath', world, from, 0)
  const end = start && locate('findPath', world, to, start.y)
  const path = start && end && queriesOf('findPath', world).path(asker, start, end)
  if (!path) return undefined
  let length = 0
  for (let i = 1; i < path.points.length; i++) {
    const [a, b] = [path.points[i - 1], path.points[i]]
    length += hypot(b.x - a.x, b.y - a.y, b.z - a.z)
  }
  return { ...path, length }
}

/**
 * The nearest place where an agent can stand, whether or not one could get there. In 3D a floor below the point counts
 * as nearer than one above it, and it gives `undefined` if there is none within about 50 radii to the side. It loads as
 * `findPath` does.
 */
export function nearestNavPoint(world: World, to: Point | Target, options: NavQueryOptions = {}): Vec3 | undefined {
  const asker = askerOf('nearestNavPoint', world, to, options)
  const point = locate('nearestNavPoint', world, to, 0)
  return point && queriesOf('nearestNavPoint', world).nearest(asker, point)
}

/**
 * A random place that an agent can walk to from `around`, and that is within `distance` of it in a straight line, in 3D
 * as seen from above. All such places are equally likely. Where it finds none, it gives what `nearestNavPoint` does.
 */
export function randomNavPoint(
  world: World,
  around: Point | Target,
  distance: number,
  options: RandomNavPointOptions = {},
): Vec3 | undefined {
  const asker = askerOf('randomNavPoint', world, around, options)
  checkSize('randomNavPoint', 'distance', distance)
  const centre = locate('randomNavPoint', world, around, 0)
  return (
    centre &&
    queriesOf('randomNavPoint', world).random(asker, centre, distance, options.random ?? (() => world.random()))
  )
}

/**
 * Calls `draw` with the two ends of each line of the 3D navigation meshes in use and of their links, in world space.
 * `isBorder` is false for a line between two polygons. It only reads, and draws nothing in a 2D world.
 */
export function outlineNavMesh(world: World, draw: (from: Vec3, to: Vec3, isBorder: boolean) => void): void {
  world.tryService(Navigation3D)?.outline(draw)
}

function queriesOf(caller: string, world: World): NavQueries {
  const loader = world.service(Navigation3D)
  const queries = loader.isIn3D() ? loader.queries() : world.service(Queries2D)
  if (queries) return queries
  const fix = world.ticking
    ? 'A tick cannot await world.ready(), so give the level an entity with a NavAgent from its start. It needs no goal.'
    : 'Await world.ready(), and ask again.'
  throw new PlaysetError(
    'WORLD_LOADING',
    `${caller} has no answer yet, as the navigation mesh is still loading. ${fix}`,
  )
}

function isTarget(place: Point | Target): place is Target {
  return typeof place !== 'object' || place === null || isEntityHolder(place)
}

/** `level` is the height of a point in 3D that has only two numbers. */
function locate(caller: string, world: World, place: Point | Target, level: number): Vec3 | undefined {
  const point = isTarget(place) ? resolvePoint(world, place) : inWorld(world, place, level)
  if (!point || Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z) < LIMIT) return point
  const problem = `${caller} got the place (${point.x}, ${point.y}, ${point.z}).`
  throw new PlaysetError('INVALID_QUERY', `${problem} Give an entity, or two or three finite numbers.`)
}

function inWorld(world: World, point: Point, level: number): Vec3 {
  if (!pointRule.accepts(point)) return { x: NaN, y: NaN, z: NaN }
  const { x, y, z } = (Array.isArray(point) ? { x: point[0], y: point[1], z: point[2] } : point) as Partial<Vec3>
  if (y !== undefined && z !== undefined) return { x: x!, y, z }
  const isOnGround = world.options.collisionPlane === 'xz' || world.service(Navigation3D).isIn3D()
  return isOnGround ? { x: x!, y: level, z: z ?? y! } : { x: x!, y: y ?? z!, z: 0 }
}

function askerOf(caller: string, world: World, place: Point | Target, options: NavQueryOptions): Asker {
  const { agent, radius = 0, height = 0, stepHeight = 0, blockedBy = null } = options
  for (const [name, size] of Object.entries({ radius, height, stepHeight })) checkSize(caller, name, size)
  if (!maskRule.accepts(blockedBy)) {
    throw new PlaysetError('INVALID_QUERY', `${caller} cannot use its blockedBy. Give ${maskRule.expectation}.`)
  }
  const hasOwnSize = radius + height + stepHeight > 0 || blockedBy !== null
  const model = agent ?? (isTarget(place) && !hasOwnSize ? place : undefined)
  const entity = model === undefined ? undefined : world.resolve(model)
  const isAgent = entity !== undefined && world.has(entity, NavAgent)
  if (agent !== undefined && !isAgent) {
    throw new PlaysetError('INVALID_QUERY', `The agent of ${caller} is missing or has no NavAgent. Give one that has.`)
  }
  return { index: isAgent ? world.entities.indexOf(entity) : -1, radius, height, stepHeight, blockedBy }
}

function checkSize(caller: string, name: string, size: number): void {
  if (typeof size === 'number' && size >= 0 && size < LIMIT) return
  throw new PlaysetError('INVALID_QUERY', `${caller} got the ${name} ${size}. Give a finite number from 0 up.`)
}
