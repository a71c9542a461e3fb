import { Color, Vector3 } from 'three'
import { grown, MATRIX_SIZE } from '#core'
import { Batch, type BatchSetup, type View } from '../../engine.js'
import { Amounts } from './style.js'
import type { Styles } from './styles.js'

/** A batch whose instances each have their own `Amounts`, and can be put in order for blending. */
export class StyledBatch extends Batch {
  readonly #color = new Color()
  readonly #amounts = new Amounts()
  readonly #floats = new Float32Array(7)
  /** The way that the camera looked when they were last sorted. */
  readonly #sortedAlong = new Vector3()
  /** By slot. */
  #depths: Float64Array = new Float64Array(0)
  readonly #order: number[] = []
  #mayBeUnsorted = true

  constructor(
    setup: BatchSetup,
    private readonly styles: Styles,
  ) {
    super(setup)
  }

  /** Drawers call this whenever an instance comes or changes, so the rest of its style is written here too. */
  override setColor(index: number, color: Readonly<Color>): void {
    super.setColor(index, this.#color.copy(color).multiply(this.styles.colorAt(index)))
    const { glow, finish } = this.styles.amountsAt(index, this.#amounts)
    glow.toArray(this.#floats, 0)
    finish.toArray(this.#floats, 4)
    this.write(this.attributes.instanceGlow, this.slotOf(index), this.#floats, 0)
    this.write(this.attributes.instanceFinish, this.slotOf(index), this.#floats, 4)
  }

  override flush(modelRadius: number): void {
    const { version } = this.matrices.attribute
    super.flush(modelRadius)
    this.#mayBeUnsorted ||= version !== this.matrices.attribute.version
  }

  /** Follows `flush`. Depth is measured along the view, so only a turn of the camera or a move can upset the order. */
  sortFarToNear({ camera, poses }: View, modelRadius: number): void {
    camera.updateWorldMatrix(true, false)
    const { elements } = camera.matrixWorld
    const along = this.#sortedAlong
    if (!this.#mayBeUnsorted && along.x === elements[8] && along.y === elements[9] && along.z === elements[10]) return
    along.fromArray(elements, 8)
    if (!this.#measureDepths(poses.matrices)) {
      const order = this.#order
      order.length = this.count
      for (let slot = 0; slot < this.count; slot++) order[slot] = slot
      order.sort(this.#byDepth)
      for (let i = 0; i < this.count; i++) order[i] = this.owners[order[i]]
      for (let i = 0; i < this.count; i++) if (this.owners[i] !== order[i]) this.swap(i, this.slotOf(order[i]))
      this.isChanged = true
      super.flush(modelRadius)
    }
    this.#mayBeUnsorted = false
  }

  readonly #byDepth = (a: number, b: number): number => this.#depths[a] - this.#depths[b]

  /** Gives whether they are in order already. */
  #measureDepths(matrices: Float64Array): boolean {
    const depths = (this.#depths = grown(this.#depths, this.count))
    const { x, y, z } = this.#sortedAlong
    let isSorted = true
    for (let slot = 0; slot < this.count; slot++) {
      const at = this.owners[slot] * MATRIX_SIZE
      depths[slot] = matrices[at + 9] * x + matrices[at + 10] * y + matrices[at + 11] * z || 0
      if (slot > 0 && depths[slot] < depths[slot - 1]) isSorted = false
    }
    return isSorted
  }
}
