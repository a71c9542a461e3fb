import { Group, Vector3 } from 'three'
import type { View } from '../view/view.js'

/** Added to every depth, so that flat things come after the transparent three.js objects of a scene. */
const AFTER_OTHERS = 2 ** 24

/** The depth of a layer that is seen at an angle, such as the floor of a 3D game: behind all that stands on it. */
const UNDERNEATH = -(2 ** 23)

/**
 * Flat things at one depth. three paints these back to front, and what is in one by `renderOrder`. A `Group` inside it
 * would start an order of its own, so nest plain `Object3D`s.
 */
export class PaintedGroup extends Group {
  /** Towards the camera. */
  depth = 0

  constructor() {
    super()
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false
    this.setDepth(0)
  }

  setDepth(depth: number): void {
    this.depth = depth
    this.renderOrder = AFTER_OTHERS + depth
  }
}

/** The one order in which a view paints sprites, tile layers and whatever else is flat. */
export class Painter {
  /** The groups that sprites must be painted around. At equal depth a layer is behind sprites. */
  readonly layers = new Set<PaintedGroup>()
  /** The unit vector towards the camera, as of the last `aim`. */
  readonly back = new Vector3(0, 0, 1)

  constructor(private readonly view: View) {}

  /** Takes the camera's direction. Call it in each frame, before asking for depths. */
  aim(): void {
    this.back.setFromMatrixColumn(this.view.camera.matrixWorld, 2).normalize()
  }

  /** Rounded to 32 bits, which is what sprites are sorted by. */
  depthOf(x: number, y: number, z: number): number {
    const { back } = this
    return Math.fround(x * back.x + y * back.y + z * back.z)
  }

  /** The depth of a plane through `point`, with the unit `normal`. */
  depthOfPlane(point: Vector3, normal: Vector3): number {
    const facing = normal.dot(this.back)
    if (Math.abs(facing) > 0.9999) return this.depthOf(point.x, point.y, point.z)
    return UNDERNEATH + point.dot(normal) * Math.sign(facing)
  }
}

const painters = /* @__PURE__ */ new WeakMap<View, Painter>()

export function painterOf(view: View): Painter {
  if (!painters.has(view)) painters.set(view, new Painter(view))
  return painters.get(view)!
}
