import {
  defineService,
  internalsOf,
  Presentation,
  type ComponentEntry,
  type Entity,
  type Store,
  type WorldInternals,
} from '#core'
import type { SceneScope } from '../scene/scene-scope.js'
import type { Place } from '../world/place.js'
import { Sync } from '../world/react-sync.js'
import type { EntityProps } from './entity.js'
import { Updates, type EntityTick } from './entity-updates.js'
import { Hidden } from './hidden.js'
import type { TagBinding, UnmountedTag } from './tag-binding.js'

/** A ref to an entity. */
export interface EntityRef {
  readonly current: Entity
}

const NO_GROUPS: readonly string[] = []

/** The handles of the entities that JSX declared, so that each hears when the world destroys its entity. */
const Declared = /* @__PURE__ */ defineService('playset/DeclaredEntities', {
  create(world) {
    const handles = new Map<Entity, EntityHandle>()
    internalsOf(world).onDestroyed.push((entity) => {
      const handle = handles.size > 0 ? handles.get(entity) : undefined
      if (handle && handles.delete(entity)) handle.noteDestroyed()
    })
    return handles
  },
})

/**
 * What an `<Entity>` is to the JSX inside it. It is made in render, where it touches nothing; the entity is made at
 * commit. Effects run children first, so tags wait here and the entity gets them all at once.
 */
export class EntityHandle {
  /** 0 until the first commit. */
  entity: Entity = 0
  index = -1
  /** The tags inside it, in the order they mounted. */
  readonly tags: TagBinding[] = []
  /** Its own first effect has run, so a further tag comes from a later commit. */
  isCommitted = false
  /** The world destroyed it while it was mounted. */
  isDestroyed = false
  unmountedTags: Map<Store, UnmountedTag> | undefined
  readonly world: WorldInternals
  /** The place of the JSX inside it. */
  readonly inside: Place
  /** Is inside an `<Each>`, so that entities under it are presentation-only. */
  readonly #isPresentation: boolean
  #props: EntityProps | undefined
  #isUnmounted = false
  #ref: { current: Entity } | undefined
  #update: { current: ((tick: EntityTick) => void) | undefined; stop: () => void } | undefined

  constructor(
    private readonly place: Place,
    private readonly render: () => void,
    /** Stands for an entity that the world already has, on behalf of `<Each>`. */
    readonly isAdopted: boolean = false,
  ) {
    const scene: SceneScope | undefined = place.scene
    this.world = place.world
    this.inside = { world: place.world, entity: this, scene, onStage: place.onStage }
    this.#isPresentation = isAdopted || (place.entity !== undefined && place.entity.#isPresentation)
  }

  static adopt(place: Place, entity: Entity): EntityHandle {
    const handle = new EntityHandle(place, () => {}, true)
    handle.entity = entity
    handle.index = place.world.entities.indexOf(entity)
    handle.isCommitted = true
    return handle
  }

  get isAlive(): boolean {
    return this.world.isAlive(this.entity)
  }

  get ref(): EntityRef {
    return (this.#ref ??= { current: this.entity })
  }

  /** Makes the entity, and its ancestors, for an effect that needs it before the entity's own has run. */
  ensure(): void {
    if (this.entity === 0) this.#create([Hidden])
  }

  addTag(tag: TagBinding): void {
    this.tags.push(tag)
    if (this.isCommitted && this.isAlive) tag.attach()
  }

  /** Remembers a tag until this commit is over. */
  noteUnmounted(unmounted: UnmountedTag): void {
    if (!this.unmountedTags) queueMicrotask(() => (this.unmountedTags = undefined))
    this.unmountedTags ??= new Map()
    this.unmountedTags.set(unmounted.tag.store, unmounted)
  }

  /** Applies the props of a commit. */
  commit(props: EntityProps): void {
    if (this.isCommitted) return this.#applyProps(props)
    // It starts hidden, and its layout effect shows it: under a hidden Activity none runs.
    const entries = [Hidden, ...this.tags.map((tag) => tag.entry())]
    if (this.entity === 0) {
      this.#create(entries, props)
    } else if (this.isAlive) {
      this.#applyProps(props)
      for (const tag of this.tags) tag.fillRequired()
      this.world.addAll(this.entity, entries)
    }
    this.isCommitted = true
    if (this.isAlive) for (const tag of this.tags) tag.connect()
  }

  setHidden(hidden: boolean): void {
    if (!hidden) this.world.remove(this.entity, Hidden)
    else if (this.isAlive) this.world.add(this.entity, Hidden)
  }

  unmount(): void {
    this.#isUnmounted = true
    this.#update?.stop()
    this.#setRef(this.#props?.ref, null)
    this.world.destroy(this.entity)
  }

  noteDestroyed(): void {
    if (this.#isUnmounted) return
    const { world, entity } = this
    world.service(Sync).defer(() => {
      // An ancestor's unmounting destroys the subtree just before its descendants unmount too.
      if (this.#isUnmounted) return
      this.isDestroyed = true
      this.#update?.stop()
      this.#update = undefined
      this.render()
      try {
        this.#props?.onDestroy?.({ world, entity })
      } catch (thrown) {
        world.fail(thrown, 'onDestroy', entity)
      }
    })
  }

  #create(entries: ComponentEntry[], props?: EntityProps): void {
    const { world } = this
    const parent = this.place.entity
    parent?.ensure()
    if (world.disposed || (parent && !parent.isAlive)) return
    if (this.#isPresentation) entries.push(Presentation)
    world.create(parent?.entity ?? 0, entries, 0, (entity) => {
      this.entity = entity
      this.index = world.entities.indexOf(entity)
      if (this.#ref) this.#ref.current = entity
      world.service(Declared).set(entity, this)
      if (props) this.#applyProps(props)
    })
  }

  #applyProps(props: EntityProps): void {
    const { world, entity } = this
    const previous = this.#props
    this.#props = props
    if (props.ref !== previous?.ref && entity !== 0) {
      this.#setRef(previous?.ref, null)
      this.#setRef(props.ref, entity)
    }
    if (!this.isAlive) return
    if (props.name !== previous?.name) world.setName(entity, props.name)
    if (props.groups !== previous?.groups) this.#regroup(previous?.groups ?? NO_GROUPS, props.groups ?? NO_GROUPS)
    if (props.onUpdate && !this.#update) {
      this.#update = { current: undefined, stop: () => {} }
      this.#update.stop = world.service(Updates).add(entity, this.#update)
    }
    if (this.#update) this.#update.current = props.onUpdate
  }

  #regroup(previous: readonly string[], next: readonly string[]): void {
    for (const group of previous) if (!next.includes(group)) this.world.removeFromGroup(this.entity, group)
    for (const group of next) if (!previous.includes(group)) this.world.addToGroup(this.entity, group)
  }

  /** Object refs only: a callback may set state, which this part of a commit may not. */
  #setRef(ref: EntityProps['ref'], entity: Entity | null): void {
    // In a move between wrappers, the ref has already gone to the new entity.
    if (ref && typeof ref === 'object' && (entity !== null || ref.current === this.entity)) ref.current = entity
  }
}
