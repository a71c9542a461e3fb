import { Vector3 } from 'three'
import { DEFAULT_LAYER } from '#core'

/** Where the position starts in a matrix. */
export const POSITION = 9

/** Where particles leave from. A stream's are spread along the source's path, from `previousPosition` to `matrix`. */
export class ParticleSource {
  /** Its pose now, in world coordinates: three axes, then the position. */
  readonly matrix = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
  readonly previousPosition = new Vector3()
  /** When it was at `previousPosition`, in seconds. */
  since = 0
  /** The scope of the `<Scene>` that its particles end with, or 0. */
  scope = 0
  /** The cameras that see this layer see its particles. */
  layer: string = DEFAULT_LAYER

  /** Starts its path anew, from where it is now. */
  resetPath(): void {
    this.previousPosition.fromArray(this.matrix, POSITION)
  }
}
