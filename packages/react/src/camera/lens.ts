import { byAge, Camera, PlaysetError, type Entity, type Query } from '#core'
import { PerspectiveCamera, Vector3, type Camera as ThreeCamera } from 'three'
import type { View } from '../view/view.js'

/** Chooses the `Camera` that draws and copies it into a three.js camera. With none, the host's camera draws. */
export class Lens {
  /** The entity whose camera draws; 0 for none. */
  entity: Entity = 0
  readonly #camera = new PerspectiveCamera()
  readonly #cameras: Query
  readonly #ignoredScale = new Vector3()
  #hostCamera: ThreeCamera | undefined
  /** The entity whose impossible lens has been reported. */
  #reported: Entity = 0

  constructor(private readonly view: View) {
    this.#cameras = view.world.query(Camera)
  }

  update(): void {
    const { world, host, poses } = this.view
    const camera = this.#camera
    const previous = this.entity
    const entity = (this.entity = this.#choose())
    if (entity === 0) return this.dispose()

    const index = world.entities.indexOf(entity)
    if (entity !== previous || poses.moved.has(index)) {
      poses.copyMatrix(index, camera.matrix.elements)
      camera.matrix.decompose(camera.position, camera.quaternion, this.#ignoredScale)
      camera.updateMatrixWorld()
    }
    const { fov, near, far } = this.#checkedLens(entity)
    const aspect = host.size.width / host.size.height || 1
    if (fov !== camera.fov || near !== camera.near || far !== camera.far || aspect !== camera.aspect) {
      Object.assign(camera, { fov, near, far, aspect }).updateProjectionMatrix()
    }
    if (host.camera === camera) return
    this.#hostCamera = host.camera
    host.camera = camera
  }

  /** Gives the host its camera back. */
  dispose(): void {
    const { host } = this.view
    if (this.#hostCamera && host.camera === this.#camera) host.camera = this.#hostCamera
    this.#hostCamera = undefined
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
      world.faults.announce(new PlaysetError('INVALID_CAMERA', message, { entity }))
    }
    return this.#camera
  }

  #choose(): Entity {
    const { world, poses } = this.view
    const { entities, indices } = this.#cameras
    let best = 0
    let bestPriority = -Infinity
    for (let i = 0; i < entities.length; i++) {
      if (poses.isHidden(indices[i])) continue
      const { priority } = world.get(entities[i], Camera)
      if (best !== 0 && (priority - bestPriority || byAge(entities[i], best)) < 0) continue
      best = entities[i]
      bestPriority = priority
    }
    return best
  }
}

/** The view's lens, which is made on first use so that a game with no `Camera` does not ship it. */
export function lensOf(view: View): Lens {
  return (view.lens ??= new Lens(view))
}
