import * as THREE from 'three'
import { FlatGroup, FlatMesh, type FlatCode, type FlatLights } from '../../engine.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import type { SpriteBuffers } from './sprite-buffers.js'
import { CODE_SHIFT, EMISSIVE_SHIFT, NORMAL_SHIFT, RATIOS, SHIFT, TINT, TURN, X_AXIS, Y_AXIS } from './sprite-layout.js'
import { MAX_TEXTURES, SpriteMaterial, type SpriteUniforms } from './sprite-material.js'

const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]

/** Stands in until a run has ended, and is never drawn with. */
const NO_MATERIAL = /* @__PURE__ */ new THREE.Material()

/** Consecutive sprites of the painting order, as one draw call. */
export class SpriteRun extends FlatGroup {
  readonly #geometry = new THREE.InstancedBufferGeometry()
  readonly #mesh: THREE.Mesh = new FlatMesh(this.#geometry, NO_MATERIAL)
  /** For a run with one image, as most are, which gets a cheaper shader. */
  readonly #onlyImage: (THREE.Texture | null)[] = [null]
  readonly #images: (THREE.Texture | null)[] = Array.from({ length: MAX_TEXTURES }, () => null)
  /** Those that it has been drawn with, by its kind and whether it had several images and lights. */
  readonly #materials = new Map<number, SpriteMaterial>()
  #lights: FlatLights | undefined
  #imageCount = 0
  #start = -1

  constructor(
    private buffers: SpriteBuffers,
    private readonly uniforms: SpriteUniforms,
  ) {
    super()
    this.#geometry.setAttribute('position', new THREE.Float32BufferAttribute(CORNERS, 3)).setIndex([0, 1, 2, 2, 1, 3])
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

  /** Adds the textures of an atlas that are new, and gives its `TEXTURE_BITS`. -1 when the run has no room for them. */
  addAtlas({ texture, normalTexture, emissiveTexture }: SpriteAtlas): number {
    const needed = this.#lacks(texture) + this.#lacks(normalTexture) + this.#lacks(emissiveTexture)
    if (this.#imageCount + needed > MAX_TEXTURES) return -1
    const color = this.#slotFor(texture)
    return (
      color |
      ((this.#slotFor(normalTexture) + 1) << NORMAL_SHIFT) |
      ((this.#slotFor(emissiveTexture) + 1) << EMISSIVE_SHIFT)
    )
  }

  /** Ends the run before a slot. `kind` has the bits of all its sprites' kinds. */
  end(end: number, kind: number, codes: readonly (FlatCode | undefined)[], lights: FlatLights | undefined): void {
    this.visible = end > this.#start
    this.#geometry.instanceCount = end - this.#start
    this.#onlyImage[0] = this.#images[0]
    // A hot reload can replace the lights.
    if (lights && this.#lights && lights !== this.#lights) this.#freeMaterials()
    this.#lights = lights ?? this.#lights
    const hasSeveral = this.#imageCount > 1
    const key = kind * 4 + (lights ? 2 : 0) + (hasSeveral ? 1 : 0)
    if (!this.#materials.has(key)) {
      const images = hasSeveral ? this.#images : this.#onlyImage
      this.#materials.set(
        key,
        new SpriteMaterial(this.uniforms, { images, kind, code: codes[kind >> CODE_SHIFT], lights }),
      )
    }
    this.#mesh.material = this.#materials.get(key)!
  }

  free(): void {
    this.removeFromParent()
    this.#geometry.dispose()
    this.#freeMaterials()
  }

  #lacks(texture: THREE.Texture | undefined): number {
    return texture && !this.#images.includes(texture) ? 1 : 0
  }

  /** -1 for no texture. */
  #slotFor(texture: THREE.Texture | undefined): number {
    if (!texture) return -1
    if (this.#lacks(texture)) this.#images[this.#imageCount++] = texture
    return this.#images.indexOf(texture)
  }

  #freeMaterials(): void {
    for (const material of this.#materials.values()) material.dispose()
    this.#materials.clear()
  }
}
