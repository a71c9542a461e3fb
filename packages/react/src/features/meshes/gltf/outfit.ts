import { Color, type Material, type Mesh, type Object3D } from 'three'
import type { Shared } from '#core'
import type { View } from '../../../engine.js'
import { copyOf } from './copy-material.js'

type Colored = Material & { color?: Color }

/** The materials of one copy of a model: the shared ones, and copies of its own only where it is tinted. */
export class Outfit {
  readonly #own = new Map<Mesh, Material>()
  #claims: Shared<Material>[] = []
  /** By shared material and wearer. Kept while those are, so that a flash of colour compiles no shader. */
  #tinted = new Map<string, Colored>()
  readonly #tint = new Color()

  constructor(
    private readonly view: View,
    objects: readonly Object3D[],
  ) {
    for (const object of objects) if ('material' in object) this.#own.set(object as Mesh, object.material as Material)
  }

  /** `wearerOf` gives the index of the entity whose `Material`, if it has one, a mesh takes. */
  dress(color: Readonly<Color>, wearerOf: (mesh: Object3D) => number): void {
    const { styler } = this.view
    const claims: Shared<Material>[] = []
    const tinted = new Map<string, Colored>()
    const tint = this.#tint
    for (const [mesh, own] of this.#own) {
      const wearer = wearerOf(mesh)
      const claim = mesh.isMesh && styler?.keyAt(wearer) ? styler.acquireMaterial(wearer, own) : undefined
      const shared: Colored = claim?.value ?? own
      tint.copy(color)
      if (claim) {
        claims.push(claim)
        tint.multiply(styler!.colorAt(wearer))
      }
      const key = `${shared.uuid} ${wearer}`
      const isWhite = tint.r === 1 && tint.g === 1 && tint.b === 1
      const copy = this.#tinted.get(key) ?? tinted.get(key) ?? (isWhite || !shared.color ? undefined : copyOf(shared))
      if (copy) {
        // The shared one may have changed, as when a map has loaded.
        tinted.set(key, Object.assign(copy.copy(shared), { defines: shared.defines, needsUpdate: true }))
        copy.color?.multiply(tint)
      }
      mesh.material = copy ?? shared
      mesh.castShadow = styler?.castsShadowAt(wearer) ?? true
      mesh.receiveShadow = styler?.receivesShadowAt(wearer) ?? true
    }
    for (const key of tinted.keys()) this.#tinted.delete(key)
    this.dispose()
    this.#claims = claims
    this.#tinted = tinted
  }

  dispose(): void {
    for (const claim of this.#claims) claim.release()
    for (const material of this.#tinted.values()) material.dispose()
  }
}
