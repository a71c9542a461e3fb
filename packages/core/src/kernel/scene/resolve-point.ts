import { isEntityHolder } from '../ecs/field-values.js'
import type { Target, Vec3, Vec3Like } from '../ecs/fields.js'
import type { World } from '../world/world-api.js'

/**
 * A target or a point, as a new point in world coordinates. A target gives its position now, or `undefined` if it does
 * not exist. A number counts as an entity. A point's z defaults to 0, and its numbers are not checked.
 */
export function resolvePoint(world: World, at: Target | Vec3Like): Vec3 | undefined {
  if (typeof at !== 'object' || at === null || isEntityHolder(at)) {
    const entity = world.resolve(at)
    return entity === undefined ? undefined : world.worldPosition(entity)
  }
  const parts = at as Record<0 | 1 | 2 | 'x' | 'y' | 'z', number>
  return { x: parts.x ?? parts[0], y: parts.y ?? parts[1], z: parts.z ?? parts[2] ?? 0 }
}
