import { Color } from 'three'
import { Batch, type BatchSetup } from '../../engine.js'
import { SurfaceValues } from './style.js'
import type { EntityStyles } from './entity-styles.js'

/** A batch whose instances each have their own `SurfaceValues`. */
export class StyledBatch extends Batch {
  readonly #color = new Color()
  readonly #values = new SurfaceValues()
  /** Holds one instance's glow and finish while they are copied into the buffers. */
  readonly #floats = new Float32Array(7)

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
}
