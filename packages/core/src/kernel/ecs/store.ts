import type { EntityWorld } from '../world/entity-world.js'
import type { WorldInternals } from '../world/world.js'
import { accessorFactories, type Accessor, type AccessorFactories } from './accessors.js'
import { ChangeLog } from './change-log.js'
import type { ComponentStore } from './component-store.js'
import type { Component, EntityContext, Resource } from './definitions.js'
import { checkValues } from './field-values.js'
import type { QueryCache } from './query.js'
import type { AnyValues, Columns, Schema, Values } from './schema.js'
import { ANY_FIELD, columnsOf, plainlyFits, Table, type KeptColumns, type Slot } from './table.js'

/** A definition in which some fields are forms of one value. `linkFields` sets `refresh` on the slots of those. */
export interface LinksFields {
  readonly linkFields?: (table: Table) => void
}

/** A component that comes with another, and the values it starts with there. */
export interface Requirement {
  readonly store: Store
  readonly values: AnyValues | undefined
}

/** All that one world holds of one component, or of one resource, which has the single row 0. */
export class Store implements ComponentStore {
  definition!: Component | Resource
  table!: Table
  columns!: Columns<Schema>
  newAccessor!: AccessorFactories
  readonly changes: ChangeLog
  /** The queries that must hear when a row comes or goes. */
  readonly queries: QueryCache[] = []
  /** Every component that this one requires, directly or not, dependencies first. */
  requirements: readonly Requirement[] = []
  count = 0
  hasAddHook = false
  /** Whether it, or something that it requires, makes a new entity presentation-only. */
  makesPresentation = false
  /** 1 for the rows whose `onAdd` hook has yet to run or whose `onRemove` has run, so that the two always come as a pair. */
  readonly unannounced: Uint8Array
  // Accessors are kept, so that `world.get` makes no garbage after its first call for an entity.
  readonly #accessors: (Accessor | undefined)[] = []
  /** What `at` lends, made on first use. */
  #lent: Accessor | undefined

  constructor(
    private readonly world: EntityWorld,
    definition: Component | Resource,
    /** One bit per component for each entity index, shared by 32 stores. */
    private readonly signatures: Int32Array,
    private readonly bit: number,
  ) {
    this.changes = new ChangeLog(world, signatures.length)
    this.unannounced = new Uint8Array(signatures.length)
    this.define(definition)
  }

  define(definition: (Component | Resource) & LinksFields, keptColumns?: KeptColumns): void {
    const table = new Table(definition.fields, this.signatures.length, keptColumns)
    definition.linkFields?.(table)
    for (const slot of table.slots) {
      const hook = (definition as Partial<Component>).options?.onChange?.[slot.name]
      slot.changed = hook && ((index) => this.runHook(hook, `onChange.${slot.name}`, index))
    }
    this.definition = definition
    this.table = table
    this.columns = Object.fromEntries(table.slots.map((slot) => [slot.name, columnsOf(slot)]))
    this.#lent = undefined
    this.newAccessor = accessorFactories(definition.name, table, this.changes)
  }

  /** What the hook throws is recorded, and reported once the change that called it is complete. */
  runHook(hook: (context: EntityContext) => void, hookName: string, index: number): void {
    const { world } = this
    const entity = world.entities.at[index]
    world.faults.postponed++
    try {
      hook({ world: world as WorldInternals, entity })
    } catch (thrown) {
      world.faults.record(thrown, `${this.definition.name}.${hookName}`, entity)
    }
    world.faults.postponed--
  }

  has(index: number): boolean {
    return (this.signatures[index] & this.bit) !== 0
  }

  at(index: number): Values<Schema> {
    this.#lent ??= this.newAccessor.held(index)
    this.#lent.__cursor.index = index
    return this.#lent as object as Values<Schema>
  }

  markChanged(index: number, flags?: number): void {
    this.changes.mark(index, flags)
    // A field's bit in `written` is one above its flag. With no flags, a save compares the values instead.
    if (flags !== undefined) this.table.written[index] |= (flags & ~ANY_FIELD) << 1
  }

  writeUnchecked(index: number, values: AnyValues): void {
    this.changes.mark(index)
    this.table.write(index, values)
  }

  /** Whether adding it takes no more than `add` and a write. */
  get isPlain(): boolean {
    return !this.hasAddHook && this.requirements.length === 0
  }

  /** Adds a row with its defaults. */
  add(index: number): void {
    this.signatures[index] |= this.bit
    this.count++
    // Marking comes first, since it notes what a running `each` wrote to the row's last owner.
    this.changes.mark(index)
    this.table.reset(index)
    const { queries } = this
    for (let i = 0; i < queries.length; i++) queries[i].refresh(index)
  }

  /** Removes a row. While its entity is destroyed, no query may take it up through a `not` term. */
  remove(index: number, destroying: boolean): void {
    this.signatures[index] &= ~this.bit
    this.count--
    this.unannounced[index] = 0
    this.changes.mark(index)
    this.endAccessor(index)
    const { queries } = this
    for (let i = 0; i < queries.length; i++) {
      if (destroying) queries[i].drop(index)
      else queries[i].refresh(index)
    }
  }

  /** Throws unless the values fit the component, which is this store's or has its name. */
  check(component: Component, values: AnyValues): void {
    if (!this.table.plainlyAccepts(values)) checkValues(component.name, component.fields, values)
  }

  /** `check` and `write` in one. Most calls give one number or vector, and for those the values are walked only once. */
  set(index: number, component: Component, values: AnyValues): void {
    let count = 0
    let slot: Slot | undefined
    let value: unknown
    for (const name in values) {
      count++
      if (count > 1) break
      slot = this.table.findSlot(name)
      value = values[name]
    }
    if (count === 1 && slot && !slot.changed && plainlyFits(slot, value)) {
      this.changes.mark(index)
      this.table.writeField(slot, index, value)
      return
    }
    this.check(component, values)
    this.write(index, values)
  }

  /** Writes checked values to a row that is there, then runs the `onChange` hooks. */
  write(index: number, values: AnyValues): void {
    const { table } = this
    this.changes.mark(index)
    const changed = table.write(index, values)
    if (!changed) return
    // A hook may remove the row, and another entity may then take its index.
    const row = this.accessor(index).__cursor
    // The given values are written again after each hook, since a hook may reset other fields that the same call set.
    // The hook's own field keeps what the hook made of it.
    const asked = { ...values }
    for (const slot of changed) {
      slot.changed!(index)
      if (row.index < 0) return
      asked[slot.name] = slot.columns[0][index]
      this.changes.mark(index)
      table.write(index, asked)
    }
  }

  accessor(index: number): Accessor {
    return this.keptAccessor(index) ?? this.#makeAccessor(index)
  }

  /** The accessor that a row already has, if any. Takes -1 too. */
  keptAccessor(index: number): Accessor | undefined {
    const accessors = this.#accessors
    return index >= 0 && index < accessors.length ? accessors[index] : undefined
  }

  endAccessor(index: number): void {
    const accessor = this.keptAccessor(index)
    if (!accessor) return
    accessor.__cursor.index = -1
    this.#accessors[index] = undefined
  }

  #makeAccessor(index: number): Accessor {
    while (this.#accessors.length <= index) this.#accessors.push(undefined)
    const accessor = this.newAccessor.held(index)
    this.#accessors[index] = accessor
    return accessor
  }
}
