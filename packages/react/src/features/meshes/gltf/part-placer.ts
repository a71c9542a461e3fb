import { Matrix4 } from 'three'
import { applyParent, grown, MATRIX_SIZE } from '#core'
import type { View } from '../../../engine.js'

/**
 * Draws a `Part`, and the entities below it, on a node of a model, by overwriting their matrices in `view.poses`. The
 * view goes on placing them as ordinary children whenever they move. So a matrix that differs from the one written here
 * is the view's, and gives the entity's new place within its parent.
 */
export class PartPlacer {
  /** Each entity's matrix relative to its parent, by entity index. */
  #locals: Float64Array = new Float64Array(0)
  /** The world matrix that `place` last wrote for each. */
  #written: Float64Array = new Float64Array(0)
  readonly #converted = new Float64Array(MATRIX_SIZE)
  readonly #matrix = new Matrix4()

  constructor(private readonly view: View) {}

  /**
   * Finds the entities in a part's subtree whose matrices the view has rewritten, and stores their new local matrices.
   * Says whether there were any. Call it before `place` in each frame.
   */
  readMoves(part: number): boolean {
    const { poses, world } = this.view
    const { matrices } = poses
    this.#locals = grown(this.#locals, matrices.length)
    this.#written = grown(this.#written, matrices.length)
    const locals = this.#locals
    const written = this.#written
    let hasChanged = false
    for (let index = part; index >= 0; index = world.hierarchy.nextInSubtree(index, part)) {
      const at = index * MATRIX_SIZE
      let isNew = false
      for (let i = at; i < at + MATRIX_SIZE; i++) if (matrices[i] !== written[i]) isNew = true
      if (!isNew) continue
      hasChanged = true
      poses.copyMatrix(world.hierarchy.parent(index), this.#matrix.elements)
      // A parent that is scaled to nothing has no inverse, so the last local matrix stays.
      if (this.#matrix.determinant() === 0) continue
      for (let i = at; i < at + MATRIX_SIZE; i++) locals[i] = matrices[i]
      applyParent(this.#convert(this.#matrix.invert()), 0, locals, at)
    }
    return hasChanged
  }

  /** Draws a part at `node`, which is a world matrix. Without one, it is drawn as an ordinary child of its parent. */
  place(part: number, node?: Matrix4): void {
    const { poses, world } = this.view
    const { matrices } = poses
    for (let index = part; index >= 0; index = world.hierarchy.nextInSubtree(index, part)) {
      const at = index * MATRIX_SIZE
      for (let i = at; i < at + MATRIX_SIZE; i++) matrices[i] = this.#locals[i]
      if (index === part && node) applyParent(this.#convert(node), 0, matrices, at)
      else applyParent(matrices, world.hierarchy.parent(index) * MATRIX_SIZE, matrices, at)
      for (let i = at; i < at + MATRIX_SIZE; i++) this.#written[i] = matrices[i]
      poses.moved.add(index)
    }
  }

  /** A three.js matrix in Playset's layout, which has no last row. The array is reused. */
  #convert({ elements }: Matrix4): Float64Array {
    for (let i = 0; i < MATRIX_SIZE; i++) this.#converted[i] = elements[i + Math.floor(i / 3)]
    return this.#converted
  }
}
