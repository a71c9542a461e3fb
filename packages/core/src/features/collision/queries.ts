import type { Entity, Target, World } from '../../engine.js'
import type { CollisionWorld } from './collision-world.js'
import { Physics } from './components.js'
import type { WorldPhysics } from './physics.js'
import {
  invalidQuery,
  OptionChecker,
  QueryRay,
  QueryShapeValues,
  QueryVector,
  type OverlapOptions,
  type QueryFilter,
  type QueryName,
  type RaycastOptions,
  type ShapeCastOptions,
} from './query-options.js'
import { ColliderFilter } from './shared/collider-filter.js'
import { FoundEntities } from './shared/found-entities.js'
import { InvalidShape, is2D, type RayHit, type Space } from './shared/space.js'

const FILTER_OPTIONS = ['mask', 'exclude', 'areas']
const SHAPE_OPTIONS = ['shape', 'size', 'radius', 'height', 'points', 'rotation', 'quaternion']
const RAY_OPTIONS = ['origin', 'direction', 'distance', ...FILTER_OPTIONS]
const CAST_OPTIONS = [...SHAPE_OPTIONS, ...RAY_OPTIONS]
const OVERLAP_OPTIONS = [...SHAPE_OPTIONS, 'position', ...FILTER_OPTIONS]
const raycastChecker = /* @__PURE__ */ new OptionChecker('raycast', RAY_OPTIONS)
const shapeCastChecker = /* @__PURE__ */ new OptionChecker('shapeCast', CAST_OPTIONS)
const overlapChecker = /* @__PURE__ */ new OptionChecker('overlap', OVERLAP_OPTIONS)

// The state of the running query. A query runs none of the game's code, so all worlds can share these.
const ray = /* @__PURE__ */ new QueryRay()
const shape = /* @__PURE__ */ new QueryShapeValues()
const position = /* @__PURE__ */ new QueryVector()
const filter = /* @__PURE__ */ new ColliderFilter()
const found = /* @__PURE__ */ new FoundEntities()

/**
 * The first collider along a ray, or `undefined`. A ray that starts inside a collider hits it at distance 0. A 2D shape
 * extends without end across its plane, so a ray along that axis finds what is under a point.
 *
 * Like every query, it sees what was spawned or moved earlier in the same tick. It never changes the game, so it is
 * safe between ticks too. Only there does it also find presentation-only colliders.
 */
export function raycast(world: World, options: RaycastOptions): RayHit | undefined {
  raycastChecker.check(options)
  const physics = synced(world)
  ray.read('raycast', options)
  return nearestHit(physics, options, castRay)
}

/**
 * The first collider that a shape meets as it moves from `origin`, or `undefined`. Sliding along a surface does not
 * meet it. A shape that starts inside a collider hits it at distance 0. In 2D, overlaps shallower than 0.00001 units do
 * not count.
 */
export function shapeCast(world: World, options: ShapeCastOptions): RayHit | undefined {
  shapeCastChecker.check(options)
  const physics = synced(world)
  ray.read('shapeCast', options)
  shape.read('shapeCast', options)
  return nearestHit(physics, options, castShape)
}

/** The entities whose colliders overlap a shape, oldest first. */
export function overlap(world: World, options: OverlapOptions): Entity[] {
  overlapChecker.check(options)
  const physics = synced(world)
  position.read('overlap', 'position', options.position ?? 0)
  shape.read('overlap', options)
  found.clear()
  findOverlaps(physics, options)
  const presentation = presentationToSearch(physics)
  if (presentation) findOverlaps(presentation, options)
  return found.toList()
}

/**
 * Which kinds of collider a world's queries can find so far. A shape finds only its own kind, so code that serves any
 * game asks this first. It does not start physics in a world that has none.
 */
export function collisionSpaces(world: World): { has2D: boolean; has3D: boolean } {
  if (!world.tryService(Physics)) return { has2D: false, has3D: false }
  const physics = synced(world)
  const among = physics.space2D || physics.space3D ? physics : presentationToSearch(physics)
  return { has2D: among?.space2D !== undefined, has3D: among?.space3D !== undefined }
}

/** A world's physics, with its colliders brought up to date. */
function synced(world: World): WorldPhysics {
  const physics = world.service(Physics)
  physics.sync()
  return physics
}

/** The presentation's physics, if it has colliders of its own and no tick is asking. */
function presentationToSearch(physics: WorldPhysics): CollisionWorld | undefined {
  if (physics.world.ticking || physics.colliders.leftOut.size === 0) return undefined
  const presentation = physics.startPresentation()
  presentation.sync()
  return presentation
}

function nearestHit(physics: WorldPhysics, options: QueryFilter, cast: typeof castRay): RayHit | undefined {
  const simulated = cast(physics, options)
  const presentation = presentationToSearch(physics)
  const shown = presentation && cast(presentation, options)
  const hit = shown && shown.distance < (simulated?.distance ?? Infinity) ? shown : simulated
  physics.onCast?.(ray.origin.copy(), ray.direction.copy(), ray.distance, hit)
  return hit
}

function castRay(among: CollisionWorld, options: QueryFilter): RayHit | undefined {
  const { origin, direction, distance } = ray
  setFilter(among, options)
  const in2D = among.space2D?.raycast(origin, direction, distance, filter)
  return among.space3D?.raycast(origin, direction, in2D?.distance ?? distance, filter) ?? in2D
}

function castShape(among: CollisionWorld, options: QueryFilter): RayHit | undefined {
  setFilter(among, options)
  try {
    return spaceOfShape(among, 'shapeCast')?.shapeCast(shape, ray.origin, ray.direction, ray.distance, filter)
  } catch (thrown) {
    throw asQueryError('shapeCast', thrown)
  }
}

function findOverlaps(among: CollisionWorld, options: QueryFilter): void {
  setFilter(among, options)
  try {
    spaceOfShape(among, 'overlap')?.overlap(shape, position, filter, found)
  } catch (thrown) {
    throw asQueryError('overlap', thrown)
  }
}

function setFilter({ world, colliders }: CollisionWorld, { mask, exclude, areas = true }: QueryFilter): void {
  filter.reset(colliders.layers, mask, areas)
  if (Array.isArray(exclude)) for (let i = 0; i < exclude.length; i++) filter.exclude(world.resolve(exclude[i]))
  else if (exclude != null) filter.exclude(world.resolve(exclude as Target))
}

/** The space that the running query's shape belongs in, if the world has that space. */
function spaceOfShape({ space2D, space3D, colliders }: CollisionWorld, query: QueryName): Space | undefined {
  const isFlat = is2D(shape.shape)
  const space = isFlat ? space2D : space3D
  if (!space && (space2D ?? space3D)) {
    const [kind, others] = isFlat ? ['2D', 'box, sphere or capsule'] : ['3D', 'rect, circle or polygon']
    colliders.warnOnce(`has a ${kind} shape, and this world has no ${kind} collider. Use a ${others}.`, `This ${query}`)
  }
  return space
}

function asQueryError(query: QueryName, thrown: unknown): unknown {
  return thrown instanceof InvalidShape ? invalidQuery(query, thrown.message) : thrown
}
