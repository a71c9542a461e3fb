import type { World } from '../../../engine.js'
import type { BodyKind } from './collider-info.js'
import { colliderSchema } from './collider-schema.js'
import type { Definitions } from './physics-context.js'
import { is2D, type PlacedCollider } from './space.js'

/**
 * Finds something valid about a collider that is probably not meant. The result completes "The Collider of entity 7
 * ...". `kinds` are the kinds of all body components on the entity of its body.
 */
export function likelyMistake(
  world: World,
  { CharacterBody }: Definitions,
  collider: PlacedCollider,
  kinds: BodyKind[],
): string | undefined {
  const { shape, size, radius, points, offset, oneWay } = collider.values
  const { body } = collider
  if (kinds.length > 1) return `has several bodies (${kinds.join(', ')}), of which only the first counts. Keep one.`
  if (shape === 'rect' && (points?.length > 0 || radius !== colliderSchema.radius)) {
    return 'is a rect, which takes no points or radius. Give it a "shape".'
  }
  if (shape !== 'heightfield' && collider.values.heights.length > 0) {
    return `is a ${shape}, which takes no heights. Give it the shape "heightfield".`
  }
  if (oneWay && !is2D(shape)) return 'is solid from all sides, as "oneWay" is for 2D shapes only.'
  const hasDepth = offset.z !== 0 || (shape === 'rect' && size.z !== 1 && size.z !== size.y)
  if (hasDepth && is2D(shape) && world.options.collisionPlane === 'xz') {
    return 'ignores the z of its size and offset. On the xz plane, give [along x, along z].'
  }
  if (body.kind === 'character' && (world.tryGet(body.entity, CharacterBody)?.maxSlope ?? 0) > Math.PI) {
    return 'is on a CharacterBody whose maxSlope looks like degrees. Give radians.'
  }
  return undefined
}
