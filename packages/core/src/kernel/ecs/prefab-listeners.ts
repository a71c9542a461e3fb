import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Component } from './definitions.js'
import type { Listener } from './events.js'
import type { AnyValues } from './schema.js'
import type { Store } from './store.js'

/** A listener that a prefab gives to one of its parts. It belongs to the definition, so no save has to hold it. */
export interface PrefabListener extends Listener {
  /** The name of the event. */
  readonly event: string
}

const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

/** Splits what a prefab gives to a part into the values of fields, and listeners. */
export function splitListeners(
  prefab: Component,
  part: Component,
  given: AnyValues | undefined,
): { values: AnyValues | undefined; listeners: PrefabListener[] } {
  const events = Object.entries(part.options.listeners ?? {}).filter(([prop]) => given && Object.hasOwn(given, prop))
  if (events.length === 0) return { values: given, listeners: [] }
  const values: Record<string, unknown> = { ...given }
  const listeners: PrefabListener[] = []
  for (const [prop, type] of events) {
    const call = values[prop]
    delete values[prop]
    if (call === undefined) continue
    if (typeof call !== 'function') {
      const message = `The ${prop} that ${prefab.name} gives to ${part.name} is of type ${typeof call}. Give a function.`
      throw new PlaysetError('INVALID_VALUE', message)
    }
    listeners.push({ event: type.name, name: `${prefab.name} ${prop}`, call: call as Listener['call'] })
  }
  return { values, listeners }
}

/** The listeners of the prefabs that one world knows. */
export class PrefabListeners {
  /** By the name of the event, and sorted by the prefab's name, so that the order does not depend on first use. */
  readonly #byEvent = new Map<string, { readonly prefab: Store; readonly listener: PrefabListener }[]>()

  /** Replaces those of a prefab, as a hot reload needs. */
  set(prefab: Store, listeners: readonly PrefabListener[]): void {
    for (const event of new Set([...this.#byEvent.keys(), ...listeners.map((listener) => listener.event)])) {
      const others = this.#byEvent.get(event)?.filter((entry) => entry.prefab !== prefab) ?? []
      const own = listeners.filter((listener) => listener.event === event).map((listener) => ({ prefab, listener }))
      const nameOf = (entry: { prefab: Store }): string => entry.prefab.definition.name
      const all = [...others, ...own].sort((a, b) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)))
      this.#byEvent.set(event, all)
    }
  }

  /** Whether any prefab listens for an event. */
  hears(event: string): boolean {
    return this.#byEvent.size > 0 && this.#byEvent.has(event)
  }

  /** Those that hear an event of the entity at an index. A function that several of its prefabs give is listed once. */
  of(event: string, index: number): readonly Listener[] {
    const entries = this.#byEvent.get(event) ?? NONE
    let found: readonly Listener[] = NONE
    for (let i = 0; i < entries.length; i++) {
      const { prefab, listener } = entries[i]
      if (prefab.has(index) && !found.some(({ call }) => call === listener.call)) found = [...found, listener]
    }
    return found
  }
}
