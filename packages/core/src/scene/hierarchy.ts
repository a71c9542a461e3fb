const PARENT = 0
const FIRST_CHILD = 1
const LAST_CHILD = 2
const NEXT = 3
const PREVIOUS = 4
const STRIDE = 5

/** Who is whose child, by entity index, as linked lists: adding and removing cost the same at any size. -1 is none. */
export class Hierarchy {
  /** Goes up when an entity changes its parent. */
  version = 0
  /** Each holds index + 1, so that untouched memory means none. */
  readonly #links: Int32Array

  constructor(capacity: number) {
    this.#links = new Int32Array(capacity * STRIDE)
  }

  parent(index: number): number {
    return this.#links[index * STRIDE + PARENT] - 1
  }

  firstChild(index: number): number {
    return this.#links[index * STRIDE + FIRST_CHILD] - 1
  }

  nextSibling(index: number): number {
    return this.#links[index * STRIDE + NEXT] - 1
  }

  /** The index after `index` in a parents-first walk of the subtree of `root`. */
  nextInSubtree(index: number, root: number): number {
    const child = this.firstChild(index)
    if (child >= 0) return child
    while (index !== root && this.nextSibling(index) < 0) index = this.parent(index)
    return index === root ? -1 : this.nextSibling(index)
  }

  isInSubtree(index: number, root: number): boolean {
    while (index >= 0 && index !== root) index = this.parent(index)
    return index === root
  }

  /** Makes a root the last child of `parent`. */
  attach(index: number, parent: number): void {
    const links = this.#links
    const last = links[parent * STRIDE + LAST_CHILD]
    links[index * STRIDE + PARENT] = parent + 1
    links[index * STRIDE + PREVIOUS] = last
    links[last === 0 ? parent * STRIDE + FIRST_CHILD : (last - 1) * STRIDE + NEXT] = index + 1
    links[parent * STRIDE + LAST_CHILD] = index + 1
  }

  /** Makes an entity a root. */
  detach(index: number): void {
    const parent = this.parent(index)
    if (parent < 0) return
    const links = this.#links
    const at = index * STRIDE
    const next = links[at + NEXT]
    const previous = links[at + PREVIOUS]
    links[previous === 0 ? parent * STRIDE + FIRST_CHILD : (previous - 1) * STRIDE + NEXT] = next
    links[next === 0 ? parent * STRIDE + LAST_CHILD : (next - 1) * STRIDE + PREVIOUS] = previous
    links[at + PARENT] = links[at + NEXT] = links[at + PREVIOUS] = 0
  }
}
