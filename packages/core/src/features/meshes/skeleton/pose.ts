import {
  applyParent,
  composeMatrix,
  invertMatrix,
  MATRIX_SIZE,
  POSE_SIZE,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import { ClipBlender, type PoseLayer } from './clip-blender.js'
import type { Skeleton, SkeletonClip } from './skeleton.js'

/** A model's pose while it is being worked out, as a `PoseModifier` gets it. All is in the model's space. */
export interface SkeletonPose {
  readonly skeleton: Skeleton
  /** `MATRIX_SIZE` numbers for each node. Only those that a modifier has asked for, and their ancestors, are sure to be set. */
  readonly matrices: Float64Array
  /** Fills `out` with where a node is, and gives it back. */
  position(node: number, out: Vec3): Vec3
  /** Turns a node about its own origin. Like the next two, it takes along all that is below the node. */
  rotate(node: number, turn: Readonly<Quat>): void
  translate(node: number, shift: Readonly<Vec3>): void
  setMatrix(node: number, matrix: Float64Array): void
}

/** A copy of a model's whole pose. */
export interface ModelPose {
  readonly skeleton: Skeleton
  /** `MATRIX_SIZE` numbers for each node, in the model's space. */
  readonly matrices: Float64Array
}

const poses = /* @__PURE__ */ new WeakMap<Skeleton, Pose>()

/** Room to work out a pose in. All entities with one model share it, so use each result before asking for the next. */
export function poseOf(skeleton: Skeleton): Pose {
  if (!poses.has(skeleton)) poses.set(skeleton, new Pose(skeleton))
  return poses.get(skeleton)!
}

/** The steps are `begin`, `addLayer`, `compose`, `transform`, `place` and then the modifiers. */
export class Pose implements SkeletonPose {
  readonly matrices: Float64Array
  readonly #blender: ClipBlender
  /** Relative to each node's parent. */
  readonly #locals: Float64Array
  #nodes: Int32Array = new Int32Array(0)
  /** What the top nodes are relative to, if not the model's space itself. */
  #origin: Float64Array | undefined
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #other = new Float64Array(MATRIX_SIZE)
  readonly #turn = Float64Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1)

  constructor(readonly skeleton: Skeleton) {
    this.matrices = skeleton.restMatrices.slice()
    this.#locals = new Float64Array(this.matrices.length)
    this.#blender = new ClipBlender(skeleton)
  }

  /** Laid out as `Skeleton.rest` is. The morph weights are here. */
  get values(): Float64Array {
    return this.#blender.values
  }

  /** Starts from the pose at rest. Only `nodes` are worked out, which are in order and include their ancestors. */
  begin(nodes: Int32Array, origin?: Float64Array): void {
    this.#nodes = nodes
    this.#origin = origin
    this.#blender.reset(nodes)
  }

  addLayer(layer: PoseLayer): void {
    this.#blender.apply(layer, this.#nodes)
  }

  compose(): void {
    const nodes = this.#nodes
    const { values } = this.#blender
    for (let n = 0; n < nodes.length; n++)
      composeMatrix(values, this.#locals, nodes[n] * MATRIX_SIZE, nodes[n] * POSE_SIZE)
  }

  /** Applies a position, quaternion and scale to a node, in its own space. */
  transform(node: number, pose: Float64Array): void {
    composeMatrix(pose, this.#matrix, 0)
    applyParent(this.#locals, node * MATRIX_SIZE, this.#matrix, 0)
    this.#locals.set(this.#matrix, node * MATRIX_SIZE)
  }

  /** Works out `matrices`, for the nodes from `first` up to `end`. */
  place(first: number = 0, end: number = Infinity): void {
    const { matrices } = this
    const { parents } = this.skeleton
    const nodes = this.#nodes
    const locals = this.#locals
    for (let n = 0; n < nodes.length && nodes[n] < end; n++) {
      const node = nodes[n]
      if (node < first) continue
      const at = node * MATRIX_SIZE
      for (let i = at; i < at + MATRIX_SIZE; i++) matrices[i] = locals[i]
      if (parents[node] >= 0) applyParent(matrices, parents[node] * MATRIX_SIZE, matrices, at)
      else if (this.#origin) applyParent(this.#origin, 0, matrices, at)
    }
  }

  /** Takes all the steps for one clip at `time` seconds, or with none for the pose at rest. */
  solveClip(clip: SkeletonClip | undefined, time: number, nodes: Int32Array): void {
    const samples = clip ? [{ clip, time, speed: 1, loop: false, weight: 1 }] : []
    this.begin(nodes)
    this.addLayer({ samples, count: samples.length, influence: 1, isAdditive: false, first: 0, end: Infinity })
    this.compose()
    this.place()
  }

  /** Copies a node's matrix into `out`, and gives that back. */
  matrixOf(node: number, out: Float64Array): Float64Array {
    for (let i = 0; i < MATRIX_SIZE; i++) out[i] = this.matrices[node * MATRIX_SIZE + i]
    return out
  }

  position(node: number, out: Vec3): Vec3 {
    const at = node * MATRIX_SIZE
    out.x = this.matrices[at + 9]
    out.y = this.matrices[at + 10]
    out.z = this.matrices[at + 11]
    return out
  }

  rotate(node: number, { x, y, z, w }: Readonly<Quat>): void {
    const turn = this.#turn
    turn[3] = x
    turn[4] = y
    turn[5] = z
    turn[6] = w
    composeMatrix(turn, this.#other, 0)
    const matrix = this.matrixOf(node, this.#matrix)
    applyParent(this.#other, 0, matrix, 0)
    for (let i = 9; i < MATRIX_SIZE; i++) matrix[i] = this.matrices[node * MATRIX_SIZE + i]
    this.setMatrix(node, matrix)
  }

  translate(node: number, { x, y, z }: Readonly<Vec3>): void {
    const matrix = this.matrixOf(node, this.#matrix)
    matrix[9] += x
    matrix[10] += y
    matrix[11] += z
    this.setMatrix(node, matrix)
  }

  setMatrix(node: number, matrix: Float64Array): void {
    const { parents, ends } = this.skeleton
    const hasParent = parents[node] >= 0 || this.#origin !== undefined
    if (parents[node] >= 0) this.matrixOf(parents[node], this.#other)
    else if (this.#origin) this.#other.set(this.#origin)
    // Below a parent that is scaled to nothing, no matrix can be reached.
    if (hasParent && !invertMatrix(this.#other)) return
    this.#locals.set(matrix, node * MATRIX_SIZE)
    if (hasParent) applyParent(this.#other, 0, this.#locals, node * MATRIX_SIZE)
    this.place(node, ends[node])
  }
}
