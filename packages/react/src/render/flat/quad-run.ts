import { Float32BufferAttribute, InstancedBufferGeometry, type Material } from 'three'
import type { InstanceBuffer } from '../instancing/instance-buffer.js'
import { FlatGroup, FlatMesh } from './flat-group.js'

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]

/** Consecutive quads of a `FlatBatch`, as one draw call. */
export class QuadRun extends FlatGroup {
  readonly mesh: FlatMesh<InstancedBufferGeometry>
  #start = -1

  constructor(
    private readonly quads: InstanceBuffer,
    private readonly rows: InstanceBuffer,
    private readonly attributes: Readonly<Record<string, number>>,
    material: Material,
  ) {
    super()
    const geometry = new InstancedBufferGeometry()
    geometry.setAttribute('position', new Float32BufferAttribute(CORNERS, 3)).setIndex([0, 1, 2, 2, 1, 3])
    this.mesh = new FlatMesh(geometry, material)
    this.add(this.mesh)
  }

  /** Draws the quads from `start` up to `end`. */
  show(start: number, end: number): void {
    const { geometry } = this.mesh
    this.visible = end > start
    geometry.instanceCount = end - start
    if (start === this.#start) return
    this.#start = start
    // WebGL has no first instance, so the attributes start further into the shared buffers.
    geometry.setAttribute('flatRow', this.rows.slice(0, 1, start))
    let offset = 0
    for (const name in this.attributes) {
      geometry.setAttribute(name, this.quads.slice(offset, this.attributes[name], start))
      offset += this.attributes[name]
    }
  }

  /** It frees the shared buffers on the GPU too, so call it on all runs at once. */
  free(): void {
    this.removeFromParent()
    this.mesh.geometry.dispose()
  }
}
