/** Who is whose child, by entity index, as linked lists: adding and removing cost the same at any size. -1 is none. */
export class Hierarchy {
  /** Goes up when an entity changes its parent. */
  version = 0
  // Each holds index + 1, so that untouched memory means none.
  readonly #parent: Int32Array
  readonly #firstChild: Int32Array
  readonly #lastChild: Int32Array
  readonly #next: Int32Array
  readonly #previous: Int32Array

  constructor(capacity: number) {
    this.#parent = new Int32Array(capacity)
    this.#firstChild = new Int32Array(capacity)
    this.#lastChild = new Int32Array(capacity)
    this.#next = new Int32Array(capacity)
    this.#previous = new Int32Array(capacity)
  }

  parent(index: number): number {
    return this.#parent[index] - 1
  }

  firstChild(index: number): number {
    return this.#firstChild[index] - 1
  }

  nextSibling(index: number): number {
    return this.#next[index] - 1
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
    const last = this.#lastChild[parent]
    this.#parent[index] = parent + 1
    this.#previous[index] = last
    this.#lastChild[parent] = index + 1
    if (last === 0) this.#firstChild[parent] = index + 1
    else this.#next[last - 1] = index + 1
  }

  /** Makes an entity a root. */
  detach(index: number): void {
    const parent = this.parent(index)
    if (parent < 0) return
    const next = this.#next[index]
    const previous = this.#previous[index]
    if (previous === 0) this.#firstChild[parent] = next
    else this.#next[previous - 1] = next
    if (next === 0) this.#lastChild[parent] = previous
    else this.#previous[next - 1] = previous
    this.#parent[index] = 0
    this.#next[index] = 0
    this.#previous[index] = 0
  }
}
