import { addAfterEffect } from '@react-three/fiber'
import { Matrix4, Vector3 } from 'three'
import { CameraWatch, castPickRay, PickRay, type Drawer, type View } from '../../engine.js'
import type { LabelLayer } from './label-layer.js'
import type { LabelBox } from './label-box.js'

/** The occlusion ray stops short by this share of its length, so that a surface that a label lies on does not hide it. */
const ON_SURFACE = 1e-3

const farFirst = (a: LabelBox, b: LabelBox): number => b.depth - a.depth

/** Places a view's labels in the frame that draws their entities. */
export class LabelDrawer implements Drawer {
  readonly #camera = new CameraWatch()
  readonly #toCamera = new Matrix4()
  readonly #point = new Vector3()
  readonly #onScreen = new Vector3()
  /** The host's own camera may move after `finish`, as drei's controls move it. The labels are then placed again. */
  readonly #stopWatching = addAfterEffect(() => {
    if (this.#camera.hasChanged(this.view.camera)) this.finish()
  })

  constructor(
    private readonly view: View,
    private readonly layers: ReadonlyMap<HTMLCanvasElement, LabelLayer>,
  ) {}

  finish(): void {
    const { camera, renderer } = this.view
    const boxes = this.layers.get(renderer.domElement)?.boxes
    if (!boxes) return
    // Records the camera that this placement is for.
    this.#camera.hasChanged(camera)
    this.#toCamera.copy(camera.matrixWorld).invert()
    let isInOrder = true
    for (let i = 0; i < boxes.length; i++) {
      boxes[i].setShown(this.#place(boxes[i]))
      if (i > 0 && boxes[i].depth > boxes[i - 1].depth) isInOrder = false
    }
    if (!isInOrder) boxes.sort(farFirst)
    for (let i = 0; i < boxes.length; i++) boxes[i].setZIndex(i)
  }

  dispose(): void {
    this.#stopWatching()
  }

  /** Moves a label to its entity, and gives whether it is visible there. */
  #place(box: LabelBox): boolean {
    const { world, poses, camera, size } = this.view
    const index = world.entities.indexOf(box.entity.current)
    if (index < 0 || poses.isHidden(index)) return false
    const point = this.#point.fromArray(poses.matrixAt(index), 9).add(box.offset)
    const onScreen = this.#onScreen.copy(point).applyMatrix4(this.#toCamera)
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
