import {
  axisOf,
  byAge,
  checkValues,
  PlaysetError,
  quaternionFromEuler,
  Transform,
  type Entity,
  type Given,
  type Quat,
  type QuatLike,
  type Target,
  type Vec3,
  type Vec3Like,
  type World,
} from '../../engine.js'
import type { CollisionWorld } from './collision-world.js'
import { Collider, Physics } from './components.js'
import type { WorldPhysics } from './physics.js'
import type { Mask } from './shared/collider-schema.js'
import { maskRule } from './shared/field-rules.js'
import { InvalidShape, is2D, type Accepts, type PosedShape, type RayHit, type Space } from './shared/space.js'

/** Which colliders a query may find. */
export interface QueryFilter {
  /** The layers to look at. Default: all. */
  readonly mask?: Mask | undefined
  /** Leaves out these entities' colliders and, where one is a body, all its colliders. */
  readonly exclude?: Target | readonly Target[] | null | undefined
  /** Whether to find areas too. Default true. */
  readonly areas?: boolean | undefined
}

/** The ray that `raycast` follows, and what it may hit. */
export interface RaycastOptions extends QueryFilter {
  /** Where the ray starts, in world space. It has a z in 2D too, where a shape extends without end across its plane. */
  readonly origin: Vec3Like
  /** In world space, of any length but zero. */
  readonly direction: Vec3Like
  /** How far to look, in units. Default: without end. */
  readonly distance?: number | undefined
}

/** A shape as a `Collider` takes it, apart from `hull` and `mesh`. */
export interface QueryShape extends Pick<Given<(typeof Collider)['schema']>, 'size' | 'radius' | 'height' | 'points'> {
  /** A 2D shape finds only 2D colliders, and a 3D shape only 3D ones. */
  readonly shape: 'rect' | 'circle' | 'polygon' | 'box' | 'sphere' | 'capsule'
  /** XYZ Euler radians, as a Transform's. Default: not turned. */
  readonly rotation?: Vec3Like | undefined
  /** In place of `rotation`. */
  readonly quaternion?: QuatLike | undefined
}

/** The shape that `overlap` tests, where it is, and what it may find. */
export interface OverlapOptions extends QueryFilter, QueryShape {
  /** In world space. Default: the origin. */
  readonly position?: Vec3Like | undefined
}

/** The shape that `shapeCast` moves, the ray that its centre follows, and what it may hit. */
export interface ShapeCastOptions extends RaycastOptions, QueryShape {}

const FILTER_OPTIONS = ['mask', 'exclude', 'areas']
const SHAPE_OPTIONS = ['shape', 'size', 'radius', 'height', 'points', 'rotation', 'quaternion']
const RAY_OPTIONS = ['origin', 'direction', 'distance', ...FILTER_OPTIONS]
const OPTIONS_OF = {
  raycast: RAY_OPTIONS,
  shapeCast: [...SHAPE_OPTIONS, ...RAY_OPTIONS],
  overlap: [...SHAPE_OPTIONS, 'position', ...FILTER_OPTIONS],
}

/**
 * The first collider along a ray, or `undefined`. A ray that starts inside a collider hits it at distance 0. A 2D shape
 * extends without end across its plane, so a ray along that axis finds what is under a point.
 *
 * Like every query, it sees what was spawned or moved earlier in the same tick. It never changes the game, so it is
 * safe between ticks too. Only there does it also find presentation-only colliders.
 */
export function raycast(world: World, options: RaycastOptions): RayHit | undefined {
  const physics = synced(world, 'raycast', options)
  const { origin, direction, distance } = rayOf('raycast', options)
  const cast = (among: CollisionWorld): RayHit | undefined => {
    const accepts = filterOf(among, options)
    const in2D = among.space2D?.raycast(origin, direction, distance, accepts)
    return among.space3D?.raycast(origin, direction, in2D?.distance ?? distance, accepts) ?? in2D
  }
  const hit = nearestHit(physics, cast)
  physics.onCast?.(origin, direction, distance, hit)
  return hit
}

/**
 * The first collider that a shape meets as it moves from `origin`, or `undefined`. Sliding along a surface does not
 * meet it. A shape that starts inside a collider hits it at distance 0. In 2D, overlaps shallower than 0.00001 units do
 * not count.
 */
export function shapeCast(world: World, options: ShapeCastOptions): RayHit | undefined {
  const physics = synced(world, 'shapeCast', options)
  const { origin, direction, distance } = rayOf('shapeCast', options)
  const hit = nearestHit(physics, (among) =>
    withShape(among, 'shapeCast', options, origin, (space, shape) =>
      space.shapeCast(shape, direction, distance, filterOf(among, options)),
    ),
  )
  physics.onCast?.(origin, direction, distance, hit)
  return hit
}

/** The entities whose colliders overlap a shape, oldest first. */
export function overlap(world: World, options: OverlapOptions): Entity[] {
  const physics = synced(world, 'overlap', options)
  const position = vectorOf('overlap', 'position', options.position ?? 0)
  const find = (among: CollisionWorld): Entity[] =>
    withShape(among, 'overlap', options, position, (space, shape) => space.overlap(shape, filterOf(among, options))) ??
    []
  const presentation = presentationToSearch(physics)
  return (presentation ? [...find(physics), ...find(presentation)] : find(physics)).sort(byAge)
}

/** The presentation's physics, if it has colliders of its own and no tick is asking. */
function presentationToSearch(physics: WorldPhysics): CollisionWorld | undefined {
  if (physics.world.ticking || physics.colliders.leftOut.size === 0) return undefined
  const presentation = physics.startPresentation()
  presentation.sync()
  return presentation
}

function nearestHit(physics: WorldPhysics, cast: (among: CollisionWorld) => RayHit | undefined): RayHit | undefined {
  const hit = cast(physics)
  const presentation = presentationToSearch(physics)
  const shown = presentation && cast(presentation)
  return shown && shown.distance < (hit?.distance ?? Infinity) ? shown : hit
}

/** Checks that a query has no option that it would ignore, and brings the colliders up to date for it. */
function synced(world: World, query: keyof typeof OPTIONS_OF, options: QueryFilter): WorldPhysics {
  const known = OPTIONS_OF[query]
  for (const name in options) {
    if (!known.includes(name)) throw invalid(query, `has no option "${name}". Its options: ${known.join(', ')}.`)
  }
  if (!maskRule.accepts(options.mask ?? null)) {
    throw invalid(query, `has the mask ${String(options.mask)}. Give ${maskRule.expectation}.`)
  }
  const physics = world.service(Physics)
  physics.sync()
  return physics
}

function filterOf({ world, colliders }: CollisionWorld, { mask, exclude, areas = true }: QueryFilter): Accepts {
  const { layers } = colliders
  const maskId = layers.maskId(mask)
  const excluded = (Array.isArray(exclude) ? exclude : [exclude]).map((target: Target) => world.resolve(target))
  return ({ entity, body, layerId, isMirrored }) =>
    !isMirrored &&
    layers.covers(maskId, layerId) &&
    !excluded.includes(entity) &&
    !excluded.includes(body.entity) &&
    (areas || body.kind !== 'area')
}

function invalid(query: string, problem: string): PlaysetError {
  return new PlaysetError('INVALID_QUERY', `This ${query} ${problem}`)
}

function vectorOf(query: string, name: string, given: Vec3Like, missing: number = 0): Vec3 {
  given ??= NaN
  const vector = {
    x: (axisOf(given, 'x', 0) as number) ?? missing,
    y: (axisOf(given, 'y', 1) as number) ?? missing,
    z: (axisOf(given, 'z', 2) as number) ?? missing,
  }
  if (Number.isFinite(vector.x + vector.y + vector.z)) return vector
  throw invalid(query, `has the ${name} (${vector.x}, ${vector.y}, ${vector.z}). Give [x, y, z] as finite numbers.`)
}

function rayOf(query: string, options: RaycastOptions): { origin: Vec3; direction: Vec3; distance: number } {
  const { distance = Infinity } = options
  const { x, y, z } = vectorOf(query, 'direction', options.direction)
  const length = Math.sqrt(x * x + y * y + z * z)
  if (length === 0) throw invalid(query, 'has no direction. Give one that is not zero.')
  if (!(distance >= 0)) throw invalid(query, `has the distance ${distance}. Give a number from 0 up.`)
  const direction = { x: x / length, y: y / length, z: z / length }
  return { origin: vectorOf(query, 'origin', options.origin), direction, distance }
}

function quaternionOf(query: string, { rotation, quaternion }: QueryShape): Quat {
  if (quaternion) {
    checkValues(query, Transform.fields, { quaternion })
    return { ...vectorOf(query, 'quaternion', quaternion), w: axisOf(quaternion, 'w', 3) as number }
  }
  if (rotation == null) return { x: 0, y: 0, z: 0, w: 1 }
  return quaternionFromEuler(vectorOf(query, 'rotation', rotation))
}

/** Runs a query in the space of its shape, if the world has that space. */
function withShape<Result>(
  physics: CollisionWorld,
  query: string,
  options: QueryShape,
  position: Vec3,
  run: (space: Space, shape: PosedShape) => Result,
): Result | undefined {
  const { schema, fields } = Collider
  const { shape, size = 1, radius = schema.radius, height = schema.height, points: given = [] } = options
  checkValues(query, fields, { shape: shape ?? '', radius, height })
  const quaternion = quaternionOf(query, options)
  // The list is copied, because convex parts are cached by list, and a game may refill this one for each query.
  const points = Array.isArray(given) ? given.slice() : given
  const posed = { shape, size: vectorOf(query, 'size', size, 1), radius, height, points, position, quaternion }
  const space = is2D(shape) ? physics.space2D : physics.space3D
  if (!space && (physics.space2D ?? physics.space3D)) {
    const [kind, others] = is2D(shape) ? ['2D', 'box, sphere or capsule'] : ['3D', 'rect, circle or polygon']
    physics.colliders.warnOnce(
      `has a ${kind} shape, and this world has no ${kind} collider. Use a ${others}.`,
      `This ${query}`,
    )
  }
  try {
    return space && run(space, posed)
  } catch (thrown) {
    throw thrown instanceof InvalidShape ? invalid(query, thrown.message) : thrown
  }
}
