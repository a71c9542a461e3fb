import {
  checkValues,
  isDevelopment,
  PlaysetError,
  type AnyValues,
  type Component,
  type ComponentEntry,
  type Store,
} from '#core'
import { Sync } from '../world/react-sync.js'
import type { EntityHandle } from './entity-handle.js'
import { fieldValuesOf, followsRef, sameValue } from './prop-values.js'

/** A tag that has just unmounted, kept in development in case a hot reload is about to mount it again. */
export interface UnmountedTag {
  readonly tag: TagBinding
  /** The component's values; none if a system had removed it. */
  readonly state: AnyValues | undefined
}

/** One mounted JSX tag, which owns one component of one entity. Where two tags name one component, the later rules. */
export class TagBinding {
  readonly store: Store
  /** The props as last written. */
  #values: AnyValues
  /** The tick at which it was put on the entity; -1 before. */
  #attachedAt = -1
  /** The component was there before a tag from `<Each>`, and so must outlast it. */
  #isBorrowed = false
  #stopListening: (() => void)[] | undefined
  #stopPolling: (() => void) | undefined

  constructor(
    private readonly handle: EntityHandle,
    private readonly component: Component,
    private props: AnyValues,
    /** The same for as long as React keeps the tag's state. */
    private readonly identity: object,
  ) {
    this.store = handle.world.registry.store(component)
    this.#values = fieldValuesOf(component, props)
  }

  /** What to add to the entity. Bad props are reported and left out. */
  entry(): ComponentEntry {
    return [this.component, this.#usable(this.#values)]
  }

  /** Puts the component on an entity that has already been committed. */
  attach(): void {
    const { handle, store } = this
    const reloaded = handle.unmountedTags?.get(store)
    const rival = handle.tags.findLast((tag) => tag !== this && tag.store === store)
    if (reloaded && (reloaded.tag.identity === this.identity || reloaded.tag.component !== this.component)) {
      this.#resume(reloaded)
    } else if (rival && this.#isPresent) {
      this.#isBorrowed = rival.#isBorrowed
      this.#write(rival.#values, this.#values)
    } else {
      this.#isBorrowed = handle.isAdopted && this.#isPresent
      this.fillRequired()
      handle.world.addAll(handle.entity, [this.entry()])
    }
    this.connect()
  }

  /** Gives this prefab's values to the parts that came earlier in the same commit, so that JSX order does not matter. */
  fillRequired(): void {
    const { handle } = this
    const { world } = handle
    for (const { store, values } of this.store.requirements) {
      if (!values || !store.has(handle.index)) continue
      const owner = handle.tags.findLast((tag) => tag.store === store)
      if (handle.isCommitted && (!owner || owner.#attachedAt !== world.tick)) continue
      store.write(handle.index, { ...values, ...(owner && owner.#usable(owner.#values, false)) })
    }
  }

  /** Starts what needs the entity to exist: listeners, and following refs. */
  connect(): void {
    const { world } = this.handle
    this.#attachedAt = world.tick
    this.#listen()
    this.#pollRefs()
  }

  update(props: AnyValues): void {
    if (props === this.props) return
    this.props = props
    this.#sync()
    this.#listen()
    this.#pollRefs()
  }

  detach(): void {
    this.#stopListening?.forEach((stop) => stop())
    this.#stopPolling?.()
    const { handle, store } = this
    if (!handle.isAlive) return
    const wasRuling = this.#isRuling
    handle.tags.splice(handle.tags.indexOf(this), 1)
    const rival = handle.tags.findLast((tag) => tag.store === store)
    if (rival) return wasRuling ? this.#write(this.#values, rival.#values) : undefined
    if (isDevelopment())
      handle.noteUnmounted({ tag: this, state: this.#isPresent ? store.table.read(handle.index) : undefined })
    if (this.#isBorrowed || store === handle.world.registry.base || this.#requirers().length > 0) {
      this.#write(this.#values, {})
    } else {
      handle.world.remove(handle.entity, this.component)
    }
  }

  get #isPresent(): boolean {
    return this.handle.isAlive && this.store.has(this.handle.index)
  }

  get #isRuling(): boolean {
    return this.handle.tags.findLast((tag) => tag.store === this.store) === this
  }

  #sync(): void {
    const previous = this.#values
    this.#values = fieldValuesOf(this.component, this.props)
    if (this.#isRuling) this.#write(previous, this.#values)
  }

  /** Writes the props that differ, and gives those that were dropped their defaults. */
  #write(previous: AnyValues, next: AnyValues): void {
    if (!this.#isPresent) return
    let changed: Record<string, unknown> | undefined
    for (const name in previous) {
      if (!(name in next) && name in this.component.fields) (changed ??= {})[name] = this.#defaultOf(name)
    }
    for (const name in next) {
      if (sameValue(previous[name], next[name])) continue
      const value = next[name]
      const axes = this.component.fields[name]?.axes
      const partial = axes && Array.isArray(value) && value.length > 0 && value.length <= axes.length
      // A prop is the whole vector: an axis that it leaves out is at its default, as on the first mount.
      const initial = partial ? (this.component.fields[name].initial as AnyValues) : {}
      ;(changed ??= {})[name] = partial
        ? axes.map((axis, i) => (value[i] === undefined ? initial[axis] : value[i]))
        : value
    }
    if (changed) this.handle.world.set(this.handle.entity, this.component, this.#usable(changed))
  }

  #resume({ tag, state }: UnmountedTag): void {
    this.#isBorrowed = tag.#isBorrowed
    if (!state) return
    this.handle.world.addAll(this.handle.entity, [[this.component, this.#usable(state, false)]])
    this.#write(tag.#values, this.#values)
  }

  #requirers(): Store[] {
    const { world, index } = this.handle
    return world.registry.storesAt(index).filter(({ requirements }) => requirements.some((r) => r.store === this.store))
  }

  /** What the field would be with no prop: a prefab's value for it, else the schema's. */
  #defaultOf(name: string): unknown {
    const fromPrefabs = this.#requirers().map(
      ({ requirements }) => requirements.find(({ store }) => store === this.store)!.values?.[name],
    )
    return fromPrefabs.findLast((value) => value !== undefined) ?? this.component.fields[name].initial
  }

  /** Those of the values that fit their fields. One bad prop must not take the running game down. */
  #usable(values: AnyValues, report: boolean = true): AnyValues {
    const { component, handle } = this
    try {
      checkValues(component.name, component.fields, values)
      return values
    } catch (thrown) {
      const entries = Object.entries(values)
      if (entries.length > 1) {
        return Object.assign({}, ...entries.map(([name, value]) => this.#usable({ [name]: value }, report)))
      }
      const { code, message } = thrown as PlaysetError
      const announce = (): void => {
        const { world, entity } = handle
        world.faults.announce(new PlaysetError(code, `On ${world.describe(entity)}: ${message}`, { entity }))
      }
      if (report) handle.world.service(Sync).defer(announce)
      return {}
    }
  }

  #listen(): void {
    const { listeners } = this.component.options
    if (!listeners || this.#stopListening || !Object.keys(listeners).some((name) => this.props[name])) return
    const { world, entity } = this.handle
    if (entity === 0) return
    this.#stopListening = Object.entries(listeners).map(([name, type]) =>
      world.eventLog.listen(world.eventLog.channel(type), entity, {
        name: `${this.component.name} ${name}`,
        call: (event) => (this.props[name] as ((event: unknown) => void) | undefined)?.(event),
      }),
    )
  }

  #pollRefs(): void {
    if (this.#stopPolling) return
    for (const name in this.props) {
      if (!followsRef(this.component.fields[name], this.props[name])) continue
      const sync = this.handle.world.service(Sync)
      const poll = (): void => this.#sync()
      sync.pollers.add(poll)
      sync.schedule()
      this.#stopPolling = () => void sync.pollers.delete(poll)
      return
    }
  }
}
