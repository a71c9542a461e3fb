import * as THREE from 'three'
import type { Asset, Shared } from '#core'
import type { ParticleSettings } from '#core/features/particles/particle-settings.js'
import {
  acquireFlatTexture,
  FlatGroup,
  FlatMesh,
  flatOrderOf,
  imageAsset,
  type Image,
  type View,
} from '../../engine.js'
import { ATTRIBUTES, ParticleBuffer } from './particle-buffer.js'
import { ParticleMaterial } from './particle-material.js'

/** The depth of particles in 3D: after every sprite and tile, none of which would hide them anyway. */
const OVER_FLAT_THINGS = 2 ** 22

/** The living particles of one image and blending, and in 2D of one depth, as one draw call. */
export class ParticleBatch extends FlatGroup {
  readonly buffer = new ParticleBuffer()
  /** The particles' depth among the sprites, or `undefined` in 3D. */
  plane: number | undefined
  readonly #geometry = new THREE.InstancedBufferGeometry()
  readonly #material: ParticleMaterial
  readonly #image: Asset<Image> | undefined
  #texture: Shared<THREE.Texture> | undefined
  /** The array that the geometry's attributes read. The buffer replaces it as it grows. */
  #attached: Float32Array | undefined

  constructor(
    private readonly view: View,
    readonly src: string,
    readonly blending: ParticleSettings['blending'],
    plane: number | undefined,
  ) {
    super()
    this.#image = src ? view.world.load(imageAsset, src) : undefined
    this.#material = new ParticleMaterial(blending === 'additive', plane === undefined)
    // The vertex shader makes the corners. These are all 0, so that a scene's override material draws nothing.
    this.#geometry.setAttribute('position', new THREE.Float32BufferAttribute(12, 3)).setIndex([0, 1, 2, 2, 1, 3])
    const mesh = new FlatMesh(this.#geometry, this.#material)
    // Additive particles are painted last, so that flames show over their smoke.
    mesh.renderOrder = blending === 'additive' ? 1 : 0
    view.root.add(this.add(mesh))
    this.setPlane(plane)
  }

  setPlane(plane: number | undefined): void {
    this.plane = plane
    // Slightly in front, so that they are painted over the sprites of their own depth.
    this.setDepth(plane === undefined ? OVER_FLAT_THINGS : plane + 1e-6 * Math.max(1, Math.abs(plane)))
  }

  /** Empties the batch once all its particles have died. In 2D it is a layer among the sprites until then. */
  update(now: number): void {
    const { layers } = flatOrderOf(this.view)
    if (now >= this.buffer.endsAt) this.buffer.count = 0
    if (this.buffer.count > 0 && this.plane !== undefined) layers.add(this)
    else layers.delete(this)
  }

  flush(now: number): void {
    const { buffer } = this
    const image = this.#image?.value
    if (image?.bitmap && !this.#texture) {
      this.#texture = acquireFlatTexture(this.view, image)
      this.#material.useImage(this.#texture.value)
    }
    if (this.#attached !== buffer.array) this.#attach()
    buffer.flush()
    this.#geometry.instanceCount = buffer.count
    this.#material.time.value = now - buffer.epoch
    this.visible = buffer.count > 0 && (this.#image?.isSettled ?? true)
  }

  /** The same particles, in another view. */
  copyFor(view: View): ParticleBatch {
    const copy = new ParticleBatch(view, this.src, this.blending, this.plane)
    copy.buffer.copy(this.buffer)
    return copy
  }

  free(): void {
    flatOrderOf(this.view).layers.delete(this)
    this.removeFromParent()
    this.#geometry.dispose()
    this.#material.dispose()
    this.#texture?.release()
    this.#image?.release()
  }

  #attach(): void {
    const { records } = this.buffer
    // Frees the GPU buffer that was outgrown.
    this.#geometry.dispose()
    this.#attached = records.array
    ATTRIBUTES.forEach((name, i) => this.#geometry.setAttribute(name, records.slice(i * 4, 4)))
  }
}
