import {
  DoubleSide,
  Frustum,
  type Box3,
  type BufferGeometry,
  type Camera,
  type Material,
  type Scene,
  type WebGLRenderer,
} from 'three'
import { FlatGroup } from '../flat/flat-group.js'
import { FlatQueue, type ExtentSpace, type FlatRun } from '../flat/flat-queue.js'
import type { View } from '../view/view.js'
import type { BatchMesh } from './batch-mesh.js'
import type { Batch } from './batch.js'
import { LEAF_SLOTS } from './bounds-tree.js'
import type { InstanceBuffer } from './instance-buffer.js'
import { frustumOf, MAX_RANGES, minGapOf, RangedMesh } from './ranged-mesh.js'
import { seeThroughCode } from './see-through-code.js'
import { SlotRanges } from './slot-ranges.js'
import { SortedInstances } from './sorted-instances.js'

/**
 * Bundles the code that sorts the see-through parts of models with its caller, so that they are in order from their first
 * frame. `Material` and the readers of model files call it. Otherwise that code is fetched with the first such part.
 */
export function preloadSeeThrough(): void {
  seeThroughCode.Part = SeeThroughPart
}

/**
 * Paints a see-through part of a batch's model in the flat order. Each part has an order of its own, which is not that of
 * the batch's slots, so it draws from a sorted copy of the instances. Its `BatchMesh` is left with shadows and picking.
 */
export class SeeThroughPart {
  readonly queue: FlatQueue
  readonly instances: SortedInstances
  #isStale = true
  #modelRadius = 0
  /** How far the model can reach, where a shader moves its vertices, and otherwise 0. */
  #reach = 0
  readonly #runs: RunMesh[] = []
  /** The places that are in sight. All the runs ask for them, so they are kept with what they were found for. */
  readonly #visible = new SlotRanges()
  readonly #frustum = new Frustum()
  #hasVisible = false

  constructor(
    private readonly view: View,
    private readonly batch: Batch,
    readonly source: BatchMesh,
    buffers: Readonly<Record<string, InstanceBuffer>>,
  ) {
    const { geometry } = source.part
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    source.onlyShadowsIn = view.renderer
    this.instances = new SortedInstances(batch, buffers)
    this.queue = new FlatQueue(view, {
      order: -0.5,
      box: geometry.boundingBox!,
      extentOf: (_, box) => this.#extentOf(box),
      onArranged: () => this.#follow(),
    })
    this.#setAll()
  }

  /** Call it when anything of an instance has changed. `modelRadius` is how far the model can reach from its origin. */
  noteChange(hasMoved: boolean, modelRadius: number): void {
    this.#isStale = true
    this.#modelRadius = modelRadius
    if (hasMoved) this.queue.followPoses()
    const isDeformed = modelRadius > this.batch.model!.radius || this.source.part.meshProps?.customDepthMaterial
    const reach = isDeformed ? modelRadius : 0
    if (reach === this.#reach) return
    this.#reach = reach
    this.#setAll()
  }

  /** The places in `instances` that a camera may see. */
  visibleTo(camera: Camera): SlotRanges {
    const { instances, source } = this
    const visible = this.#visible
    const frustum = frustumOf(camera, source.matrixWorld)
    if (this.#hasVisible && isSameFrustum(frustum, this.#frustum)) return visible
    this.#hasVisible = true
    this.#frustum.copy(frustum)
    visible.begin(instances.count, MAX_RANGES, minGapOf(source.part.geometry))
    if (instances.count <= LEAF_SLOTS || !source.frustumCulled) visible.add(0, instances.count)
    else instances.findVisible(frustum, this.#modelRadius, visible)
    return visible
  }

  dispose(): void {
    this.queue.dispose()
    for (const run of this.#runs.splice(0)) {
      run.group.removeFromParent()
      run.dispose()
    }
  }

  #setAll(): void {
    const { owners, count } = this.batch
    for (let slot = 0; slot < count; slot++) if (owners[slot] >= 0) this.queue.set(owners[slot])
  }

  #extentOf(box: Box3): ExtentSpace {
    box.copy(this.source.part.geometry.boundingBox!)
    if (this.#reach > 0) box.set(box.min.setScalar(-this.#reach), box.max.setScalar(this.#reach))
    return 'local'
  }

  #follow(): void {
    if (!this.queue.takeChange() && !this.#isStale) return
    this.#isStale = false
    this.#hasVisible = false
    this.instances.follow(this.queue)
    const { runs } = this.queue
    while (this.#runs.length < runs.length) {
      const run = new RunMesh(this)
      this.#runs.push(run)
      this.view.root.add(run.group)
    }
    for (let i = 0; i < this.#runs.length; i++) this.#runs[i].show(runs[i])
  }
}

function isSameFrustum(a: Frustum, b: Frustum): boolean {
  for (let i = 0; i < a.planes.length; i++) if (!a.planes[i].equals(b.planes[i])) return false
  return true
}

/** Draws what is in sight of one of a part's runs. */
class RunMesh extends RangedMesh {
  readonly group = new FlatGroup().add(this)
  #start = 0
  #end = 0

  constructor(private readonly owner: SeeThroughPart) {
    const { part, material, boundingSphere, receiveShadow, matrixWorld } = owner.source
    super(part.geometry, material, owner.instances.views)
    Object.assign(this, { boundingSphere, receiveShadow, matrixWorld })
  }

  show(run: FlatRun | undefined): void {
    this.group.visible = run !== undefined
    if (!run) return
    this.group.setDepth(run.depth)
    this.renderOrder = run.renderOrder
    this.#start = run.start
    this.#end = run.end
    this.select(run.start, run.end)
  }

  override onBeforeRender(
    _renderer: WebGLRenderer,
    _scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    this.owner.source.noteDrawnWith(material)
    const { starts, ends, count } = this.owner.visibleTo(camera)
    // three.js draws both sides of a see-through surface in two passes, which further ranges would not get.
    const hasTwoPasses = material.side === DoubleSide && !material.forceSinglePass
    this.ranges.begin(this.#end, hasTwoPasses ? 1 : MAX_RANGES, 1)
    for (let i = 0; i < count; i++) {
      if (starts[i] < this.#end && ends[i] > this.#start) this.ranges.add(Math.max(starts[i], this.#start), ends[i])
    }
    this.selectRange(0)
  }

  override onAfterRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    this.drawFurtherRanges(renderer, scene, camera, material)
    this.select(this.#start, this.#end)
  }
}
