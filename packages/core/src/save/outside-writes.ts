import { removeReader } from '../ecs/change-log.js'
import type { Component } from '../ecs/definitions.js'
import { IndexSet } from '../ecs/index-set.js'
import type { Store } from '../ecs/store.js'
import { isPresentation } from './unsaved.js'
import type { WorldInternals } from '../world/world.js'

/** A reader of changed rows that looks at them and keeps none. */
class Glance extends IndexSet {
  constructor(private readonly look: (rows: IndexSet) => void) {
    super(0)
  }

  override addAll(rows: IndexSet): void {
    this.look(rows)
  }
}

/** Tells whether the simulation was written to between two ticks. A camera, which moves in every frame, is no part of it. */
export class OutsideWrites {
  readonly #readers = new Map<Store, IndexSet>()
  /** Of the components that make their entity's pose presentation. */
  readonly #posers: Store[] = []
  /** What the world's counters will be if only presentation changes. */
  #revision = -1
  #events = 0
  readonly #random = new Int32Array(4)

  constructor(private readonly world: WorldInternals) {}

  /** Whether there were any since `forget`. In doubt, there were. */
  get any(): boolean {
    const { world } = this
    if (world.revision !== this.#revision || this.#eventCount !== this.#events || world.doomed.size > 0) return true
    const { state } = world.generator
    for (let i = 0; i < state.length; i++) if (state[i] !== this.#random[i]) return true
    return false
  }

  forget(): void {
    const { components, resources } = this.world.registry
    if (this.#readers.size !== components.length + resources.length) {
      for (const store of [...components, ...resources]) if (!this.#readers.has(store)) this.#watch(store)
    }
    this.#revision = this.world.revision
    this.#events = this.#eventCount
    this.#random.set(this.world.generator.state)
  }

  dispose(): void {
    for (const [{ changes }, reader] of this.#readers) removeReader(changes, reader)
  }

  get #eventCount(): number {
    const log = this.world.eventLog
    return log ? log.nextSerial + log.delayed.length : 0
  }

  #watch(store: Store): void {
    if ((store.definition as Component).options?.presentation === 'pose') this.#posers.push(store)
    // Each batch of rows that a reader is given has raised the revision by one.
    const reader = new Glance((rows) => {
      if (!this.world.ticking && this.#arePresentation(store, rows)) this.#revision++
    })
    store.changes.collect(true)
    store.changes.readers.push(reader)
    this.#readers.set(store, reader)
  }

  #arePresentation(store: Store, { items, size }: IndexSet): boolean {
    if (isPresentation(store)) return true
    if (store.definition.kind === 'resource') return false
    for (let i = 0; i < size; i++) {
      if (this.world.entities.at[items[i]] < 0) continue
      if (store !== this.world.registry.base || !this.#isPosed(items[i])) return false
    }
    return true
  }

  #isPosed(index: number): boolean {
    for (let i = 0; i < this.#posers.length; i++) if (this.#posers[i].has(index)) return true
    return false
  }
}
