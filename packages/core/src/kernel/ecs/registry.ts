import type { EntityWorld } from '../world/entity-world.js'
import {
  checkKind,
  type Component,
  type ComponentEntry,
  type Definition,
  type EventType,
  type Resource,
} from './definitions.js'
import { PRESENTATION_NAME } from './entities.js'
import { checkValues } from './field-values.js'
import { redefine } from './hot-reload.js'
import { countDefinitions, isHotReload, refuseNamesakes } from './namesakes.js'
import { keyOf, onlyOnPage } from './page-definitions.js'
import { PrefabListeners, splitListeners, type PrefabListener } from './prefab-listeners.js'
import { QueryCache, type QueryTerm } from './query.js'
import type { AnyValues } from './schema.js'
import { Store, type Requirement } from './store.js'

/** A tree of the queries made so far, one level per term, so that finding one allocates nothing. */
export class QueryNode {
  /** It has a starting value so that every node has the same shape for the optimiser. */
  query: QueryCache | undefined = undefined
  readonly #with = new Map<Store, QueryNode>()
  readonly #without = new Map<Store, QueryNode>()

  constructor(
    readonly required: readonly Store[],
    readonly excluded: readonly Store[],
  ) {}

  next(store: Store, excludes: boolean): QueryNode {
    const branches = excludes ? this.#without : this.#with
    let next = branches.get(store)
    if (next) return next
    const { required, excluded } = this
    next = excludes ? new QueryNode(required, [...excluded, store]) : new QueryNode([...required, store], excluded)
    branches.set(store, next)
    return next
  }
}

export function componentOf(entry: ComponentEntry): Component {
  return Array.isArray(entry) ? entry[0] : (entry as Component)
}

export function valuesOf(entry: ComponentEntry): AnyValues | undefined {
  return Array.isArray(entry) ? entry[1] : undefined
}

/** Holds saved state whose definitions a world does not know, and hands it over when it learns them. */
export interface StateKeeper {
  /** Gives the store of a placeholder the definition that it stood in for, and gives true. Other stores give false. */
  takeOver(store: Store, definition: Component | Resource): boolean
  /** The world has learnt a definition of any kind. */
  learnt(definition: Definition): void
}

/** The stores and queries of one world. A definition is identified by its name. */
export class Registry {
  /** Component stores; the one at position p owns bit p % 32 of `signatures[p >> 5]`. */
  readonly components: Store[] = []
  readonly resources: Store[] = []
  readonly signatures: Int32Array[] = []
  /** Every component definition that was used, replaced ones too, in the order of first use. */
  readonly definitions: Component[] = []
  /** The store of the component that every entity has. */
  readonly base: Store
  /** The stores that have an `onRemove` hook, sorted by name so that their order does not depend on first use. */
  withRemoveHooks: readonly Store[] = []
  readonly #ofComponent = new Map<Component, Store>()
  readonly #ofResource = new Map<Resource, Store>()
  /** By `keyOf`. */
  readonly byName = new Map<string, Store>()
  readonly #events = new Set<EventType>()
  readonly #eventsByName = new Map<string, EventType>()
  /** How many definitions the page had made before this world. */
  readonly madeBefore = countDefinitions()
  keeper: StateKeeper | undefined
  readonly prefabListeners = new PrefabListeners()
  /** The node of the query with no terms. */
  readonly queries = new QueryNode([], [])
  /** The last two lookups. Loops ask for the same components over and over, and this is faster than the map. */
  #lastComponent: Component | undefined
  #lastStore: Store | undefined
  #earlierComponent: Component | undefined
  #earlierStore: Store | undefined

  constructor(
    readonly world: EntityWorld,
    base: Component,
  ) {
    this.base = this.store(base)
  }

  store(component: Component): Store {
    if (component === this.#lastComponent && this.#lastStore) return this.#lastStore
    return component === this.#earlierComponent && this.#earlierStore ? this.#earlierStore : this.#lookUp(component)
  }

  /** Like `store`, for one of several components that are given together. */
  storeAmong(component: Component, entries: readonly ComponentEntry[]): Store {
    if (component !== this.#lastComponent && !this.#ofComponent.has(component))
      refuseNamesakes(entries.map(componentOf))
    return this.store(component)
  }

  /** The event that a save means by a name: the one that this world has used, or else the page's. */
  eventNamed(name: string): EventType | undefined {
    return this.#eventsByName.get(name) ?? onlyOnPage<EventType>({ kind: 'event', name })
  }

  useEvent(type: EventType): void {
    if (this.#events.has(type)) return
    checkKind(type, 'event')
    const known = this.#eventsByName.get(type.name)
    if (!known || isHotReload(known, type, this.madeBefore)) this.#eventsByName.set(type.name, type)
    this.#events.add(type)
    this.keeper?.learnt(type)
  }

  resource(resource: Resource): Store {
    return this.#ofResource.get(resource) ?? this.#learn(resource, 'resource', this.#ofResource)
  }

  narrow(node: QueryNode, term: QueryTerm): QueryNode {
    const excludes = term?.kind === 'not'
    return node.next(this.store(excludes ? term.component : term), excludes)
  }

  queryAt(node: QueryNode): QueryCache {
    return (node.query ??= new QueryCache(this.world, node.required, node.excluded))
  }

  /** Hands all changes to their readers; see `ChangeLog.collect`. */
  collectChanges(always: boolean): void {
    for (let i = 0; i < this.components.length; i++) this.components[i].changes.collect(always)
    for (let i = 0; i < this.resources.length; i++) this.resources[i].changes.collect(always)
  }

  #lookUp(component: Component): Store {
    const store = this.#ofComponent.get(component) ?? this.#learn(component, 'component', this.#ofComponent)
    this.#earlierComponent = this.#lastComponent
    this.#earlierStore = this.#lastStore
    this.#lastComponent = component
    this.#lastStore = store
    return store
  }

  #learn<D extends Component | Resource>(definition: D, kind: D['kind'], known: Map<D, Store>): Store {
    checkKind(definition, kind)
    const store = this.#register(definition)
    known.set(definition, store)
    this.keeper?.learnt(definition)
    return store
  }

  #register(definition: Component | Resource): Store {
    const { kind, fields } = definition
    const listeners: PrefabListener[] = []
    const requirements = kind === 'component' ? this.#requirementsOf(definition, listeners) : []
    const store = this.byName.get(keyOf(definition)) ?? this.#newStore(definition)
    this.byName.set(keyOf(definition), store)
    // A definition that only wraps the known one, as a JSX tag does, has the same fields.
    if (store.definition.fields !== fields && !this.keeper?.takeOver(store, definition)) {
      if (!isHotReload(store.definition, definition, this.madeBefore)) return store
      redefine(this, store, definition)
    }
    store.requirements = requirements
    this.prefabListeners.set(store, listeners)
    if (kind === 'component') this.#install(definition, store)
    return store
  }

  #install(component: Component, store: Store): void {
    const { name, options } = component
    this.withRemoveHooks = this.components
      .filter(({ definition }) => (definition as Component).options.onRemove)
      .toSorted((a, b) => (a.definition.name < b.definition.name ? -1 : 1))
    store.hasAddHook = !!options.onAdd
    store.makesPresentation =
      name === PRESENTATION_NAME || store.requirements.some((part) => part.store.makesPresentation)
    this.world.schedule.install(name, options.systems, () => store.count === 0)
    this.definitions.push(component)
    this.world.wake()
  }

  #newStore(definition: Component | Resource): Store {
    const { world } = this
    if (definition.kind === 'resource') {
      const store = new Store(world, definition, new Int32Array(1), 1)
      store.add(0)
      this.resources.push(store)
      return store
    }
    const position = this.components.length
    const signatures = (this.signatures[position >> 5] ??= new Int32Array(world.capacity))
    const store = new Store(world, definition, signatures, 1 << position)
    this.components.push(store)
    return store
  }

  /**
   * Flattens `requires`. Values that a component gives win over those given by what it requires. The listeners
   * that it gives are added to `listeners`.
   */
  #requirementsOf(component: Component, listeners: PrefabListener[]): Requirement[] {
    const { requires = [] } = component.options
    const direct = requires.map((entry) => {
      const store = this.storeAmong(componentOf(entry), requires)
      const { values, listeners: given } = splitListeners(component, componentOf(entry), valuesOf(entry))
      listeners.push(...given)
      if (values) checkValues(store.definition.name, store.definition.fields, values)
      return { store, values }
    })
    const merged = new Map<Store, AnyValues | undefined>()
    for (const { store, values } of [...direct.flatMap((part) => part.store.requirements), ...direct]) {
      merged.set(store, values ? { ...merged.get(store), ...values } : merged.get(store))
    }
    return [...merged].map(([store, values]) => ({ store, values }))
  }
}

/** The components that an entity has. */
export function storesAt(registry: Registry, index: number): Store[] {
  return registry.components.filter((store) => store.has(index))
}
