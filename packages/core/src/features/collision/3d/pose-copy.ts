import { applyParent, composeMatrix, MATRIX_SIZE, POSE_SIZE, type Vec3 } from '../../../engine.js'
import { transformed } from '../shared/vectors.js'
import type { BodyFrames } from '../shared/body-frames.js'

/** A copy of an entity's pose within its body or the world. Comparing with it tells a game's writes from physics' own. */
export class PoseCopy {
  /** The entity's own pose, then its parent's matrix unless the parent is the frame. Empty for the frame itself. */
  poses: Float64Array = new Float64Array(0)

  constructor(
    private readonly frames: BodyFrames,
    private readonly index: number,
    /** The index of the body that the pose is relative to, or -1 for the world. */
    private readonly frame: number = -1,
  ) {}

  update(): void {
    const size = this.#size()
    if (size !== this.poses.length) this.poses = new Float64Array(size)
    if (size === 0) return
    const { poses } = this.frames.world
    poses.refreshQuaternion(this.index)
    for (let i = 0; i < POSE_SIZE; i++) this.poses[i] = poses.columns[i][this.index]
    if (size > POSE_SIZE) this.poses.set(this.#parentMatrix(), POSE_SIZE)
  }

  hasChanged(): boolean {
    const size = this.#size()
    const copy = this.poses
    if (size !== copy.length) return true
    if (size === 0) return false
    const { poses } = this.frames.world
    poses.refreshQuaternion(this.index)
    for (let i = 0; i < POSE_SIZE; i++) if (poses.columns[i][this.index] !== copy[i]) return true
    if (size === POSE_SIZE) return false
    const matrix = this.#parentMatrix()
    for (let i = 0; i < MATRIX_SIZE; i++) if (matrix[i] !== copy[POSE_SIZE + i]) return true
    return false
  }

  /** Writes where the copy has the entity, in its frame, to `out`. */
  readPosition(out: Vec3): Vec3 {
    const { poses } = this
    out.x = poses[0]
    out.y = poses[1]
    out.z = poses[2]
    return poses.length > POSE_SIZE ? Object.assign(out, transformed(poses.subarray(POSE_SIZE), out)) : out
  }

  /** Takes saved `poses`. A version 1 save has the pose of each ancestor in place of the matrix. */
  restore(saved: Float64Array): void {
    this.poses = saved
    if (saved.length <= POSE_SIZE || saved.length % POSE_SIZE !== 0) return
    this.poses = new Float64Array(POSE_SIZE + MATRIX_SIZE)
    this.poses.set(saved.subarray(0, POSE_SIZE))
    const matrix = new Float64Array(MATRIX_SIZE)
    for (let at = saved.length - POSE_SIZE; at > 0; at -= POSE_SIZE) {
      composeMatrix(saved.subarray(at), matrix, 0)
      if (at < saved.length - POSE_SIZE) applyParent(this.poses, POSE_SIZE, matrix, 0)
      this.poses.set(matrix, POSE_SIZE)
    }
  }

  #size(): number {
    if (this.index === this.frame) return 0
    return this.frames.world.hierarchy.parent(this.index) === this.frame ? POSE_SIZE : POSE_SIZE + MATRIX_SIZE
  }

  #parentMatrix(): Float64Array {
    const { frames } = this
    const parent = frames.world.hierarchy.parent(this.index)
    return this.frame < 0 ? frames.worldMatrix(parent) : frames.matrixInBody(parent)
  }
}
