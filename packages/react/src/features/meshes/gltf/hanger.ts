import { Matrix4 } from 'three'
import { applyParent, grown, MATRIX_SIZE } from '#core'
import type { View } from '../../../engine.js'

/**
 * Moves the drawn poses of a `Part` and all below it onto a node. The view goes on placing them as ordinary children,
 * so a matrix that is not the one written here is new, and tells where that entity now is within its parent.
 */
export class Hanger {
  #locals: Float64Array = new Float64Array(0)
  #written: Float64Array = new Float64Array(0)
  readonly #anchor = new Float64Array(MATRIX_SIZE)
  readonly #matrix = new Matrix4()

  constructor(private readonly view: View) {}

  /** Takes in what the view has placed anew, and says whether there was any. Comes before every `hang` of a frame. */
  measure(part: number): boolean {
    const { poses, world } = this.view
    const { matrices } = poses
    const locals = (this.#locals = grown(this.#locals, matrices.length))
    const written = (this.#written = grown(this.#written, matrices.length))
    let hasChanged = false
    for (let index = part; index >= 0; index = world.hierarchy.nextInSubtree(index, part)) {
      const at = index * MATRIX_SIZE
      let isNew = false
      for (let i = at; i < at + MATRIX_SIZE; i++) if (matrices[i] !== written[i]) isNew = true
      if (!isNew) continue
      hasChanged = true
      poses.copyMatrix(world.hierarchy.parent(index), this.#matrix.elements)
      // A parent of no size tells nothing.
      if (this.#matrix.determinant() === 0) continue
      for (let i = at; i < at + MATRIX_SIZE; i++) locals[i] = matrices[i]
      applyParent(this.#toAnchor(this.#matrix.invert()), 0, locals, at)
    }
    return hasChanged
  }

  /** Draws a part at `node`, a world matrix, or with none as the ordinary child that it is. */
  hang(part: number, node?: Matrix4): void {
    const { poses, world } = this.view
    const { matrices } = poses
    for (let index = part; index >= 0; index = world.hierarchy.nextInSubtree(index, part)) {
      const at = index * MATRIX_SIZE
      for (let i = at; i < at + MATRIX_SIZE; i++) matrices[i] = this.#locals[i]
      if (index === part && node) applyParent(this.#toAnchor(node), 0, matrices, at)
      else applyParent(matrices, world.hierarchy.parent(index) * MATRIX_SIZE, matrices, at)
      for (let i = at; i < at + MATRIX_SIZE; i++) this.#written[i] = matrices[i]
      poses.moved.add(index)
    }
  }

  #toAnchor({ elements }: Matrix4): Float64Array {
    for (let i = 0; i < MATRIX_SIZE; i++) this.#anchor[i] = elements[i + Math.floor(i / 3)]
    return this.#anchor
  }
}
