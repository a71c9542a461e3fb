import { PerspectiveCamera, type Camera as ThreeCamera, type OrthographicCamera } from 'three'
import { byAge, Camera, Camera2D, PlaysetError, type Entity, type Query } from '#core'
import type { Drawer, View } from '../../engine.js'
import { readCameraPose } from './camera-pose.js'
import { Projection2D } from './projection-2d.js'

/**
 * Chooses the `Camera` or `Camera2D` that draws, and copies it into a three.js camera. While the world has neither, the
 * host's own camera draws.
 */
export class CameraDrawer implements Drawer {
  /** Ahead of other drawers, so that they draw the poses that it has snapped to the pixel grid. */
  readonly order = -2
  /** The entity whose camera draws; 0 for none. */
  entity: Entity = 0
  readonly projection2D: Projection2D
  readonly #perspective = new PerspectiveCamera()
  readonly #queries: readonly Query[]
  /** Whichever of the two three.js cameras is in use. */
  #active: ThreeCamera | undefined
  #hostCamera: ThreeCamera | undefined
  /** The entity whose invalid settings have been reported. */
  #reportedEntity: Entity = 0

  constructor(private readonly view: View) {
    this.projection2D = new Projection2D(view)
    this.#queries = [view.world.query(Camera), view.world.query(Camera2D)]
  }

  followPoses(): void {
    const { view } = this
    const { world, poses } = view
    const previous = this.entity
    const entity = this.#choose()
    this.entity = entity
    view.cameraEntity = entity
    if (entity === 0) return this.#restoreHostCamera()

    const index = world.entities.indexOf(entity)
    const is2D = world.has(entity, Camera2D)
    const camera = is2D ? this.projection2D.camera : this.#perspective
    const isNewPose = entity !== previous || camera !== this.#active || poses.hasMoved(index)
    if (isNewPose) {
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
    this.projection2D.grid.snap(this.#active === this.projection2D.camera ? this.entity : 0)
  }

  cleanUp(): void {
    this.projection2D.grid.unsnap()
  }

  dispose(): void {
    this.#restoreHostCamera()
  }

  #restoreHostCamera(): void {
    const { view } = this
    if (this.#hostCamera && view.camera === this.#active) {
      fitToSize(this.#hostCamera, view.size)
      view.camera = this.#hostCamera
    }
    this.#hostCamera = undefined
    this.#active = undefined
  }

  #updatePerspective(entity: Entity): void {
    const { size } = this.view
    const camera = this.#perspective
    const { fov, near, far } = this.#validSettings(entity)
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

  /** Of the cameras that are not hidden, the one with the highest priority, then the newest. */
  #choose(): Entity {
    const { world, poses } = this.view
    let best = 0
    let bestPriority = -Infinity
    for (let kind = 0; kind < this.#queries.length; kind++) {
      const { entities, indices } = this.#queries[kind]
      for (let i = 0; i < entities.length; i++) {
        if (poses.isSuspended(indices[i])) continue
        const { priority } = world.tryGet(entities[i], Camera2D) ?? world.get(entities[i], Camera)
        if (best !== 0 && (priority - bestPriority || byAge(entities[i], best)) < 0) continue
        best = entities[i]
        bestPriority = priority
      }
    }
    return best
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
