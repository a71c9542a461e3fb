import type { Entity, IndexSet, Shared } from '#core'
import { Instancer, type InstancerOptions, type View } from '../../engine.js'
import { SkinnedModel } from './skinned-model.js'

/** The key of a model in a skin. */
const keyOf = (src: string, skin: string): string => `${src}\n${skin}`

/** Draws all bodies, or all weapons. A character keeps its skin until the next one has loaded, and so never flashes. */
export class SkinSwitcher {
  readonly instancer: Instancer<string, SkinnedModel>
  // By entity index.
  readonly #shown = new Map<number, { readonly entity: Entity; readonly key: string }>()
  readonly #awaited = new Map<number, Shared<SkinnedModel>>()

  constructor(
    private readonly view: View,
    options: Omit<InstancerOptions<string, SkinnedModel>, 'create'>,
  ) {
    const create = (key: string): SkinnedModel => {
      const [src, skin] = key.split('\n')
      return new SkinnedModel(view, src, skin)
    }
    this.instancer = new Instancer(view, { ...options, create })
  }

  /** Says what an entity is to be drawn as. With an empty `src` it is not drawn. */
  set(index: number, src: string, skin: string, isVisible: boolean): void {
    const { instancer } = this
    const earlier = this.#awaited.get(index)
    this.#awaited.delete(index)
    if (src === '') {
      this.#shown.delete(index)
      instancer.set(index, undefined)
    } else {
      const entity = this.view.world.entities.at[index]
      const key = keyOf(src, skin)
      const wanted = instancer.acquire(key)
      const shown = this.#shown.get(index)
      const isNewSkin = shown?.entity === entity && shown.key !== key && instancer.modelAt(index)?.src === src
      if (isNewSkin && wanted.value.isSkinLoading) {
        this.#awaited.set(index, wanted)
        instancer.set(index, shown.key, isVisible)
      } else {
        this.#shown.set(index, { entity, key })
        instancer.set(index, key, isVisible)
        wanted.release()
      }
    }
    earlier?.release()
  }

  /** Adds the entity indices whose next skin has now loaded or failed. */
  findReady(indices: IndexSet): void {
    if (this.#awaited.size === 0) return
    for (const [index, model] of this.#awaited) if (!model.value.isSkinLoading) indices.add(index)
  }
}
