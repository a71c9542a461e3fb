import {
  Frustum,
  InstancedMesh,
  Matrix4,
  type BufferGeometry,
  type Camera,
  type Material,
  type Scene,
  type WebGLRenderer,
} from 'three'
import type { AttributeViews } from './attribute-views.js'
import { SharedVertices } from './shared-vertices.js'
import { SlotRanges } from './slot-ranges.js'

/** The most draw calls that culling makes of one, for one camera. */
export const MAX_RANGES = 12
/** A draw call costs about as much as this many vertices, so fewer are drawn out of sight and not left out. */
const VERTICES_PER_DRAW = 4096

const frustum = /* @__PURE__ */ new Frustum()
const toClip = /* @__PURE__ */ new Matrix4()

/** What a camera sees, in the space of a mesh. The result is reused. */
export function frustumOf(camera: Camera, matrixWorld: Matrix4): Frustum {
  toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(matrixWorld)
  return frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth)
}

/** The fewest instances of a geometry that are worth a further draw call to leave out. */
export function minGapOf({ index, attributes }: BufferGeometry): number {
  return Math.max(1, VERTICES_PER_DRAW / ((index ?? attributes.position)?.count || 1))
}

/** Draws some ranges of its instances: three.js draws the first, and the mesh the others straight after. */
export class RangedMesh extends InstancedMesh<BufferGeometry, Material> {
  /** @internal */
  readonly isBatchMesh = true
  /** @internal */
  protected readonly ranges = new SlotRanges()
  readonly #views: AttributeViews
  #start = 0

  /** @internal */
  constructor(geometry: BufferGeometry, material: Material, views: AttributeViews) {
    super(new SharedVertices(geometry), material, 0)
    this.#views = views
    this.instanceMatrix = views.whole.instanceMatrix
    this.instanceColor = views.whole.instanceColor
    Object.assign(this.geometry.attributes, views.whole)
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  override dispose(): void {
    this.removeFromParent()
    super.dispose()
    this.geometry.dispose()
  }

  /** @internal Has the next draw show one of the `ranges`, or nothing if there is no such. */
  protected selectRange(range: number): void {
    const { starts, ends, count } = this.ranges
    if (range < count) this.select(starts[range], ends[range])
    else this.count = 0
  }

  /** @internal */
  protected select(start: number, end: number): void {
    this.count = end - start
    if (start !== this.#start) Object.assign(this.geometry.attributes, this.#views.from(start))
    this.#start = start
  }

  /** @internal */
  protected drawFurtherRanges(renderer: WebGLRenderer, scene: Scene | null, camera: Camera, material: Material): void {
    for (let range = 1; range < this.ranges.count; range++) {
      this.selectRange(range)
      // The renderer itself passes null for the scene and the group, which its typings do not allow.
      renderer.renderBufferDirect(camera, scene!, this.geometry, material, this, null!)
    }
  }
}
