import * as THREE from 'three'
import type { Asset, Shared } from '#core'
import type { ParticleSettings } from '#core/features/particles/particle-settings.js'
import { imageAsset, type Image, type View } from '../../engine.js'
import { claimFlatTexture } from '../../render/flat/flat-texture.js'
import { PaintedGroup, painterOf } from '../../render/flat/painter.js'
import { ATTRIBUTES, ParticleBuffer } from './particle-buffer.js'
import { ParticleMaterial } from './particle-material.js'

/** The depth of particles in 3D: after every sprite and tile, none of which would hide them anyway. */
const OVER_FLAT_THINGS = 2 ** 22

/** The living particles of one image and blending, and in 2D of one depth, as one draw call. */
export class ParticleBatch extends PaintedGroup {
  readonly buffer = new ParticleBuffer()
  /** Their depth among the sprites; `undefined` in 3D. */
  plane: number | undefined
  readonly #geometry = new THREE.InstancedBufferGeometry()
  readonly #material: ParticleMaterial
  readonly #lease: Asset<Image> | undefined
  #texture: Shared<THREE.Texture> | undefined
  #attached: THREE.InterleavedBuffer | undefined

  constructor(
    private readonly view: View,
    readonly src: string,
    readonly blending: ParticleSettings['blending'],
    plane: number | undefined,
  ) {
    super()
    this.#lease = src ? view.world.load(imageAsset, src) : undefined
    this.#material = new ParticleMaterial(blending === 'additive', plane === undefined)
    // The shader makes the corners, so an override material draws nothing.
    this.#geometry.setAttribute('position', new THREE.Float32BufferAttribute(12, 3)).setIndex([0, 1, 2, 2, 1, 3])
    const mesh = new THREE.Mesh(this.#geometry, this.#material)
    mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
    // Flames over their smoke.
    mesh.renderOrder = blending === 'additive' ? 1 : 0
    mesh.raycast = () => {}
    view.root.add(this.add(mesh))
    this.setPlane(plane)
  }

  setPlane(plane: number | undefined): void {
    this.plane = plane
    // A hair in front, which puts them over the sprites of their own depth.
    this.setDepth(plane === undefined ? OVER_FLAT_THINGS : plane + 1e-6 * Math.max(1, Math.abs(plane)))
  }

  /** Empties it once all have died. Until then, sprites are painted around it. */
  age(now: number): void {
    const { layers } = painterOf(this.view)
    if (now >= this.buffer.endsAt) this.buffer.count = 0
    if (this.buffer.count > 0 && this.plane !== undefined) layers.add(this)
    else layers.delete(this)
  }

  flush(now: number): void {
    const { buffer } = this
    const image = this.#lease?.value
    if (image?.bitmap && !this.#texture)
      this.#material.useImage((this.#texture = claimFlatTexture(this.view, image)).value)
    if (this.#attached !== buffer.gpu) this.#attach(buffer.gpu)
    buffer.flush()
    this.#geometry.instanceCount = buffer.count
    this.#material.time.value = now - buffer.epoch
    this.visible = buffer.count > 0 && (this.#lease?.isSettled ?? true)
  }

  free(): void {
    painterOf(this.view).layers.delete(this)
    this.removeFromParent()
    this.#geometry.dispose()
    this.#material.dispose()
    this.#texture?.release()
    this.#lease?.release()
  }

  #attach(gpu: THREE.InterleavedBuffer): void {
    // Frees the buffer that was outgrown.
    this.#geometry.dispose()
    this.#attached = gpu
    ATTRIBUTES.forEach((name, i) =>
      this.#geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(gpu, 4, i * 4)),
    )
  }
}
