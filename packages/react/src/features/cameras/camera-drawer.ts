import { PerspectiveCamera, type Camera as ThreeCamera, type OrthographicCamera } from 'three'
import { Camera, Camera2D, MATRIX_SIZE, PlaysetError, type Entity } from '#core'
import type { Drawer, View } from '../../engine.js'
import { readCameraPose } from './camera-pose.js'
import { Projection2D } from './projection-2d.js'
import { Backdrop } from './backdrop.js'
import { CameraLayout } from './camera-layout.js'

/**
 * Copies a view's `Camera` or `Camera2D` into a three.js camera. In the main view it also decides which cameras draw. While
 * none is the main view's, the host's own camera draws there.
 */
export class CameraDrawer implements Drawer {
  /** Ahead of other drawers, so that they draw the poses that it has snapped to the pixel grid. */
  readonly order = -2
  /** The entity whose camera draws; 0 for none. */
  entity: Entity = 0
  readonly projection2D: Projection2D
  readonly #perspective = Object.assign(new PerspectiveCamera(), { manual: false })
  readonly #layout: CameraLayout | undefined
  #backdrop: Backdrop | undefined
  /** Whichever of the two three.js cameras is in use. */
  #active: ThreeCamera | undefined
  #hostCamera: ThreeCamera | undefined
  /** The entity whose invalid settings have been reported. */
  #reportedEntity: Entity = 0
  /** The entity's world matrix when the camera last took its pose. */
  readonly #readMatrix = new Float64Array(MATRIX_SIZE)

  constructor(private readonly view: View) {
    this.projection2D = new Projection2D(view)
    this.#layout = view === view.main ? new CameraLayout(view) : undefined
  }

  followPoses(): void {
    const { view } = this
    const { world, poses } = view
    const previous = this.entity
    this.#layout?.update()
    const entity = view.cameraEntity
    this.entity = entity
    if (entity === 0) return this.#restoreHostCamera()

    const index = world.entities.indexOf(entity)
    const is2D = world.has(entity, Camera2D)
    const camera = is2D ? this.projection2D.camera : this.#perspective
    const isNewPose = entity !== previous || camera !== this.#active || poses.hasMoved(index) || !this.#isAt(index)
    if (isNewPose) {
      this.#readMatrix.set(poses.matrixAt(index))
      readCameraPose(view, entity, camera.position, camera.quaternion)
      camera.updateMatrixWorld()
    }
    if (is2D) this.projection2D.update(entity)
    else this.#updatePerspective(entity)
    if (view.camera !== camera) {
      if (view.camera !== this.#active) this.#hostCamera = view.camera
      view.camera = camera
    }
    this.#active = camera
  }

  /** Runs once the frame's poses are final, and before they are drawn. */
  draw(): void {
    const { root, settings } = this.view
    if (settings.background && !this.#backdrop) {
      this.#backdrop = new Backdrop()
      root.add(this.#backdrop)
    }
    this.#backdrop?.show(settings.background)
    this.#layout?.views.beginFrame()
    this.projection2D.grid.snap(this.#active === this.projection2D.camera ? this.entity : 0)
  }

  cleanUp(): void {
    this.projection2D.grid.unsnap()
  }

  dispose(): void {
    this.#layout?.dispose()
    this.#backdrop?.free()
    this.#restoreHostCamera()
  }

  /** A part of a model that has just loaded is placed late in a frame, after the camera on it was read. */
  #isAt(index: number): boolean {
    const matrix = this.view.poses.matrixAt(index)
    for (let i = 0; i < MATRIX_SIZE; i++) if (matrix[i] !== this.#readMatrix[i]) return false
    return true
  }

  #restoreHostCamera(): void {
    const { view } = this
    if (this.#hostCamera && view.camera === this.#active) {
      fitToSize(this.#hostCamera, view.pictureSize)
      view.camera = this.#hostCamera
    }
    this.#hostCamera = undefined
    this.#active = undefined
  }

  #updatePerspective(entity: Entity): void {
    const { size } = this.view
    const camera = this.#perspective
    const { fov, near, far } = this.#validSettings(entity)
    // This keeps fiber from fitting it to the whole canvas.
    camera.manual = this.view.settings.size !== undefined
    const aspect = size.width / size.height || 1
    if (fov !== camera.fov || near !== camera.near || far !== camera.far || aspect !== camera.aspect) {
      Object.assign(camera, { fov, near, far, aspect }).updateProjectionMatrix()
    }
  }

  /** three.js would silently draw nothing with invalid settings, so they are reported once and the last valid ones stay. */
  #validSettings(entity: Entity): { fov: number; near: number; far: number } {
    const { world } = this.view
    const settings = world.get(entity, Camera)
    const { fov, near, far } = settings
    if (fov > 0 && fov < 180 && near > 0 && near < far && far < Infinity) {
      this.#reportedEntity = 0
      return settings
    }
    if (this.#reportedEntity !== entity) {
      this.#reportedEntity = entity
      const message =
        `The Camera of ${world.describe(entity)} has fov ${fov}, near ${near} and far ${far}. ` +
        'Give a fov between 0 and 180 degrees, a near above 0, and a finite far beyond it.'
      world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
    return this.#perspective
  }
}

/** fiber resizes only the camera in use, so the host's camera may have missed a resize. */
function fitToSize(camera: ThreeCamera & { manual?: boolean }, { width, height }: View['size']): void {
  if (camera.manual) return
  const projected = camera as PerspectiveCamera | OrthographicCamera
  if ('isPerspectiveCamera' in projected) projected.aspect = width / height || 1
  else Object.assign(projected, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 })
  projected.updateProjectionMatrix()
}

export const createCameraDrawer = (view: View): CameraDrawer => new CameraDrawer(view)

/** The view's one `CameraDrawer`, which the controllers ask for the active camera. It is started if it is not there. */
export function cameraDrawerOf(view: View): CameraDrawer {
  return view.drawer(createCameraDrawer, Camera.name)
}

/** The view that an entity's camera draws, or the main view if it draws none. */
export function viewOfCamera({ views, main }: View, entity: Entity): View {
  for (let i = 1; i < views.length; i++) if (views[i].cameraEntity === entity) return views[i]
  return main
}
