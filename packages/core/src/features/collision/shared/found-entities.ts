import { byAge, type Entity } from '../../../engine.js'

/** Up to this many entities are sorted by insertion, which costs less than starting the built-in sort. */
const FEW_ENTITIES = 24

/** Gathers what an overlap finds, so that its result is allocated once, at its size. */
export class FoundEntities {
  readonly #entities: Entity[] = []
  #count = 0

  clear(): void {
    this.#count = 0
  }

  add(entity: Entity): void {
    this.#entities[this.#count++] = entity
  }

  /** A new list, oldest first. */
  toList(): Entity[] {
    const entities = this.#entities
    const count = this.#count
    if (count > FEW_ENTITIES) return entities.slice(0, count).sort(byAge)
    // oxlint-disable-next-line unicorn/no-new-array -- The other ways to make a list of a given length are much slower.
    const list = new Array<Entity>(count)
    for (let i = 0; i < count; i++) {
      const entity = entities[i]
      let at = i
      for (; at > 0 && byAge(list[at - 1], entity) > 0; at--) list[at] = list[at - 1]
      list[at] = entity
    }
    return list
  }
}
