import { Matrix4, Vector3, type Box3, type Camera, type Ray } from 'three'
import type { FramePoses } from '../view/frame-poses.js'

/** Whether something flat turns to face the camera. `'upright'` turns it about Y only. */
export type Billboard = boolean | 'upright'

const back = /* @__PURE__ */ new Vector3()
const side = /* @__PURE__ */ new Vector3()
const offset = /* @__PURE__ */ new Vector3()
const matrix = /* @__PURE__ */ new Matrix4()

/** Where something flat is drawn in the world, worked out as a `FlatBatch`'s vertex shader does, for picking and bounds. */
export class FlatPose {
  readonly origin = new Vector3()
  /** Its axes, with their scale. */
  readonly x = new Vector3()
  readonly y = new Vector3()
  readonly z = new Vector3()

  /** Sets it to an entity's pose in this frame, as a camera sees it. */
  read(poses: FramePoses, index: number, billboard: Billboard, camera: Camera): this {
    const { origin, x, y, z } = this
    const numbers = poses.matrixAt(index)
    x.fromArray(numbers, 0)
    y.fromArray(numbers, 3)
    z.fromArray(numbers, 6)
    origin.fromArray(numbers, 9)
    if (!billboard) return this
    const width = x.length()
    const height = y.length()
    const thickness = z.length()
    if (billboard === 'upright') y.set(0, 1, 0)
    else y.setFromMatrixColumn(camera.matrixWorld, 1).normalize()
    x.crossVectors(y, back.setFromMatrixColumn(camera.matrixWorld, 2)).normalize()
    z.crossVectors(x, y).multiplyScalar(thickness)
    x.multiplyScalar(width)
    y.multiplyScalar(height)
    return this
  }

  /** Turns a point from its own space into the world's, in place. */
  toWorld(point: Vector3): Vector3 {
    const { x, y, z } = point
    return point.copy(this.origin).addScaledVector(this.x, x).addScaledVector(this.y, y).addScaledVector(this.z, z)
  }

  /** The distance at which a ray meets its XY plane, or NaN. `point` is set to that place, in its own space. */
  intersect({ origin, direction }: Ray, point: Vector3): number {
    const scale = 1 / side.crossVectors(direction, this.y).dot(this.x)
    const u = offset.subVectors(origin, this.origin).dot(side) * scale
    point.set(u, offset.cross(this.x).dot(direction) * scale, 0)
    return Number.isFinite(scale) ? offset.dot(this.y) * scale : NaN
  }

  /** Turns a box from its own space into one round it in the world's, in place. */
  boxToWorld(box: Box3): Box3 {
    return box.applyMatrix4(matrix.makeBasis(this.x, this.y, this.z).setPosition(this.origin))
  }
}
