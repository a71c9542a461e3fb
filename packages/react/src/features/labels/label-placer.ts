import { Matrix4, Vector3 } from 'three'
import { CameraWatch, castPickRay, PickRay, type View } from '../../engine.js'
import type { LabelBox } from './label-box.js'
import type { LabelLayer } from './label-layer.js'

/** The occlusion ray stops short by this share of its length, so that a surface that a label lies on does not hide it. */
const ON_SURFACE = 1e-3

const farFirst = (a: LabelBox, b: LabelBox): number => b.depth - a.depth

/** Places labels as one view's camera sees them. */
export class LabelPlacer {
  readonly #camera = new CameraWatch()
  readonly #toCamera = new Matrix4()
  readonly #point = new Vector3()
  readonly #onScreen = new Vector3()

  constructor(private readonly view: View) {}

  /** Whether the camera has moved since the labels were placed. */
  hasCameraMoved(): boolean {
    return this.#camera.hasChanged(this.view.camera)
  }

  /** Places the labels of `layer`. If `originals` is another layer, it first copies those whose entities the view draws. */
  place(layer: LabelLayer, originals: LabelLayer): void {
    const { camera } = this.view
    const { boxes } = layer
    // Records the camera that this placement is for.
    this.#camera.hasChanged(camera)
    this.#toCamera.copy(camera.matrixWorld).invert()
    for (let i = 0; layer !== originals && i < originals.boxes.length; i++) {
      const original = originals.boxes[i]
      if (!original.copies.has(layer) && this.#locate(original) >= 0) original.copyTo(layer)
    }
    let isInOrder = true
    for (let i = 0; i < boxes.length; i++) {
      boxes[i].setShown(this.#place(boxes[i]))
      if (i > 0 && boxes[i].depth > boxes[i - 1].depth) isInOrder = false
    }
    if (!isInOrder) boxes.sort(farFirst)
    for (let i = 0; i < boxes.length; i++) boxes[i].setZIndex(i)
  }

  /** Sets `#point` to where a label is. Gives its entity's index, or -1 if the view does not draw that. */
  #locate(box: LabelBox): number {
    const { world, poses } = this.view
    const index = world.entities.indexOf(box.entity.current)
    if (index < 0 || poses.isHidden(index)) return -1
    this.#point.fromArray(poses.matrixAt(index), 9).add(box.offset)
    return index
  }

  /** Moves a label to its entity, and gives whether it is visible there. */
  #place(box: LabelBox): boolean {
    const { camera, size } = this.view
    const index = this.#locate(box)
    if (index < 0) return false
    const onScreen = this.#onScreen.copy(this.#point).applyMatrix4(this.#toCamera)
    box.depth = -onScreen.z || 0
    onScreen.applyMatrix4(camera.projectionMatrix)
    const isPerspective = 'isPerspectiveCamera' in camera
    if (!(Math.abs(onScreen.z) <= 1)) return false

    const { width, height } = size
    const scale = box.fullSizeAt > 0 && isPerspective ? box.fullSizeAt / box.depth : 1
    const x = ((onScreen.x + 1) / 2) * width
    const y = ((1 - onScreen.y) / 2) * height
    // A label is hidden only once all of it has left the view.
    const margin = box.size * scale
    if (x < -margin || x > width + margin || y < -margin || y > height + margin) return false
    if (box.occludes && this.#isOccluded(index)) return false
    box.moveTo(x, y, scale)
    return true
  }

  #isOccluded(owner: number): boolean {
    const { camera, world } = this.view
    const pick = new PickRay(camera, this.#onScreen.x, this.#onScreen.y)
    pick.distance = pick.ray.origin.distanceTo(this.#point) * (1 - ON_SURFACE)
    pick.isSolidOnly = true
    pick.ignores = (entity) => world.hierarchy.isInSubtree(world.entities.indexOf(entity), owner)
    castPickRay(this.view, pick)
    return pick.nearest !== undefined
  }
}
