import {
  Frustum,
  InstancedMesh,
  InterleavedBufferAttribute,
  Matrix4,
  type BufferGeometry,
  type Camera,
  type InstancedBufferAttribute,
  type InterleavedBuffer,
  type Material,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three'
import type { Batch } from './batch.js'
import { canBlend, type BlendingMaterials } from './blending-materials.js'
import { LEAF_SLOTS } from './bounds-tree.js'
import type { ModelPart } from './model.js'
import { SharedVertices } from './shared-vertices.js'
import { SlotRanges } from './slot-ranges.js'

/** The most draw calls that a mesh takes for one camera. */
const MAX_RANGES = 12
/** The most attributes that WebGL 2 promises a shader. A model that would need more is blended on the CPU. */
const MAX_ATTRIBUTES = 16
/** A draw call costs about as much as this many vertices, so fewer are drawn out of sight and not left out. */
const VERTICES_PER_DRAW = 4096

type InstanceAttributes = Readonly<Record<string, InstancedBufferAttribute | InterleavedBufferAttribute>>

const frustum = /* @__PURE__ */ new Frustum()
const toClip = /* @__PURE__ */ new Matrix4()

/**
 * One part of a model, drawn for the instances of a batch. For each camera, those of shadows included, it draws only the
 * ranges of slots that are in sight: three.js draws the first, and the mesh the others straight after.
 *
 * Read poses with `getMatrixAt`. The first three numbers of the geometry's `instanceShift` lead to where each instance was a
 * tick earlier.
 */
export class BatchMesh extends InstancedMesh<BufferGeometry, Material> {
  /** Called round all its draws into a shadow map, since the mesh's own methods of these names are taken. */
  shadowHooks: Pick<Object3D, 'onBeforeShadow' | 'onAfterShadow'> | undefined
  /** @internal */
  readonly isBatchMesh = true
  /** @internal Whether a `SeeThroughPart` paints it, so that it only casts the shadows. */
  readonly isSeeThrough: boolean
  readonly #blendingMaterial: Material
  /** The attributes of the instances, by the slot that they start from. WebGL 2 cannot start a draw at any other than 0. */
  readonly #attributesFrom = new Map<number, InstanceAttributes>()
  #start = 0
  readonly #ranges = new SlotRanges()
  readonly #minGap: number
  /** The version of the surface that each shadow material was last compiled for. */
  readonly #shadowVersions = new Map<Material, number>()

  /** @internal */
  constructor(
    private readonly batch: Batch,
    readonly part: ModelPart,
    attributes: Readonly<Record<string, InstancedBufferAttribute>>,
    materials: BlendingMaterials,
  ) {
    // three.js declares three attributes whether a geometry has them or not, and a matrix takes the room of four.
    const names = new Set(['position', 'normal', 'uv', ...Object.keys({ ...part.geometry.attributes, ...attributes })])
    const spare = MAX_ATTRIBUTES - (names.size + 3)
    // Where one is lacking, the shader does without `instanceTurn`, and the batch keeps that at no rotation.
    const blends = canBlend(part.material) && spare >= -1
    super(new SharedVertices(part.geometry), blends ? materials.extend(part.material, spare >= 0) : part.material, 0)
    const shadows = blends ? materials.shadowsOf(part, spare >= 0) : undefined
    Object.assign(this, { castShadow: true, receiveShadow: true }, part.meshProps, shadows)
    this.#blendingMaterial = this.material
    this.isSeeThrough = part.material.transparent
    if (!blends) batch.blendOnCpu()
    else if (spare < 0) batch.keepMatricesWhole()
    this.instanceMatrix = attributes.instanceMatrix
    this.instanceColor = attributes.instanceColor
    this.#attributesFrom.set(0, attributes)
    Object.assign(this.geometry.attributes, attributes)
    const { index, attributes: vertices } = part.geometry
    this.#minGap = Math.max(1, VERTICES_PER_DRAW / ((index ?? vertices.position)?.count || 1))
    this.matrixAutoUpdate = false
    this.matrixWorldAutoUpdate = false
  }

  /** Goes up whenever a pose changes. */
  get version(): number {
    return this.instanceMatrix.version + this.batch.poses.turns.attribute.version
  }

  override onBeforeRender(
    _renderer: WebGLRenderer,
    _scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    // A contact shadow draws it with the material of its shadows.
    if (material === this.customDepthMaterial) return this.#cull(camera, MAX_RANGES)
    // Another material, such as a scene's `overrideMaterial` in a pass of an effect, would show the poses of the last tick.
    if (material !== this.#blendingMaterial) {
      this.batch.isOverridden = true
      this.batch.blendOnCpu()
    }
    if (!this.isSeeThrough) return this.#cull(camera, MAX_RANGES)
    this.#ranges.count = 0
    this.count = 0
  }

  override onAfterRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    this.#drawFurtherRanges(renderer, scene, camera, material)
  }

  override onBeforeShadow(...details: Parameters<Object3D['onBeforeShadow']>): void {
    const shadowCamera = details[3]
    const depth = details[5]
    const { version } = this.material
    if ((this.#shadowVersions.get(depth) ?? 0) !== version) depth.needsUpdate = true
    this.#shadowVersions.set(depth, version)
    this.shadowHooks?.onBeforeShadow(...details)
    this.#cull(shadowCamera, MAX_RANGES)
  }

  override onAfterShadow(...details: Parameters<Object3D['onAfterShadow']>): void {
    const renderer = details[0]
    const shadowCamera = details[3]
    const depth = details[5]
    this.#drawFurtherRanges(renderer, null, shadowCamera, depth)
    this.shadowHooks?.onAfterShadow(...details)
  }

  /** Gives a slot's pose at the last tick. It is all zeros for a vacant slot. */
  override getMatrixAt(slot: number, matrix: Matrix4): Matrix4 {
    return this.batch.poses.blend(slot, 0, matrix)
  }

  override dispose(): void {
    this.removeFromParent()
    super.dispose()
    this.geometry.dispose()
  }

  #cull(camera: Camera, maxRanges: number): void {
    const { batch } = this
    const ranges = this.#ranges
    ranges.begin(batch.count, maxRanges, this.#minGap)
    if (batch.count <= LEAF_SLOTS || !this.frustumCulled) return
    toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrixWorld)
    batch.findVisible(frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth), ranges)
    if (ranges.count > 0) this.#select(0)
    else this.count = 0
  }

  #select(range: number): void {
    const start = this.#ranges.starts[range]
    this.count = this.#ranges.ends[range] - start
    this.#startFrom(start)
  }

  #startFrom(start: number): void {
    if (start === this.#start) return
    this.#start = start
    if (!this.#attributesFrom.has(start)) this.#attributesFrom.set(start, this.#offsetAttributes(start))
    Object.assign(this.geometry.attributes, this.#attributesFrom.get(start))
  }

  #drawFurtherRanges(renderer: WebGLRenderer, scene: Scene | null, camera: Camera, material: Material): void {
    for (let range = 1; range < this.#ranges.count; range++) {
      this.#select(range)
      // The renderer itself passes null for the scene and the group, which its typings do not allow.
      renderer.renderBufferDirect(camera, scene!, this.geometry, material, this, null!)
    }
    this.count = this.batch.count
    this.#startFrom(0)
  }

  /** three.js lets an interleaved attribute view a plain one, whose buffer it then shares. */
  #offsetAttributes(start: number): InstanceAttributes {
    const views = Object.entries(this.#attributesFrom.get(0)!).map(([name, whole]) => [
      name,
      new InterleavedBufferAttribute(whole as unknown as InterleavedBuffer, whole.itemSize, start * whole.itemSize),
    ])
    return Object.fromEntries(views)
  }
}
