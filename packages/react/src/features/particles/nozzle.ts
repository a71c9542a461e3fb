import { Vector3 } from 'three'
import { MATRIX_SIZE } from '#core'

/** Where particles leave from: a pose, and the way that it came there. */
export class Nozzle {
  /** In world coordinates: three axes, then the position. */
  readonly pose = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)
  /** Its position at the start of the time that is being filled. */
  readonly from = new Vector3()
  /** That time, in seconds. */
  since = 0
  /** Of the `<Scene>` that its particles end with; 0 for none. */
  scope = 0

  takePose(matrices: Float64Array, index: number): void {
    for (let i = 0; i < MATRIX_SIZE; i++) this.pose[i] = matrices[index * MATRIX_SIZE + i]
  }

  /** Forgets the way that it came. */
  settle(): void {
    this.from.fromArray(this.pose, 9)
  }
}
