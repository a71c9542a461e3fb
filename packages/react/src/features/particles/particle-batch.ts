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

/** The depth of particles in 3D that have nothing behind them but floors. */
const FURTHEST = -(2 ** 22)

/** A depth slightly nearer, so that particles are painted over what is at their own. */
const justBefore = (depth: number): number => depth + 1e-6 * Math.max(1, Math.abs(depth))

/** The living particles of one image and blending, and of one place in the painting order, as one draw call. */
export class ParticleBatch extends FlatGroup {
  readonly buffer = new ParticleBuffer()
  /** The particles' depth among the sprites, or `undefined` in 3D. */
  plane: number | undefined
  /** In 3D, where its latest source is, which gives it its depth. */
  readonly origin = new THREE.Vector3()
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
    if (plane !== undefined) this.setDepth(justBefore(plane))
  }

  /**
   * In 3D, the depth of the nearest thing behind a point, other than particles. Nothing is painted between two sources
   * for which it is the same, so they can share a batch.
   */
  depthBehind({ x, y, z }: THREE.Vector3): number {
    const order = flatOrderOf(this.view)
    const depth = justBefore(order.depthOf(x, y, z))
    let found = Math.max(FURTHEST, order.depthBehind(depth))
    for (const layer of order.layers) {
      if (layer.depth < depth && !(layer instanceof ParticleBatch)) found = Math.max(found, layer.depth)
    }
    return found
  }

  /** Empties the batch once all its particles have died. It is a layer in the `FlatOrder` until then. */
  update(now: number): void {
    const order = flatOrderOf(this.view)
    const { x, y, z } = this.origin
    if (this.plane === undefined) this.setDepth(justBefore(order.depthOf(x, y, z) || 0))
    if (now >= this.buffer.endsAt) this.buffer.count = 0
    if (this.buffer.count > 0) order.layers.add(this)
    else order.layers.delete(this)
  }

  flush(now: number): void {
    const { buffer } = this
    // Batches with nothing between them get one depth, so that their blending says which is in front.
    if (this.plane === undefined && buffer.count > 0) this.setDepth(justBefore(this.depthBehind(this.origin)))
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
