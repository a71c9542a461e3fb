import { Matrix4, Quaternion, Vector3 } from 'three'
import { Transform, type Entity } from '#core'
import type { View } from '../../engine.js'
import { backSign, mirrorSign, readCameraPose } from './camera-pose.js'

export function isFinitePoint({ x, y, z }: { x: number; y: number; z: number }): boolean {
  return Number.isFinite(x + y + z)
}

/** Reads a camera's drawn pose in world space, and writes a pose in world space to its Transform. */
export class WorldPose {
  readonly position = new Vector3()
  readonly quaternion = new Quaternion()
  readonly #matrix = new Matrix4()
  readonly #back = new Vector3()
  readonly #up = new Vector3()
  readonly #origin = new Vector3()

  constructor(
    private readonly view: View,
    private readonly entity: Entity,
  ) {}

  /** Fills `position` and `quaternion`. Gives false if they are not finite. */
  read(): boolean {
    readCameraPose(this.view, this.entity, this.position, this.quaternion)
    return isFinitePoint(this.position) && isFinitePoint(this.quaternion)
  }

  /** Writes only the position to the Transform. This leaves `position` in the parent's space. */
  writePosition(): void {
    const { world, poses } = this.view
    const { position } = this
    const parent = world.hierarchy.parent(world.entities.indexOf(this.entity))
    const at = world.get(this.entity, Transform).position
    if (parent >= 0) {
      poses.copyMatrix(parent, this.#matrix.elements)
      if (this.#matrix.determinant() === 0) return
      position.applyMatrix4(this.#matrix.invert())
      // The trip to world space and back adds rounding errors. Writing those would never let the world rest.
      if (position.distanceToSquared(at) < 1e-18) return
    }
    if (isFinitePoint(position) && !position.equals(at)) world.get(this.entity, Transform).position = position
  }

  /** Writes what differs to the Transform, so that the world can rest. This leaves both fields in the parent's space. */
  write(): void {
    const { world, poses } = this.view
    const { position, quaternion } = this
    const parent = world.hierarchy.parent(world.entities.indexOf(this.entity))
    if (parent >= 0) {
      poses.copyMatrix(parent, this.#matrix.elements)
      if (this.#matrix.determinant() === 0) return
      // The rotation is converted as two axes, because a quaternion cannot undo a stretched or mirrored parent.
      const toLocal = this.#matrix.invert()
      const back = this.#back
        .set(0, 0, backSign(this.view, this.entity))
        .applyQuaternion(quaternion)
        .transformDirection(toLocal)
      const up = this.#up
        .set(0, mirrorSign(this.view, parent, 'y'), 0)
        .applyQuaternion(quaternion)
        .transformDirection(toLocal)
      position.applyMatrix4(toLocal)
      quaternion.setFromRotationMatrix(this.#matrix.lookAt(back, this.#origin, up))
    }
    if (!isFinitePoint(position) || !isFinitePoint(quaternion)) return
    const { position: at, quaternion: turn } = world.get(this.entity, Transform)
    if (at.x !== position.x) at.x = position.x
    if (at.y !== position.y) at.y = position.y
    if (at.z !== position.z) at.z = position.z
    if (turn.x !== quaternion.x) turn.x = quaternion.x
    if (turn.y !== quaternion.y) turn.y = quaternion.y
    if (turn.z !== quaternion.z) turn.z = quaternion.z
    if (turn.w !== quaternion.w) turn.w = quaternion.w
  }
}
