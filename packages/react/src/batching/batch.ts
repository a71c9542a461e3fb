import { grown } from '#core'
import { InstancedMesh, Sphere, type BufferGeometry, type Color, type Object3D } from 'three'
import type { Model } from '../mesh/model.js'
import { InstanceBounds } from './instance-bounds.js'
import { InstanceBuffer } from './instance-buffer.js'

const FIRST_CAPACITY = 16

/** Bounds are measured anew after this many moves per instance, which keeps that a small share of moving. */
const MOVES_BEFORE_MEASURING = 16

/** Where each entity index stands in its batch. The batches of one drawer share one, as an entity is in only one. */
export interface SlotMap {
  slots: Int32Array
}

/**
 * The instances of one model: one draw call per part of it. Instances that move gather at the front of the buffers,
 * so a frame uploads one short range however many others rest.
 */
export class Batch {
  count = 0
  readonly matrices = new InstanceBuffer(16, FIRST_CAPACITY)
  readonly colors = new InstanceBuffer(3, FIRST_CAPACITY)
  protected readonly buffers = [this.matrices, this.colors]
  /** The entity index in each slot. */
  owners: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  /** Every slot that has moved in this frame is below this. */
  #front = 0
  #moves = 0
  /** After such a frame none gather: movers come in a new order each time, and swapping costs more than uploading. */
  #mostMoved = false
  #model: Model | undefined
  #meshes: InstancedMesh[] = []
  readonly bounds = new InstanceBounds()
  readonly #sphere = new Sphere()
  #movesSinceMeasuring = 0
  /** Whether `flush` has anything to do, apart from moves. */
  isChanged = false
  /** -1 where the instances are mirrored. The meshes then carry the mirror, so that three turns their faces round. */
  readonly #mirror: number

  constructor(
    private readonly root: Object3D,
    protected readonly map: SlotMap,
    isMirrored: boolean,
  ) {
    this.#mirror = isMirrored ? -1 : 1
  }

  /** Instances can come and move before their model has loaded. */
  setModel(model: Model | undefined): void {
    this.#model = model
    this.#rebuildMeshes()
  }

  add(index: number): void {
    if (this.count === this.owners.length) {
      this.owners = grown(this.owners, this.count + 1)
      for (const buffer of this.buffers) buffer.grow(this.owners.length)
      this.#rebuildMeshes()
    }
    this.owners[this.count] = index
    this.map.slots[index] = this.count++
  }

  remove(index: number): void {
    const slot = this.map.slots[index]
    if (slot !== --this.count) this.swap(slot, this.count)
    this.#front = Math.min(this.#front, this.count)
    this.#movesSinceMeasuring += MOVES_BEFORE_MEASURING
    this.isChanged = true
  }

  /**
   * Copies in the 12 numbers at `from`. Gives false, and does nothing, if they belong in the other batch of its look.
   * Unrolled, as it runs for every moving instance in every frame.
   */
  setMatrix(index: number, m: Float64Array, from: number): boolean {
    const mirror = this.#mirror
    const xx = m[from]
    const xy = m[from + 1]
    const xz = m[from + 2]
    const yx = m[from + 3]
    const yy = m[from + 4]
    const yz = m[from + 5]
    const zx = m[from + 6]
    const zy = m[from + 7]
    const zz = m[from + 8]
    const isMirrored = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx) < 0
    if (isMirrored !== mirror < 0) return false
    const at = this.#moveToFront(index) * 16
    const { array } = this.matrices
    array[at] = xx * mirror
    array[at + 1] = xy
    array[at + 2] = xz
    array[at + 4] = yx * mirror
    array[at + 5] = yy
    array[at + 6] = yz
    array[at + 8] = zx * mirror
    array[at + 9] = zy
    array[at + 10] = zz
    array[at + 12] = m[from + 9] * mirror
    array[at + 13] = m[from + 10]
    array[at + 14] = m[from + 11]
    array[at + 15] = 1
    // The sum of all squares bounds the stretch in any direction, shear included.
    const stretch = xx * xx + xy * xy + xz * xz + (yx * yx + yy * yy + yz * yz) + (zx * zx + zy * zy + zz * zz)
    if (stretch > this.bounds.stretchSquared) this.bounds.stretchSquared = stretch
    return true
  }

  /** `setMatrix`, where only the translation has changed. */
  setTranslation(index: number, m: Float64Array, from: number): void {
    const at = this.#moveToFront(index) * 16
    const { array } = this.matrices
    array[at + 12] = m[from + 9] * this.#mirror
    array[at + 13] = m[from + 10]
    array[at + 14] = m[from + 11]
  }

  setColor(index: number, color: Readonly<Color>): void {
    const slot = this.map.slots[index]
    color.toArray(this.colors.array, slot * 3)
    this.colors.noteWritten(slot)
    this.isChanged = true
  }

  /** Ends the frame's changes. `modelRadius` is how far the model can reach from its origin. */
  flush(modelRadius: number): void {
    if (!this.isChanged && this.#front === 0) return
    this.#movesSinceMeasuring += this.#front
    if (this.#movesSinceMeasuring >= this.count * MOVES_BEFORE_MEASURING) {
      this.#movesSinceMeasuring = 0
      this.bounds.measure(this.matrices.array, this.count)
    } else {
      this.bounds.includeOrigins(this.matrices.array, this.#front)
    }
    this.matrices.noteWrittenBelow(this.#front)
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].flush()
    this.isChanged = false
    this.#mostMoved = this.#moves > this.count / 2
    this.#front = this.#moves = 0
    this.bounds.toSphere(modelRadius, this.#sphere)
    for (let i = 0; i < this.#meshes.length; i++) {
      this.#meshes[i].count = this.count
      this.#meshes[i].visible = this.count > 0
    }
  }

  dispose(): void {
    this.setModel(undefined)
  }

  protected geometryToDraw(geometry: BufferGeometry): BufferGeometry {
    return geometry
  }

  protected disposeMesh(mesh: InstancedMesh): void {
    mesh.removeFromParent().dispose()
  }

  protected swap(a: number, b: number): void {
    const owners = this.owners
    const owner = owners[a]
    this.map.slots[(owners[a] = owners[b])] = a
    this.map.slots[(owners[b] = owner)] = b
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].swap(a, b)
  }

  #moveToFront(index: number): number {
    const slot = this.map.slots[index]
    this.#moves++
    if (slot < this.#front) return slot
    if (this.#mostMoved) this.#front = slot
    else if (slot !== this.#front) this.swap(this.#front, slot)
    return this.#front++
  }

  #rebuildMeshes(): void {
    for (const mesh of this.#meshes) this.disposeMesh(mesh)
    this.#meshes = (this.#model?.parts ?? []).map((part) => {
      const mesh = new InstancedMesh(this.geometryToDraw(part.geometry), part.material, 0)
      mesh.instanceMatrix = this.matrices.attribute
      mesh.instanceColor = this.colors.attribute
      mesh.boundingSphere = this.#sphere
      mesh.castShadow = mesh.receiveShadow = true
      mesh.userData = { batch: this, part }
      mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
      mesh.matrixWorld.makeScale(this.#mirror, 1, 1)
      this.root.add(Object.assign(mesh, part.meshProps))
      return mesh
    })
    this.isChanged = true
  }
}
