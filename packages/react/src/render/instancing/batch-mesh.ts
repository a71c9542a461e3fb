import type { BufferGeometry, Camera, Frustum, Material, Matrix4, Object3D, Scene, WebGLRenderer } from 'three'
import type { AttributeViews } from './attribute-views.js'
import type { Batch } from './batch.js'
import { canBlend, type BlendingMaterials } from './blending-materials.js'
import { LEAF_SLOTS } from './bounds-tree.js'
import type { ModelPart } from './model.js'
import { frustumOf, MAX_RANGES, minGapOf, RangedMesh } from './ranged-mesh.js'

/** The most attributes that WebGL 2 promises a shader. A model that would need more is blended on the CPU. */
const MAX_ATTRIBUTES = 16

/**
 * One part of a model, drawn for the instances of a batch. For each camera, those of shadows included, it draws only the
 * ranges of slots that are in sight.
 *
 * Read poses with `getMatrixAt`. The first three numbers of the geometry's `instanceShift` lead to where each instance was a
 * tick earlier.
 */
export class BatchMesh extends RangedMesh {
  /** Called round all its draws into a shadow map, since the mesh's own methods of these names are taken. */
  shadowHooks: Pick<Object3D, 'onBeforeShadow' | 'onAfterShadow'> | undefined
  /** @internal Set once a `SeeThroughPart` paints it, so that it only casts shadows: the renderer that may want those. */
  onlyShadowsIn: WebGLRenderer | undefined
  readonly #blendingMaterial: Material
  readonly #minGap: number
  /** The version of the surface that each shadow material was last compiled for. */
  readonly #shadowVersions = new Map<Material, number>()

  /** @internal */
  constructor(
    private readonly batch: Batch,
    readonly part: ModelPart,
    views: AttributeViews,
    materials: BlendingMaterials,
  ) {
    // three.js declares three attributes whether a geometry has them or not, and a matrix takes the room of four.
    const names = new Set(['position', 'normal', 'uv', ...Object.keys({ ...part.geometry.attributes, ...views.whole })])
    const spare = MAX_ATTRIBUTES - (names.size + 3)
    // Where one is lacking, the shader does without `instanceTurn`, and the batch keeps that at no rotation.
    const blends = canBlend(part.material) && spare >= -1
    super(part.geometry, blends ? materials.extend(part.material, spare >= 0) : part.material, views)
    const shadows = blends ? materials.shadowsOf(part, spare >= 0) : undefined
    Object.assign(this, { castShadow: true, receiveShadow: true }, part.meshProps, shadows)
    this.#blendingMaterial = this.material
    if (!blends) batch.blendOnCpu()
    else if (spare < 0) batch.keepMatricesWhole()
    this.#minGap = minGapOf(part.geometry)
  }

  /** Goes up whenever a pose changes. */
  get version(): number {
    return this.instanceMatrix.version + this.batch.poses.turns.attribute.version
  }

  /** @internal Another material, such as a scene's `overrideMaterial` in an effect, would show the poses of the last tick. */
  noteDrawnWith(material: Material): void {
    if (material === this.#blendingMaterial) return
    this.batch.isOverridden = true
    this.batch.blendOnCpu()
  }

  /** three.js uploads the instances of every mesh in sight, so one that has nothing to draw says that it is not. */
  override intersectsFrustum(frustum: Frustum): boolean {
    const isIdle = this.onlyShadowsIn && !(this.castShadow && this.onlyShadowsIn.shadowMap.enabled)
    return !isIdle && super.intersectsFrustum(frustum)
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
    this.noteDrawnWith(material)
    // three.js draws a see-through surface in two passes, back and front, which further ranges would not get.
    if (!this.onlyShadowsIn) return this.#cull(camera, material.transparent ? 1 : MAX_RANGES)
    this.ranges.count = 0
    this.count = 0
  }

  override onAfterRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    this.drawFurtherRanges(renderer, scene, camera, material)
    this.select(0, this.batch.count)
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
    this.drawFurtherRanges(renderer, null, shadowCamera, depth)
    this.select(0, this.batch.count)
    this.shadowHooks?.onAfterShadow(...details)
  }

  /** Gives a slot's pose at the last tick. It is all zeros for a vacant slot. */
  override getMatrixAt(slot: number, matrix: Matrix4): Matrix4 {
    return this.batch.poses.blend(slot, 0, matrix)
  }

  #cull(camera: Camera, maxRanges: number): void {
    const { batch, ranges } = this
    ranges.begin(batch.count, maxRanges, this.#minGap)
    if (batch.count <= LEAF_SLOTS || !this.frustumCulled) return
    batch.findVisible(frustumOf(camera, this.matrixWorld), ranges)
    this.selectRange(0)
  }
}
