import {
  byAge,
  IndexSet,
  isDevelopment,
  ONLY_POSITION,
  savedRows,
  Transform,
  type Changes,
  type ComponentStore,
  type Entity,
  type SavedRows,
  type World,
} from '../../../engine.js'
import type { Space2D } from '../2d/space-2d.js'
import { Ancestry } from './ancestry.js'
import type { BodyKind } from './collider-info.js'
import { hasValues, readCollider, type colliderSchema } from './collider-schema.js'
import type { InheritedValues } from './inherited-values.js'
import { Layers } from './layers.js'
import { ColliderWarnings } from './collider-warnings.js'
import type { PhysicsContext } from './physics-context.js'
import { InvalidShape, type Body, type PlacedCollider, type Space } from './space.js'

/** What `Colliders` needs of the physics that owns it. */
export interface CollidersHost extends Pick<PhysicsContext, 'world' | 'definitions' | 'isPresentation' | 'rowsOf'> {
  /** The mistakes that have been logged. */
  readonly warned: Set<string>
  /** `Colliders` calls the 2D space directly for the commonest moves, which have to be fast. */
  readonly space2D: Space2D | undefined
  /** While a restore awaits Rapier or a model, changes wait too. */
  readonly isRestoring: boolean
  /** The space that a collider belongs in, or `undefined` while that loads. */
  spaceFor(collider: PlacedCollider): Space | undefined
  /** `problem` completes "The Collider of entity 7 ...". */
  report(entity: Entity, problem: string): void
}

/** Finds the body of each collider, and keeps the spaces up to date with what changed in the world. */
export class Colliders {
  readonly layers = new Layers()
  /** By entity index. */
  readonly placed: (PlacedCollider | undefined)[] = []
  /** Set in development only. */
  readonly warnings: ColliderWarnings | undefined
  /** The 2D space adds the index of each static shape that comes, moves or goes to all of these sets. */
  readonly changedStatics: IndexSet[] = []
  /** The 3D space does the same with these, for shapes on any kind of body. */
  readonly changed3D: IndexSet[] = []
  /** The entity indices of the colliders that the simulation leaves to the presentation. */
  readonly leftOut = new Set<number>()
  readonly ancestry: Ancestry
  private readonly world: World
  readonly #bodies: (Body | undefined)[] = []
  readonly #store: ComponentStore<typeof colliderSchema>
  /** The colliders to place, and those that are simulated. */
  readonly #rows: SavedRows
  readonly #savedRows: SavedRows
  /** Where an entity has several body components, the first of these counts. */
  readonly #bodyStores: readonly { readonly kind: BodyKind; readonly store: SavedRows }[]
  readonly #colliderChanges: Changes
  readonly #transformChanges: Changes
  /** The entities that have got or lost a body component since the last `sync`. */
  readonly #bodyChanges: IndexSet
  /** The colliders that the next `sync` places anew, though their values are the same. */
  readonly #outdated = new Set<number>()
  /** What a running `sync` or `renew` works through, and the flags that each entity and its ancestors have in it. */
  #marked: IndexSet
  readonly #marks: InheritedValues
  /** The problems that the next step reports, unless they are fixed by then. */
  readonly #problems = new Map<Entity, string>()
  /** The entities whose problem has been reported, until it is fixed. */
  readonly #reported = new Set<Entity>()

  constructor(private readonly host: CollidersHost) {
    const { world, definitions } = host
    this.world = world
    if (isDevelopment()) this.warnings = new ColliderWarnings(world, definitions, this)
    this.#store = world.store(definitions.Collider)
    this.#rows = host.rowsOf(definitions.Collider)
    this.#savedRows = savedRows(world, definitions.Collider)
    this.#bodyStores = [
      { kind: 'rigid', store: host.rowsOf(definitions.RigidBody) },
      { kind: 'character', store: host.rowsOf(definitions.CharacterBody) },
      { kind: 'kinematic', store: host.rowsOf(definitions.KinematicBody) },
      { kind: 'area', store: host.rowsOf(definitions.Area) },
      { kind: 'static', store: host.rowsOf(definitions.StaticBody) },
    ]
    this.#colliderChanges = world.changes(definitions.Collider)
    this.#transformChanges = world.changes(Transform)
    // The present poses are read when their colliders are placed, so they are no moves.
    this.#transformChanges.take()
    this.#bodyChanges = new IndexSet(world.capacity)
    this.ancestry = new Ancestry(world, (index) => this.#ownKindAt(index) !== undefined)
    this.#marked = this.#bodyChanges
    this.#marks = this.ancestry.flags((index) => this.#marked.flags[index])
  }

  /** `undefined` for a body with no collider. */
  bodyOf(entity: Entity): Body | undefined {
    const body = this.bodyAt(this.world.entities.indexOf(entity))
    return body?.entity === entity ? body : undefined
  }

  /** The same by entity index, as of the last `sync`. */
  bodyAt(index: number): Body | undefined {
    return index >= 0 && index < this.#bodies.length ? this.#bodies[index] : undefined
  }

  /** Makes the colliders at and below an entity look for their body again. */
  noteBodyChange(entity: Entity): void {
    this.#bodyChanges.add(this.world.entities.indexOf(entity))
  }

  /** Makes the next `sync` place a collider anew. Unlike a write to the component, no other physics notices it. */
  noteOutdated(index: number): void {
    this.#outdated.add(index)
    this.world.wake()
  }

  /**
   * Logs `subject`, then `mistake`. A level repeats its mistakes many times, so each is logged for its first subject
   * only.
   */
  warnOnce(mistake: string, subject: string): void {
    if (!this.host.warned.has(mistake)) console.warn(`Playset: ${subject} ${mistake}`)
    this.host.warned.add(mistake)
  }

  /** Like `sync`, and tries again to place the colliders that are in no space, as is due once Rapier has loaded. */
  retry(): void {
    const changed = this.#colliderChanges.take()
    for (const collider of this.placed) if (collider && !collider.space) changed.add(collider.index)
    this.#apply(changed)
  }

  /** Whether `sync` or `reportProblems` has anything to do. */
  get hasChanges(): boolean {
    if (!this.#colliderChanges.isEmpty || !this.#transformChanges.isEmpty) return true
    return this.#bodyChanges.size + this.#outdated.size + this.#problems.size > 0
  }

  /**
   * Reports invalid colliders. `sync` does not, so that a query never stops a game over a value that is briefly wrong.
   */
  reportProblems(): void {
    if (this.#problems.size === 0) return
    const problems = [...this.#problems].sort(([a], [b]) => byAge(a, b))
    this.#problems.clear()
    for (const [entity] of problems) this.#reported.add(entity)
    for (const [entity, problem] of problems) this.host.report(entity, problem)
  }

  /** Passes all changes so far on to the spaces. It costs nothing for colliders that rest. */
  sync(): void {
    if (!this.host.isRestoring) this.#apply(this.#colliderChanges.take())
  }

  /**
   * Follows a restore, which marks every row as changed. Only what differs is placed again, and what `keeps` refuses.
   */
  restore(keeps: (collider: PlacedCollider) => boolean = (collider) => !!collider.space?.keep(collider)): void {
    const { placed } = this
    this.ancestry.reset()
    this.leftOut.clear()
    // Remove before adding, since an entity may now have the index that another one had.
    for (const collider of placed) {
      if (!collider || (this.#isCurrent(collider) && keeps(collider))) continue
      this.#remove(collider)
      this.#problems.delete(collider.entity)
    }
    for (let index = 0; index < this.world.entities.at.length; index++) {
      if (this.#store.has(index) && !placed[index]) this.#replace(index)
    }
  }

  /** Follows a restore where the spaces have nothing saved: the colliders that stay are moved to where they are now. */
  catchUp(): void {
    this.restore((collider) => collider.space !== undefined)
    for (const collider of this.placed) if (collider?.space) this.#move(collider, false)
    this.forgetChanges()
  }

  /** Places the colliders at and below some entity indices anew, at once. They keep the contacts that still hold. */
  renew(tops: readonly number[]): void {
    if (tops.length === 0) return
    const marked = new IndexSet(this.world.capacity)
    for (const top of tops) marked.add(top)
    this.#replaceBelow(marked, () => true)
  }

  /** Drops the changes so far, once a restore has dealt with them. */
  forgetChanges(): void {
    this.#colliderChanges.take()
    this.#transformChanges.take()
    this.#bodyChanges.clear()
  }

  dispose(): void {
    this.#colliderChanges.dispose()
    this.#transformChanges.dispose()
  }

  /** Tells the spaces of the colliders at and below an entity index that its position has changed. */
  noteMoved(top: number): void {
    this.warnings?.noteMoved(top)
    if (this.#shift(top)) return
    const { hierarchy } = this.world
    this.ancestry.reset()
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) {
      const collider = this.#placedAt(index)
      if (collider) this.#move(collider, true)
    }
  }

  /** The fast way to move a 2D collider that has no parent or child. Gives false where it will not do. */
  #shift(index: number): boolean {
    const { hierarchy } = this.world
    if (hierarchy.parent(index) >= 0 || hierarchy.firstChild(index) >= 0) return false
    return this.host.space2D?.shapes.shift(index) === true
  }

  #placedAt(index: number): PlacedCollider | undefined {
    return index < this.placed.length ? this.placed[index] : undefined
  }

  /** Places the `changed` colliders anew, then passes on all moves. */
  #apply(changed: IndexSet): void {
    const moved = this.#transformChanges.take()
    this.ancestry.reset()
    if (this.#outdated.size > 0) {
      for (const index of this.#outdated) changed.add(index)
      this.#outdated.clear()
    }
    for (let i = 0; i < changed.size; i++) this.#replace(changed.items[i])
    if (this.#bodyChanges.size > 0) {
      this.#replaceBelow(this.#bodyChanges, (collider) => !this.#hasSameBody(collider))
      this.#bodyChanges.clear()
    }
    if (!this.ancestry.everythingJumps) this.host.space2D?.shiftAreas(moved)
    if (moved.size > 0) this.#moveAll(moved)
  }

  /** Visits each collider once, however many of its ancestors are in the set. */
  #replaceBelow(tops: IndexSet, isOutdated: (collider: PlacedCollider) => boolean): void {
    const { hierarchy } = this.world
    this.#marked = tops
    this.ancestry.reset()
    for (let i = 0; i < tops.size; i++) {
      const top = tops.items[i]
      if (this.#marks.above(top, 0) !== 0) continue
      for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) {
        const collider = this.#placedAt(index)
        if (collider && isOutdated(collider)) this.#replace(index)
      }
    }
  }

  /** Moves each collider once, however many of its ancestors have moved. */
  #moveAll(moved: IndexSet): void {
    const { hierarchy } = this.world
    const { items, size, flags } = moved
    const marks = this.#marks
    this.#marked = moved
    this.ancestry.reset()
    for (let i = 0; i < size; i++) {
      const top = items[i]
      this.warnings?.noteMoved(top)
      if ((flags[top] === ONLY_POSITION && this.#shift(top)) || marks.above(top, 0) !== 0) continue
      for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) {
        const collider = this.#placedAt(index)
        if (collider) this.#move(collider, (flags[index] | marks.above(index, 0)) === ONLY_POSITION)
      }
    }
  }

  #isCurrent(collider: PlacedCollider): boolean {
    const { entity, index, values, body, isMirrored } = collider
    if (this.world.entities.at[index] !== entity || !this.#rows.has(index)) return false
    if (isMirrored !== this.#isMirrored(index) || this.ancestry.bodyOf(index) !== body.index) return false
    return this.#hasSameBody(collider) && hasValues(this.#store.columns, index, values)
  }

  #hasSameBody({ index, body }: PlacedCollider): boolean {
    const bodyIndex = this.ancestry.bodyOf(index)
    return this.world.entities.at[bodyIndex] === body.entity && this.#kindAt(bodyIndex) === body.kind
  }

  #isMirrored(index: number): boolean {
    return this.host.isPresentation && this.#savedRows.has(index)
  }

  #move(collider: PlacedCollider, onlyPosition: boolean): void {
    const { space, index } = collider
    if (!space || (!onlyPosition && !this.#hasSameBody(collider))) return this.#replace(index)
    try {
      space.move(collider, onlyPosition)
    } catch (thrown) {
      space.remove(collider)
      this.#reject(collider, thrown)
    }
  }

  #replace(index: number): void {
    const { placed, layers } = this
    while (placed.length <= index) placed.push(undefined)
    const previous = placed[index]
    const isEnabled = this.#store.has(index) && this.#store.columns.enabled[index] !== 0
    const entity = isEnabled && this.#rows.has(index) ? this.world.entities.at[index] : 0
    if (entity === 0 && isEnabled) this.leftOut.add(index)
    else this.leftOut.delete(index)
    if (previous) this.#remove(previous)
    if (previous && previous.entity !== entity) this.#clearProblem(previous.entity)
    if (entity === 0) return

    const values = readCollider(this.#store.columns, index)
    const body = this.#bodyFor(this.ancestry.bodyOf(index))
    const layerId = layers.layerId(values.layer)
    const isMirrored = this.#isMirrored(index)
    const maskId = layers.maskId(isMirrored ? [] : values.mask)
    const collider: PlacedCollider = { entity, index, values, body, layerId, maskId, isMirrored, space: undefined }
    placed[index] = collider
    this.warnings?.notePlaced(collider)
    if (previous?.entity !== entity) this.warnings?.checkNew(collider, this.#kindsAt(body.index))
    body.colliders.splice(body.colliders.findLastIndex((other) => byAge(other.entity, entity) < 0) + 1, 0, collider)
    try {
      collider.space = this.host.spaceFor(collider)
      collider.space?.add(collider)
      this.#clearProblem(entity)
    } catch (thrown) {
      this.#reject(collider, thrown)
    }
  }

  #remove(collider: PlacedCollider): void {
    const { body } = collider
    body.colliders.splice(body.colliders.lastIndexOf(collider), 1)
    collider.space?.remove(collider)
    this.placed[collider.index] = undefined
    if (body.colliders.length === 0 && this.#bodies[body.index] === body) this.#bodies[body.index] = undefined
  }

  /** Keeps an invalid collider out of every space until it, or its pose, changes. */
  #reject(collider: PlacedCollider, thrown: unknown): void {
    collider.space = undefined
    if (!(thrown instanceof InvalidShape)) throw thrown
    // The simulation reports its own colliders.
    if (!collider.isMirrored && !this.#reported.has(collider.entity))
      this.#problems.set(collider.entity, thrown.message)
  }

  #clearProblem(entity: Entity): void {
    this.#problems.delete(entity)
    this.#reported.delete(entity)
  }

  #bodyFor(index: number): Body {
    const entity = this.world.entities.at[index]
    const kind = this.#kindAt(index)
    const bodies = this.#bodies
    while (bodies.length <= index) bodies.push(undefined)
    const known = bodies[index]
    if (known?.entity === entity && known.kind === kind) return known
    const body: Body = { entity, index, kind, colliders: [] }
    bodies[index] = body
    return body
  }

  #ownKindAt(index: number): BodyKind | undefined {
    const stores = this.#bodyStores
    for (let i = 0; i < stores.length; i++) if (stores[i].store.has(index)) return stores[i].kind
    return undefined
  }

  #kindAt(index: number): BodyKind {
    const kind = this.#ownKindAt(index) ?? 'static'
    // The presentation follows a simulated entity, and must never move it.
    const isFollowed = this.host.isPresentation && this.world.entities.at[index] > 0
    return isFollowed && (kind === 'rigid' || kind === 'character') ? 'kinematic' : kind
  }

  #kindsAt(index: number): BodyKind[] {
    return this.#bodyStores.filter(({ store }) => store.has(index)).map(({ kind }) => kind)
  }
}
