import type { Component, ComponentEntry } from './definitions.js'
import type { Entity } from './entities.js'
import { componentOf, valuesOf, type Registry } from './registry.js'
import type { Store } from './store.js'
import { IS_DECLARED } from './table.js'

const optionsOf = (store: Store): Component['options'] => (store.definition as Component).options

/** Adds components to entities and takes them off, with their requirements and hooks. */
export class Composition {
  /** The stores that the `add` calls in progress have added. It is a stack, since an `onAdd` hook may add in turn. */
  readonly #added: Store[] = []

  constructor(
    private readonly registry: Registry,
    private readonly entityAt: readonly Entity[],
  ) {}

  /** Throws unless `add` would succeed, so that a bad call changes nothing. Gives whether they make an entity presentation-only. */
  check(entries: readonly ComponentEntry[]): boolean {
    let makesPresentation = false
    for (let i = 0; i < entries.length; i++) {
      const component = componentOf(entries[i])
      const values = valuesOf(entries[i])
      const store = this.registry.storeAmong(component, entries)
      if (store.makesPresentation) makesPresentation = true
      if (values) store.check(component, values)
    }
    return makesPresentation
  }

  /** Gives a new entity its base component and checked entries. */
  fill(index: number, entries: readonly ComponentEntry[]): void {
    const { registry } = this
    for (let i = 0; i < entries.length; i++) {
      if (!registry.store(componentOf(entries[i])).isPlain) return this.add(index, entries)
    }
    // With no hook and no requirement, there is nothing to keep track of.
    if (!registry.base.has(index)) registry.base.add(index)
    for (let i = 0; i < entries.length; i++) {
      const store = registry.store(componentOf(entries[i]))
      const values = valuesOf(entries[i])
      if (!store.has(index)) store.add(index)
      if (values) store.table.write(index, values)
    }
  }

  /** Adds checked entries as one: the order of a prefab and of values for its parts does not matter. */
  add(index: number, entries: readonly ComponentEntry[]): void {
    const { registry } = this
    const at = this.entityAt
    const added = this.#added
    const first = added.length
    const entity = at[index]
    this.#addIfAbsent(index, registry.base)
    for (let i = 0; i < entries.length; i++) {
      const store = registry.store(componentOf(entries[i]))
      const { requirements } = store
      // An earlier entry required this component, and has already added its parts with the values that it chose.
      if (requirements.length > 0 && added.includes(store, first)) continue
      for (let r = 0; r < requirements.length; r++) {
        const { store: part, values } = requirements[r]
        this.#addIfAbsent(index, part)
        if (!added.includes(part, first)) continue
        if (values) part.table.write(index, values)
        part.table.written[index] = IS_DECLARED
      }
      this.#addIfAbsent(index, store)
    }
    for (let i = 0; i < entries.length; i++) {
      const values = valuesOf(entries[i])
      const store = registry.store(componentOf(entries[i]))
      store.table.written[index] &= ~IS_DECLARED
      if (!values) continue
      if (added.includes(store, first)) store.table.write(index, values)
      else if (store.has(index)) store.write(index, values)
      if (at[index] !== entity) break
    }
    for (let i = first, end = added.length; i < end && at[index] === entity; i++) {
      const store = added[i]
      if (store.unannounced[index] === 0 || !store.hasAddHook) continue
      store.unannounced[index] = 0
      store.runHook(optionsOf(store).onAdd!, 'onAdd', index)
    }
    while (added.length > first) added.pop()
  }

  remove(index: number, store: Store): void {
    if (this.registry.withRemoveHooks.length === 0) return store.remove(index, false)
    const entity = this.entityAt[index]
    this.#runRemoveHook(index, store)
    if (this.entityAt[index] === entity && store.has(index)) store.remove(index, false)
  }

  /** Runs every `onRemove` hook of an entity while it is still whole. Says whether any ran. */
  announceRemoval(index: number): boolean {
    const { withRemoveHooks } = this.registry
    const entity = this.entityAt[index]
    let ran = false
    for (let i = 0; i < withRemoveHooks.length && this.entityAt[index] === entity; i++) {
      if (this.#runRemoveHook(index, withRemoveHooks[i])) ran = true
    }
    return ran
  }

  removeAll(index: number): void {
    const { signatures, components } = this.registry
    for (let word = 0; word < signatures.length; word++) {
      for (let rest = signatures[word][index]; rest !== 0; rest &= rest - 1) {
        components[word * 32 + 31 - Math.clz32(rest & -rest)].remove(index, true)
      }
    }
  }

  #addIfAbsent(index: number, store: Store): void {
    if (store.has(index)) return
    store.add(index)
    this.#added.push(store)
    if (store.hasAddHook) store.unannounced[index] = 1
  }

  #runRemoveHook(index: number, store: Store): boolean {
    const { onRemove } = optionsOf(store)
    if (!onRemove || !store.has(index) || store.unannounced[index] !== 0) return false
    store.unannounced[index] = 1
    store.runHook(onRemove, 'onRemove', index)
    return true
  }
}
