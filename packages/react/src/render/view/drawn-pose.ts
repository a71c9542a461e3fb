import { Matrix4, Quaternion, Vector3 } from 'three'
import type { Target } from '#core'
import type { View } from './view.js'

/** Where an entity is drawn, in world space. A mirror shows as a negative x scale. */
export interface DrawnPose {
  readonly position: Vector3
  readonly quaternion: Quaternion
  readonly scale: Vector3
}

const matrix = /* @__PURE__ */ new Matrix4()

export function readDrawnPose(
  { world, poses }: View,
  target: Target | null | undefined,
  out: DrawnPose = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() },
): DrawnPose | undefined {
  const entity = world.resolve(target)
  if (entity === undefined) return undefined
  // A frame callback may just have spawned or moved it.
  poses.update()
  poses.copyMatrix(world.entities.indexOf(entity), matrix.elements)
  matrix.decompose(out.position, out.quaternion, out.scale)
  // three.js gives a scale of 1 for a matrix that has no volume.
  if (matrix.determinant() === 0) out.scale.setFromMatrixScale(matrix)
  return out
}
