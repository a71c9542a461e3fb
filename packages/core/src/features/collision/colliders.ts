import { byAge, isDevelopment, ONLY_POSITION, type Entity, type IndexSet } from '../../engine.js'
import type { Store } from '../../kernel/ecs/store.js'
import { readField, readRow } from '../../kernel/ecs/table.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import type { Space2D } from './2d/space-2d.js'
import { Area, CharacterBody, KinematicBody, RigidBody, StaticBody } from './bodies.js'
import { Collider, type ColliderValues } from './collider.js'
import { isSame } from './is-same.js'
import { Layers } from './layers.js'
import { MistakeWatch } from './mistake-watch.js'
import { addReader } from './readers.js'
import { BadShape, type Body, type BodyKind, type PlacedCollider, type Space } from './space.js'

/** What the colliders need of the physics round them. */
export interface CollidersHost {
  readonly space2D: Space2D | undefined
  /** While a restore awaits Rapier or a model, changes wait too. */
  readonly isRestoring: boolean
  /** `undefined` while it loads. */
  spaceFor(collider: PlacedCollider): Space | undefined
  /** `problem` completes "The Collider of entity 7 ...". */
  report(entity: Entity, problem: string): void
}

/** Finds the body of each collider, and keeps the spaces up to date with what changed in the world. */
export class Colliders {
  readonly layers = new Layers()
  /** By entity index. */
  readonly placed: (PlacedCollider | undefined)[] = []
  /** In development only. */
  readonly watch: MistakeWatch | undefined
  readonly #bodies: (Body | undefined)[] = []
  readonly #store: Store
  /** Where an entity has several, the first counts. */
  readonly #bodyStores: readonly (readonly [BodyKind, Store])[]
  readonly #changed: IndexSet
  readonly #moved: IndexSet
  /** The problems that the next step reports, if they last until then. */
  readonly #problems = new Map<Entity, string>()
  /** Those whose problem has been reported, until it is put right. */
  readonly #reported = new Set<Entity>()
  readonly #warned = new Set<string>()

  constructor(
    private readonly world: WorldInternals,
    private readonly host: CollidersHost,
  ) {
    const { registry, entities } = world
    if (isDevelopment()) this.watch = new MistakeWatch(world, this)
    this.#store = registry.store(Collider)
    this.#bodyStores = [
      ['rigid', registry.store(RigidBody)],
      ['character', registry.store(CharacterBody)],
      ['kinematic', registry.store(KinematicBody)],
      ['area', registry.store(Area)],
      ['static', registry.store(StaticBody)],
    ]
    this.#changed = addReader(this.#store.changes)
    this.#moved = addReader(registry.base.changes)
    for (let index = 0; index < entities.at.length; index++) if (this.#store.has(index)) this.#changed.add(index)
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
    this.#moved.add(this.world.entities.indexOf(entity))
  }

  /** A level repeats its mistakes many times over, so each is told for the first `subject` only. */
  warnOnce(mistake: string, subject: string): void {
    if (!this.#warned.has(mistake)) console.warn(`Playset: ${subject}${mistake}`)
    this.#warned.add(mistake)
  }

  /** Offers the colliders that are in no space again, as when one has loaded. */
  retry(): void {
    for (const collider of this.placed) if (collider && !collider.space) this.#changed.add(collider.index)
  }

  /** Whether `sync` or `reportProblems` has anything to do. */
  get hasChanges(): boolean {
    this.#collect()
    return this.#changed.size + this.#moved.size + this.#problems.size > 0
  }

  /** Apart from `sync`, so that a query never stops a game over a value that was wrong for a moment. */
  reportProblems(): void {
    if (this.#problems.size === 0) return
    const problems = [...this.#problems].sort(([a], [b]) => byAge(a, b))
    this.#problems.clear()
    for (const [entity] of problems) this.#reported.add(entity)
    for (const [entity, problem] of problems) this.host.report(entity, problem)
  }

  /** Passes on all changes so far. Costs nothing for what rests. */
  sync(): void {
    if (this.host.isRestoring) return
    const changed = this.#changed
    const moved = this.#moved
    this.#collect()
    for (let i = 0; i < changed.size; i++) this.#replace(changed.items[i])
    changed.clear()
    this.host.space2D?.shiftAreas(moved)
    for (let i = 0, { items, size, flags } = moved; i < size; i++) {
      this.noteMoved(items[i], flags[items[i]] === ONLY_POSITION)
    }
    moved.clear()
  }

  /** Follows a restore, which marks every row as changed. Only what differs is placed again. */
  restore(): void {
    const { placed } = this
    // All go before any comes, as an entity may now have another's index.
    for (const collider of placed) {
      if (!collider || (this.#isCurrent(collider) && collider.space?.keep(collider))) continue
      this.#remove(collider)
      this.#problems.delete(collider.entity)
    }
    for (let index = 0; index < this.world.entities.at.length; index++) {
      if (this.#store.has(index) && !placed[index]) this.#replace(index)
    }
  }

  forgetChanges(): void {
    this.#collect()
    this.#changed.clear()
    this.#moved.clear()
  }

  /** Tells the spaces of the colliders at and below an entity index that they have moved. */
  noteMoved(top: number, onlyPosition: boolean = true): void {
    const { hierarchy } = this.world
    this.watch?.noteMoved(top)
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

  #collect(): void {
    this.#store.changes.collect()
    this.world.registry.base.changes.collect()
  }

  #isCurrent({ entity, index, values, body }: PlacedCollider): boolean {
    const { at } = this.world.entities
    if (at[index] !== entity || !this.#store.has(index) || this.#bodyIndexAbove(index) !== body.index) return false
    if (at[body.index] !== body.entity || this.#kindAt(body.index) !== body.kind) return false
    return this.#store.table.slots.every((slot) => {
      const value = values[slot.name as keyof ColliderValues]
      const { axes } = slot.field
      if (!axes) return isSame(value, readField(slot, index))
      return axes.every((axis, i) => (value as never)[axis] === slot.columns[i][index])
    })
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
      this.#refuse(collider, thrown)
    }
  }

  #replace(index: number): void {
    const { placed, layers } = this
    while (placed.length <= index) placed.push(undefined)
    const previous = placed[index]
    const entity = this.#store.has(index) ? this.world.entities.at[index] : 0
    if (previous) this.#remove(previous)
    if (previous && previous.entity !== entity) this.#forgive(previous.entity)
    if (entity === 0) return

    const values = readRow(this.#store.table, index) as ColliderValues
    const body = this.#bodyFor(this.#bodyIndexAbove(index))
    const [layer, mask] = [layers.layerId(values.layer), layers.maskId(values.mask)]
    const collider: PlacedCollider = { entity, index, values, body, layer, mask, space: undefined }
    placed[index] = collider
    this.watch?.notePlaced(collider)
    if (previous?.entity !== entity) this.watch?.checkNew(collider, this.#kindsAt(body.index))
    body.colliders.splice(body.colliders.findLastIndex((other) => byAge(other.entity, entity) < 0) + 1, 0, collider)
    try {
      collider.space = this.host.spaceFor(collider)
      collider.space?.add(collider)
      this.#forgive(entity)
    } catch (thrown) {
      this.#refuse(collider, thrown)
    }
  }

  #remove(collider: PlacedCollider): void {
    const { body } = collider
    body.colliders.splice(body.colliders.lastIndexOf(collider), 1)
    collider.space?.remove(collider)
    this.placed[collider.index] = undefined
    if (body.colliders.length === 0 && this.#bodies[body.index] === body) this.#bodies[body.index] = undefined
  }

  /** It stays out of every space until it, or its pose, changes. */
  #refuse(collider: PlacedCollider, thrown: unknown): void {
    collider.space = undefined
    if (!(thrown instanceof BadShape)) throw thrown
    if (!this.#reported.has(collider.entity)) this.#problems.set(collider.entity, thrown.message)
  }

  #forgive(entity: Entity): void {
    this.#problems.delete(entity)
    this.#reported.delete(entity)
  }

  #bodyFor(index: number): Body {
    const entity = this.world.entities.at[index]
    const kind = this.#kindAt(index)
    const bodies = this.#bodies
    while (bodies.length <= index) bodies.push(undefined)
    const body = bodies[index]
    return body?.entity === entity && body.kind === kind
      ? body
      : (bodies[index] = { entity, index, kind, colliders: [] })
  }

  /** The nearest entity with a body component; failing that, the collider's own. */
  #bodyIndexAbove(index: number): number {
    const stores = this.#bodyStores
    for (let above = index; above >= 0; above = this.world.hierarchy.parent(above)) {
      for (let i = 0; i < stores.length; i++) if (stores[i][1].has(above)) return above
    }
    return index
  }

  #kindAt(index: number): BodyKind {
    const stores = this.#bodyStores
    for (let i = 0; i < stores.length; i++) if (stores[i][1].has(index)) return stores[i][0]
    return 'static'
  }

  #kindsAt(index: number): BodyKind[] {
    return this.#bodyStores.filter(([, store]) => store.has(index)).map(([kind]) => kind)
  }
}
