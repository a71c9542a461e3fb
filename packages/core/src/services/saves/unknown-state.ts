import type { PlaysetError } from '../../base/errors/playset-error.js'
import type { Component, Definition, Resource } from '../../kernel/ecs/definitions.js'
import { definitionsOnPage, onlyOnPage } from '../../kernel/ecs/page-definitions.js'
import type { StateKeeper } from '../../kernel/ecs/registry.js'
import { fitEvent } from '../../kernel/ecs/restored-event.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import { unchangedContext, type Service } from '../../kernel/ecs/services.js'
import type { Store } from '../../kernel/ecs/store.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import { fillStore } from './apply-entities.js'
import { captureStore } from './capture-store.js'
import { isPlaceholder } from './placeholder.js'
import type { SavedStore } from './saved-state.js'
import { stageStore } from './stage-store.js'
import { isPresentation } from './unsaved.js'
import { defaultsOf } from './updates/tokens.js'
import { updateRow } from './updates/update-values.js'

type Named = Pick<Definition, 'kind' | 'name'>

/**
 * Keeps the restored state whose definitions the page lacks, as when a level's code has yet to load. Each part is handed
 * over once the world uses its definition, or before the next tick once the page has made it.
 */
export class UnknownState implements StateKeeper {
  /** What each unknown service had saved, by its name. */
  readonly services = new Map<string, unknown>()
  /** The values of the pending events of each unknown kind, by its name. */
  readonly events = new Map<string, AnyValues[]>()
  /** The stores that have taken over from placeholders, and whose services have yet to follow. */
  readonly #takenOver = new Set<Store>()
  readonly #warnedOf = new Set<string>()
  #stopLooking: (() => void) | undefined

  constructor(private readonly world: WorldInternals) {}

  /** The definitions that have state here, apart from events, which need none to be carried. */
  list(): Named[] {
    const { components, resources } = this.world.registry
    const stores = [...components, ...resources].filter((store) => isPlaceholder(store.definition) && holdsState(store))
    const services = Array.from(this.services.keys(), (name): Named => ({ kind: 'service', name }))
    return [...stores.map(({ definition }) => definition), ...services]
  }

  /** Ends a restore: warns of what is new here, and starts to look out for it. */
  watch(): void {
    const unknown = this.list()
    if (unknown.length === 0) return
    this.#stopLooking ??= this.world.observe(
      { tickWillStart: () => this.#lookOnPage() },
      { name: 'playset/unknown-state', before: '*' },
    )
    const fresh = unknown.filter(({ name }) => !this.#warnedOf.has(name))
    if (fresh.length === 0) return
    for (const { name } of fresh) this.#warnedOf.add(name)
    const describe = (each: Named): string =>
      definitionsOnPage(each).length > 1 ? `${each.name} (the page has two: choose one with "uses")` : each.name
    console.warn(
      `Playset: this save has state of ${fresh.map(describe).join(', ')}, for which there is no one definition. ` +
        'It is kept, also in later saves, until there is. If that is gone for good, list its name in the "dropped" option.',
    )
  }

  takeOver(store: Store, definition: Component | Resource): boolean {
    if (!isPlaceholder(store.definition)) return false
    const { world } = this
    const all = Uint32Array.from({ length: definition.kind === 'resource' ? 1 : world.entities.at.length }, (_, i) => i)
    const saved = captureStore(store, all, { forHash: false })
    store.define(definition)
    for (const index of all.filter((each) => store.has(each))) {
      store.endAccessor(index)
      store.table.reset(index)
      store.changes.mark(index)
    }
    // A restore that is under way writes the rows again anyway.
    if (!saved || isPlaceholder(definition) || isPresentation(store) || world.restoring) return true
    try {
      fillStore(store, stageStore(definition, saved), all)
      if (saved.definition) updateDefaults(store, saved)
    } catch (thrown) {
      world.report(thrown as PlaysetError)
    }
    this.#takenOver.add(store)
    return true
  }

  learnt(definition: Definition): void {
    const { kind, name } = definition
    if (this.world.restoring) return
    if (kind === 'event') {
      for (const values of this.events.get(name) ?? []) fitEvent(definition, values)
      this.events.delete(name)
    } else if (kind === 'service') {
      if (this.services.has(name)) this.#restore(definition)
    } else if (kind === 'component' && this.#takenOver.delete(this.world.registry.store(definition))) {
      // No hook has run for its rows, as in any restore, so its services have to find them.
      for (const service of definition.options.services ?? []) {
        const isKept = this.services.has(service.name)
        this.world.use(service)
        if (!isKept) this.#restore(service)
      }
    }
  }

  #restore(service: Service): void {
    const { world } = this
    const state = world.service(service)
    const saved = this.services.has(service.name) ? this.services.get(service.name) : service.save?.(state, world)
    this.services.delete(service.name)
    service.restore?.(state, saved, unchangedContext(world))
  }

  #lookOnPage(): void {
    const unknown = this.list()
    this.world.use(...unknown.flatMap((each) => onlyOnPage(each) ?? []))
    if (unknown.length > 0) return
    this.#stopLooking?.()
    this.#stopLooking = undefined
  }
}

/** For rows whose ranks are their indices. */
function updateDefaults(store: Store, saved: SavedStore): void {
  const before = [saved.definition!.defaults]
  const after = [defaultsOf(store.definition.fields)]
  saved.ranks.forEach((index, row) => updateRow({ store, index, saved, row, before, after }))
}

/** A placeholder does not know its resource's defaults, so its row counts from when a restore has filled it. */
function holdsState({ definition, table, count }: Store): boolean {
  return definition.kind === 'resource' ? table.written[0] !== 0 : count > 0
}
