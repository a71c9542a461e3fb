import { PlaysetError } from '../../base/errors/playset-error.js'
import type { EntityWorld } from '../world/entity-world.js'
import type { Watch } from './change-log.js'
import type { Component, Without } from './definitions.js'
import type { Entity } from './entities.js'
import { Iteration } from './iteration.js'
import { lazyColumns } from './lazy-columns.js'
import type { Columns, Schema, Values } from './schema.js'
import type { Store } from './store.js'
import { columnsOf, type Slot } from './table.js'

/** A component that an entity must have, or `not(component)`. */
export type QueryTerm = Component | Without

/** The values that `each` lends: one per term that has fields. */
export type LentValues<Terms extends readonly QueryTerm[]> = Terms extends readonly [
  infer First,
  ...infer Rest extends readonly QueryTerm[],
]
  ? First extends Component<infer S>
    ? keyof S extends never
      ? LentValues<Rest>
      : [Values<S>, ...LentValues<Rest>]
    : LentValues<Rest>
  : []

/** The entities that match some terms, always up to date and in index order. `for…of` goes through its `entities`. */
export interface Query<Terms extends readonly QueryTerm[] = readonly QueryTerm[]> extends Iterable<Entity> {
  readonly count: number
  /**
   * The same array until membership changes, and never altered: safe to loop over while spawning or destroying. A
   * `for...of` over the query itself goes through it.
   */
  readonly entities: readonly Entity[]
  /**
   * The row of each of `entities` in the columns. Never altered either. Each read checks that it is up to date, so the
   * tightest loops take it once beforehand.
   */
  readonly indices: Uint32Array
  /**
   * Visits what matched at the start and still does, so the callback may spawn, destroy, add and remove. It gets the
   * live values of each term that has fields. They are valid until the callback returns, so do not keep them.
   */
  each(visit: (entity: Entity, ...values: LentValues<Terms>) => void): void
  /**
   * The raw storage of one term, which is the fastest path. Writes to it are unchecked and run no hook. Once a field is
   * taken from it, the query's members are compared each tick to find what changed.
   */
  columns<S extends Schema>(component: Component<S>): Columns<S>
}

/** An iteration and the accessors that follow it, for one running `each`. */
interface Loan {
  readonly iteration: Iteration
  readonly accessors: readonly object[]
}

interface TakenColumns {
  readonly columns: object
  readonly watches: Watch[]
}

/** A query's matches: one bit per entity index, turned into lists only when someone asks after a change. */
export class QueryCache implements Query {
  count = 0
  readonly #bits: Int32Array
  /** Goes up whenever membership changes. */
  version = 0
  #list: Uint32Array = new Uint32Array(16)
  #listLength = 0
  /** The list is right below this index. */
  #firstStaleIndex = Infinity
  #indices: Uint32Array | undefined
  /** A proxy is never inlined, so `indices` stays small enough to be inlined into any loop that names it. */
  readonly #shareIndicesApart = new Proxy(() => this.#shareIndices(), {})
  #entities: readonly Entity[] = []
  #entitiesVersion = 0
  /** The list was handed out, so a change must not rewrite it in place. */
  #listIsShared = false
  readonly #lent: readonly Store[]
  /** One per depth of nested `each` calls. */
  readonly loans: Loan[] = []
  #depth = 0
  #visit: unknown
  readonly taken = new Map<Store, TakenColumns>()
  readonly #watchedStores: Store[] = []

  constructor(
    private readonly world: EntityWorld,
    private readonly required: readonly Store[],
    private readonly excluded: readonly Store[],
  ) {
    this.#lent = required.filter((store) => store.table.slots.length > 0)
    this.#bits = new Int32Array(Math.ceil(world.capacity / 32))
    const { base } = world.registry
    // Every entity has the base component, so it decides nothing where another is required.
    const deciding = required.filter((store) => store !== base)
    for (const store of new Set([...(deciding.length > 0 ? deciding : [base]), ...excluded])) store.queries.push(this)
    for (let index = 0; index < world.entities.at.length; index++) this.refresh(index)
  }

  get indices(): Uint32Array {
    return this.#indices ?? this.#shareIndicesApart()
  }

  [Symbol.iterator](): Iterator<Entity> {
    return this.entities.values()
  }

  get entities(): readonly Entity[] {
    if (this.#entitiesVersion === this.version) return this.#entities
    this.#entitiesVersion = this.version
    const list = this.currentIndices()
    const { at } = this.world.entities
    // Membership may have changed and changed back, as when an entity is spawned with a component that is left out.
    let same = this.#entities.length === this.count
    for (let i = 0; same && i < this.count; i++) same = this.#entities[i] === at[list[i]]
    if (same) return this.#entities
    const entities: Entity[] = []
    for (let i = 0; i < this.count; i++) entities.push(at[list[i]])
    this.#entities = entities
    return entities
  }

  has(index: number): boolean {
    return (this.#bits[index >>> 5] & (1 << index)) !== 0
  }

  /** Checks one entity against the terms again. */
  refresh(index: number): void {
    const { required, excluded } = this
    let matches = this.world.registry.base.has(index)
    for (let i = 0; matches && i < required.length; i++) matches = required[i].has(index)
    for (let i = 0; matches && i < excluded.length; i++) matches = !excluded[i].has(index)
    if (!matches) return this.drop(index)
    if (!this.has(index)) this.#flip(index, 1)
  }

  drop(index: number): void {
    if (!this.has(index)) return
    this.#flip(index, -1)
    // The row's columns may just have been written, and from now on they are not compared, so it counts as changed.
    for (let i = 0; i < this.#watchedStores.length; i++) this.#watchedStores[i].changes.mark(index)
  }

  /** Entity indices up to `count`, valid until membership changes. */
  currentIndices(): Uint32Array {
    if (this.#firstStaleIndex !== Infinity) this.#rebuildList()
    return this.#list
  }

  each(callback: (entity: Entity) => void): void {
    // Passing the callback through a field keeps the optimiser from inlining it into its system, which would leave no
    // room to inline the getters and setters into the callback.
    this.#visit = callback
    const visit = this.#visit as (entity: Entity, ...values: object[]) => void
    this.#visit = undefined
    const list = this.currentIndices()
    const { count } = this
    const version = this.version
    const { at, simulatedPool, presentationPool, visiting } = this.world.entities
    const newest = simulatedPool.last
    const newestPresentation = -presentationPool.last
    this.loans[this.#depth] ??= this.#newLoan()
    const { iteration, accessors } = this.loans[this.#depth++]
    const arity = accessors.length
    const a = accessors[0]
    const b = accessors[1]
    const c = accessors[2]
    const d = accessors[3]
    let entity = 0
    // Rows are marked in the order that they were written.
    if (visiting.length > 0) visiting[visiting.length - 1].markWrites()
    visiting.push(iteration)
    iteration.start(list)
    try {
      for (let i = 0; i < count; i++) {
        const index = list[i]
        entity = at[index]
        iteration.position = i
        if (this.version === version || (this.has(index) && entity <= newest && entity >= newestPresentation)) {
          iteration.index = index
          if (arity === 2) visit(entity, a, b)
          else if (arity === 1) visit(entity, a)
          else if (arity === 3) visit(entity, a, b, c)
          else if (arity === 4) visit(entity, a, b, c, d)
          else visit(entity, ...accessors)
        }
        if (iteration.writes !== iteration.runWrites) iteration.startRun()
        iteration.writes = 0
      }
      iteration.position = count
    } catch (thrown) {
      this.world.faults.blame(thrown, entity)
      throw thrown
    } finally {
      iteration.index = -1
      iteration.markWrites()
      visiting.pop()
      this.#depth--
    }
  }

  columns<S extends Schema>(component: Component<S>): Columns<S> {
    const store = this.world.registry.store(component)
    let taken = this.taken.get(store)
    if (!taken) {
      taken = this.#takeColumns(store)
      this.taken.set(store, taken)
    }
    for (let i = 0; i < taken.watches.length; i++) this.#expectWrites(taken.watches[i])
    store.changes.settleLinkedFields(store.table)
    return taken.columns as Columns<S>
  }

  #expectWrites(watch: Watch): void {
    watch.comparedAt = -1
    if (this.world.ticking) return
    watch.heldOutsideTicks = true
    this.world.wake()
  }

  /** Each field is watched from when it is first read off the result, so the rest cost nothing. */
  #takeColumns(store: Store): TakenColumns {
    if (store !== this.world.registry.base && !this.required.includes(store)) {
      const { name } = store.definition
      throw new PlaysetError(
        'NOT_IN_QUERY',
        `This query has no ${name} columns, since ${name} is not one of its terms. Add it to world.query(...).`,
      )
    }
    const watches: Watch[] = []
    return { columns: lazyColumns(store.table.slots, (slot) => this.#watchField(store, slot, watches)), watches }
  }

  #watchField(store: Store, slot: Slot, watches: Watch[]): object {
    const rowCount = this.world.entities.at.length
    if (slot.refresh) {
      store.table.refreshesEagerly = true
      for (let index = 0; index < rowCount; index++) if (store.has(index)) slot.refresh(index)
    }
    const watch = store.changes.watch(this, slot, rowCount)
    watches.push(watch)
    this.#expectWrites(watch)
    if (!this.#watchedStores.includes(store)) this.#watchedStores.push(store)
    return columnsOf(slot)
  }

  #newLoan(): Loan {
    const iteration = new Iteration()
    return { iteration, accessors: this.#lent.map((store) => store.newAccessor.lent(iteration)) }
  }

  #shareIndices(): Uint32Array {
    this.#indices = this.currentIndices().subarray(0, this.count)
    this.#listIsShared = true
    return this.#indices
  }

  #flip(index: number, change: number): void {
    this.#bits[index >>> 5] ^= 1 << index
    this.count += change
    this.version++
    this.#indices = undefined
    if (index < this.#firstStaleIndex) this.#firstStaleIndex = index
  }

  /** Rewrites the list from the first index that changed. */
  #rebuildList(): void {
    const bits = this.#bits
    const firstWord = this.#firstStaleIndex >>> 5
    let list = this.#list
    let length = this.#listLength
    while (length > 0 && list[length - 1] >= firstWord * 32) length--
    if (this.#listIsShared || this.#depth > 0 || list.length < this.count) {
      list = new Uint32Array(Math.ceil(this.count * 1.25))
      list.set(this.#list.subarray(0, length))
    }
    for (let word = firstWord; length < this.count; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
        list[length++] = word * 32 + 31 - Math.clz32(rest & -rest)
    }
    this.#list = list
    this.#listLength = length
    this.#listIsShared = false
    this.#firstStaleIndex = Infinity
  }
}
