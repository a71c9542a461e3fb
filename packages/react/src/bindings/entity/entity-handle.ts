import { isValidElement, type ReactNode } from 'react'
import { isDevelopment, Presentation, type Component, type ComponentEntry, type Entity } from '#core'
import { isSameData } from '#core/kernel/ecs/plain-data.js'
import type { Store } from '#core/kernel/ecs/store.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import type { Declaration, Declared } from '#core/services/saves/declared.js'
import { Hidden } from '../../render/view/hidden.js'
import { startPointingFor } from '../pointing/clickable.js'
import type { Place } from '../world/place.js'
import { Sync } from '../world/react-sync.js'
import { declarationOf, type DeclaredLabels } from './declaration.js'
import { moveRef, writeLabels } from './entity-props.js'
import { Updates, type EntityTick } from './entity-updates.js'
import type { EntityProps } from './entity.js'
import { prefabValues } from './prefab-values.js'
import { warnOfRepeatedTags } from './repeated-tags.js'
import type { TagBinding } from './tag-binding.js'
import type { TagEdits } from './tag-edits.js'

/** A ref to an entity. */
export interface EntityRef {
  /** 0 until the entity is made. A restore can change it, so read it when it is needed. */
  readonly current: Entity
}

/**
 * What an `<Entity>` is to the JSX inside it. It is made in render, where it touches nothing; the entity is made at
 * commit. Effects run children first, so tags wait here and the entity gets them all at once.
 */
export class EntityHandle implements Declared {
  readonly world: WorldInternals
  readonly parent: EntityHandle | undefined
  /** 1 for one with no parent. */
  readonly depth: number
  /** Where it stands. */
  readonly place: Place
  /** The tags inside it, in the order they mounted. */
  tags: TagBinding[] = []
  /** Whether React has yet to render its children. See `leaf-tags.ts`. */
  isLeaf = true
  /** 0 until the first commit. */
  entity: Entity = 0
  index = -1
  /** Made by the first `useEntity` inside it. */
  ref: { current: Entity } | undefined
  /** Set for an entity that `<Each>` presents: the components that its tags added, which saves leave out. */
  lent: Set<Store> | undefined
  /** Only during a commit that adds or removes tags. */
  edits: TagEdits | undefined
  /** Whether the world destroyed the entity while it was mounted. */
  isDestroyed = false
  /** Whether Suspense or Activity hides it. It is kept here too, for an entity that a restore brings back. */
  isHidden = true
  /** Whether its first effect has run, so that any further tag comes from a later commit. */
  isCommitted = false
  /** As last applied. */
  props: EntityProps | undefined
  #inside: Place | undefined
  /** Makes the `<Entity>` render again. */
  readonly render: () => void
  /** Its children as first rendered, until they are committed. */
  #firstChildren: ReactNode
  #isUnmounted = false
  /** Its `id`, `name` and `groups` from before React state changed them, if it has. */
  #declaredLabels: DeclaredLabels | undefined
  /** The tags that React state has unmounted, which it still declares. */
  #formerTags: TagBinding[] | undefined
  /** The last tag of each component that the world has unmounted. */
  #pastTags: Map<Store, TagBinding> | undefined
  /** While it is destroyed and so renders no tags: all that it has had, of which a fresh page mounts some. */
  #lastTags: TagBinding[] | undefined
  #onUpdate: { current: (tick: EntityTick) => void } | undefined
  #stopUpdates: (() => void) | undefined

  constructor(place: Place, render: () => void, firstChildren?: ReactNode) {
    this.place = place
    this.render = render
    this.#firstChildren = firstChildren
    this.world = place.world
    this.parent = place.entity
    this.depth = (place.entity?.depth ?? 0) + 1
  }

  /** The place of the JSX inside it. */
  get inside(): Place {
    const { world, scene, onStage } = this.place
    this.#inside ??= { world, entity: this, scene, onStage }
    return this.#inside
  }

  get isAlive(): boolean {
    return this.world.isAlive(this.entity)
  }

  /** The tag whose props a component follows. */
  activeTag(store: Store): TagBinding | undefined {
    return this.tags.findLast((tag) => tag.store === store)
  }

  /** Its `id`, else its `name`, else `''`. */
  get label(): string {
    const labels = this.#declaredLabels ?? this.props
    return String(labels?.id ?? labels?.name ?? '')
  }

  declaration(): Declaration {
    return declarationOf(this.#declaredLabels ?? this.props ?? {}, [
      ...(this.#formerTags ?? []),
      ...(this.#lastTags ?? this.tags),
    ])
  }

  addTag(tag: TagBinding): void {
    this.tags.push(tag)
    if (!this.isCommitted) return
    const { isFollowingWorld, tree } = this.world.service(Sync)
    if (isFollowingWorld) tree.noteChange(this)
    else tag.isFromState = true
    if (this.isAlive) tag.attach()
  }

  removeTag(tag: TagBinding): void {
    this.tags.splice(this.tags.indexOf(tag), 1)
    if (this.#isUnmounted || this.isDestroyed || tag.isFromState) return
    const { isFollowingWorld, tree } = this.world.service(Sync)
    if (isFollowingWorld) {
      this.#pastTags = (this.#pastTags ?? new Map()).set(tag.store, tag)
      tree.noteChange(this)
    } else {
      this.#formerTags = [...(this.#formerTags ?? []), tag]
    }
  }

  setDestroyed(isDestroyed: boolean): void {
    if (isDestroyed === this.isDestroyed) return
    this.isDestroyed = isDestroyed
    this.#lastTags = isDestroyed ? [...(this.#pastTags?.values() ?? []), ...this.tags] : undefined
    // When it comes back, all its tags mount again.
    if (!isDestroyed) this.#formerTags = undefined
    if (!isDestroyed || this.#pastTags) this.world.service(Sync).tree.noteChange(this)
  }

  /** Forgets its entity, so that its next commit is like its first. */
  reset(): void {
    this.setDestroyed(false)
    this.entity = 0
    this.isCommitted = false
    this.props = undefined
    for (const tag of this.tags) tag.disconnect()
  }

  /** Makes the entity, and its ancestors, for an effect that needs it before the entity's own has run. */
  ensure(): void {
    if (this.entity !== 0) return
    // A loop, since this runs at the bottom of React's own recursion.
    const unmade: EntityHandle[] = [this]
    for (let above = this.parent; above?.entity === 0; above = above.parent) unmade.push(above)
    for (const handle of unmade.toReversed()) {
      handle.#create(handle.#asksForPresentation() ? [Hidden, Presentation] : [Hidden])
      if (handle.entity === 0) return
    }
  }

  /** Applies the props of a commit. */
  commit(props: EntityProps): void {
    if (this.isCommitted) return this.#applyProps(props)
    // It starts hidden, and its layout effect shows it: under a hidden Activity none runs.
    if (this.entity === 0) this.#create([Hidden, ...this.tags.map((tag) => tag.entry())], props)
    else this.#complete(props)
    if (isDevelopment()) warnOfRepeatedTags(this)
    this.isCommitted = true
    this.#firstChildren = undefined
    // An array that has grown by `push` keeps room for many more.
    this.tags = this.tags.slice()
    for (const tag of this.tags) {
      tag.markDeclared()
      tag.connect()
    }
  }

  setHidden(hidden: boolean): void {
    this.isHidden = hidden
    if (!hidden) this.world.remove(this.entity, Hidden)
    else if (this.isAlive) this.world.add(this.entity, Hidden)
  }

  unmount(): void {
    this.#isUnmounted = true
    const sync = this.world.service(Sync)
    sync.mounted.delete(this)
    if (this.entity >= 0) sync.tree.noteMount()
    this.#setOnUpdate(undefined)
    moveRef(this.entity, this.props?.ref, undefined)
    this.world.destroy(this.entity)
    while (this.isLeaf && this.tags.length > 0) this.tags[0].detach()
  }

  noteDestroyed(): void {
    if (this.#isUnmounted) return
    const { world, entity } = this
    world.service(Sync).defer(() => {
      // An ancestor's unmounting destroys the subtree just before its descendants unmount too.
      if (this.#isUnmounted || this.isAlive) return
      this.setDestroyed(true)
      this.#setOnUpdate(undefined)
      this.render()
      try {
        this.props?.onDestroy?.({ world, entity })
      } catch (thrown) {
        world.fail(thrown, 'onDestroy', entity)
      }
    })
  }

  bindTo(entity: Entity): void {
    this.entity = entity
    this.index = this.world.entities.indexOf(entity)
    if (this.ref) this.ref.current = entity
    this.world.service(Sync).declared.set(entity, this)
  }

  #create(entries: ComponentEntry[], props?: EntityProps): void {
    const { world } = this
    const { entity: parent, scene } = this.place
    parent?.ensure()
    if (world.disposed || (parent && !parent.isAlive)) return
    if (parent?.lent) entries.push(Presentation)
    world.create(parent?.entity ?? 0, entries, scene?.open() ?? 0, (entity) => {
      this.bindTo(entity)
      const sync = world.service(Sync)
      sync.mounted.add(this)
      if (entity > 0) sync.tree.noteMount()
      if (props) this.#applyProps(props)
    })
  }

  /** Gives an entity that `ensure` made its props and tags, with the same result as making it with them. */
  #complete(props: EntityProps): void {
    this.#applyProps(props)
    if (!this.isAlive) return
    const { base } = this.world.registry
    if (this.tags.some(({ store }) => store.requirements.length > 0)) base.write(this.index, prefabValues(this, base))
    const entries = this.tags.filter((tag) => tag.fitsEntity()).map((tag) => tag.entry())
    this.world.addAll(this.entity, entries)
  }

  /** Whether a tag makes it presentation-only. `ensure` has to know before the tags' effects have run, so it looks at the JSX. */
  #asksForPresentation(): boolean {
    const isPresentationTag = (child: ReactNode): boolean => {
      if (Array.isArray(child)) return child.some(isPresentationTag)
      const type = isValidElement(child) ? (child.type as unknown as Component) : undefined
      return type?.kind === 'component' && this.world.registry.store(type).makesPresentation
    }
    return this.tags.some((tag) => tag.store.makesPresentation) || isPresentationTag(this.#firstChildren)
  }

  #applyProps(props: EntityProps): void {
    const previous = this.props
    this.props = props
    this.#noteLabels(previous, props)
    moveRef(this.entity, previous?.ref, props.ref)
    if (!this.isAlive) return this.#setOnUpdate(undefined)
    writeLabels(this.world, this.entity, previous, props)
    this.#setOnUpdate(props.onUpdate)
    startPointingFor(this.world, props)
  }

  #noteLabels(previous: DeclaredLabels | undefined, { id, name, groups }: DeclaredLabels): void {
    if (!previous || (id === previous.id && name === previous.name && isSameData(groups, previous.groups))) return
    const { isFollowingWorld, tree } = this.world.service(Sync)
    if (!isFollowingWorld) this.#declaredLabels ??= { id: previous.id, name: previous.name, groups: previous.groups }
    tree.noteChange(this)
  }

  #setOnUpdate(onUpdate: EntityProps['onUpdate']): void {
    if (!onUpdate) {
      this.#stopUpdates?.()
      this.#onUpdate = undefined
      this.#stopUpdates = undefined
    } else if (this.#onUpdate) {
      this.#onUpdate.current = onUpdate
    } else {
      this.#onUpdate = { current: onUpdate }
      this.#stopUpdates = this.world.service(Updates).add(this, this.#onUpdate)
    }
  }
}
