import { PerspectiveCamera, Vector3, type Camera as ThreeCamera } from 'three'
import { byAge, Camera, Camera2D, PlaysetError, type Entity, type Query } from '#core'
import type { Drawer, View } from '../../engine.js'
import { FlatLens } from './flat-lens.js'

/** Chooses the `Camera` or `Camera2D` that draws and copies it into a three.js camera. With none, the host's draws. */
export class Lens implements Drawer {
  /** Ahead of the drawers, which draw the poses that it has snapped to the pixel grid. */
  readonly order = -2
  /** The entity whose camera draws; 0 for none. */
  entity: Entity = 0
  readonly flat: FlatLens
  readonly #camera = new PerspectiveCamera()
  readonly #queries: readonly Query[]
  readonly #ignoredScale = new Vector3()
  /** Whichever of the two three.js cameras is in use. */
  #shown: ThreeCamera | undefined
  #hostCamera: ThreeCamera | undefined
  /** The entity whose impossible lens has been reported. */
  #reported: Entity = 0

  constructor(private readonly view: View) {
    this.flat = new FlatLens(view)
    this.#queries = [view.world.query(Camera), view.world.query(Camera2D)]
  }

  followPoses(): void {
    const { view } = this
    const { world, poses } = view
    const previous = this.entity
    const entity = (this.entity = this.#choose())
    if (entity === 0) return this.dispose()

    const index = world.entities.indexOf(entity)
    const isFlat = world.has(entity, Camera2D)
    const camera = isFlat ? this.flat.camera : this.#camera
    const isNewPose = entity !== previous || camera !== this.#shown || poses.moved.has(index)
    if (isNewPose) {
      poses.copyMatrix(index, camera.matrix.elements)
      camera.matrix.decompose(camera.position, camera.quaternion, this.#ignoredScale)
      camera.updateMatrixWorld()
    }
    if (isFlat) this.flat.update(entity)
    else this.#focus(entity)
    if (view.camera !== camera) {
      if (view.camera !== this.#shown) this.#hostCamera = view.camera
      view.camera = camera
    }
    this.#shown = camera
  }

  /** Runs once the frame's poses are final, and before they are drawn. */
  draw(): void {
    this.flat.grid.snap(this.#shown === this.flat.camera ? this.entity : 0)
  }

  cleanUp(): void {
    this.flat.grid.release()
  }

  /** Gives the host its camera back. */
  dispose(): void {
    const { view } = this
    if (this.#hostCamera && view.camera === this.#shown) view.camera = fitted(this.#hostCamera, view.size)
    this.#hostCamera = this.#shown = undefined
  }

  #focus(entity: Entity): void {
    const { size } = this.view
    const camera = this.#camera
    const { fov, near, far } = this.#checkedLens(entity)
    const aspect = size.width / size.height || 1
    if (fov !== camera.fov || near !== camera.near || far !== camera.far || aspect !== camera.aspect) {
      Object.assign(camera, { fov, near, far, aspect }).updateProjectionMatrix()
    }
  }

  /** An impossible lens would draw nothing and say nothing, so it is reported and the last good one stays. */
  #checkedLens(entity: Entity): { fov: number; near: number; far: number } {
    const { world } = this.view
    const lens = world.get(entity, Camera)
    const { fov, near, far } = lens
    if (fov > 0 && fov < 180 && near > 0 && near < far && far < Infinity) {
      this.#reported = 0
      return lens
    }
    if (this.#reported !== entity) {
      this.#reported = entity
      const message =
        `The Camera of ${world.describe(entity)} has fov ${fov}, near ${near} and far ${far}. ` +
        'Give a fov between 0 and 180 degrees, a near above 0, and a finite far beyond it.'
      world.report(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
    return this.#camera
  }

  #choose(): Entity {
    const { world, poses } = this.view
    let best = 0
    let bestPriority = -Infinity
    for (let kind = 0; kind < this.#queries.length; kind++) {
      const { entities, indices } = this.#queries[kind]
      for (let i = 0; i < entities.length; i++) {
        if (poses.isHidden(indices[i])) continue
        const { priority } = world.tryGet(entities[i], Camera2D) ?? world.get(entities[i], Camera)
        if (best !== 0 && (priority - bestPriority || byAge(entities[i], best)) < 0) continue
        best = entities[i]
        bestPriority = priority
      }
    }
    return best
  }
}

/** fiber resizes only the camera in use, and the host's may have sat a resize out. */
function fitted(camera: ThreeCamera & { manual?: boolean }, { width, height }: View['size']): ThreeCamera {
  if (camera.manual) return camera
  const lens = camera as PerspectiveCamera
  if (lens.isPerspectiveCamera) lens.aspect = width / height || 1
  else Object.assign(lens, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 })
  lens.updateProjectionMatrix()
  return camera
}

export const createLens = (view: View): Lens => new Lens(view)

/** The view's lens, which the cameras and their controllers share. */
export function lensOf(view: View): Lens {
  return view.drawer(createLens, Camera.name)
}
