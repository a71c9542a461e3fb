import {
  defineService,
  listNames,
  type Component,
  type Entity,
  type Query,
  type World,
  type WorldObserver,
} from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'

/** The seconds of play that a name gets to match. The clock stands while the files that make entities load. */
const WAIT_SECONDS = 5
const MAX_LISTED = 10

interface Watched {
  readonly component: Component
  readonly field: string
  readonly query: Query
}

/** Warns, once for each, of the names that have been waited for a while and have never matched an entity. */
class TargetNames implements WorldObserver {
  readonly #watched: Watched[] = []
  /** Names that have matched, or been warned of. */
  readonly #settled = new Set<string>()
  /** For each other name, the ticks that it has been waited for, and the last of them. */
  readonly #waits = new Map<string, { ticks: number; last: number }>()
  #ticks = 0

  constructor(private readonly world: WorldInternals) {
    world.observe(this, { name: 'playset/target-names' })
  }

  watch(component: Component, field: string): void {
    // Each view of the world asks.
    if (this.#watched.some((known) => known.component.name === component.name && known.field === field)) return
    this.#watched.push({ component, field, query: this.world.query(component) })
  }

  tickEnded(): void {
    const { world } = this
    this.#ticks++
    for (let w = 0; w < this.#watched.length; w++) {
      const { component, field, query } = this.#watched[w]
      const { entities, indices } = query
      const values = world.registry.store(component).table.column(field)
      for (let i = 0; i < entities.length; i++) {
        const name = values[indices[i]]
        if (typeof name !== 'string' || name === '' || this.#settled.has(name)) continue
        if (world.find(name)) this.#settled.add(name)
        else if (!this.#waits.has(name) && this.#inOtherCase(name)) this.#warn(name, entities[i], component, field)
        else if (this.#waitFor(name) >= WAIT_SECONDS * world.tickRate) this.#warn(name, entities[i], component, field)
      }
    }
  }

  /** Counts a tick once, however many wait for the name. */
  #waitFor(name: string): number {
    let wait = this.#waits.get(name)
    if (!wait) {
      wait = { ticks: 0, last: 0 }
      this.#waits.set(name, wait)
    }
    if (wait.last !== this.#ticks) wait.ticks++
    wait.last = this.#ticks
    return wait.ticks
  }

  get #names(): string[] {
    return [...new Set([...this.world.names.byEntity.values()].flat())]
  }

  /** A name in use that differs only in case. That is a mistake with no need to wait. */
  #inOtherCase(name: string): string | undefined {
    return this.#names.find((other) => other.toLowerCase() === name.toLowerCase())
  }

  #warn(name: string, entity: Entity, component: Component, field: string): void {
    const { world } = this
    this.#settled.add(name)
    const subject = `the ${component.name.replace('playset/', '')} of ${world.describe(entity)} has the ${field} "${name}"`
    const meant = this.#inOtherCase(name)
    if (meant) return console.warn(`Playset: ${subject}, which is no entity's name. Did you mean "${meant}"?`)
    const listed = listNames(this.#names, MAX_LISTED)
    console.warn(
      `Playset: ${subject}, but in ${WAIT_SECONDS} seconds no entity has had that name. Unless one comes later, ` +
        (listed ? `use one of: ${listed}.` : `give an <Entity> the name="${name}".`),
    )
  }
}

const Watcher = /* @__PURE__ */ defineService('playset/TargetNames', {
  create: (world) => new TargetNames(internalsOf(world)),
})

/** For development: has a world warn of a mistyped entity name in the `target()` fields of a component. */
export function watchTargetNames(world: World, component: Component): void {
  for (const [name, field] of Object.entries(component.fields)) {
    if (field.kind === 'target' || component.options.hints?.[name]?.entityName)
      world.service(Watcher).watch(component, name)
  }
}
