import { defineService } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { Sync } from '../world/react-sync.js'

/** A hook's subscription. */
export interface Watcher {
  isStale(): boolean
  readonly notify: () => void
}

/** The hooks that read one world. They are asked only after it has changed. */
class WorldWatchers {
  readonly #watchers = new Set<Watcher>()
  #checkedRevision = -1

  constructor(private readonly world: WorldInternals) {}

  /** Gives a function that removes it again. */
  add(watcher: Watcher): () => void {
    const sync = this.world.service(Sync)
    this.#watchers.add(watcher)
    sync.addStaleHooks = this.#addStale
    return () => {
      this.#watchers.delete(watcher)
      if (this.#watchers.size === 0) sync.addStaleHooks = undefined
    }
  }

  readonly #addStale = (updates: (() => void)[]): void => {
    const { revision } = this.world
    if (revision === this.#checkedRevision) return
    this.#checkedRevision = revision
    for (const watcher of this.#watchers) if (watcher.isStale()) updates.push(watcher.notify)
  }
}

export const Watchers = /* @__PURE__ */ defineService('playset/Watchers', {
  create: (world) => new WorldWatchers(internalsOf(world)),
})
