import { Matrix4, type Camera } from 'three'

/**
 * Shifts what a camera draws across the screen, by its `projectionMatrix` alone. Pick rays come from the inverse, and a
 * tick's screen sample from `userData.steadyProjection`, so neither sees the shift.
 */
export class PictureShift {
  readonly #steady = new Matrix4()
  readonly #shifted = new Matrix4()
  #camera: Camera | undefined

  get isApplied(): boolean {
    return this.#camera !== undefined
  }

  /** `x` and `y` are in clip space, where the view is 2 across. */
  apply(camera: Camera, x: number, y: number): void {
    this.undo()
    // Views can share a host's camera, and one shift is enough.
    if (camera.userData.steadyProjection) return
    this.#camera = camera
    camera.userData.steadyProjection = this.#steady.copy(camera.projectionMatrix)
    camera.projectionMatrix.copy(this.#shifted.makeTranslation(x, y, 0).multiply(this.#steady))
  }

  undo(): void {
    const camera = this.#camera
    if (!camera) return
    this.#camera = undefined
    camera.userData.steadyProjection = undefined
    // A resize may have given it a new projection meanwhile.
    if (camera.projectionMatrix.equals(this.#shifted)) camera.projectionMatrix.copy(this.#steady)
  }
}
