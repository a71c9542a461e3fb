import { applyParent, MATRIX_SIZE, type Skeleton } from '#core'
import type { Pose } from '#core/features/meshes/skeleton/pose.js'
import { withAncestors } from '#core/features/meshes/skeleton/skeleton.js'
import type { MorphWeight } from '../gltf/morph-weights.js'
import { linkNodes } from '../gltf/node-map.js'
import { product, type Skin } from './skin.js'

const IDENTITY = /* @__PURE__ */ Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)

/** Turns a pose into what the vertex shader reads: the three rows of each joint's matrix, and then the morph weights. */
export class Palette {
  /** The floats in one pose, which are whole texels. */
  readonly size: number
  /** Where the morph weights start among them. */
  readonly morphStart: number
  /** The nodes of the posed skeleton that it reads. */
  readonly nodes: Int32Array
  /** How far from its origin the model has reached in any pose that was written. */
  radius = 0
  /** By joint. */
  readonly #carriers: Int32Array
  readonly #offsets: Float64Array
  /** The centre and the radius of each joint's vertices. */
  readonly #spheres: Float64Array
  /** For each morph weight, its place among the values of the pose, or -1 where it keeps its default. */
  readonly #weightPlaces: number[] = []
  readonly #restWeights: number[] = []
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly skin: Skin,
    drawn: Skeleton,
    readonly posed: Skeleton,
  ) {
    const links = linkNodes(drawn, posed)
    const { joints, morphs, morphCount } = skin
    this.morphStart = joints.length * MATRIX_SIZE
    this.size = Math.max(4, this.morphStart + Math.ceil(morphCount / 4) * 4)
    this.#carriers = Int32Array.from(joints, ({ node }) => links[node]?.node ?? -1)
    this.#offsets = new Float64Array(joints.length * MATRIX_SIZE)
    for (const [i, { node, inverseBind }] of joints.entries()) {
      this.#offsets.set(product(links[node]?.offset, inverseBind) ?? IDENTITY, i * MATRIX_SIZE)
    }
    this.#spheres = Float64Array.from(joints.flatMap(({ bounds }) => [...bounds.center, bounds.radius]))
    for (const { node, count } of morphs) {
      const { morphAt } = links[node]
      const own = drawn.morphs[node]
      for (let i = 0; i < count; i++) {
        const exists = own !== undefined && i < own.names.length
        this.#weightPlaces.push(exists && morphAt !== undefined ? morphAt + i : -1)
        this.#restWeights.push(exists ? drawn.rest[own.at + i] : 0)
      }
    }
    this.nodes = withAncestors(posed, [...this.#carriers, ...morphs.map(({ node }) => links[node].node)])
  }

  write({ matrices, values }: Pose, out: Float32Array, at: number): void {
    const carriers = this.#carriers
    const offsets = this.#offsets
    const spheres = this.#spheres
    const m = this.#matrix
    for (let joint = 0; joint < carriers.length; joint++) {
      for (let i = 0; i < MATRIX_SIZE; i++) m[i] = offsets[joint * MATRIX_SIZE + i]
      if (carriers[joint] >= 0) applyParent(matrices, carriers[joint] * MATRIX_SIZE, m, 0)
      let distanceSquared = 0
      let scaleSquared = 0
      for (let row = 0, to = at + joint * MATRIX_SIZE; row < 3; row++, to += 4) {
        out[to] = m[row]
        out[to + 1] = m[3 + row]
        out[to + 2] = m[6 + row]
        out[to + 3] = m[9 + row]
        const center =
          m[row] * spheres[joint * 4] +
          m[3 + row] * spheres[joint * 4 + 1] +
          m[6 + row] * spheres[joint * 4 + 2] +
          m[9 + row]
        distanceSquared += center * center
        scaleSquared = Math.max(
          scaleSquared,
          m[row * 3] * m[row * 3] + m[row * 3 + 1] * m[row * 3 + 1] + m[row * 3 + 2] * m[row * 3 + 2],
        )
      }
      const reach = Math.sqrt(distanceSquared) + Math.sqrt(scaleSquared) * spheres[joint * 4 + 3]
      if (reach > this.radius && reach < Infinity) this.radius = reach
    }
    const places = this.#weightPlaces
    for (let i = 0; i < places.length; i++)
      out[at + this.morphStart + i] = places[i] < 0 ? this.#restWeights[i] : values[places[i]]
  }

  /** Replaces morph weights in a pose that was written. */
  writeWeights(weights: readonly MorphWeight[], out: Float32Array, at: number): void {
    for (const { node, target, weight } of weights) {
      const slot = this.skin.morphs.find((other) => other.node === node)
      if (slot && target < slot.count) out[at + this.morphStart + slot.first + target] = weight
    }
  }

  /**
   * How far a vertex can be from its place in the pose `middle`, if it is put halfway between the poses at `from` and `to`.
   * It is a share of `radius`. A morph target is taken to move its vertices by a tenth of that.
   */
  errorOf(poses: Float32Array, from: number, to: number, middle: Float32Array): number {
    const spheres = this.#spheres
    const gap = (i: number): number => (poses[from + i] + poses[to + i]) / 2 - middle[i]
    let error = 0
    for (let joint = 0; joint < this.#carriers.length; joint++) {
      let shiftSquared = 0
      let bendSquared = 0
      for (let at = joint * MATRIX_SIZE, end = at + MATRIX_SIZE; at < end; at += 4) {
        const shift =
          gap(at) * spheres[joint * 4] +
          gap(at + 1) * spheres[joint * 4 + 1] +
          gap(at + 2) * spheres[joint * 4 + 2] +
          gap(at + 3)
        shiftSquared += shift * shift
        bendSquared = Math.max(bendSquared, gap(at) ** 2 + gap(at + 1) ** 2 + gap(at + 2) ** 2)
      }
      error = Math.max(error, (Math.sqrt(shiftSquared) + Math.sqrt(bendSquared) * spheres[joint * 4 + 3]) / this.radius)
    }
    for (let i = 0; i < this.#weightPlaces.length; i++) error = Math.max(error, Math.abs(gap(this.morphStart + i)) / 10)
    return error
  }
}
