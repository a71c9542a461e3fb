import { grown } from '#core'
import { InstancedMesh, Sphere, type Color, type Object3D } from 'three'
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
  readonly #buffers = [this.matrices, this.colors]
  /** The entity index in each slot. */
  #owners: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  /** The slots below this have moved in this frame. */
  #front = 0
  #model: Model | undefined
  #meshes: InstancedMesh[] = []
  readonly #bounds = new InstanceBounds()
  readonly #sphere = new Sphere()
  #movesSinceMeasuring = 0
  #isChanged = false
  /** -1 where the instances are mirrored. The meshes then carry the mirror, so that three turns their faces round. */
  readonly #mirror: number

  constructor(
    private readonly root: Object3D,
    private readonly map: SlotMap,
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
    if (this.count === this.#owners.length) {
      this.#owners = grown(this.#owners, this.count + 1)
      for (const buffer of this.#buffers) buffer.grow(this.#owners.length)
      this.#rebuildMeshes()
    }
    this.#owners[this.count] = index
    this.map.slots[index] = this.count++
  }

  remove(index: number): void {
    const slot = this.map.slots[index]
    if (slot !== --this.count) this.#swap(slot, this.count)
    this.#front = Math.min(this.#front, this.count)
    this.#movesSinceMeasuring += MOVES_BEFORE_MEASURING
    this.#isChanged = true
  }

  /** Copies in the 12 numbers at `from`. */
  setMatrix(index: number, source: Float64Array, from: number): void {
    let slot = this.map.slots[index]
    if (slot >= this.#front) {
      if (slot !== this.#front) this.#swap(this.#front, slot)
      slot = this.#front++
    }
    const { array } = this.matrices
    const mirror = this.#mirror
    const at = slot * 16
    for (let column = 0; column < 4; column++) {
      array[at + column * 4] = source[from + column * 3] * mirror
      array[at + column * 4 + 1] = source[from + column * 3 + 1]
      array[at + column * 4 + 2] = source[from + column * 3 + 2]
    }
    array[at + 15] = 1
    this.matrices.noteWritten(slot)
    this.#bounds.include(array, at)
    this.#movesSinceMeasuring++
    this.#isChanged = true
  }

  setColor(index: number, color: Readonly<Color>): void {
    const slot = this.map.slots[index]
    color.toArray(this.colors.array, slot * 3)
    this.colors.noteWritten(slot)
    this.#isChanged = true
  }

  /** Ends the frame's changes. */
  flush(): void {
    if (!this.#isChanged) return
    this.#isChanged = false
    this.#front = 0
    for (let i = 0; i < this.#buffers.length; i++) this.#buffers[i].flush()
    if (this.#movesSinceMeasuring >= this.count * MOVES_BEFORE_MEASURING) {
      this.#movesSinceMeasuring = 0
      this.#bounds.reset()
      for (let slot = 0; slot < this.count; slot++) this.#bounds.include(this.matrices.array, slot * 16)
    }
    this.#bounds.toSphere(this.#model?.radius ?? 0, this.#sphere)
    for (let i = 0; i < this.#meshes.length; i++) {
      this.#meshes[i].count = this.count
      this.#meshes[i].visible = this.count > 0
    }
  }

  dispose(): void {
    this.setModel(undefined)
  }

  #swap(a: number, b: number): void {
    const owners = this.#owners
    const owner = owners[a]
    this.map.slots[(owners[a] = owners[b])] = a
    this.map.slots[(owners[b] = owner)] = b
    for (let i = 0; i < this.#buffers.length; i++) this.#buffers[i].swap(a, b)
  }

  #rebuildMeshes(): void {
    for (const mesh of this.#meshes) mesh.removeFromParent().dispose()
    this.#meshes = (this.#model?.parts ?? []).map(({ geometry, material }) => {
      const mesh = new InstancedMesh(geometry, material, 0)
      mesh.instanceMatrix = this.matrices.attribute
      mesh.instanceColor = this.colors.attribute
      mesh.boundingSphere = this.#sphere
      mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
      mesh.matrixWorld.makeScale(this.#mirror, 1, 1)
      this.root.add(mesh)
      return mesh
    })
    this.#isChanged = true
  }
}
