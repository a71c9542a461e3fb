import { isDevelopment } from '../errors/development.js'
import { PlaysetError } from '../errors/playset-error.js'
import type { Activity } from './change-log.js'
import type { Component, ComponentEntry, EntityContext, Resource } from './definitions.js'
import { PRESENTATION_NAME, type Entities, type Entity } from './entities.js'
import { checkValues } from './field-values.js'
import { QueryCache, type QueryTerm } from './query.js'
import { sameFields, type AnyValues } from './schema.js'
import { Store, type Requirement } from './store.js'

/** What the stores need of their world. */
export interface RegistryHost {
  /** Called when a component is first used, or replaced by another of its name. */
  install(component: Component): void
  runHook(hook: (context: EntityContext) => void, hookName: string, store: Store, entity: Entity): void
  /** Notes which entity was being visited when something was thrown. */
  blame(thrown: unknown, entity: Entity): void
}

/** A tree of the queries made so far, one level per term, so that finding one allocates nothing. */
export class QueryNode {
  query: QueryCache | undefined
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
  /** By name, so that the order of hooks does not depend on which component was used first. Replaced, never mutated. */
  withRemoveHooks: readonly Store[] = []
  readonly #byComponent = new Map<Component | Resource, Store>()
  readonly #byResource = new Map<Component | Resource, Store>()
  readonly #byName = new Map<string, Store>()
  /** The node of the query with no terms. */
  readonly queries = new QueryNode([], [])
  /** Loops ask for one component over and over, which this spares the map. */
  #lastComponent: Component | undefined
  #lastStore: Store | undefined

  constructor(
    readonly entities: Entities,
    readonly activity: Activity,
    private readonly host: RegistryHost,
    base: Component,
  ) {
    this.base = this.store(base)
  }

  store(component: Component): Store {
    return component === this.#lastComponent && this.#lastStore ? this.#lastStore : this.#lookUp(component)
  }

  resource(resource: Resource): Store {
    return this.#byResource.get(resource) ?? this.#register(resource, 'resource')
  }

  query(terms: readonly QueryTerm[]): QueryCache {
    return this.queryAt(terms.reduce((node, term) => this.narrow(node, term), this.queries))
  }

  narrow(node: QueryNode, term: QueryTerm): QueryNode {
    return term?.kind === 'not' ? node.next(this.store(term.component), true) : node.next(this.store(term), false)
  }

  queryAt(node: QueryNode): QueryCache {
    return (node.query ??= new QueryCache(this, node.required, node.excluded))
  }

  /** The components that an entity has. */
  storesAt(index: number): Store[] {
    return this.components.filter((store) => store.has(index))
  }

  blame(thrown: unknown, entity: Entity): void {
    this.host.blame(thrown, entity)
  }

  /** Hands all changes to their readers; see `ChangeLog.collect`. */
  collectChanges(always: boolean): void {
    for (let i = 0; i < this.components.length; i++) this.components[i].changes.collect(always)
    for (let i = 0; i < this.resources.length; i++) this.resources[i].changes.collect(always)
  }

  #lookUp(component: Component): Store {
    const store = this.#byComponent.get(component)
    if (!store) return this.#register(component, 'component')
    this.#lastComponent = component
    return (this.#lastStore = store)
  }

  #register(definition: Component | Resource, kind: 'component' | 'resource'): Store {
    if (definition?.kind !== kind) {
      const given = definition?.kind ? `the ${definition.kind} ${definition.name}` : typeof definition
      throw new PlaysetError(
        'INVALID_DEFINITION',
        `Expected a ${kind}, but got ${given}. Check the import, and give values as [Component, { ... }].`,
      )
    }
    const known = this.#byName.get(`${kind} ${definition.name}`)
    if (known && !sameFields(known.definition.fields, definition.fields) && !isDevelopment()) {
      throw new PlaysetError(
        'DEFINITION_CONFLICT',
        `Two different ${kind}s are named "${definition.name}". Rename one of them.`,
      )
    }
    const requirements = definition.kind === 'component' ? this.#requirementsOf(definition) : []
    const store = known ?? this.#newStore(definition)
    // A definition that only wraps the known one, as a JSX tag does, leaves its views and columns in use.
    if (known?.definition.fields !== definition.fields) this.#define(store, definition)
    if (!known && kind === 'resource') store.add(0)
    store.requirements = requirements
    this.#byName.set(`${kind} ${definition.name}`, store)
    if (definition.kind === 'resource') this.#byResource.set(definition, store)
    else this.#install(definition, store)
    return store
  }

  #install(component: Component, store: Store): void {
    this.withRemoveHooks = this.components
      .filter(({ definition }) => (definition as Component).options.onRemove)
      .toSorted((a, b) => (a.definition.name < b.definition.name ? -1 : 1))
    store.hasAddHook = (store.definition as Component).options.onAdd !== undefined
    store.makesPresentation =
      component.name === PRESENTATION_NAME || store.requirements.some((part) => part.store.makesPresentation)
    this.#byComponent.set(component, store)
    this.definitions.push(component)
    try {
      this.host.install(component)
    } catch (thrown) {
      // Or the next use would succeed without its systems.
      this.#byComponent.delete(component)
      this.#lastStore = undefined
      this.definitions.pop()
      throw thrown
    }
  }

  #define(store: Store, definition: Component | Resource): void {
    if (definition.kind === 'resource') return store.define(definition, 1, () => undefined)
    store.define(definition, this.entities.at.length, (field) => {
      const hook = definition.options.onChange?.[field]
      return hook && ((index) => this.host.runHook(hook, `onChange.${field}`, store, this.entities.at[index]))
    })
  }

  #newStore(definition: Component | Resource): Store {
    if (definition.kind === 'resource') {
      const store = new Store(definition, new Int32Array(1), 1, this.activity)
      this.resources.push(store)
      return store
    }
    const position = this.components.length
    const signatures = (this.signatures[position >> 5] ??= new Int32Array(this.entities.capacity))
    return (this.components[position] = new Store(definition, signatures, 1 << position, this.activity))
  }

  /** Flattens `requires`. Values that a component gives win over those given by what it requires. */
  #requirementsOf(component: Component): Requirement[] {
    const merged = new Map<Store, AnyValues | undefined>()
    const merge = (store: Store, values: AnyValues | undefined): void =>
      void merged.set(store, values ? { ...merged.get(store), ...values } : merged.get(store))
    const direct = (component.options.requires ?? []).map((entry) => {
      const store = this.store(componentOf(entry))
      const values = valuesOf(entry)
      if (values) checkValues(store.definition.name, store.table.fields, values)
      return { store, values }
    })
    for (const { store } of direct) for (const inner of store.requirements) merge(inner.store, inner.values)
    for (const { store, values } of direct) merge(store, values)
    return [...merged].map(([store, values]) => ({ store, values }))
  }
}
