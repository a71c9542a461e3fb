import { Color, type Material, type Mesh, type Object3D } from 'three'
import type { Claim } from '../view/gpu-cache.js'
import type { View } from '../view/view.js'
import { copyOf } from './copy-material.js'

type Colored = Material & { color?: Color }

/** The materials of one copy of a model: the shared ones, and copies of its own only where it is tinted. */
export class Outfit {
  readonly #own = new Map<Mesh, Material>()
  #claims: Claim<Material>[] = []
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
    const { restyler } = this.view
    const claims: Claim<Material>[] = []
    const tinted = new Map<string, Colored>()
    const tint = this.#tint
    for (const [mesh, own] of this.#own) {
      const wearer = wearerOf(mesh)
      const claim = mesh.isMesh && restyler?.keyAt(wearer) ? restyler.claim(wearer, own) : undefined
      const shared: Colored = claim?.resource ?? own
      tint.copy(color)
      if (claim) {
        claims.push(claim)
        tint.multiply(restyler!.colorAt(wearer))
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
      mesh.castShadow = restyler?.castsShadowAt(wearer) ?? true
      mesh.receiveShadow = restyler?.receivesShadowAt(wearer) ?? true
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
