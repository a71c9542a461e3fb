import type { Frustum, Sphere } from 'three'
import { IndexSet } from '#core'
import type { SlotRanges } from './slot-ranges.js'

/** A leaf holds 2 to the power of this many slots, which are culled together. */
export const LEAF_BITS = 4
export const LEAF_SLOTS = 1 << LEAF_BITS

/** A node's numbers: the least x, y and z of its instances' origins, the greatest, and their greatest stretch. */
const NODE_SIZE = 7
const STRETCH = 6
const ALL_PLANES = 0b111111

/** What a `BoundsTree` measures, by slot. */
export interface BoundedInstances {
  readonly count: number
  /** 4 × 4 matrices. Their last number is 0 in a vacant slot. */
  readonly matrices: { readonly array: Float32Array }
  /** Four numbers, of which three lead from the origin to where it was a tick earlier. */
  readonly shifts: { readonly array: Float32Array }
  /** The square of the most that an instance stretches its model, or more. */
  readonly stretches: { readonly array: Float32Array }
}

/**
 * Boxes round runs of a batch's slots, in a complete binary tree: node n has the children 2n and 2n + 1, and the root is 1.
 * A box holds its instances all the way between two ticks. It is right for any order of the slots, and tight once they are
 * sorted by place.
 */
export class BoundsTree {
  /** The number of leaves, which is also the first leaf's node. */
  readonly #leafCount: number
  readonly #nodes: Float32Array
  readonly #stale: IndexSet

  /** `capacity` is a power of two. */
  constructor(capacity: number) {
    this.#leafCount = Math.max(1, capacity >> LEAF_BITS)
    this.#nodes = new Float32Array(this.#leafCount * 2 * NODE_SIZE)
    this.#stale = new IndexSet(this.#leafCount * 2)
    this.invalidateRange(0, capacity)
  }

  /** Has the next `refit` measure a slot. */
  invalidate(slot: number): void {
    this.#stale.add(this.#leafCount + (slot >> LEAF_BITS))
  }

  invalidateAll(slots: Uint32Array, count: number): void {
    for (let i = 0, last = -1; i < count; i++) {
      if (slots[i] >> LEAF_BITS !== last) this.invalidate(slots[i])
      last = slots[i] >> LEAF_BITS
    }
  }

  invalidateRange(start: number, end: number): void {
    for (let slot = start - (start % LEAF_SLOTS); slot < end; slot += LEAF_SLOTS) this.invalidate(slot)
  }

  refit(instances: BoundedInstances): void {
    const stale = this.#stale
    // Parents join the end of the list, so each level is done before the one above it.
    for (let i = 0; i < stale.size; i++) {
      const node = stale.items[i]
      if (node >= this.#leafCount) this.#fitLeaf(node, instances)
      else this.#fitParent(node)
      if (node > 1) stale.add(node >> 1)
    }
    stale.clear()
  }

  /** The sum of the edges of the leaves over these slots. It is least when the slots are sorted by place. */
  spread(start: number, end: number): number {
    const nodes = this.#nodes
    let sum = 0
    for (let leaf = start >> LEAF_BITS; leaf << LEAF_BITS < end; leaf++) {
      const at = (this.#leafCount + leaf) * NODE_SIZE
      const edges = nodes[at + 3] - nodes[at] + (nodes[at + 4] - nodes[at + 1]) + (nodes[at + 5] - nodes[at + 2])
      if (Number.isFinite(edges)) sum += edges
    }
    return sum
  }

  /** `modelRadius` is how far the model can reach from its origin. */
  toSphere(modelRadius: number, sphere: Sphere): void {
    const nodes = this.#nodes
    const at = NODE_SIZE
    const x = (nodes[at + 3] - nodes[at]) / 2
    const y = (nodes[at + 4] - nodes[at + 1]) / 2
    const z = (nodes[at + 5] - nodes[at + 2]) / 2
    if (!(x >= 0)) return void sphere.makeEmpty()
    sphere.center.set(nodes[at] + x, nodes[at + 1] + y, nodes[at + 2] + z)
    sphere.radius = Math.sqrt(x * x + y * y + z * z) + nodes[at + STRETCH] * modelRadius
  }

  /** Adds to `ranges`, in rising order, the slots that may show in a frustum. Says whether every origin is inside it. */
  findVisible(frustum: Frustum, modelRadius: number, ranges: SlotRanges): boolean {
    return this.#visit(1, ALL_PLANES, frustum, modelRadius, ranges)
  }

  /** Whether the box round every origin is inside a frustum. */
  isInside({ planes }: Frustum): boolean {
    const nodes = this.#nodes
    const at = NODE_SIZE
    for (const { normal, constant } of planes) {
      const { x, y, z } = normal
      const outermost =
        x * nodes[x > 0 ? at : at + 3] + y * nodes[y > 0 ? at + 1 : at + 4] + z * nodes[z > 0 ? at + 2 : at + 5]
      if (!(outermost + constant >= 0)) return false
    }
    return true
  }

  /** `planesToTest` has a bit for each plane that an ancestor was not wholly inside of. */
  #visit(node: number, planesToTest: number, frustum: Frustum, modelRadius: number, ranges: SlotRanges): boolean {
    const nodes = this.#nodes
    const at = node * NODE_SIZE
    if (nodes[at] > nodes[at + 3]) return true
    const reach = nodes[at + STRETCH] * modelRadius
    let crossed = 0
    for (let i = 0; i < 6; i++) {
      if ((planesToTest & (1 << i)) === 0) continue
      const { normal, constant } = frustum.planes[i]
      const { x, y, z } = normal
      const innermost =
        x * nodes[x > 0 ? at + 3 : at] + y * nodes[y > 0 ? at + 4 : at + 1] + z * nodes[z > 0 ? at + 5 : at + 2]
      const outermost =
        x * nodes[x > 0 ? at : at + 3] + y * nodes[y > 0 ? at + 1 : at + 4] + z * nodes[z > 0 ? at + 2 : at + 5]
      if (innermost + constant < -reach) return false
      if (outermost + constant < 0) crossed |= 1 << i
    }
    if (crossed !== 0 && node < this.#leafCount) {
      this.#visit(node * 2, crossed, frustum, modelRadius, ranges)
      this.#visit(node * 2 + 1, crossed, frustum, modelRadius, ranges)
      return false
    }
    const levelsBelow = Math.clz32(node) - Math.clz32(this.#leafCount)
    const firstLeaf = (node << levelsBelow) - this.#leafCount
    ranges.add(firstLeaf << LEAF_BITS, (firstLeaf + (1 << levelsBelow)) << LEAF_BITS)
    return crossed === 0
  }

  #fitLeaf(node: number, instances: BoundedInstances): void {
    const matrices = instances.matrices.array
    const shifts = instances.shifts.array
    const stretches = instances.stretches.array
    const start = (node - this.#leafCount) << LEAF_BITS
    const end = Math.min(start + LEAF_SLOTS, instances.count)
    const nodes = this.#nodes
    let minX = Infinity
    let minY = Infinity
    let minZ = Infinity
    let maxX = -Infinity
    let maxY = -Infinity
    let maxZ = -Infinity
    let stretch = 0
    // Comparisons pass over a NaN, where Math.min would spread it to the whole batch.
    for (let slot = start; slot < end; slot++) {
      if (matrices[slot * 16 + 15] === 0) continue
      // The middle of its way, and half of that way's length on each axis.
      const dx = shifts[slot * 4] / 2
      const dy = shifts[slot * 4 + 1] / 2
      const dz = shifts[slot * 4 + 2] / 2
      const x = matrices[slot * 16 + 12] + dx
      const y = matrices[slot * 16 + 13] + dy
      const z = matrices[slot * 16 + 14] + dz
      if (x - Math.abs(dx) < minX) minX = x - Math.abs(dx)
      if (x + Math.abs(dx) > maxX) maxX = x + Math.abs(dx)
      if (y - Math.abs(dy) < minY) minY = y - Math.abs(dy)
      if (y + Math.abs(dy) > maxY) maxY = y + Math.abs(dy)
      if (z - Math.abs(dz) < minZ) minZ = z - Math.abs(dz)
      if (z + Math.abs(dz) > maxZ) maxZ = z + Math.abs(dz)
      if (stretches[slot] > stretch) stretch = stretches[slot]
    }
    const at = node * NODE_SIZE
    nodes[at] = minX
    nodes[at + 1] = minY
    nodes[at + 2] = minZ
    nodes[at + 3] = maxX
    nodes[at + 4] = maxY
    nodes[at + 5] = maxZ
    nodes[at + STRETCH] = Math.sqrt(stretch)
  }

  #fitParent(node: number): void {
    const nodes = this.#nodes
    const at = node * NODE_SIZE
    const left = at * 2
    const right = left + NODE_SIZE
    for (let i = 0; i < 3; i++) nodes[at + i] = nodes[nodes[left + i] < nodes[right + i] ? left + i : right + i]
    for (let i = 3; i < NODE_SIZE; i++) nodes[at + i] = nodes[nodes[left + i] > nodes[right + i] ? left + i : right + i]
  }
}
