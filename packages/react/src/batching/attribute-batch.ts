import type { BufferGeometry, InstancedMesh, Object3D } from 'three'
import { Batch, type SlotMap } from './batch.js'
import { InstanceBuffer } from './instance-buffer.js'

/** A batch whose instances have further shader attributes, given as the number of floats in each. */
export class AttributeBatch<Name extends string> extends Batch {
  readonly attributes = {} as Record<Name, InstanceBuffer>

  constructor(root: Object3D, map: SlotMap, isMirrored: boolean, sizes: Readonly<Record<Name, number>>) {
    super(root, map, isMirrored)
    for (const name in sizes) {
      this.buffers.push((this.attributes[name] = new InstanceBuffer(sizes[name], this.owners.length)))
    }
  }

  slotOf(index: number): number {
    return this.map.slots[index]
  }

  /** Copies one instance's floats from `values` at `from`. Nothing is uploaded where they are the same as before. */
  write(buffer: InstanceBuffer, slot: number, values: Float32Array, from: number): void {
    const { array, itemSize } = buffer
    const at = slot * itemSize
    let same = 0
    while (same < itemSize && array[at + same] === values[from + same]) same++
    if (same === itemSize) return
    for (let i = same; i < itemSize; i++) array[at + i] = values[from + i]
    buffer.noteWritten(slot)
    this.isChanged = true
  }

  /** three keeps such attributes on the geometry, so each batch draws a copy of its own. */
  protected override geometryToDraw(geometry: BufferGeometry): BufferGeometry {
    const own = geometry.clone()
    for (const name in this.attributes) own.setAttribute(name, this.attributes[name].attribute)
    return own
  }

  protected override disposeMesh(mesh: InstancedMesh): void {
    super.disposeMesh(mesh)
    mesh.geometry.dispose()
  }
}
