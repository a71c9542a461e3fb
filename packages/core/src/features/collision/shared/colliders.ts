import {
  byAge,
  IndexSet,
  isDevelopment,
  ONLY_POSITION,
  Transform,
  type Changes,
  type ComponentStore,
  type Entity,
  type World,
} from '../../../engine.js'
import type { Space2D } from '../2d/space-2d.js'
import type { BodyKind } from './collider-info.js'
import { hasValues, readCollider, type colliderSchema } from './collider-schema.js'
import { Layers } from './layers.js'
import { ColliderWarnings } from './collider-warnings.js'
import type { Definitions } from './physics-context.js'
import { InvalidShape, type Body, type PlacedCollider, type Space } from './space.js'

/** What `Colliders` needs of the physics that owns it. */
export interface CollidersHost {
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
  readonly #bodies: (Body | undefined)[] = []
  readonly #store: ComponentStore<typeof colliderSchema>
  /** Where an entity has several body components, the first of these counts. */
  readonly #bodyStores: readonly { readonly kind: BodyKind; readonly store: ComponentStore }[]
  readonly #colliderChanges: Changes
  readonly #transformChanges: Changes
  /** The entities that have got or lost a body component since the last `sync`. */
  readonly #bodyChanges: IndexSet
  /** The problems that the next step reports, unless they are fixed by then. */
  readonly #problems = new Map<Entity, string>()
  /** The entities whose problem has been reported, until it is fixed. */
  readonly #reported = new Set<Entity>()
  readonly #warned = new Set<string>()

  constructor(
    private readonly world: World,
    definitions: Definitions,
    private readonly host: CollidersHost,
  ) {
    if (isDevelopment()) this.warnings = new ColliderWarnings(world, definitions, this)
    this.#store = world.store(definitions.Collider)
    this.#bodyStores = [
      { kind: 'rigid', store: world.store(definitions.RigidBody) },
      { kind: 'character', store: world.store(definitions.CharacterBody) },
      { kind: 'kinematic', store: world.store(definitions.KinematicBody) },
      { kind: 'area', store: world.store(definitions.Area) },
      { kind: 'static', store: world.store(definitions.StaticBody) },
    ]
    this.#colliderChanges = world.changes(definitions.Collider)
    this.#transformChanges = world.changes(Transform)
    // The present poses are read when their colliders are placed, so they are no moves.
    this.#transformChanges.take()
    this.#bodyChanges = new IndexSet(world.capacity)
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

  /**
   * Logs `subject`, then `mistake`. A level repeats its mistakes many times, so each is logged for its first subject
   * only.
   */
  warnOnce(mistake: string, subject: string): void {
    if (!this.#warned.has(mistake)) console.warn(`Playset: ${subject} ${mistake}`)
    this.#warned.add(mistake)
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
    return this.#bodyChanges.size + this.#problems.size > 0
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

  /** Follows a restore, which marks every row as changed. Only what differs is placed again. */
  restore(): void {
    const { placed } = this
    // Remove before adding, since an entity may now have the index that another one had.
    for (const collider of placed) {
      if (!collider || (this.#isCurrent(collider) && collider.space?.keep(collider))) continue
      this.#remove(collider)
      this.#problems.delete(collider.entity)
    }
    for (let index = 0; index < this.world.entities.at.length; index++) {
      if (this.#store.has(index) && !placed[index]) this.#replace(index)
    }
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

  /** Tells the spaces of the colliders at and below an entity index that they have moved. */
  noteMoved(top: number, onlyPosition: boolean = true): void {
    const { hierarchy } = this.world
    this.warnings?.noteMoved(top)
    const isAlone = hierarchy.parent(top) < 0 && hierarchy.firstChild(top) < 0
    if (!(onlyPosition && isAlone && this.host.space2D?.shapes.shift(top))) this.#moveSubtree(top, onlyPosition)
  }

  #moveSubtree(top: number, onlyPosition: boolean): void {
    const { placed } = this
    const { hierarchy } = this.world
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) {
      const collider = index < placed.length ? placed[index] : undefined
      if (collider) this.#move(collider, onlyPosition)
    }
  }

  /** Places the `changed` colliders anew, then passes on all moves. */
  #apply(changed: IndexSet): void {
    const moved = this.#transformChanges.take()
    if (this.#bodyChanges.size > 0) {
      moved.addAll(this.#bodyChanges)
      this.#bodyChanges.clear()
    }
    for (let i = 0; i < changed.size; i++) this.#replace(changed.items[i])
    this.host.space2D?.shiftAreas(moved)
    const { items, size, flags } = moved
    for (let i = 0; i < size; i++) this.noteMoved(items[i], flags[items[i]] === ONLY_POSITION)
  }

  #isCurrent({ entity, index, values, body }: PlacedCollider): boolean {
    const { at } = this.world.entities
    if (at[index] !== entity || !this.#store.has(index) || this.#bodyIndexAbove(index) !== body.index) return false
    if (at[body.index] !== body.entity || this.#kindAt(body.index) !== body.kind) return false
    return hasValues(this.#store.columns, index, values)
  }

  #move(collider: PlacedCollider, onlyPosition: boolean): void {
    const { space, body, index } = collider
    if (!space) return this.#replace(index)
    if (!onlyPosition) {
      const bodyIndex = this.#bodyIndexAbove(index)
      const isSameBody = this.world.entities.at[bodyIndex] === body.entity && this.#kindAt(bodyIndex) === body.kind
      if (!isSameBody) return this.#replace(index)
    }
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
    const entity = this.#store.has(index) ? this.world.entities.at[index] : 0
    if (previous) this.#remove(previous)
    if (previous && previous.entity !== entity) this.#clearProblem(previous.entity)
    if (entity === 0) return

    const values = readCollider(this.#store.columns, index)
    const body = this.#bodyFor(this.#bodyIndexAbove(index))
    const layerId = layers.layerId(values.layer)
    const maskId = layers.maskId(values.mask)
    const collider: PlacedCollider = { entity, index, values, body, layerId, maskId, space: undefined }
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
    if (!this.#reported.has(collider.entity)) this.#problems.set(collider.entity, thrown.message)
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

  /** The index of the nearest entity at or above `index` with a body component, or else `index` itself. */
  #bodyIndexAbove(index: number): number {
    const stores = this.#bodyStores
    for (let above = index; above >= 0; above = this.world.hierarchy.parent(above)) {
      for (let i = 0; i < stores.length; i++) if (stores[i].store.has(above)) return above
    }
    return index
  }

  #kindAt(index: number): BodyKind {
    const stores = this.#bodyStores
    for (let i = 0; i < stores.length; i++) if (stores[i].store.has(index)) return stores[i].kind
    return 'static'
  }

  #kindsAt(index: number): BodyKind[] {
    return this.#bodyStores.filter(({ store }) => store.has(index)).map(({ kind }) => kind)
  }
}
