import type { IndexSet } from '../../base/index-set.js'
import type { Component } from '../../kernel/ecs/definitions.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { CameraPoses } from './camera-poses.js'
import { isPresentation } from './unsaved.js'

/** Tells whether the simulation was written to between two ticks. A camera, which moves in every frame, is no part of it. */
export class OutsideWrites {
  /** The stores that are watched, each with the function that stops that. */
  readonly #watched = new Map<Store, () => void>()
  /** The stores of the components that make their entity's pose presentation, as a camera's controller does. */
  readonly #poseOwners: Store[] = []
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
    if (this.#watched.size !== components.length + resources.length) {
      for (const store of [...components, ...resources]) if (!this.#watched.has(store)) this.#watch(store)
    }
    this.#revision = this.world.revision
    this.#events = this.#eventCount
    this.#random.set(this.world.generator.state)
  }

  dispose(): void {
    for (const stop of this.#watched.values()) stop()
  }

  get #eventCount(): number {
    const log = this.world.eventLog
    return log.nextSerial + log.delayed.size
  }

  #watch(store: Store): void {
    if ((store.definition as Component).options?.presentation === 'pose') this.#poseOwners.push(store)
    // Each batch of rows that a reader is given has raised the revision by one.
    const receive = (rows: IndexSet): void => {
      if (!this.world.ticking && this.#arePresentation(store, rows)) this.#revision++
    }
    this.#watched.set(store, store.changes.addReader({ receive }))
  }

  #arePresentation(store: Store, { items, size }: IndexSet): boolean {
    if (isPresentation(store)) return true
    if (store.definition.kind === 'resource') return false
    for (let i = 0; i < size; i++) {
      if (this.world.entities.at[items[i]] < 0) continue
      if (store !== this.world.registry.base || !this.#hasUnsavedPose(items[i])) return false
    }
    return true
  }

  #hasUnsavedPose(index: number): boolean {
    if (this.world.tryService(CameraPoses)?.isShownWrite(index)) return true
    for (let i = 0; i < this.#poseOwners.length; i++) if (this.#poseOwners[i].has(index)) return true
    return false
  }
}
