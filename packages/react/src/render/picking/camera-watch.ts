import { Matrix4, type Camera } from 'three'

/** Notices when a camera's picture shifts. */
export class CameraWatch {
  readonly #pose = new Matrix4()
  readonly #projection = new Matrix4()

  /** Whether it has moved or zoomed since the last call. */
  hasChanged(camera: Camera): boolean {
    camera.updateWorldMatrix(true, false)
    if (this.#pose.equals(camera.matrixWorld) && this.#projection.equals(camera.projectionMatrix)) return false
    this.#pose.copy(camera.matrixWorld)
    this.#projection.copy(camera.projectionMatrix)
    return true
  }
}
