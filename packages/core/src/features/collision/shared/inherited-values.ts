import { grown, type EntityTree } from '../../../engine.js'

/**
 * Writes an entity's numbers to `values` at `at`. Its parent's are at `above`, which is -1 for an entity with none.
 */
export type Inherit = (index: number, values: Float64Array, at: number, above: number) => void

/**
 * Numbers that an entity derives from its parent's, such as a world matrix. Each entity's are worked out once for as
 * long as `tree.version` stays, so asking for all of a deep tree takes time in step with its size.
 */
export class InheritedValues {
  /** It is replaced as it grows, so read it after `offsetOf`. */
  values: Float64Array = new Float64Array(0)
  // A sparse set: an index is known if its slot is below the count and names it in turn.
  #slotOf: Int32Array = new Int32Array(0)
  #indexAt: Int32Array = new Int32Array(0)
  #count = 0
  #version = -1
  readonly #path: number[] = []

  constructor(
    private readonly tree: { readonly hierarchy: EntityTree; readonly version: number },
    private readonly width: number,
    private readonly inherit: Inherit,
  ) {}

  /** Where an entity's numbers start in `values`. */
  offsetOf(index: number): number {
    const { hierarchy, version } = this.tree
    if (this.#version !== version) this.#count = 0
    this.#version = version
    const path = this.#path
    for (; index >= 0 && !this.#knows(index); index = hierarchy.parent(index)) path.push(index)
    let offset = index < 0 ? -1 : this.#slotOf[index] * this.width
    while (path.length > 0) offset = this.#add(path.pop()!, offset)
    return offset
  }

  /** The first number of an entity's parent, or `otherwise` if it has no parent. */
  above(index: number, otherwise: number): number {
    const parent = this.tree.hierarchy.parent(index)
    if (parent < 0) return otherwise
    const offset = this.offsetOf(parent)
    return this.values[offset]
  }

  #knows(index: number): boolean {
    if (index >= this.#slotOf.length) return false
    const slot = this.#slotOf[index]
    return slot < this.#count && this.#indexAt[slot] === index
  }

  #add(index: number, above: number): number {
    const slot = this.#count++
    this.#slotOf = grown(this.#slotOf, index + 1)
    this.#indexAt = grown(this.#indexAt, slot + 1)
    this.values = grown(this.values, (slot + 1) * this.width)
    this.#slotOf[index] = slot
    this.#indexAt[slot] = index
    this.inherit(index, this.values, slot * this.width, above)
    return slot * this.width
  }
}
