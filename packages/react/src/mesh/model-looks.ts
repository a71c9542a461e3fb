import { Assets, type Lease } from '#core'
import type { View } from '../view/view.js'
import { MeshLook } from './mesh-look.js'
import { modelAsset, type ModelSource } from './model-asset.js'

/** The looks that are loaded from files. Each is freed after its last user. */
export default class ModelLooks {
  readonly #models = new Map<string, { readonly look: MeshLook; readonly lease: Lease<ModelSource> }>()

  constructor(private readonly view: View) {}

  lookOf(src: string): MeshLook {
    if (!this.#models.has(src)) {
      this.#models.set(src, { look: new MeshLook(), lease: this.view.world.service(Assets).acquire(modelAsset, src) })
    }
    return this.#models.get(src)!.look
  }

  flush(): void {
    this.#models.forEach(this.#flush)
  }

  dispose(): void {
    for (const src of this.#models.keys()) this.#free(src)
  }

  readonly #flush = ({ look, lease }: { look: MeshLook; lease: Lease<ModelSource> }, src: string): void => {
    if (look.users === 0) return this.#free(src)
    const source = lease.value
    if (!look.model && source) {
      source.attach?.(this.view)
      look.show(this.view.gpu.claim(source, () => source.build()))
    }
    look.flush()
  }

  #free(src: string): void {
    const { look, lease } = this.#models.get(src)!
    this.#models.delete(src)
    look.dispose()
    lease.release()
  }
}
