import { nearestName, type Entity, type World } from '../../../engine.js'
import type { JointValues } from '../joints/joint-schema.js'
import type { Characters } from './characters.js'
import type { BodyKind } from './collider-info.js'
import type { Colliders } from './colliders.js'
import { CollisionEnter } from './collision-events.js'
import { likelyJointMistake, likelyMistake } from './likely-mistakes.js'
import type { Definitions } from './physics-context.js'
import { is2D, type PlacedCollider } from './space.js'

/** A collider that moves in this many ticks in a row counts as moving, and not as being put in its place. */
const TICKS_OF_MOVING = 10

/** The steps that a new rigid body has to get a collider. */
const STEPS_FOR_COLLIDER = 30

/** Warns in development of likely mistakes in colliders: those in their values, and those that show as a game runs. */
export class ColliderWarnings {
  readonly #layers = new Set<string>()
  /** The names in masks that no collider has had as its layer, each with the first collider that gave it. */
  readonly #unmatched = new Map<string, string>()
  #hasNewNames = false
  readonly #moves = new WeakMap<PlacedCollider, { first: number; last: number }>()
  /** The rigid bodies that have yet to be seen with a collider, each with the steps that it has had. */
  readonly #bare = new Map<Entity, number>()
  /** Whether a 2D and a 3D collider may be there. One that has gone counts until the next count. */
  #has2D = false
  #has3D = false
  #hasWarnedOfMixing = false

  constructor(
    private readonly world: World,
    private readonly definitions: Definitions,
    private readonly colliders: Colliders,
  ) {}

  /** `kinds` are the kinds of all body components on the entity of the collider's body. */
  checkNew(collider: PlacedCollider, kinds: BodyKind[]): void {
    const mistake = likelyMistake(this.world, this.definitions, collider, kinds)
    if (mistake) this.colliders.warnOnce(mistake, this.#subject(collider))
  }

  checkJoint(entity: Entity, values: JointValues): void {
    const mistake = likelyJointMistake(values)
    if (mistake) this.colliders.warnOnce(mistake, `The Joint of ${this.world.describe(entity)}`)
  }

  noteBodyChange(entity: Entity): void {
    if (this.world.has(entity, this.definitions.RigidBody)) this.#bare.set(entity, 0)
  }

  notePlaced(collider: PlacedCollider): void {
    const { layer, mask, shape } = collider.values
    if (is2D(shape)) this.#has2D = true
    else this.#has3D = true
    this.#hasNewNames ||= !this.#layers.has(layer)
    this.#layers.add(layer)
    this.#unmatched.delete(layer)
    for (const name of [mask ?? []].flat()) {
      if (this.#layers.has(name) || this.#unmatched.has(name)) continue
      this.#unmatched.set(name, this.#subject(collider))
      this.#hasNewNames = true
    }
  }

  noteMoved(index: number): void {
    const { world } = this
    const collider = this.colliders.placed.at(index)
    if (collider?.body.kind !== 'static') return
    const { tick } = world
    const moves = this.#moves.get(collider)
    if (!moves || moves.last < tick - 1) {
      this.#moves.set(collider, { first: tick, last: tick })
      return
    }
    moves.last = tick
    if (tick - moves.first !== TICKS_OF_MOVING || world.has(collider.body.entity, this.definitions.StaticBody)) return
    // Nothing is lost unless the collider wants to hear of contacts.
    if (!world.hasListener(collider.entity, CollisionEnter) && !collider.values.mask?.length) return
    const mistake = 'moves with no body, so it is static and meets no other that is. Add an Area or a KinematicBody.'
    this.colliders.warnOnce(mistake, this.#subject(collider))
  }

  /** Call it once per step, when all colliders of the tick are placed. */
  check(characters: Characters): void {
    if (this.#hasNewNames) this.#checkMasks()
    if (this.#has2D && this.#has3D && !this.#hasWarnedOfMixing) this.#checkMixing()
    if (this.#bare.size > 0) this.#checkBodies()
    if (this.world.options.collisionPlane === undefined) this.#checkPlane(characters)
  }

  /** A layer may come into use later, so this warns only of a name that is close to one in use. */
  #checkMasks(): void {
    this.#hasNewNames = false
    const layers = [...this.#layers]
    for (const [name, subject] of this.#unmatched) {
      const meant = nearestName(name, layers) ?? layers.find((layer) => singular(layer) === singular(name))
      if (meant)
        this.colliders.warnOnce(`has "${name}" in its mask, which is no layer. Did you mean "${meant}"?`, subject)
    }
  }

  /** The rarer kind is the likelier mistake. */
  #checkMixing(): void {
    const placed = this.colliders.placed.filter((collider) => collider !== undefined)
    const flat = placed.filter(({ values }) => is2D(values.shape))
    const solid = placed.filter(({ values }) => !is2D(values.shape))
    this.#has2D = flat.length > 0
    this.#has3D = solid.length > 0
    if (!this.#has2D || !this.#has3D) return
    this.#hasWarnedOfMixing = true
    const [rare] = flat.length <= solid.length ? flat : solid
    this.colliders.warnOnce(
      'in a world with both 2D colliders (rect, circle, polygon) and 3D ones, which never meet. Use one kind. A Collider with no shape is a rect.',
      `${this.#subject(rare)} is a ${rare.values.shape},`,
    )
  }

  #checkBodies(): void {
    const { world } = this
    for (const [entity, steps] of this.#bare) {
      const isBare = world.has(entity, this.definitions.RigidBody) && !this.#hasCollider(entity)
      if (isBare && steps < STEPS_FOR_COLLIDER) {
        this.#bare.set(entity, steps + 1)
        continue
      }
      this.#bare.delete(entity)
      const mistake = 'has no Collider, so it never moves. Add one to its entity or to a child.'
      if (isBare) this.colliders.warnOnce(mistake, `The RigidBody of ${world.describe(entity)}`)
    }
  }

  /** One that is not enabled counts. */
  #hasCollider(body: Entity): boolean {
    const { entities, hierarchy } = this.world
    const store = this.world.store(this.definitions.Collider)
    const top = entities.indexOf(body)
    for (let index = top; index >= 0; index = hierarchy.nextInSubtree(index, top)) if (store.has(index)) return true
    return false
  }

  #checkPlane(characters: Characters): void {
    const { world, colliders } = this
    const { indices } = world.query(this.definitions.CharacterBody)
    const { z } = characters.columns.velocity
    for (let i = 0; i < indices.length; i++) {
      const collider = z[indices[i]] !== 0 && colliders.bodyAt(indices[i])?.colliders[0]
      if (!collider || !is2D(collider.values.shape)) continue
      const mistake =
        'moves along z, which 2D shapes on the xy plane ignore. Give collisionPlane: "xz", or "xy" if it is meant.'
      return colliders.warnOnce(mistake, this.#subject(collider))
    }
  }

  #subject({ entity }: PlacedCollider): string {
    return `The Collider of ${this.world.describe(entity)}`
  }
}

const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/s$/, '')
