import { OrthographicCamera, PerspectiveCamera, Vector3, type Camera } from 'three'

/**
 * The camera that the gizmo reckons with. It has the rays of the one that draws, but stands still during a drag, as a
 * camera that follows the entity would otherwise run away with it.
 */
export class GizmoCamera {
  readonly #perspective = new PerspectiveCamera()
  readonly #flat = new OrthographicCamera()
  readonly #offset = new Vector3()

  standInFor(drawing: Camera): PerspectiveCamera | OrthographicCamera {
    return 'isOrthographicCamera' in drawing ? this.#flat : this.#perspective
  }

  match(drawing: Camera, target: Vector3): void {
    const camera = this.standInFor(drawing)
    drawing.updateWorldMatrix(true, false)
    drawing.matrixWorld.decompose(camera.position, camera.quaternion, this.#offset)
    if (camera === this.#flat) this.#face(drawing as OrthographicCamera, target)
    else this.#copyLens(drawing as PerspectiveCamera)
    camera.updateMatrixWorld()
  }

  #copyLens({ fov, zoom, projectionMatrix, projectionMatrixInverse }: PerspectiveCamera): void {
    const camera = this.#perspective
    camera.fov = fov
    camera.zoom = zoom
    camera.projectionMatrix.copy(projectionMatrix)
    camera.projectionMatrixInverse.copy(projectionMatrixInverse)
  }

  /** The gizmo takes its angle of view and its speed of turning from where a camera is, so this one faces it squarely. */
  #face({ left, right, top, bottom, zoom }: OrthographicCamera, target: Vector3): void {
    const camera = this.#flat
    camera.updateMatrixWorld()
    const { x, y } = camera.worldToLocal(this.#offset.copy(target))
    const width = (right - left) / zoom
    const height = (top - bottom) / zoom
    camera.left = (left + right - width) / 2 - x
    camera.right = camera.left + width
    camera.bottom = (bottom + top - height) / 2 - y
    camera.top = camera.bottom + height
    camera.far = 4 * height
    camera.updateProjectionMatrix()
    camera.position
      .set(0, 0, 2 * height)
      .applyQuaternion(camera.quaternion)
      .add(target)
  }
}
