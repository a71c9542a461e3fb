import { PlaysetError } from '../../base/errors/playset-error.js'
import { IndexSet } from '../../base/index-set.js'
import { applyParent, decomposeMatrix, invertMatrix, MATRIX_SIZE } from '../../base/math/matrix.js'
import { ChangeTracker, type Changes } from '../ecs/changes.js'
import type { ComponentStore } from '../ecs/component-store.js'
import { Composition } from '../ecs/composition.js'
import type { Component, ComponentEntry, Resource } from '../ecs/definitions.js'
import { Entities, type Entity } from '../ecs/entities.js'
import { isEntityHolder } from '../ecs/field-values.js'
import type { Target, Vec3, Vec3Like } from '../ecs/fields.js'
import type { Query, QueryTerm } from '../ecs/query.js'
import { Registry } from '../ecs/registry.js'
import type { Given, Schema, Values } from '../ecs/schema.js'
import type { Store } from '../ecs/store.js'
import { Faults } from '../loop/faults.js'
import { Schedule } from '../loop/schedule.js'
import { Hierarchy } from '../scene/hierarchy.js'
import { Labels } from '../scene/labels.js'
import { LocalPoses } from '../scene/local-poses.js'
import { Presentation } from '../scene/presentation.js'
import { ScopeMembers } from '../scene/scope-members.js'
import { Transform } from '../scene/transform.js'
import { Observers, type ObserverOptions, type WorldObserver } from './observers.js'
import { refuseTarget } from './refuse-target.js'

/** The part of a world that stores its state: entities, their components, and the tree they form. See `World`. */
export abstract class EntityWorld {
  readonly entities: Entities
  readonly registry: Registry
  readonly hierarchy: Hierarchy
  readonly poses: LocalPoses
  readonly schedule = new Schedule()
  readonly faults: Faults = new Faults(this)
  readonly observers = new Observers(this.faults)
  /** Goes up with every change that has been collected. */
  changeCount = 0
  /** Goes up with every system that runs: columns may have been written since it last did. */
  epoch = 0
  ticking = false
  abstract paused: boolean
  /** The entities whose move in this tick is a jump. */
  readonly teleported: IndexSet
  /** The scope that new top-level entities belong to; 0 for none. */
  scope = 0
  /** The scope of each entity index. */
  readonly scopes: Int32Array
  readonly scopeMembers: ScopeMembers = new ScopeMembers(this)

  /** The entities that await `destroyLater`. */
  readonly doomed = new Set<Entity>()
  disposed = false
  readonly #composition: Composition
  readonly names = new Labels()
  readonly groups = new Labels()
  /** 1 from when an entity's `onRemove` hooks start until it is gone. */
  readonly #dying: Uint8Array
  /** The entities of the destroys in progress, parents first. */
  readonly #destroying: Entity[] = []
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(readonly capacity: number) {
    this.entities = new Entities(capacity)
    this.registry = new Registry(this, Transform)
    this.hierarchy = new Hierarchy(capacity)
    this.poses = new LocalPoses(this.registry.base, this.hierarchy)
    this.teleported = new IndexSet(capacity)
    this.#composition = new Composition(this.registry, this.entities.at)
    this.scopes = new Int32Array(capacity)
    this.#dying = new Uint8Array(capacity)
  }

  /** Tells whoever waits that something changed. */
  wake(): void {
    if (!this.ticking) this.observers.tell('woke')
  }

  /** Raises `revision` for a change that no store knows of, such as a new name. */
  noteChange(): void {
    this.changeCount++
    this.wake()
  }

  observe(observer: WorldObserver, options?: ObserverOptions): () => void {
    return this.observers.add(observer, options)
  }

  store<S extends Schema>(component: Component<S>): ComponentStore<S> {
    return this.registry.store(component) as ComponentStore as ComponentStore<S>
  }

  changes(component: Component): Changes {
    return new ChangeTracker(this.registry.store(component), this.entities)
  }

  spawn(...entries: readonly ComponentEntry[]): Entity {
    return this.create(0, entries, this.scope)
  }

  spawnChild(parent: Entity, ...entries: readonly ComponentEntry[]): Entity {
    this.#indexOf(parent)
    return this.create(parent, entries, 0)
  }

  /** Makes an entity under a living parent, or under 0 for none. `prepare` runs before any `onAdd` hook. */
  create(parent: Entity, entries: readonly ComponentEntry[], scope: number, prepare?: (made: Entity) => void): Entity {
    if (this.disposed)
      throw new PlaysetError(
        'WORLD_DISPOSED',
        'This world was disposed, so it can have no entities. Make a new one with createWorld.',
      )
    const presentationOnly = this.#composition.check(entries) || parent < 0
    const index = this.entities.create(presentationOnly)
    const entity = this.entities.at[index]
    this.scopes[index] = scope
    this.scopeMembers.noteCreated(entity, scope)
    if (parent !== 0) this.hierarchy.attach(index, this.entities.indexOf(parent))
    prepare?.(entity)
    this.#composition.fill(index, presentationOnly ? [...entries, Presentation] : entries)
    this.faults.deliver()
    return entity
  }

  destroy(entity: Entity): void {
    const { entities, hierarchy } = this
    const root = entities.indexOf(entity)
    if (root < 0 || this.#dying[root] !== 0) return
    if (hierarchy.firstChild(root) < 0 && this.registry.withRemoveHooks.length === 0) return this.#release(entity)
    const stack = this.#destroying
    const first = stack.length
    // Hooks run first, on a whole subtree. They may add to it or take from it, so it is walked until none runs.
    for (let hooksRan = true; hooksRan;) {
      hooksRan = false
      for (let index = root; index >= 0; index = hierarchy.nextInSubtree(index, root)) {
        if (this.#dying[index] === 0) stack.push(entities.at[index])
        this.#dying[index] = 1
      }
      for (let i = stack.length - 1; i >= first; i--) {
        if (this.#composition.announceRemoval(entities.indexOf(stack[i]))) hooksRan = true
      }
    }
    while (stack.length > first) this.#release(stack.pop()!)
    this.faults.deliver()
  }

  destroyLater(entity: Entity): void {
    if (!this.isAlive(entity)) return
    this.doomed.add(entity)
    this.wake()
  }

  isAlive(entity: Entity | null | undefined): boolean {
    return typeof entity === 'number' && this.entities.indexOf(entity) >= 0
  }

  add<S extends Schema>(entity: Entity, component: Component<S>, values?: Given<S>): void {
    const index = this.#indexOf(entity)
    const store = this.registry.store(component)
    if (!store.isPlain || store.makesPresentation || store.has(index)) {
      return this.addAll(entity, [values ? [component, values] : component])
    }
    if (values) store.check(component, values)
    store.add(index)
    if (values) store.table.write(index, values)
  }

  /** Adds several components as one, as `spawn` does. */
  addAll(entity: Entity, entries: readonly ComponentEntry[]): void {
    const index = this.#indexOf(entity)
    if (this.#composition.check(entries) && entity > 0) {
      const message = `Cannot make ${this.describe(entity)} presentation-only now. Give Presentation to world.spawn when the entity is made.`
      throw new PlaysetError('INVALID_DEFINITION', message, { entity })
    }
    this.#composition.add(index, entries)
    this.faults.deliver()
  }

  remove(entity: Entity, component: Component): void {
    const store = this.registry.store(component)
    const index = this.entities.indexOf(entity)
    if (index < 0 || !store.has(index)) return
    if (store === this.registry.base) {
      const message = `Cannot remove the Transform of ${this.describe(entity)}. Every entity has one, so destroy the entity instead.`
      throw new PlaysetError('TRANSFORM_REQUIRED', message, { entity })
    }
    this.#composition.remove(index, store)
    this.faults.deliver()
  }

  has(entity: Entity, component: Component): boolean {
    const index = this.entities.indexOf(entity)
    return index >= 0 && this.registry.store(component).has(index)
  }

  get<S extends Schema>(entity: Entity, component: Component<S>): Values<S> {
    const store = this.registry.store(component)
    return (store.keptAccessor(this.entities.indexOf(entity)) ?? this.#firstAccessor(entity, store)) as Values<S>
  }

  tryGet<S extends Schema>(entity: Entity | null | undefined, component: Component<S>): Values<S> | undefined {
    const store = this.registry.store(component)
    const index = typeof entity === 'number' ? this.entities.indexOf(entity) : -1
    return index >= 0 && store.has(index) ? (store.accessor(index) as Values<S>) : undefined
  }

  set<S extends Schema>(entity: Entity, component: Component<S>, values: Given<S>): void {
    const store = this.registry.store(component)
    store.set(this.#rowOf(entity, store), component, values)
    this.faults.deliver()
  }

  query<const Terms extends readonly QueryTerm[]>(...terms: Terms): Query<Terms> {
    const { registry } = this
    // Walked here: while `terms` is passed nowhere, the optimiser does not allocate it.
    let node = registry.queries
    for (let i = 0; i < terms.length; i++) node = registry.narrow(node, terms[i])
    return registry.queryAt(node) as Query as Query<Terms>
  }

  resource<S extends Schema>(resource: Resource<S>): Values<S> {
    return this.registry.resource(resource).accessor(0) as Values<S>
  }

  resetResource(resource: Resource): void {
    const store = this.registry.resource(resource)
    store.table.reset(0)
    store.changes.mark(0)
  }

  find(name: string): Entity | undefined {
    return this.names.oldest(name)
  }

  resolve(target: Target | null | undefined): Entity | undefined {
    if (typeof target === 'string') return this.find(target)
    const entity = isEntityHolder(target) ? target.current : target
    return this.isAlive(entity) ? entity! : undefined
  }

  nameOf(entity: Entity): string | undefined {
    return this.names.of(entity)[0]
  }

  setName(entity: Entity, name: string | undefined): void {
    this.#indexOf(entity)
    this.names.removeAll(entity)
    if (name !== undefined) this.names.add(entity, name)
    this.noteChange()
  }

  group(name: string): readonly Entity[] {
    return this.groups.members(name)
  }

  groupsOf(entity: Entity): readonly string[] {
    return this.groups.of(entity)
  }

  addToGroup(entity: Entity, group: string): void {
    this.#indexOf(entity)
    this.groups.add(entity, group)
    this.noteChange()
  }

  removeFromGroup(entity: Entity, group: string): void {
    this.groups.remove(entity, group)
    this.noteChange()
  }

  parent(entity: Entity): Entity | undefined {
    const parent = this.hierarchy.parent(this.#indexOf(entity))
    return parent < 0 ? undefined : this.entities.at[parent]
  }

  children(entity: Entity): Entity[] {
    const children: Entity[] = []
    const first = this.hierarchy.firstChild(this.#indexOf(entity))
    for (let child = first; child >= 0; child = this.hierarchy.nextSibling(child))
      children.push(this.entities.at[child])
    return children
  }

  reparent(entity: Entity, parent?: Entity | null): void {
    const { hierarchy, poses } = this
    const index = this.#indexOf(entity)
    const parentIndex = parent ? this.#indexOf(parent) : -1
    if (hierarchy.parent(index) === parentIndex) return
    if (parent && (hierarchy.isInSubtree(parentIndex, index) || (parent < 0 && entity > 0))) {
      const cause = parent < 0 && entity > 0 ? 'that one is presentation-only' : 'it would be its own ancestor'
      const message = `Cannot put ${this.describe(entity)} under ${this.describe(parent)}: ${cause}. Choose another parent.`
      throw new PlaysetError('INVALID_PARENT', message, { entity })
    }
    const local = poses.worldMatrix(index, this.#matrix)
    poses.setParentOffset(index, undefined)
    const before = poses.localMatrix(index, new Float64Array(MATRIX_SIZE))
    const toParent = parent ? poses.worldMatrix(parentIndex, new Float64Array(MATRIX_SIZE)) : undefined
    if (toParent && invertMatrix(toParent)) applyParent(toParent, 0, local, 0)
    // A child that leaves stays in the scope of the tree it came from.
    this.scopes[index] = this.scopeOf(entity)
    hierarchy.detach(index)
    if (parent) hierarchy.attach(index, parentIndex)
    hierarchy.version++
    // Where only the position differs, angles past a half turn and mirrored scales stay as they were written.
    const sameAxes = before.every((value, i) => i >= 9 || Math.abs(value - local[i]) < 1e-12)
    const pose = decomposeMatrix(local)
    this.registry.base.write(index, sameAxes ? { position: pose.position } : pose)
    this.teleported.add(index)
    this.observers.tell('reparented', entity)
  }

  worldPosition(entity: Entity, out: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
    return this.poses.worldPosition(this.#indexOf(entity), out)
  }

  worldMatrix(entity: Entity, out: number[] = []): number[] {
    const matrix = this.poses.worldMatrix(this.#indexOf(entity), this.#matrix)
    for (let i = 0; i < 16; i++) out[i] = i % 4 < 3 ? matrix[i - (i >> 2)] + 0 : Number(i === 15)
    return out
  }

  teleport(entity: Entity, position?: Vec3Like): void {
    this.set(entity, Transform, { position })
    this.teleported.add(this.entities.indexOf(entity))
  }

  scopeOf(entity: Entity): number {
    let index = this.#indexOf(entity)
    while (index >= 0 && this.scopes[index] === 0) index = this.hierarchy.parent(index)
    return index < 0 ? 0 : this.scopes[index]
  }

  /** An entity as messages name it. */
  describe(entity: Entity): string {
    const name = this.nameOf(entity)
    return name === undefined ? `entity ${entity}` : `entity "${name}" (${entity})`
  }

  /** Throws for an entity that is not alive. */
  #indexOf(entity: Entity): number {
    const index = this.entities.indexOf(entity)
    if (index >= 0) return index
    refuseTarget(entity)
    throw new PlaysetError(
      'DEAD_ENTITY',
      `There is no entity ${entity}: it was destroyed, or never made. Check world.isAlive first.`,
      { entity },
    )
  }

  /** It is apart from `get`, because the optimiser inlines that into game code only while it is small. */
  #firstAccessor(entity: Entity, store: Store): object {
    return store.accessor(this.#rowOf(entity, store))
  }

  #rowOf(entity: Entity, store: Store): number {
    const index = this.#indexOf(entity)
    if (store.has(index)) return index
    const { name } = store.definition
    const message = `There is no ${name} on ${this.describe(entity)}. Add it first, or use world.tryGet.`
    throw new PlaysetError('MISSING_COMPONENT', message, { entity })
  }

  #release(entity: Entity): void {
    const index = this.entities.indexOf(entity)
    if (index < 0) return
    const { hierarchy } = this
    // Children are released first. One is still here only if a hook destroyed this entity while that child was being destroyed.
    while (hierarchy.firstChild(index) >= 0) hierarchy.detach(hierarchy.firstChild(index))
    hierarchy.detach(index)
    this.#composition.removeAll(index)
    this.names.removeAll(entity)
    this.groups.removeAll(entity)
    this.#dying[index] = 0
    this.entities.release(index)
    this.observers.tellDestroyed(entity)
  }
}
