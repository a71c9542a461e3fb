import { MinHeap } from '../../base/min-heap.js'
import { byAge, type Entity } from '../ecs/entities.js'

const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

interface Members {
  readonly set: Set<Entity>
  /** Oldest first. Dropped when membership changes. */
  sorted: readonly Entity[] | undefined
  /** Made by the first `oldest`. A former member stays in it until it comes to the top. */
  heap: MinHeap<Entity> | undefined
}

/** A two-way map between entities and strings. It serves both names and groups. */
export class Labels {
  readonly #members = new Map<string, Members>()
  readonly byEntity = new Map<Entity, readonly string[]>()

  /** Sorted, so that the order in which they were added is no part of the state. */
  of(entity: Entity): readonly string[] {
    return this.byEntity.get(entity) ?? NONE
  }

  /** Oldest first; the same array until membership changes. */
  members(label: string): readonly Entity[] {
    const members = this.#members.get(label)
    if (!members) return NONE
    members.sorted ??= [...members.set].sort(byAge)
    return members.sorted
  }

  /** The first of `members`, at a cost that hardly grows with their number. */
  oldest(label: string): Entity | undefined {
    const members = this.#members.get(label)
    if (!members) return undefined
    members.heap ??= new MinHeap(byAge, members.set)
    while (!members.set.has(members.heap.least!)) members.heap.removeLeast()
    return members.heap.least
  }

  add(entity: Entity, label: string): void {
    const labels = this.of(entity)
    if (labels.includes(label)) return
    this.byEntity.set(entity, [...labels, label].sort())
    const members = this.#members.get(label) ?? { set: new Set(), sorted: undefined, heap: undefined }
    this.#members.set(label, members)
    members.set.add(entity)
    members.sorted = undefined
    if (members.heap && members.heap.size > 2 * members.set.size) members.heap = undefined
    members.heap?.add(entity)
  }

  remove(entity: Entity, label: string): void {
    const members = this.#members.get(label)
    if (!members?.set.delete(entity)) return
    members.sorted = undefined
    if (members.set.size === 0) this.#members.delete(label)
    const rest = this.of(entity).filter((other) => other !== label)
    if (rest.length > 0) this.byEntity.set(entity, rest)
    else this.byEntity.delete(entity)
  }

  removeAll(entity: Entity): void {
    if (this.byEntity.size > 0) for (const label of this.of(entity)) this.remove(entity, label)
  }
}
