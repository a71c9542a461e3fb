import { OrthographicCamera, PerspectiveCamera, Vector3, type Camera } from 'three'

/**
 * The camera that the gizmo casts its rays from. It matches the view's camera, but does not move during a drag.
 * Otherwise a camera that follows the dragged entity would move the ray, and so the entity, without end.
 */
export class GizmoCamera {
  readonly #perspective = new PerspectiveCamera()
  readonly #orthographic = new OrthographicCamera()
  readonly #offset = new Vector3()

  proxyFor(viewCamera: Camera): PerspectiveCamera | OrthographicCamera {
    return 'isOrthographicCamera' in viewCamera ? this.#orthographic : this.#perspective
  }

  match(viewCamera: Camera, target: Vector3): void {
    const camera = this.proxyFor(viewCamera)
    viewCamera.updateWorldMatrix(true, false)
    viewCamera.matrixWorld.decompose(camera.position, camera.quaternion, this.#offset)
    if (camera === this.#orthographic) this.#face(viewCamera as OrthographicCamera, target)
    else this.#copyProjection(viewCamera as PerspectiveCamera)
    camera.updateMatrixWorld()
  }

  #copyProjection({ fov, zoom, projectionMatrix, projectionMatrixInverse }: PerspectiveCamera): void {
    const camera = this.#perspective
    camera.fov = fov
    camera.zoom = zoom
    camera.projectionMatrix.copy(projectionMatrix)
    camera.projectionMatrixInverse.copy(projectionMatrixInverse)
  }

  /**
   * Centres the orthographic camera on the target, with the same rays. The gizmo derives its viewing angle and its
   * speed of rotation from the camera's position.
   */
  #face({ left, right, top, bottom, zoom }: OrthographicCamera, target: Vector3): void {
    const camera = this.#orthographic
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
