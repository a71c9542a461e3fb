// A camera takes no scale. Under a mirrored parent, its matrix alone cannot tell a mirror from a half turn, so the signs
// of the scales above it are taken out again.

import { Matrix4, Vector3, type Quaternion } from 'three'
import { Camera2D, MATRIX_SIZE, Transform, type Entity } from '#core'
import type { View } from '../../engine.js'

const ORIGIN = /* @__PURE__ */ new Vector3()
const back = /* @__PURE__ */ new Vector3()
const up = /* @__PURE__ */ new Vector3()
const turn = /* @__PURE__ */ new Matrix4()
const atTick = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** Where the scale's columns start among those of a pose. */
const SCALE_COLUMN = 7

/** -1 if the entity at `index` is drawn mirrored along one of its axes, and otherwise 1, as also for no entity. */
export function mirrorSign({ world, poses }: View, index: number, axis: 'y' | 'z'): number {
  if (index < 0) return 1
  const column = axis === 'y' ? 1 : 2
  const scales = world.poses.columns[SCALE_COLUMN + column]
  let sign = 1
  for (let at = index; at >= 0; at = world.hierarchy.parent(at)) if (scales[at] < 0) sign = -sign
  // Just after a flip, what is drawn may still be on its way from the other side.
  const drawn = poses.matrixAt(index)
  world.poses.worldMatrix(index, atTick)
  let agreement = 0
  for (let i = column * 3; i < column * 3 + 3; i++) agreement += drawn[i] * atTick[i]
  return agreement < 0 ? -sign : sign
}

/** A `Camera` looks the mirrored way, and so still at its parent. A `Camera2D` would see its world from behind. */
export function backSign(view: View, entity: Entity): number {
  const { world } = view
  if (!world.has(entity, Camera2D)) return 1
  return mirrorSign(view, world.hierarchy.parent(world.entities.indexOf(entity)), 'z')
}

/** Where a camera is drawn, in world space. Where a scale of zero leaves no direction, `quaternion` stays as it is. */
export function readCameraPose(view: View, entity: Entity, position: Vector3, quaternion: Quaternion): void {
  const { world, poses } = view
  const index = world.entities.indexOf(entity)
  const { scale } = world.get(entity, Transform)
  const upward = mirrorSign(view, world.hierarchy.parent(index), 'y') * Math.sign(scale.y)
  const backward = backSign(view, entity) * Math.sign(scale.z)
  const matrix = poses.matrixAt(index)
  position.fromArray(matrix, 9)
  up.fromArray(matrix, 3).multiplyScalar(upward)
  back.fromArray(matrix, 6).multiplyScalar(backward)
  if (up.lengthSq() === 0 || back.lengthSq() === 0) return
  quaternion.setFromRotationMatrix(turn.lookAt(back, ORIGIN, up))
}
