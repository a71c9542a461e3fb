import { InstancedMesh, type Box3, type BufferGeometry, type Material } from 'three'
import { FlatGroup } from '../flat/flat-group.js'
import { FlatQueue, type ExtentSpace } from '../flat/flat-queue.js'
import type { View } from '../view/view.js'
import type { BatchMesh } from './batch-mesh.js'
import type { Batch } from './batch.js'
import { InstanceBuffer } from './instance-buffer.js'
import { SharedVertices } from './shared-vertices.js'

/** Draws one of a queue's runs. */
interface PartRun {
  readonly group: FlatGroup
  readonly mesh: InstancedMesh<BufferGeometry, Material>
  /** The place in the copy that its attributes start from. */
  start: number
}

/**
 * Paints a see-through part of a batch's model in the flat order. Each part has an order of its own, which is not that of
 * the batch's slots, so it draws from a sorted copy of the instances. Its `BatchMesh` is left with shadows and picking.
 */
export class SeeThroughPart {
  readonly queue: FlatQueue
  #isStale = true
  /** How far the model can reach, where a shader moves its vertices, and otherwise 0. */
  #reach = 0
  readonly #sources: readonly InstanceBuffer[]
  readonly #copy: InstanceBuffer
  readonly #runs: PartRun[] = []

  constructor(
    private readonly view: View,
    private readonly batch: Batch,
    private readonly source: BatchMesh,
    private readonly buffers: Readonly<Record<string, InstanceBuffer>>,
  ) {
    const { geometry } = source.part
    if (!geometry.boundingBox) geometry.computeBoundingBox()
    this.#sources = Object.values(buffers)
    const size = this.#sources.reduce((sum, { itemSize }) => sum + itemSize, 0)
    this.#copy = new InstanceBuffer(size, batch.owners.length)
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
    if (hasMoved) this.queue.followPoses()
    const isDeformed = modelRadius > this.batch.model!.radius || this.source.part.meshProps?.customDepthMaterial
    const reach = isDeformed ? modelRadius : 0
    if (reach === this.#reach) return
    this.#reach = reach
    this.#setAll()
  }

  dispose(): void {
    this.queue.dispose()
    for (const { group, mesh } of this.#runs.splice(0)) {
      group.removeFromParent()
      mesh.dispose()
      mesh.geometry.dispose()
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
    this.#gather()
    const { runs } = this.queue
    while (this.#runs.length < runs.length) this.#runs.push(this.#createRun())
    for (let i = 0; i < this.#runs.length; i++) {
      const run = this.#runs[i]
      run.group.visible = i < runs.length
      if (i >= runs.length) continue
      run.group.setDepth(runs[i].depth)
      run.mesh.renderOrder = runs[i].renderOrder
      run.mesh.count = runs[i].end - runs[i].start
      if (run.start !== runs[i].start) this.#startFrom(run, runs[i].start)
    }
  }

  #gather(): void {
    const { sorted, count } = this.queue
    const { array: out, itemSize: stride } = this.#copy
    let offset = 0
    for (const { array, itemSize } of this.#sources) {
      for (let place = 0; place < count; place++) {
        const from = this.batch.slotOf(sorted[place]) * itemSize
        const to = place * stride + offset
        for (let i = 0; i < itemSize; i++) out[to + i] = array[from + i]
      }
      offset += itemSize
    }
    this.#copy.noteWrittenRange(0, count)
    this.#copy.flush()
  }

  #createRun(): PartRun {
    const { part, material, instanceMatrix, instanceColor, boundingSphere, receiveShadow, matrixWorld } = this.source
    const mesh = new InstancedMesh(new SharedVertices(part.geometry), material, 0)
    Object.assign(mesh, { instanceMatrix, instanceColor, boundingSphere, receiveShadow, matrixWorld })
    mesh.matrixAutoUpdate = false
    mesh.matrixWorldAutoUpdate = false
    const group = new FlatGroup().add(mesh)
    this.view.root.add(group)
    return { group, mesh, start: -1 }
  }

  #startFrom(run: PartRun, start: number): void {
    run.start = start
    let offset = 0
    for (const name in this.buffers) {
      run.mesh.geometry.setAttribute(name, this.#copy.slice(offset, this.buffers[name].itemSize, start))
      offset += this.buffers[name].itemSize
    }
  }
}
