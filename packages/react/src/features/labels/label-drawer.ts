import { addAfterEffect } from '@react-three/fiber'
import { Matrix4, Vector3 } from 'three'
import { MATRIX_SIZE } from '#core'
import { CameraWatch, castPickRay, PickRay, type Drawer, type View } from '../../engine.js'
import { createLens } from '../cameras/lens.js'
import type { LabelLayer } from './label-layer.js'
import type { Pin } from './pin.js'

/** A surface that a label lies on does not hide it. A share of the distance. */
const ON_SURFACE = 1e-3

const farFirst = (a: Pin, b: Pin): number => b.depth - a.depth

/** Places a view's labels in the frame that draws their entities. */
export class LabelDrawer implements Drawer {
  readonly #camera = new CameraWatch()
  readonly #toCamera = new Matrix4()
  readonly #point = new Vector3()
  readonly #onScreen = new Vector3()
  /** A camera of the host's own may be moved later in the frame than `finish`. */
  readonly #stopWatching = addAfterEffect(() => {
    if (!this.view.findDrawer(createLens) && this.#camera.hasChanged(this.view.camera)) this.finish()
  })

  constructor(
    private readonly view: View,
    private readonly layers: ReadonlyMap<HTMLCanvasElement, LabelLayer>,
  ) {}

  finish(): void {
    const { camera, renderer } = this.view
    const pins = this.layers.get(renderer.domElement)?.pins
    if (!pins) return
    this.#camera.hasChanged(camera)
    this.#toCamera.copy(camera.matrixWorld).invert()
    let isInOrder = true
    for (let i = 0; i < pins.length; i++) {
      pins[i].setShown(this.#place(pins[i]))
      if (i > 0 && pins[i].depth > pins[i - 1].depth) isInOrder = false
    }
    if (!isInOrder) pins.sort(farFirst)
    for (let i = 0; i < pins.length; i++) pins[i].setRank(i)
  }

  dispose(): void {
    this.#stopWatching()
  }

  /** Says whether it shows. */
  #place(pin: Pin): boolean {
    const { poses, camera, size } = this.view
    const { index, isAlive } = pin.handle
    if (!isAlive || poses.isHidden(index)) return false
    const point = this.#point.fromArray(poses.matrices, index * MATRIX_SIZE + 9).add(pin.offset)
    const onScreen = this.#onScreen.copy(point).applyMatrix4(this.#toCamera)
    pin.depth = -onScreen.z || 0
    onScreen.applyMatrix4(camera.projectionMatrix)
    const isPerspective = 'isPerspectiveCamera' in camera
    if (!(Math.abs(onScreen.z) <= 1)) return false

    const { width, height } = size
    const scale = pin.fullSizeAt > 0 && isPerspective ? pin.fullSizeAt / pin.depth : 1
    const x = ((onScreen.x + 1) / 2) * width
    const y = ((1 - onScreen.y) / 2) * height
    // It slides out of the box before it is hidden.
    const margin = pin.size * scale
    if (x < -margin || x > width + margin || y < -margin || y > height + margin) return false
    if (pin.occludes && this.#isCovered(index)) return false
    pin.moveTo(x, y, scale)
    return true
  }

  #isCovered(owner: number): boolean {
    const { camera, world } = this.view
    const pick = new PickRay(camera, this.#onScreen.x, this.#onScreen.y)
    pick.distance = pick.ray.origin.distanceTo(this.#point) * (1 - ON_SURFACE)
    pick.isSolidOnly = true
    pick.ignores = (entity) => world.hierarchy.isInSubtree(world.entities.indexOf(entity), owner)
    castPickRay(this.view, pick)
    return pick.nearest !== undefined
  }
}
