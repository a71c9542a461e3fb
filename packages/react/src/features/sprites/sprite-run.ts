import * as THREE from 'three'
import { PaintedGroup } from '../../render/flat/painter.js'
import type { SpriteBuffers } from './sprite-buffers.js'
import { LOOK_SIZE, SPOT_SIZE } from './sprite-layout.js'
import { MAX_TEXTURES, spriteMaterial } from './sprite-material.js'

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]

/** Consecutive sprites of the painting order, as one draw call. */
export class SpriteRun extends PaintedGroup {
  readonly #geometry = new THREE.InstancedBufferGeometry()
  readonly #mesh: THREE.Mesh
  /** Most runs have one image, and then a cheaper shader. */
  readonly #onlyImage: (THREE.Texture | null)[] = [null]
  readonly #images: (THREE.Texture | null)[] = Array.from({ length: MAX_TEXTURES }, () => null)
  readonly #materials: THREE.Material[]
  #imageCount = 0
  #start = -1

  constructor(
    private buffers: SpriteBuffers,
    frameTable: THREE.IUniform,
    position: number,
  ) {
    super()
    this.#geometry.setAttribute('position', new THREE.Float32BufferAttribute(CORNERS, 3)).setIndex([0, 1, 2, 2, 1, 3])
    this.#materials = [spriteMaterial(frameTable, this.#onlyImage), spriteMaterial(frameTable, this.#images)]
    const mesh = (this.#mesh = new THREE.Mesh(this.#geometry, this.#materials[0]))
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
    // After the layers of equal depth.
    mesh.renderOrder = 2 ** 30 + position
    mesh.raycast = () => {}
    this.add(mesh)
  }

  /** Frees the old buffers, which all runs must leave together. */
  useBuffers(buffers: SpriteBuffers): void {
    this.#geometry.dispose()
    this.buffers = buffers
    this.#start = -1
  }

  begin(start: number, depth: number): void {
    this.setDepth(depth)
    this.#imageCount = 0
    this.#images.fill(null)
    if (start === this.#start) return
    this.#start = start
    // WebGL has no first instance, so the attributes start further into the shared buffers.
    const { spots, looks } = this.buffers
    this.#geometry.setAttribute('spot', new THREE.InterleavedBufferAttribute(spots.buffer, 4, start * SPOT_SIZE))
    for (const [i, name] of ['across', 'upward', 'paint'].entries()) {
      this.#geometry.setAttribute(
        name,
        new THREE.InterleavedBufferAttribute(looks.buffer, 4, start * LOOK_SIZE + i * 4),
      )
    }
  }

  /** The slot of an image, which is added if it is new. -1 when the run has no room for it. */
  slotFor(texture: THREE.Texture): number {
    const known = this.#images.indexOf(texture)
    if (known >= 0 || this.#imageCount === MAX_TEXTURES) return known
    this.#images[this.#imageCount] = texture
    return this.#imageCount++
  }

  end(end: number): void {
    this.visible = end > this.#start
    this.#geometry.instanceCount = end - this.#start
    this.#onlyImage[0] = this.#images[0]
    this.#mesh.material = this.#materials[this.#imageCount > 1 ? 1 : 0]
  }

  free(): void {
    this.removeFromParent()
    this.#geometry.dispose()
    for (const material of this.#materials) material.dispose()
  }
}
