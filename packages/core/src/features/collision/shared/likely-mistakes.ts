import type { Entity, World } from '../../../engine.js'
import type { JointValues } from '../joints/joint-schema.js'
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
  if (shape === 'rect' && size.x === 1 && size.y === 1 && hasSprite(world, collider.entity)) {
    return 'is 1 unit wide and high, which is one pixel of its Sprite. Give it a size in pixels, such as size={[16, 24]}.'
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

function hasSprite(world: World, entity: Entity): boolean {
  const Sprite = world.componentNamed('playset/Sprite')
  return Sprite !== undefined && world.has(entity, Sprite)
}

/** The same for a joint. The result completes "The Joint of entity 7 ...". */
export function likelyJointMistake({ type, min, max }: JointValues): string | undefined {
  const isDegrees = [min, max].some((limit) => Number.isFinite(limit) && Math.abs(limit) > 2 * Math.PI)
  if (!isDegrees || (type !== 'hinge' && type !== 'ball')) return undefined
  return 'has a min or max that looks like degrees. Give radians, such as Math.PI / 2 for 90°.'
}
