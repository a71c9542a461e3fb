import { InstancedMesh, Sphere, type BufferGeometry, type Color, type Material, type Object3D } from 'three'
import { grown, PlaysetError } from '#core'
import { InstanceBounds } from './instance-bounds.js'
import { InstanceBuffer } from './instance-buffer.js'
import type { Model, ModelPart } from './model.js'

const FIRST_CAPACITY = 16

/** Bounds are measured anew after this many moves per instance, which keeps that a small share of moving. */
const MOVES_BEFORE_MEASURING = 16

/** One part of a model, drawn for all the instances of a batch. */
export type BatchMesh = InstancedMesh<BufferGeometry, Material> & { readonly userData: { readonly part: ModelPart } }

/** Where each entity index stands in its batch. The batches of one drawer share one, as an entity is in only one. */
export interface SlotMap {
  slots: Int32Array
}

/** Where a batch is put, and what it has for each instance. */
export interface BatchSetup {
  readonly root: Object3D
  readonly map: SlotMap
  /** Whether its instances are mirrored, so that their faces wind the other way. */
  readonly isMirrored: boolean
  /** The number of floats in each further shader attribute, by name. */
  readonly attributes: Readonly<Record<string, number>>
}

/**
 * The instances of one model: one draw call per part of it. Instances that move gather at the front of the buffers,
 * so a frame uploads one short range however many others rest. An `Instancer` adds, moves and removes them.
 */
export class Batch {
  /** The shader attributes that its model asked for, by name. */
  readonly attributes: Record<string, InstanceBuffer> = {}
  count = 0
  readonly matrices = new InstanceBuffer(16, FIRST_CAPACITY)
  readonly colors = new InstanceBuffer(3, FIRST_CAPACITY)
  protected readonly buffers = [this.matrices, this.colors]
  /** The entity index in each slot. */
  owners: Uint32Array = new Uint32Array(FIRST_CAPACITY)
  /** Every slot that has moved in this frame is below this. */
  #front = 0
  #moves = 0
  /** Whether most moved in the last frame. Then they stay in their slots, as swapping would cost more than uploading. */
  #mostMoved = false
  #model: Model | undefined
  #meshes: BatchMesh[] = []
  readonly #bounds = new InstanceBounds()
  readonly #sphere = new Sphere()
  #movesSinceMeasuring = 0
  /** Whether `flush` has anything to do, apart from moves. */
  protected isChanged = false
  /** -1 where the instances are mirrored. The meshes then carry the mirror, so that three turns their faces round. */
  readonly #mirror: number

  readonly #root: Object3D
  readonly #map: SlotMap

  constructor({ root, map, isMirrored, attributes }: BatchSetup) {
    this.#root = root
    this.#map = map
    this.#mirror = isMirrored ? -1 : 1
    for (const [name, size] of Object.entries(attributes)) {
      this.attributes[name] = new InstanceBuffer(size, FIRST_CAPACITY)
      this.buffers.push(this.attributes[name])
    }
  }

  /** What each instance is drawn as. It is `undefined` while that loads. */
  get model(): Model | undefined {
    return this.#model
  }

  /** @internal The meshes that draw it, one for each part of its model. */
  get meshes(): readonly BatchMesh[] {
    return this.#meshes
  }

  /** @internal The square of the most that any instance stretches the model, or more. */
  get stretchSquared(): number {
    return this.#bounds.stretchSquared
  }

  /** Where an entity index is in the buffers. It changes as instances move, come and go. */
  slotOf(index: number): number {
    return this.#map.slots[index]
  }

  /** @internal Instances can come and move before their model has loaded. */
  setModel(model: Model | undefined): void {
    this.#model = model
    this.#rebuildMeshes()
  }

  /** @internal */
  add(index: number): void {
    if (this.count === this.owners.length) {
      this.owners = grown(this.owners, this.count + 1)
      for (const buffer of this.buffers) buffer.grow(this.owners.length)
      this.#rebuildMeshes()
    }
    this.owners[this.count] = index
    this.#map.slots[index] = this.count++
  }

  /** @internal */
  remove(index: number): void {
    const slot = this.#map.slots[index]
    if (slot !== --this.count) this.swap(slot, this.count)
    this.#front = Math.min(this.#front, this.count)
    this.#movesSinceMeasuring += MOVES_BEFORE_MEASURING
    this.isChanged = true
  }

  /**
   * Copies in the 12 numbers at `from`. Gives false, and does nothing, if they belong in the other batch of its look.
   * Unrolled, as it runs for every moving instance in every frame.
   * @internal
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
    if (stretch > this.#bounds.stretchSquared) this.#bounds.stretchSquared = stretch
    return true
  }

  /** @internal `setMatrix`, where only the translation has changed. */
  setTranslation(index: number, m: Float64Array, from: number): void {
    const at = this.#moveToFront(index) * 16
    const { array } = this.matrices
    array[at + 12] = m[from + 9] * this.#mirror
    array[at + 13] = m[from + 10]
    array[at + 14] = m[from + 11]
  }

  /** Sets one of an entity's further attributes. */
  setAttribute(index: number, name: string, values: ArrayLike<number>): void {
    if (!Object.hasOwn(this.attributes, name)) {
      const message = `This batch has no attribute "${name}". Declare it: new InstancedModel({ attributes: { ${name}: 1 } }).`
      throw new PlaysetError('UNKNOWN_FIELD', message)
    }
    this.write(this.attributes[name], this.slotOf(index), values, 0)
  }

  /** Copies one slot's floats from `values` at `from`. Nothing is uploaded where they are the same as before. */
  write(buffer: InstanceBuffer, slot: number, values: ArrayLike<number>, from: number): void {
    const { array, itemSize } = buffer
    const at = slot * itemSize
    let same = 0
    while (same < itemSize && array[at + same] === values[from + same]) same++
    if (same === itemSize) return
    for (let i = same; i < itemSize; i++) array[at + i] = values[from + i]
    buffer.noteWritten(slot)
    this.isChanged = true
  }

  /** Sets the colour that an entity's material is multiplied by. */
  setColor(index: number, color: Readonly<Color>): void {
    const slot = this.#map.slots[index]
    color.toArray(this.colors.array, slot * 3)
    this.colors.noteWritten(slot)
    this.isChanged = true
  }

  /** The `Instancer` calls it to end the frame's changes. `modelRadius` is how far the model can reach from its origin. */
  flush(modelRadius: number): void {
    if (!this.isChanged && this.#front === 0) return
    this.#movesSinceMeasuring += this.#front
    if (this.#movesSinceMeasuring >= this.count * MOVES_BEFORE_MEASURING) {
      this.#movesSinceMeasuring = 0
      this.#bounds.measure(this.matrices.array, this.count)
    } else {
      this.#bounds.includeOrigins(this.matrices.array, this.#front)
    }
    this.matrices.noteWrittenRange(0, this.#front)
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].flush()
    this.isChanged = false
    this.#mostMoved = this.#moves > this.count / 2
    this.#front = 0
    this.#moves = 0
    this.#bounds.toSphere(modelRadius, this.#sphere)
    for (let i = 0; i < this.#meshes.length; i++) {
      this.#meshes[i].count = this.count
      this.#meshes[i].visible = this.count > 0
    }
  }

  /** @internal */
  dispose(): void {
    this.setModel(undefined)
  }

  protected swap(a: number, b: number): void {
    const owners = this.owners
    const { slots } = this.#map
    const owner = owners[a]
    owners[a] = owners[b]
    owners[b] = owner
    slots[owners[a]] = a
    slots[owner] = b
    for (let i = 0; i < this.buffers.length; i++) this.buffers[i].swap(a, b)
  }

  #moveToFront(index: number): number {
    const slot = this.#map.slots[index]
    this.#moves++
    if (slot < this.#front) return slot
    if (this.#mostMoved) this.#front = slot
    else if (slot !== this.#front) this.swap(this.#front, slot)
    return this.#front++
  }

  #rebuildMeshes(): void {
    const attributes = Object.entries(this.attributes)
    for (const mesh of this.#meshes) {
      mesh.removeFromParent().dispose()
      if (attributes.length > 0) mesh.geometry.dispose()
    }
    this.#meshes = (this.#model?.parts ?? []).map((part) => {
      // three.js keeps further attributes on the geometry, so a batch that has any draws a copy of its own.
      const geometry = attributes.length > 0 ? part.geometry.clone() : part.geometry
      for (const [name, { attribute }] of attributes) geometry.setAttribute(name, attribute)
      const mesh = Object.assign(new InstancedMesh(geometry, part.material, 0), { userData: { batch: this, part } })
      mesh.instanceMatrix = this.matrices.attribute
      mesh.instanceColor = this.colors.attribute
      mesh.boundingSphere = this.#sphere
      mesh.castShadow = true
      mesh.receiveShadow = true

      mesh.matrixAutoUpdate = false
      mesh.matrixWorldAutoUpdate = false
      mesh.matrixWorld.makeScale(this.#mirror, 1, 1)
      this.#root.add(Object.assign(mesh, part.meshProps))
      return mesh
    })
    this.isChanged = true
  }
}
