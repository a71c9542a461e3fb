import { Color, Vector3 } from 'three'
import { grown, MATRIX_SIZE } from '#core'
import { Batch, type BatchSetup, type ModelPart, type View } from '../../engine.js'
import { SurfaceValues } from './style.js'
import type { EntityStyles } from './entity-styles.js'

const isBlended = (part: ModelPart): boolean => part.material.transparent

/** A batch whose instances each have their own `SurfaceValues`, and are sorted for blending. */
export class StyledBatch extends Batch {
  readonly #color = new Color()
  readonly #values = new SurfaceValues()
  /** Holds one instance's glow and finish while they are copied into the buffers. */
  readonly #floats = new Float32Array(7)
  /** The camera's direction when the instances were last sorted. */
  readonly #sortedAlong = new Vector3()
  /** Each instance's depth along the view, by slot. */
  #depths: Float64Array = new Float64Array(0)
  readonly #order: number[] = []
  #mayBeUnsorted = true

  constructor(
    setup: BatchSetup,
    private readonly view: View,
    private readonly styles: EntityStyles,
  ) {
    super(setup)
  }

  /** The instancer calls this whenever an instance is added or changes, so its other values are written here too. */
  override setColor(index: number, color: Readonly<Color>): void {
    super.setColor(index, this.#color.copy(color).multiply(this.styles.colorAt(index)))
    const { glow, finish } = this.styles.surfaceValuesAt(index, this.#values)
    glow.toArray(this.#floats, 0)
    finish.toArray(this.#floats, 4)
    this.write(this.attributes.instanceGlow, this.slotOf(index), this.#floats, 0)
    this.write(this.attributes.instanceFinish, this.slotOf(index), this.#floats, 4)
  }

  override flush(modelRadius: number): void {
    const { version } = this.matrices.attribute
    super.flush(modelRadius)
    this.#mayBeUnsorted ||= version !== this.matrices.attribute.version
    if (this.model?.parts.some(isBlended)) this.#sortFarToNear(modelRadius)
  }

  /** Depth is measured along the view, so the order holds until the camera turns or an instance moves. */
  #sortFarToNear(modelRadius: number): void {
    const { camera, poses } = this.view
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

  /** Fills `#depths`, and says whether the instances are in order already. */
  #measureDepths(matrices: Float64Array): boolean {
    this.#depths = grown(this.#depths, this.count)
    const depths = this.#depths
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
