// Flat things, such as sprites, text, shapes and tile layers, are blended and write no depth, so the order in which they
// are painted decides what is in front. Each batched drawer keeps its entities sorted in a `FlatQueue`. The view's
// `FlatOrder` merges the queues, and cuts each into runs only where something else has to be painted in between.

import { Vector3, type Box3 } from 'three'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import type { FlatGroup } from './flat-group.js'
import type { FlatQueue } from './flat-queue.js'
import { RunCutter } from './run-cutter.js'

/** The depth of a plane that is seen at an angle, such as the floor of a 3D game: behind all that stands on it. */
const UNDERNEATH = -(2 ** 23)

/** The cosine of the angle, about 0.8°, within which a plane counts as facing the camera. */
const HEAD_ON = 0.9999

/** A level mesh is at least this many times as wide and as long as it is high. */
const FLATNESS = 8

/**
 * The one order in which a view paints all that is flat or see-through. `flatOrderOf` gives it. Back to front, it goes:
 *
 * 1. By depth along the camera's direction.
 * 2. At equal depth, `layers` first, then entities without `sortY`, then those with it from the highest y down.
 * 3. Otherwise by age, with the newer entity in front.
 *
 * A see-through mesh, each part of a model, and a transparent three.js object count by the middle of their box. One that
 * is level, such as water, counts by its far edge, so that it is behind what stands on it. A three.js object with a
 * `renderOrder` is behind all this if that is negative, and in front if it is positive.
 *
 * Where drawers take turns, what does not overlap on the screen is drawn out of turn, which looks the same. Only in a
 * crowd that takes turns over 256 times is a pile cut short: below about 32 turns, it is painted drawer by drawer. A
 * crowd of over 4,096 meshes with nothing flat among them is cut into slices by depth, each painted model by model.
 */
export class FlatOrder {
  /**
   * The groups that lie among the sprites, whose draw calls are split at their depths. At equal depth a layer is behind
   * sprites. Add a group by the end of `draw`, and delete it while it shows nothing.
   */
  readonly layers = new Set<FlatGroup>()
  /** The unit vector towards the camera, as of the last `update`. Depths are measured along it. */
  readonly towardsCamera = new Vector3(0, 0, 1)

  readonly #cutter: RunCutter

  constructor(private readonly view: View) {
    this.#cutter = new RunCutter(view, this)
  }

  /** Reads the camera's direction. Call it in each frame, before asking for depths. */
  update(): void {
    const { camera } = this.view
    camera.updateWorldMatrix(true, false)
    this.towardsCamera.setFromMatrixColumn(camera.matrixWorld, 2).normalize()
  }

  /** The depth of a point in world coordinates. It is rounded to 32 bits, which is what sprites are sorted by. */
  depthOf(x: number, y: number, z: number): number {
    const { towardsCamera } = this
    return Math.fround(x * towardsCamera.x + y * towardsCamera.y + z * towardsCamera.z)
  }

  /** The depth of a plane through `point`, with the unit `normal`. One that is seen at an angle is behind all sprites. */
  depthOfPlane(point: Vector3, normal: Vector3): number {
    const facing = normal.dot(this.towardsCamera)
    if (Math.abs(facing) > HEAD_ON) return this.depthOf(point.x, point.y, point.z)
    return UNDERNEATH + point.dot(normal) * Math.sign(facing)
  }

  /**
   * The depth of the nearest entity or three.js object that is behind a depth, or minus infinity. Nothing but `layers` lies
   * between two depths for which it is the same. It holds from the drawers' `finish` on, until the next frame's.
   */
  depthBehind(depth: number): number {
    return this.#cutter.depthBehind(depth)
  }

  /** @internal The depth of a mesh's box, measured from its origin. Its three axes are in `axes`, from `at`. */
  depthOfBox({ min, max }: Box3, axes: Float64Array, at: number): number {
    const { x, y, z } = this.towardsCamera
    const halfX = (max.x - min.x) / 2
    const halfY = (max.y - min.y) / 2
    const halfZ = (max.z - min.z) / 2
    const alongX = axes[at] * x + axes[at + 1] * y + axes[at + 2] * z
    const alongY = axes[at + 3] * x + axes[at + 4] * y + axes[at + 5] * z
    const alongZ = axes[at + 6] * x + axes[at + 7] * y + axes[at + 8] * z
    const middle = alongX * (min.x + halfX) + alongY * (min.y + halfY) + alongZ * (min.z + halfZ)
    const reach = Math.abs(alongX) * halfX + Math.abs(alongY) * halfY + Math.abs(alongZ) * halfZ
    const width = Math.abs(axes[at]) * halfX + Math.abs(axes[at + 3]) * halfY + Math.abs(axes[at + 6]) * halfZ
    const height = Math.abs(axes[at + 1]) * halfX + Math.abs(axes[at + 4]) * halfY + Math.abs(axes[at + 7]) * halfZ
    const length = Math.abs(axes[at + 2]) * halfX + Math.abs(axes[at + 5]) * halfY + Math.abs(axes[at + 8]) * halfZ
    return (height * FLATNESS < Math.min(width, length) ? middle - reach : middle) || 0
  }

  /** @internal */
  add(queue: FlatQueue): void {
    this.#cutter.add(queue)
  }

  /** @internal */
  delete(queue: FlatQueue): void {
    this.#cutter.delete(queue)
  }

  /** @internal Gives every queue its `sorted` and `runs` for the view's camera. */
  arrange(): void {
    this.update()
    this.#cutter.cut()
  }

  /** @internal */
  dispose(): void {
    this.#cutter.dispose()
  }
}

/** Its `finish` comes after every drawer's `draw`, where queues and layers change, and before any other `finish`. */
function createOrderDrawer(view: View): Drawer {
  const order = flatOrderOf(view)
  return { order: -Infinity, finish: () => order.arrange(), dispose: () => order.dispose() }
}

const orders = /* @__PURE__ */ new WeakMap<View, FlatOrder>()

/** The `FlatOrder` that all the drawers of a view share. */
export function flatOrderOf(view: View): FlatOrder {
  let order = orders.get(view)
  if (!order) {
    order = new FlatOrder(view)
    orders.set(view, order)
    view.drawer(createOrderDrawer, 'playset/order')
  }
  return order
}
