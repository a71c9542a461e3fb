import { PlaysetError } from '../../base/errors/playset-error.js'
import { atan2 } from '../../base/math/atan2.js'
import { isEntityHolder } from '../ecs/field-values.js'
import type { Point, Target, Vec3 } from '../ecs/fields.js'
import type { World } from '../world/world-api.js'
import { lengthOf } from './vectors.js'

/** A point in world space, or an entity, a ref or a name, which stands for where that entity is now. */
export type Place = Point | Target | null | undefined

/** How the way from one place to another is measured. */
export interface PlaneOptions {
  /** Leaves out the third axis: `'xz'` measures along the ground, and `'xy'` ignores the depth of a 2D game. */
  readonly plane?: 'xy' | 'xz' | undefined
}

// Games ask for each of a crowd, so these are used again.
const start: Vec3 = { x: 0, y: 0, z: 0 }
const offset: Vec3 = { x: 0, y: 0, z: 0 }

/** Writes a place to `out`. Gives false for an entity that does not exist. */
export function locate(caller: string, world: World, place: Place, out: Vec3): boolean {
  if (typeof place !== 'object' || place === null || isEntityHolder(place)) {
    const entity = world.resolve(place)
    if (entity !== undefined) world.worldPosition(entity, out)
    return entity !== undefined
  }
  const parts = place as Record<0 | 1 | 2 | 'x' | 'y' | 'z', number>
  out.x = parts.x ?? parts[0]
  out.y = parts.y ?? parts[1]
  out.z = parts.z ?? parts[2] ?? 0
  if (Number.isFinite(out.x) && Number.isFinite(out.y) && Number.isFinite(out.z)) return true
  const fix = 'Give an entity, a name, or finite numbers as [x, y] or { x, y }, with or without z.'
  throw new PlaysetError('INVALID_VALUE', `${caller} got the point (${out.x}, ${out.y}, ${out.z}). ${fix}`)
}

/** From one place to another, or `undefined` if either does not exist. The next call overwrites the result. */
export function offsetBetween(
  caller: string,
  world: World,
  from: Place,
  to: Place,
  plane: PlaneOptions['plane'],
): Vec3 | undefined {
  if (typeof world?.resolve !== 'function') {
    throw new PlaysetError('INVALID_VALUE', `${caller} got no world. Give it first, as in ${caller}(world, from, to).`)
  }
  if (plane !== undefined && plane !== 'xy' && plane !== 'xz') {
    throw new PlaysetError('INVALID_VALUE', `${caller} does not know the plane "${String(plane)}". Give "xy" or "xz".`)
  }
  if (!locate(caller, world, from, start) || !locate(caller, world, to, offset)) return undefined
  offset.x -= start.x
  offset.y = plane === 'xz' ? 0 : offset.y - start.y
  offset.z = plane === 'xy' ? 0 : offset.z - start.z
  return offset
}

/** How far one place is from another, in units. `Infinity` if either is an entity that does not exist. */
export function distanceTo(world: World, from: Place, to: Place, options?: PlaneOptions): number {
  const way = offsetBetween('distanceTo', world, from, to, options?.plane)
  return way ? lengthOf(way) : Infinity
}

/**
 * The direction from one place to another, one unit long. It is zero if they coincide, or if either is an entity that
 * does not exist. Writes to `out` where given, to spare an allocation.
 */
export function directionTo(
  world: World,
  from: Place,
  to: Place,
  options?: PlaneOptions,
  out: Vec3 = { x: 0, y: 0, z: 0 },
): Vec3 {
  const way = offsetBetween('directionTo', world, from, to, options?.plane)
  const length = way ? lengthOf(way) : 0
  out.x = way && length ? way.x / length : 0
  out.y = way && length ? way.y / length : 0
  out.z = way && length ? way.z / length : 0
  return out
}

/**
 * The `rotation.y` with which a model at `from` faces `to`. On the plane `'xy'`, the `rotation.z` with which a sprite's
 * +X does. It is 0 if they coincide, or if either is an entity that does not exist.
 */
export function headingTo(world: World, from: Place, to: Place, options?: PlaneOptions): number {
  const way = offsetBetween('headingTo', world, from, to, options?.plane)
  if (!way) return 0
  return options?.plane === 'xy' ? atan2(way.y, way.x) : atan2(way.x, way.z)
}
