import * as THREE from 'three'
import { FlatGroup, FlatMesh } from '../../engine.js'
import type { SpriteBuffers } from './sprite-buffers.js'
import { RATIOS, SHIFT, TINT, TURN, X_AXIS, Y_AXIS } from './sprite-layout.js'
import { MAX_TEXTURES, spriteMaterial, type SpriteUniforms } from './sprite-material.js'

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]

/** Consecutive sprites of the painting order, as one draw call. */
export class SpriteRun extends FlatGroup {
  readonly #geometry = new THREE.InstancedBufferGeometry()
  readonly #mesh: THREE.Mesh
  /** For a run with one image, as most are, which gets a cheaper shader. */
  readonly #onlyImage: (THREE.Texture | null)[] = [null]
  readonly #images: (THREE.Texture | null)[] = Array.from({ length: MAX_TEXTURES }, () => null)
  readonly #materials: THREE.Material[]
  #imageCount = 0
  #start = -1

  constructor(
    private buffers: SpriteBuffers,
    uniforms: SpriteUniforms,
  ) {
    super()
    this.#geometry.setAttribute('position', new THREE.Float32BufferAttribute(CORNERS, 3)).setIndex([0, 1, 2, 2, 1, 3])
    this.#materials = [spriteMaterial(uniforms, this.#onlyImage), spriteMaterial(uniforms, this.#images)]
    this.#mesh = new FlatMesh(this.#geometry, this.#materials[0])
    this.add(this.#mesh)
  }

  /** Frees the old buffers on the GPU. The runs share them, so call it on all runs at once. */
  useBuffers(buffers: SpriteBuffers): void {
    this.#geometry.dispose()
    this.buffers = buffers
    this.#start = -1
  }

  /** Starts the run at a slot, with no images yet. */
  begin(start: number, depth: number, renderOrder: number): void {
    this.setDepth(depth)
    this.#mesh.renderOrder = renderOrder
    this.#imageCount = 0
    this.#images.fill(null)
    if (start === this.#start) return
    this.#start = start
    // WebGL has no first instance, so the attributes start further into the shared buffers.
    const { motion, appearance } = this.buffers
    this.#geometry.setAttribute('motion', motion.slice(0, 4, start))
    this.#geometry.setAttribute('shift', motion.slice(SHIFT, 3, start))
    this.#geometry.setAttribute('turn', appearance.slice(TURN, 4, start))
    this.#geometry.setAttribute('ratios', appearance.slice(RATIOS, 2, start))
    this.#geometry.setAttribute('xAxis', appearance.slice(X_AXIS, 4, start))
    this.#geometry.setAttribute('yAxis', appearance.slice(Y_AXIS, 4, start))
    this.#geometry.setAttribute('paint', appearance.slice(TINT, 4, start))
  }

  /** The slot of an image, which is added if it is new. -1 when the run has no room for it. */
  slotFor(texture: THREE.Texture): number {
    const known = this.#images.indexOf(texture)
    if (known >= 0 || this.#imageCount === MAX_TEXTURES) return known
    this.#images[this.#imageCount] = texture
    return this.#imageCount++
  }

  /** Ends the run before a slot. */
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
