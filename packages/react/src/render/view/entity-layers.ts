import { DEFAULT_LAYER } from '#core'

/** Which layer each entity is on, and which layers a view sees. Indices are entity indices. */
export class EntityLayers {
  seen: readonly string[] = [DEFAULT_LAYER]
  /** The layers that entities were given. */
  readonly own = new Map<number, string>()
  /** With inheritance, for the entities that are not on the default layer. */
  readonly #inherited = new Map<number, string>()

  at(index: number): string {
    return this.#inherited.get(index) ?? DEFAULT_LAYER
  }

  /** Works out an entity's layer from its parent's, which has to be up to date. Says whether the view sees it. */
  place(index: number, parent: number): boolean {
    const layer = this.own.get(index) ?? this.at(parent)
    if (layer === DEFAULT_LAYER) this.#inherited.delete(index)
    else this.#inherited.set(index, layer)
    return this.seen.includes(layer)
  }
}
