import type { Entity, IndexSet } from '#core'
import type { View } from '../view/view.js'
import { Md2Look } from './md2-look.js'

/** The looks of all bodies, or of all weapons. A character keeps its skin on until the next one has loaded. */
export class Wardrobe {
  /** By model and skin. */
  readonly #looks = new Map<string, Md2Look>()
  // By entity index.
  readonly #worn = new Map<number, { entity: Entity; look: Md2Look }>()
  readonly #awaited = new Map<number, Md2Look>()

  constructor(private readonly view: View) {}

  /** What to draw an entity as for now; nothing where `src` is empty. */
  choose(index: number, src: string, skin: string): Md2Look | undefined {
    const awaited = this.#awaited.get(index)
    if (awaited && this.#awaited.delete(index)) awaited.awaitedBy--
    if (!src) return void this.#worn.delete(index)
    const key = `${src}\n${skin}`
    let look = this.#looks.get(key)
    if (!look) this.#looks.set(key, (look = new Md2Look(this.view, src, skin)))
    const entity = this.view.world.entities.at[index]
    const worn = this.#worn.get(index)
    if (look.isSkinLoading && worn?.entity === entity && worn.look !== look && worn.look.src === src) {
      this.#awaited.set(index, look)
      look.awaitedBy++
      return worn.look
    }
    this.#worn.set(index, { entity, look })
    return look
  }

  /** Adds the entity indices whose next skin has now loaded or failed. */
  findReady(indices: IndexSet): void {
    if (this.#awaited.size === 0) return
    for (const [index, look] of this.#awaited) if (!look.isSkinLoading) indices.add(index)
  }

  /** Frees the looks that nobody needs, and visits the rest. */
  update(visit: (look: Md2Look) => void): void {
    for (const [key, look] of this.#looks) {
      if (look.users > 0 || look.awaitedBy > 0) visit(look)
      else if (this.#looks.delete(key)) look.dispose()
    }
  }

  dispose(): void {
    for (const look of this.#looks.values()) look.dispose()
  }
}
