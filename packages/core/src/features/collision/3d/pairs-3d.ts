import type { EventQueue } from '@dimforge/rapier3d-deterministic-compat'
import { lengthOf, minus, scaled, type Entity, type Vec3 } from '../../../engine.js'
import { Contact } from '../shared/contacts.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { restoredContact, type SavedContact } from '../shared/saved-physics.js'
import { ZERO } from '../shared/vectors.js'
import { SKIN } from './character-probe-3d.js'
import type { Impacts3D, Touch } from './impacts-3d.js'
import { hoversOverBox, shifted, sweptBounds, TOLERANCE, type NarrowPhase3D } from './narrow-phase-3d.js'
import { byIndex, type Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'
import { middleOfTouch } from './touch-middle.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { RigidBodyState } from './rigid-body-state.js'

/** Two colliders that touch, or did at the last tick. */
export interface Pair {
  readonly contact: Contact
  touches: boolean
  /** Whether Rapier's solver has the pair, and so reports when its contact begins and ends. */
  isSolved: boolean
  /** Whether they met within this tick, wherever they are at its end. */
  metInPassing: boolean
}

/** Bits of what a save has for each pair besides its contact. */
const TOUCHES = 1
const IS_SOLVED = 2
const HAS_PASSED = 4

/**
 * The contacts of the 3D space. Rapier reports what rigid bodies hit. Other pairs are tested here when a side moves.
 */
export class Pairs3D {
  /** Each pair is listed under both of its entities. */
  readonly #byEntity = new Map<Entity, Map<Entity, Pair>>()
  readonly #changed = new Set<Pair>()
  #passed: Pair[] = []
  readonly #isSwept: ArrayLike<unknown>

  constructor(
    private readonly physics: PhysicsContext,
    private readonly impacts: Impacts3D,
    private readonly shapes: Shapes3D,
    private readonly narrow: NarrowPhase3D,
  ) {
    this.#isSwept = physics.world.store(physics.definitions.Area).columns.swept
  }

  get isAtRest(): boolean {
    return this.#passed.length === 0
  }

  get contacts(): Contact[] {
    return [...this.#byEntity].flatMap(([entity, pairs]) =>
      [...pairs.values()].flatMap(({ contact }) => (contact.a === entity ? contact : [])),
    )
  }

  /** Notes a touch that may be over by the end of the tick. Its normal points from `b` to `a`. */
  noteTouch(a: Shape3D, b: Shape3D, touch: Touch, time: number = 0): void {
    if (this.wantsEvents(a, b)) this.#pairOf(a, b, touch, time).metInPassing = true
  }

  /** Tells `ContactEvents` which contacts began and ended in a step. */
  update(events: EventQueue, { awake, last }: RigidBodies): void {
    const { shapes } = this
    for (const entity of shapes.renewed) this.#assumeParted(entity, true)
    const searchers = this.#searchers(awake)
    for (const shape of searchers) this.#assumeParted(shape.collider.entity, false)
    this.#readEvents(events)
    // They are sorted, because the first of two swept areas decides where they met.
    const swept: Shape3D[] = []
    for (const shape of shapes.moved)
      if (shape.kind === 'area' && this.#isSwept[shape.collider.body.index]) swept.push(shape)
    for (const shape of swept.sort(byIndex)) {
      if (shape.lastPosition) this.#sweep(shape, minus(shape.lastPosition, shape.position))
    }
    if (shapes.areasAndCharacters.size > 0) for (const rigid of awake) this.#sweepIfFast(rigid, last.wayBack(rigid))
    for (const shape of searchers) this.#search(shape.refresh())
    if (this.#changed.size === 0) return
    for (const pair of this.#changed) this.#report(pair)
    this.#changed.clear()
  }

  saveStates(contacts: readonly SavedContact[]): Uint8Array {
    const passed = new Set(this.#passed)
    return Uint8Array.from(contacts, ([a, b]) => {
      const pair = this.#byEntity.get(a)!.get(b)!
      return (pair.touches ? TOUCHES : 0) | (pair.isSolved ? IS_SOLVED : 0) | (passed.has(pair) ? HAS_PASSED : 0)
    })
  }

  /** Without `states`, each contact ends in the next step unless it is found again. */
  restore(contacts: readonly SavedContact[], states: Uint8Array | undefined): void {
    this.#byEntity.clear()
    this.#changed.clear()
    this.#passed = []
    contacts.forEach((saved, i) => {
      const state = states?.[i] ?? HAS_PASSED
      const contact = restoredContact(saved)
      const pair = { contact, touches: !!(state & TOUCHES), isSolved: !!(state & IS_SOLVED), metInPassing: false }
      this.#list(contact.a, contact.b, pair)
      this.#list(contact.b, contact.a, pair)
      if (state & HAS_PASSED) this.#passed.push(pair)
    })
  }

  #searchers(awake: readonly RigidBodyState[]): Set<Shape3D> {
    const { moved, areasAndCharacters } = this.shapes
    const searchers = new Set(moved)
    // A search from either side finds the pair, so the smaller group searches.
    if (areasAndCharacters.size >= awake.length)
      for (const rigid of awake) for (const shape of rigid.shapes) searchers.add(shape)
    else for (const shape of areasAndCharacters) searchers.add(shape)
    for (const pair of this.#passed) this.#changed.add(pair)
    this.#passed = []
    return searchers
  }

  /** Marks an entity's pairs as parted. Those that still touch are found again later in the step. */
  #assumeParted(entity: Entity, solvedToo: boolean): void {
    for (const pair of this.#byEntity.get(entity)?.values() ?? []) {
      if (pair.isSolved && !solvedToo) continue
      pair.touches = pair.isSolved = false
      this.#changed.add(pair)
    }
  }

  #readEvents(events: EventQueue): void {
    const { byHandle } = this.shapes
    events.drainCollisionEvents((first, second, started) => {
      const a = byHandle.get(first)
      const b = byHandle.get(second)
      if (!a || !b || !this.wantsEvents(a, b)) return
      const known = this.#find(a, b)
      if (!known && !started) return
      if (!isSolved(a, b)) {
        // A body that bounces off a character is gone again before any search.
        const touch = known ? undefined : this.impacts.solvedTouch(a, b)
        if (touch?.solved?.impulse) this.noteTouch(a, b, touch)
        return
      }
      const pair = known ?? this.#pairOf(a, b, this.impacts.solvedTouch(a, b), 0)
      pair.touches = started
      pair.isSolved = true
      pair.metInPassing ||= started
      this.#changed.add(pair)
    })
  }

  #search(shape: Shape3D): void {
    if (shape.kind === 'rigid' && this.shapes.areasAndCharacters.size === 0) return
    for (const other of this.#near(shape, ZERO)) {
      const known = this.#find(shape, other)
      if (!known?.touches) this.#test(shape, other, known)
    }
  }

  /** A body that went further than its own thickness may have jumped an area, so it is swept against those. */
  #sweepIfFast({ shapes }: RigidBodyState, back: Vec3): void {
    const length = lengthOf(back)
    for (const shape of shapes) if (length > shape.geometry.leastHalf) this.#sweep(shape.refresh(), back)
  }

  /** Finds what a shape passed on its way. `back` leads to where it started. */
  #sweep(shape: Shape3D, back: Vec3): void {
    const length = lengthOf(back)
    if (length === 0) return
    for (const other of this.#near(shape, back)) {
      const contact = this.#find(shape, other)?.contact
      if (contact?.toldA || contact?.toldB || (shape.rigid && other.kind !== 'area')) continue
      const hit = this.narrow.cast(shifted(shape, back), scaled(back, -1 / length), length, other)
      if (hit) this.noteTouch(shape, other, hit, hit.distance / length)
    }
  }

  #near(shape: Shape3D, move: Vec3): Shape3D[] {
    const accepts = (other: Shape3D): boolean => !isSolved(shape, other) && this.wantsEvents(shape, other)
    return this.shapes.near(sweptBounds(shape.bounds, move, SKIN * 2), accepts)
  }

  #test(first: Shape3D, second: Shape3D, known: Pair | undefined): void {
    // The larger shape is the target, so that nothing depends on which of them searched.
    const order =
      lengthOf(first.geometry.half) - lengthOf(second.geometry.half) || first.collider.index - second.collider.index
    const a = order < 0 ? first : second
    const b = order < 0 ? second : first
    const keepsSkin = (a.kind === 'character' || b.kind === 'character') && a.kind !== 'area' && b.kind !== 'area'
    // The commonest pair by far is a character and the floor that it has just walked on.
    if (keepsSkin && known?.metInPassing && hoversOverBox(a, b, SKIN * 2)) {
      known.touches = true
      return
    }
    // Parting takes a larger gap than touching, so that rounding cannot make a resting pair flicker.
    const touch = this.narrow.contact(a, b, keepsSkin ? SKIN * 2 : TOLERANCE * (known ? 10 : 1))
    if (!touch) return
    const point = known ? touch.point : middleOfTouch(a, b, touch)
    this.#pairOf(a, b, { point, normal: touch.normal }, 0).touches = true
  }

  #report(pair: Pair): void {
    const { layers } = this.physics.colliders
    const { contact } = pair
    const a = this.shapes.of(contact.a)?.collider
    const b = this.shapes.of(contact.b)?.collider
    const holds = pair.touches || pair.metInPassing
    if (holds && !pair.touches) this.#passed.push(pair)
    pair.metInPassing = false
    if (holds && a && b) {
      return this.physics.contacts.update(
        contact,
        layers.covers(a.maskId, b.layerId),
        layers.covers(b.maskId, a.layerId),
      )
    }
    this.physics.contacts.update(contact, false, false)
    this.#unlist(contact.a, contact.b)
    this.#unlist(contact.b, contact.a)
  }

  wantsEvents({ collider: a }: Shape3D, { collider: b }: Shape3D): boolean {
    const { layers, ancestry } = this.physics.colliders
    if (a.body.entity === b.body.entity || (a.body.kind === 'static' && b.body.kind === 'static')) return false
    // A sword does not hit the one who swings it.
    if (a.body.kind === 'area' && ancestry.isOnBoneOf(a.body.index, b.body.index)) return false
    if (b.body.kind === 'area' && ancestry.isOnBoneOf(b.body.index, a.body.index)) return false
    return layers.covers(a.maskId, b.layerId) || layers.covers(b.maskId, a.layerId)
  }

  #find(a: Shape3D, b: Shape3D): Pair | undefined {
    return this.#byEntity.get(a.collider.entity)?.get(b.collider.entity)
  }

  #pairOf(a: Shape3D, b: Shape3D, touch: Touch, time: number): Pair {
    let pair = this.#find(a, b)
    if (!pair) {
      const { x, y, z } = touch.normal
      const contact = new Contact(a.collider.entity, b.collider.entity, x, y, z, time)
      this.impacts.describe(contact, a, b, touch)
      pair = { contact, touches: false, isSolved: false, metInPassing: false }
      this.#list(contact.a, contact.b, pair)
      this.#list(contact.b, contact.a, pair)
    }
    this.#changed.add(pair)
    return pair
  }

  #list(entity: Entity, other: Entity, pair: Pair): void {
    this.#byEntity.set(entity, (this.#byEntity.get(entity) ?? new Map<Entity, Pair>()).set(other, pair))
  }

  #unlist(entity: Entity, other: Entity): void {
    const pairs = this.#byEntity.get(entity)
    if (pairs?.delete(other) && pairs.size === 0) this.#byEntity.delete(entity)
  }
}

function isSolved({ kind: a }: Shape3D, { kind: b }: Shape3D): boolean {
  return (a === 'rigid' || b === 'rigid') && a !== 'area' && b !== 'area' && a !== 'character' && b !== 'character'
}
