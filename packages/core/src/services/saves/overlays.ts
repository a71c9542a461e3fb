// A tag in `<Each>` for a component that the entity already has lays its props over simulated values. The props go into
// the real columns, where drawers find them, and what lies beneath is kept here. Saves and hashes take what is beneath,
// and a restore lays the props over it again. A value that play has replaced since is play's, in saves and afterwards.

import type { Component } from '../../kernel/ecs/definitions.js'
import type { Entity } from '../../kernel/ecs/entities.js'
import { isSameData } from '../../kernel/ecs/plain-data.js'
import { storesAt } from '../../kernel/ecs/registry.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import { defineService } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { Column, Slot, Table } from '../../kernel/ecs/table.js'
import { internalsOf, type WorldInternals } from '../../kernel/world/world.js'
import { savedRows } from './lent-rows.js'
import { isPresentation } from './unsaved.js'

/** A field with a prop laid over it. Both lists have a stored value for each of its columns. */
interface Cover {
  readonly beneath: readonly unknown[]
  readonly shown: readonly unknown[]
}

/** What is laid over one component of one entity. */
interface Overlay {
  readonly store: Store
  readonly entity: Entity
  /** The props of each `<Each>`. Those that came later win. */
  readonly layers: Map<object, AnyValues>
  /** By the name of the first of `formsOf`. */
  readonly covers: Map<string, Cover>
}

/** A column in which play has replaced a prop, so that a restore must not lay that over it. */
interface Replaced {
  readonly entity: Entity
  readonly component: string
  readonly field: string
  /** Its position among the columns of the field's forms. */
  readonly column: number
  readonly beneath: unknown
}

/** For some columns: the values that saves and hashes take in place of the present ones, by entity index. */
export type ValuesBeneath = ReadonlyMap<Column, ReadonlyMap<number, unknown>>

/** A field and those linked to it, which are covered together, since a write to one changes all. */
function formsOf(table: Table, name: string): readonly Slot[] {
  const slot = table.slotNamed.get(name)
  if (!slot) return []
  return slot.refresh ? table.slots.filter(({ refresh }) => refresh) : [slot]
}

/** The forms of some fields, each set once. */
function fieldsNamed(table: Table, names: readonly string[]): (readonly Slot[])[] {
  const firstNames = new Set(names.flatMap((name) => formsOf(table, name)[0]?.name ?? []))
  return Array.from(firstNames, (name) => formsOf(table, name))
}

const columnsIn = (forms: readonly Slot[]): Column[] => forms.flatMap(({ columns }) => columns)

function readColumns(forms: readonly Slot[], index: number): unknown[] {
  for (const { refresh } of forms) refresh?.(index)
  return columnsIn(forms).map((column) => column[index])
}

/** Writes stored values exactly, and tells nobody. */
function writeColumns(forms: readonly Slot[], index: number, values: readonly unknown[]): void {
  const [{ table, refresh }] = forms
  columnsIn(forms).forEach((column, i) => {
    column[index] = values[i]
    if (refresh) table.agreedColumns[i][index] = values[i]
  })
  if (refresh) table.lastWritten![index] = 0
}

/** For each column: whether it still holds the prop. */
function stillShown(forms: readonly Slot[], index: number, { shown }: Cover): boolean[] {
  const holds = readColumns(forms, index).map((value, i) => Object.is(value, shown[i]))
  return forms.length > 1 && holds.includes(false) ? holds.fill(false) : holds
}

const propsOf = ({ layers }: Overlay): AnyValues => Object.assign({}, ...layers.values())

const propsFor = (forms: readonly Slot[], props: AnyValues): AnyValues =>
  Object.fromEntries(Object.entries(props).filter(([name]) => forms.some((form) => form.name === name)))

const keyOf = (entity: Entity, component: string, field: string = ''): string => `${entity} ${component} ${field}`

class WorldOverlays {
  readonly #overlays = new Map<string, Overlay>()

  constructor(private readonly world: WorldInternals) {}

  /** Replaces an owner's checked props, with the hooks of any write. With none, the owner is forgotten. */
  set(owner: object, entity: Entity, store: Store, props: AnyValues): void {
    const key = keyOf(entity, store.definition.name)
    const overlay = this.#overlays.get(key) ?? { store, entity, layers: new Map(), covers: new Map() }
    const previous = propsOf(overlay)
    if (Object.keys(props).length > 0) overlay.layers.set(owner, props)
    else overlay.layers.delete(owner)
    if (overlay.layers.size > 0) this.#overlays.set(key, overlay)
    else this.#overlays.delete(key)
    const next = propsOf(overlay)
    const changed = Object.keys({ ...previous, ...next }).filter(
      (name) => !isSameData(previous[name], next[name], true),
    )
    for (const forms of fieldsNamed(store.table, changed)) this.#cover(overlay, forms, propsFor(forms, next))
  }

  valuesBeneath(): ValuesBeneath {
    const values = new Map<Column, Map<number, unknown>>()
    this.#forEachCover((_overlay, forms, index, cover) => {
      const holds = stillShown(forms, index, cover)
      columnsIn(forms).forEach((column, i) => {
        if (holds[i]) values.set(column, (values.get(column) ?? new Map()).set(index, cover.beneath[i]))
      })
    })
    return values
  }

  save(): Replaced[] | undefined {
    const replaced: Replaced[] = []
    this.#forEachCover(({ entity, store }, forms, index, cover) => {
      const place = { entity, component: store.definition.name, field: forms[0].name }
      stillShown(forms, index, cover).forEach((holds, column) => {
        if (!holds) replaced.push({ ...place, column, beneath: cover.beneath[column] })
      })
    })
    const order = ({ entity, component, field }: Replaced): string => keyOf(entity, component, field)
    replaced.sort((a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)))
    return replaced.length > 0 ? replaced : undefined
  }

  /** Lays the props over rows that have just been restored, and runs no hooks. It has to precede the services. */
  layAgain(saved: unknown): void {
    const replaced = new Map<string, Replaced[]>()
    for (const each of (saved ?? []) as Replaced[]) {
      const key = keyOf(each.entity, each.component, each.field)
      replaced.set(key, [...(replaced.get(key) ?? []), each])
    }
    for (const overlay of this.#overlays.values()) {
      const index = this.#savedIndexOf(overlay)
      if (index < 0) continue
      const { table, definition } = overlay.store
      const props = propsOf(overlay)
      const written = table.written[index]
      for (const forms of fieldsNamed(table, Object.keys(props))) {
        const played = replaced.get(keyOf(overlay.entity, definition.name, forms[0].name)) ?? []
        const restored = readColumns(forms, index)
        const beneath = [...restored]
        for (const each of played) beneath[each.column] = each.beneath
        writeColumns(forms, index, beneath)
        table.write(index, propsFor(forms, props))
        const shown = readColumns(forms, index)
        overlay.covers.set(forms[0].name, { beneath, shown })
        const present = shown.map((value, i) => (played.some(({ column }) => column === i) ? restored[i] : value))
        writeColumns(forms, index, present)
      }
      table.written[index] = written
    }
  }

  /** Lays props over one field, or with none gives it back what is beneath. */
  #cover(overlay: Overlay, forms: readonly Slot[], props: AnyValues): void {
    const { entity, store, covers } = overlay
    const [{ name, field, table }] = forms
    const earlier = covers.get(name)
    covers.delete(name)
    const index = this.#indexOf(overlay)
    if (index < 0) return
    const holds = earlier ? stillShown(forms, index, earlier) : []
    const beneath = readColumns(forms, index).map((value, i) => (holds[i] ? earlier!.beneath[i] : value))
    const bits = forms.reduce((all, form) => all | form.writtenBit, 0)
    const written = table.written[index] & bits
    const component = store.definition as Component
    if (field.axes) {
      // So that an axis which the prop leaves out has the simulation's value.
      writeColumns(forms, index, beneath)
      store.markChanged(index)
      this.world.set(entity, component, props)
    } else {
      const own = field.kind === 'boolean' ? beneath[0] !== 0 : beneath[0]
      this.world.set(entity, component, { [name]: own, ...props })
    }
    if (this.#indexOf(overlay) < 0) return
    // The write is not play's, which matters when a save opens in the game's next release.
    table.written[index] = (table.written[index] & ~bits) | written
    table.writtenVersion++
    if (Object.keys(props).length > 0) covers.set(name, { beneath, shown: readColumns(forms, index) })
  }

  /** Visits the covers on rows that saves hold. */
  #forEachCover(visit: (overlay: Overlay, forms: readonly Slot[], index: number, cover: Cover) => void): void {
    for (const overlay of this.#overlays.values()) {
      const index = this.#savedIndexOf(overlay)
      if (index < 0) continue
      for (const [name, cover] of overlay.covers) {
        const forms = formsOf(overlay.store.table, name)
        if (forms.length > 0) visit(overlay, forms, index, cover)
      }
    }
  }

  /** -1 where the entity or its component has gone. */
  #indexOf({ entity, store }: Overlay): number {
    const index = this.world.entities.indexOf(entity)
    return index >= 0 && store.has(index) ? index : -1
  }

  /** Also -1 where the row is presentation, which saves leave out and restores leave alone. */
  #savedIndexOf(overlay: Overlay): number {
    const { world } = this
    const { store } = overlay
    const index = this.#indexOf(overlay)
    if (index < 0 || isPresentation(store) || !savedRows(world, store.definition as Component).has(index)) return -1
    const ownsPose = ({ definition }: Store): boolean => (definition as Component).options.presentation === 'pose'
    return store === world.registry.base && storesAt(world.registry, index).some(ownsPose) ? -1 : index
  }
}

/** The props that `<Each>` has laid over a world's simulated values. */
export const Overlays = /* @__PURE__ */ defineService('playset/Overlays', {
  create: (world) => new WorldOverlays(internalsOf(world)),
  save: (overlays) => overlays.save(),
  hash: () => undefined,
})
