import { isDevelopment, type Component, type ComponentEntry, type EventType } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { readRow } from '#core/kernel/ecs/table.js'
import { listenInOrder } from '../world/listen-in-order.js'
import { endLoan, lend } from '#core/services/saves/lent-rows.js'
import { Overlays } from '#core/services/saves/overlays.js'
import { Sync } from '../world/react-sync.js'
import { reportBadJsx, usableValues } from './bad-props.js'
import type { EntityHandle } from './entity-handle.js'
import { isRequired, prefabValues } from './prefab-values.js'
import { changedNames, changedValues, fieldValuesOf, followsRef } from './prop-values.js'
import { editsInThisCommit } from './tag-edits.js'

/** How a tag left its component, in case a hot reload is about to mount it again. */
interface LeftBehind {
  /** The component's values; none if a system had removed it. */
  readonly state: AnyValues | undefined
  /** What it requires, but a system had removed. */
  readonly missingParts: readonly Store[]
}

/** One mounted JSX tag, which owns one component of one entity. Where two tags name one component, the later one is active. */
export class TagBinding {
  readonly store: Store
  /** The props as last written. */
  #values: AnyValues
  /** Whether it is inside `<Each>`, and the component was there before. Its props are then only laid over the values. */
  #isOverlay = false
  /** How to stop following each prop that is a listener or a ref. */
  #stops: Map<string, () => void> | undefined
  /** Whether React state mounted it, on an entity from an earlier commit. */
  isFromState = false
  /** The props that React state has changed, as they were before. */
  #valuesBeforeState: Record<string, unknown> | undefined
  #leftBehind: LeftBehind | undefined

  constructor(
    private readonly handle: EntityHandle,
    readonly component: Component,
    public props: AnyValues,
    /** A ref of the tag, which is the same for as long as React keeps its state. In a leaf, its slot among the children. */
    public anchor: object | number,
  ) {
    this.store = handle.world.registry.store(component)
    this.#values = fieldValuesOf(component, props)
  }

  /** Its part in the entity's declaration, with refs as they were given. See `declaration.ts`. */
  get declaredValues(): AnyValues | undefined {
    if (this.isFromState) return undefined
    const refs = Object.entries(this.props).filter(([name, prop]) => followsRef(this.component.fields[name], prop))
    return { ...this.#values, ...Object.fromEntries(refs), ...this.#valuesBeforeState }
  }

  /** Notes that the props which it has just written are the game's, and not play's. */
  markDeclared(values: AnyValues = this.#values): void {
    if (this.#isPresent && !this.isFromState && !this.#isOverlay) this.store.table.declare(this.handle.index, values)
  }

  /** What to add to the entity. */
  entry(): ComponentEntry {
    return [this.component, usableValues(this.component, this.#values, this.handle)]
  }

  /** False, with a report, for a tag that asks for presentation of an entity that was made without. */
  fitsEntity(): boolean {
    if (!this.store.makesPresentation || this.handle.entity < 0) return true
    const message = 'it cannot become presentation-only now. Put the tag directly inside the <Entity> from the start.'
    reportBadJsx(this.handle, 'INVALID_DEFINITION', message)
    return false
  }

  /** Puts the component on an entity from an earlier commit. */
  attach(): void {
    if (!this.fitsEntity()) return
    const isResumed = isDevelopment() && this.#resumeAfterHotReload()
    if (!isResumed) this.#takeOver()
    this.markDeclared()
    this.connect()
  }

  /** Starts what needs the entity to exist: listeners, and following refs. */
  connect(): void {
    const { handle, component, props } = this
    if (!handle.isAlive) return
    for (const name in props) {
      const event = component.options.listeners?.[name]
      if (!(event ? props[name] : followsRef(component.fields[name], props[name])) || this.#stops?.has(name)) continue
      this.#stops ??= new Map()
      this.#stops.set(name, event ? this.#listen(name, event) : this.#followRefs())
    }
  }

  disconnect(): void {
    this.#stops?.forEach((stop) => stop())
    this.#stops = undefined
  }

  update(props: AnyValues): void {
    if (props === this.props) return
    this.props = props
    this.#writeProps()
    this.connect()
  }

  detach(): void {
    this.disconnect()
    const { handle, store } = this
    const wasActive = handle.activeTag(store) === this
    handle.removeTag(this)
    if (!handle.isAlive) return this.#write(this.#values, {})
    const next = handle.activeTag(store)
    if (!next) this.#remove()
    else if (wasActive) this.#write(this.#values, next.#values)
  }

  get #isPresent(): boolean {
    return this.handle.isAlive && this.store.has(this.handle.index)
  }

  /** Adds the component, or takes it over from an earlier tag of the same component. */
  #takeOver(): void {
    const earlier = this.handle.tags.findLast((tag) => tag !== this && tag.store === this.store)
    if (!earlier || !this.#isPresent) return this.#add()
    this.#isOverlay = earlier.#isOverlay
    this.#write(earlier.#values, this.#values)
  }

  #add(): void {
    const { handle, store } = this
    this.#isOverlay = this.#isPresent && handle.lent?.has(store) === false
    if (this.#isOverlay) return this.#write({}, this.#values)
    const { added } = editsInThisCommit(handle)
    for (const { store: part, values } of store.requirements) {
      if (!part.has(handle.index)) {
        added.add(part)
      } else if (values && added.has(part)) {
        // An earlier tag of this commit brought it, before the prefab could give its values.
        const owner = handle.activeTag(part)
        part.write(handle.index, prefabValues(handle, part))
        if (owner) part.write(handle.index, usableValues(owner.component, owner.#values))
      }
    }
    if (!this.#isPresent) added.add(store)
    for (const part of added) lend(handle.world, handle, part)
    if (handle.isAlive) handle.world.addAll(handle.entity, [this.entry()])
  }

  #remove(): void {
    const { handle, store } = this
    const { unmounted } = editsInThisCommit(handle)
    unmounted.set(store, this)
    if (isDevelopment()) this.#prepareForHotReload()
    if (this.#mustStay) return this.#write(this.#values, {})
    handle.world.remove(handle.entity, this.component)
    endLoan(handle.world, handle, store)
    // Parts whose own tags went earlier in this commit, and that stayed only for this prefab.
    for (const { store: part } of store.requirements.toReversed()) {
      const tag = unmounted.get(part)
      if (tag && !handle.activeTag(part) && !tag.#mustStay) handle.world.remove(handle.entity, tag.component)
    }
  }

  /** Whether the component outlasts its tag. */
  get #mustStay(): boolean {
    const { handle, store } = this
    return this.#isOverlay || store === handle.world.registry.base || isRequired(handle, store)
  }

  #prepareForHotReload(): void {
    const { handle, store } = this
    const parts = store.requirements.map((requirement) => requirement.store)
    this.#leftBehind = {
      state: this.#isPresent ? readRow(store.table, handle.index) : undefined,
      missingParts: parts.filter((part) => !part.has(handle.index)),
    }
  }

  /**
   * Keeps the component's values across a hot reload, and gives false if this is none. Fast Refresh either runs a tag's
   * effects again, or swaps it for the tag of the new definition.
   */
  #resumeAfterHotReload(): boolean {
    const earlier = editsInThisCommit(this.handle).unmounted.get(this.store)
    const isSameTag = earlier?.anchor === this.anchor && typeof this.anchor === 'object'
    if (!earlier || (!isSameTag && earlier.component === this.component)) return false
    if (earlier.#isOverlay) return false
    const { world, entity } = this.handle
    const { state, missingParts } = earlier.#leftBehind!
    if (!state) return true
    const kept = usableValues(this.component, state)
    world.addAll(entity, [[this.component, kept]])
    for (const part of missingParts) world.remove(entity, part.definition as Component)
    // Once more, since `onAdd` has just run again.
    if (this.#isPresent) world.set(entity, this.component, kept)
    this.#write(earlier.#values, this.#values)
    return true
  }

  /** Passes the entity's events to the latest value of a listener prop. */
  #listen(prop: string, type: EventType): () => void {
    const { world, entity } = this.handle
    return listenInOrder(world, type, entity, {
      // No tag of a leaf has a listener.
      ref: this.anchor as object,
      inside: this.handle,
      placeInRef: () => Object.keys(this.props).indexOf(prop),
      name: `${this.component.name} ${prop}`,
      call: (event) => (this.props[prop] as ((event: unknown) => void) | undefined)?.(event),
    })
  }

  #followRefs(): () => void {
    return this.handle.world.service(Sync).poll(() => this.#writeProps())
  }

  #writeProps(): void {
    const previous = this.#values
    this.#values = fieldValuesOf(this.component, this.props)
    const changed = changedNames(previous, this.#values)
    if (changed.length === 0) return
    if (this.handle.activeTag(this.store) === this) this.#write(previous, this.#values)
    const { isFollowingWorld, tree } = this.handle.world.service(Sync)
    for (const name of changed) {
      if (this.#valuesBeforeState && name in this.#valuesBeforeState) continue
      if (isFollowingWorld || followsRef(this.component.fields[name], this.props[name])) {
        this.markDeclared({ [name]: true })
        tree.noteChange(this.handle)
      } else {
        this.#valuesBeforeState = { ...this.#valuesBeforeState, [name]: previous[name] }
      }
    }
  }

  #write(previous: AnyValues, next: AnyValues): void {
    const { handle, component, store } = this
    if (this.#isOverlay) return this.#layOver(previous, next)
    if (!this.#isPresent) return
    const changed = changedValues(component, previous, next, () => prefabValues(handle, store))
    if (changed) handle.world.set(handle.entity, component, usableValues(component, changed, handle))
  }

  #layOver(previous: AnyValues, next: AnyValues): void {
    const { handle, component, store } = this
    // A bad prop is reported when it comes, and not again with each change to another.
    const changed = changedNames(previous, next).filter((name) => name in next)
    usableValues(component, Object.fromEntries(changed.map((name) => [name, next[name]])), handle)
    handle.world.service(Overlays).set(handle, handle.entity, store, usableValues(component, next))
  }
}
