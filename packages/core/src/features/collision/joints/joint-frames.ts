import {
  atan2,
  axisOf,
  cross,
  dot,
  inverseTurn,
  invertMatrix,
  lengthOf,
  MATRIX_SIZE,
  minus,
  NO_TURN,
  plus,
  rotated,
  turnProduct,
  unit,
  unitTurn,
  type Entity,
  type Quat,
  type Vec3,
  type World,
} from '../../../engine.js'
import { AXES, transformed, vector, ZERO } from '../shared/vectors.js'
import type { Frame } from './joint-back-end.js'
import type { JointValues } from './joint-schema.js'

const X = /* @__PURE__ */ vector(1, 0, 0)
const Z = /* @__PURE__ */ vector(0, 0, 1)
const matrix = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** Where a frame in an entity's own space is in the world. The entity 0 is the world. */
export function worldFrame(world: World, entity: Entity, local: Frame): Frame {
  if (entity === 0) return local
  const index = world.entities.indexOf(entity)
  return {
    position: transformed(world.poses.worldMatrix(index, matrix), local.position),
    quaternion: turnProduct(worldQuaternion(world, entity), local.quaternion),
  }
}

/** A joint's frame in its partner's space, and then in its own, from the present poses. */
export function startingFrames(
  world: World,
  entity: Entity,
  partner: Entity,
  values: JointValues,
  dimensions: 2 | 3,
): [Frame, Frame] {
  const { type, anchor, toAnchor, toQuaternion } = values
  const own = { position: anchor, quaternion: ownAxes(world, entity, values, dimensions) }
  const start = worldFrame(world, entity, own)
  let position = partner !== 0 && isDistance(type) ? ZERO : localPoint(world, partner, start.position)
  if (toAnchor) {
    const [x, y, z] = AXES.map((axis, i) => (axisOf(toAnchor, axis, i) as number | undefined) ?? 0)
    position = vector(x, y, z)
  }
  if (!toQuaternion) {
    return [{ position, quaternion: turnProduct(inverseTurn(worldQuaternion(world, partner)), start.quaternion) }, own]
  }
  const [x, y, z, w] = toQuaternion
  return [{ position, quaternion: turnProduct(unitTurn({ x, y, z, w }), own.quaternion) }, own]
}

export function isDistance(type: JointValues['type']): boolean {
  return type === 'spring' || type === 'rope'
}

/** From the partner's end to the joint's own. In 2D it lies in the plane, which is at right angles to Z. */
export function gapBetween(partner: Frame, own: Frame, dimensions: 2 | 3): Vec3 {
  const gap = minus(own.position, partner.position)
  if (dimensions === 3) return gap
  const normal = rotated(Z, partner.quaternion)
  return plus(gap, normal, -dot(gap, normal))
}

/** What a joint's `position` is, between these frames in the world. */
export function positionOf(type: JointValues['type'], partner: Frame, own: Frame, dimensions: 2 | 3): number {
  if (type === 'fixed') return 0
  if (isDistance(type)) return lengthOf(gapBetween(partner, own, dimensions))
  if (type === 'slider') return dot(minus(own.position, partner.position), rotated(X, partner.quaternion))
  const { z, w } = turnProduct(inverseTurn(partner.quaternion), own.quaternion)
  return 2 * atan2(w < 0 ? -z : z, Math.abs(w))
}

/** How far the ends are from where the joint should hold them. */
export function strayOf(type: JointValues['type'], partner: Frame, own: Frame, dimensions: 2 | 3): number {
  const gap = gapBetween(partner, own, dimensions)
  return lengthOf(type === 'slider' ? cross(gap, rotated(X, partner.quaternion)) : gap)
}

function ownAxes(world: World, entity: Entity, { type, axis }: JointValues, dimensions: 2 | 3): Quat {
  if (dimensions === 3) return turnBetween(type === 'slider' ? X : Z, unit(axis))
  const normal = world.options.collisionPlane === 'xz' ? vector(0, 1, 0) : Z
  const quaternion = worldQuaternion(world, entity)
  let axes = turnBetween(Z, normal)
  const along = rotated(rotated(axis, quaternion), inverseTurn(axes))
  if (type === 'slider') axes = turnProduct(axes, turnBetween(X, unit(vector(along.x, along.y, 0))))
  return turnProduct(inverseTurn(quaternion), axes)
}

/** The shortest turn between two unit vectors, of which the first is X or Z. */
export function turnBetween(from: Vec3, to: Vec3): Quat {
  const w = 1 + dot(from, to)
  if (w > 1e-12) return unitTurn({ ...cross(from, to), w })
  return { ...(from.x === 1 ? Z : X), w: 0 }
}

/** The product of an entity's rotation and its ancestors', as a rigid body has it. */
function worldQuaternion({ entities, hierarchy, poses }: World, entity: Entity): Quat {
  const { columns } = poses
  let total: Quat = NO_TURN
  for (let at = entity === 0 ? -1 : entities.indexOf(entity); at >= 0; at = hierarchy.parent(at)) {
    poses.refreshQuaternion(at)
    total = turnProduct({ x: columns[3][at], y: columns[4][at], z: columns[5][at], w: columns[6][at] }, total)
  }
  return unitTurn(total)
}

function localPoint(world: World, entity: Entity, point: Vec3): Vec3 {
  if (entity === 0) return point
  return invertMatrix(world.poses.worldMatrix(world.entities.indexOf(entity), matrix))
    ? transformed(matrix, point)
    : ZERO
}
