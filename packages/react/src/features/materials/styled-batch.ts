import { Color, Vector3 } from 'three'
import { grown } from '#core'
import { Batch, type BatchSetup, type ModelPart } from '../../engine.js'
import { SurfaceValues } from './style.js'
import type { EntityStyles } from './entity-styles.js'

const isBlended = (part: ModelPart): boolean => part.material.transparent

/** A batch whose instances each have their own `SurfaceValues`, and are sorted for blending. */
export class StyledBatch extends Batch {
  readonly #color = new Color()
  readonly #values = new SurfaceValues()
  /** Holds one instance's glow and finish while they are copied into the buffers. */
  readonly #floats = new Float32Array(8)
  /** The camera's direction when the instances were last sorted. */
  readonly #sortedAlong = new Vector3()
  /** Each instance's depth along the view, by slot. */
  #depths: Float64Array = new Float64Array(0)
  readonly #order: number[] = []
  #isSorted = false

  constructor(
    private readonly setup: BatchSetup,
    private readonly styles: EntityStyles,
  ) {
    super(setup)
  }

  /** The instancer calls this whenever an instance is added or changes, so its other values are written here too. */
  override setColor(index: number, color: Readonly<Color>): void {
    const owner = this.setup.styleOwnerAt(index)
    super.setColor(index, this.#color.copy(color).multiply(this.styles.colorAt(owner)))
    const { glow, finish } = this.styles.surfaceValuesAt(owner, this.#values)
    glow.toArray(this.#floats, 0)
    finish.toArray(this.#floats, 4)
    this.write(this.attributes.instanceGlow, this.slotOf(index), this.#floats, 0)
    this.write(this.attributes.instanceFinish, this.slotOf(index), this.#floats, 4)
  }

  /** Depth is measured along the view, so the order holds until the camera turns or an instance moves. */
  protected override arrange(hasMoved: boolean): void {
    if (!this.model?.parts.some(isBlended)) {
      this.#isSorted = false
      return super.arrange(hasMoved)
    }
    const { camera } = this.view
    camera.updateWorldMatrix(true, false)
    const { elements } = camera.matrixWorld
    const along = this.#sortedAlong
    const hasTurned = along.x !== elements[8] || along.y !== elements[9] || along.z !== elements[10]
    if (this.#isSorted && !hasMoved && !hasTurned) return
    along.fromArray(elements, 8)
    if (!this.#measureDepths() || !this.#isSorted) this.reorder(this.#order.sort(this.#byDepth))
    this.#isSorted = true
  }

  readonly #byDepth = (a: number, b: number): number => this.#depths[a] - this.#depths[b]

  /** Lists the slots in `#order`, fills `#depths`, and says whether the instances are in order already. */
  #measureDepths(): boolean {
    this.#depths = grown(this.#depths, this.count)
    const depths = this.#depths
    const order = this.#order
    const { positions } = this.view.poses.ticks
    const { x, y, z } = this.#sortedAlong
    let length = 0
    let isSorted = true
    for (let slot = 0; slot < this.count; slot++) {
      const at = this.owners[slot] * 3
      if (at < 0) continue
      depths[slot] = positions[at] * x + positions[at + 1] * y + positions[at + 2] * z || 0
      if (length > 0 && depths[slot] < depths[order[length - 1]]) isSorted = false
      order[length++] = slot
    }
    order.length = length
    return isSorted
  }
}
