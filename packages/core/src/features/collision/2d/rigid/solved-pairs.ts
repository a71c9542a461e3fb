import type { EventQueue } from '@dimforge/rapier2d-deterministic-compat'
import type { PhysicsContext } from '../../shared/physics-context.js'
import type { Pairs2D } from '../pairs-2d.js'
import type { Shapes } from '../shapes.js'
import { ONE_WAY } from '../traits.js'
import type { RigidImpacts } from './rigid-impacts.js'
import { byEntity, type SolidPart, type SolidShape, type SolvedPair } from './rapier-state.js'
import type { SolidShapes } from './solid-shapes.js'

/** The contacts that Rapier reports: those of rigid bodies with anything but areas. */
export class SolvedPairs {
  readonly #changed: SolvedPair[] = []

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly solids: SolidShapes,
    /** It holds the contacts of replaced colliders, until either it or Rapier finds them again. */
    private readonly others: Pairs2D,
    private readonly impacts: RigidImpacts,
  ) {}

  get all(): SolvedPair[] {
    return [...this.solids.at, ...this.solids.orphans].flatMap((solid) => solid?.pairs ?? [])
  }

  find(first: SolidShape, second: SolidShape): SolvedPair | undefined {
    const { pairs } = lists(first, second) ? first : second
    for (let i = 0; i < pairs.length; i++) if (pairs[i].b === second || pairs[i].b === first) return pairs[i]
    return undefined
  }

  wantsEvents(a: SolidShape, b: SolidShape): boolean {
    return this.#hears(a, b) || this.#hears(b, a)
  }

  /** Whether the layers let two shapes block each other. */
  blocks(a: SolidShape, b: SolidShape): boolean {
    return this.isStoppedBy(a, b.index) && this.isStoppedBy(b, a.index)
  }

  isStoppedBy({ rigid, index }: SolidShape, other: number): boolean {
    const { layerIds } = this.shapes
    return (
      !rigid || this.physics.colliders.layers.covers(rigid.blockedBy ?? layerIds[index * 2 + 1], layerIds[other * 2])
    )
  }

  /** Gives up the pairs of the shapes that have left Rapier. Their contacts end in this tick, unless they are found again. */
  dropRemoved(): void {
    const { at, removed } = this.solids
    if (removed.length === 0) return
    for (const solid of removed) this.#keepPresent(solid)
    for (let i = 0; i < at.length; i++) if (at[i]) this.#keepPresent(at[i]!)
    removed.length = 0
  }

  /** Tells `ContactEvents` which contacts began and ended in a step. Call it before the bodies are read back. */
  update(events: EventQueue): void {
    events.drainCollisionEvents(this.#noteEvent)
    const changed = this.#changed
    for (let i = 0; i < changed.length; i++) {
      const pair = changed[i]
      const { a, b, contact } = pair
      const touches = pair.touches > 0
      const tellsA = touches && this.#hears(a, b)
      const tellsB = touches && this.#hears(b, a)
      const isInOrder = contact.a === a.entity
      this.physics.contacts.update(contact, isInOrder ? tellsA : tellsB, isInOrder ? tellsB : tellsA)
      pair.isChanged = false
      if (touches) continue
      a.pairs[a.pairs.indexOf(pair)] = a.pairs[a.pairs.length - 1]
      a.pairs.pop()
    }
    changed.length = 0
  }

  /** Takes a saved pair's contact from among those that the quadtree's pairs were restored with. */
  restore(a: SolidShape, b: SolidShape, touches: number): void {
    const contact = this.others.takeCarried(a.entity, b.entity)
    if (contact) a.pairs.push({ a, b, contact, touches, isChanged: false })
  }

  #add(first: SolidPart, second: SolidPart): SolvedPair {
    const a = first.shape
    const b = second.shape
    const contact =
      this.others.takeCarried(a.entity, b.entity) ?? this.impacts.measure(first, second, this.blocks(a, b))
    const pair = { a, b, contact, touches: 0, isChanged: false }
    a.pairs.push(pair)
    return pair
  }

  readonly #noteEvent = (first: number, second: number, hasStarted: boolean): void => {
    const p = this.solids.byHandle.get(first)
    const q = this.solids.byHandle.get(second)
    if (!p || !q) return
    const a = p.shape
    const b = q.shape
    let pair = this.find(a, b)
    if (!pair) {
      // A one-way platform has to know what rests on it.
      const { traits } = this.shapes
      if (!hasStarted || !(this.wantsEvents(a, b) || (traits[a.index] | traits[b.index]) & ONE_WAY)) return
      pair = lists(a, b) ? this.#add(p, q) : this.#add(q, p)
    }
    pair.touches += hasStarted ? 1 : -1
    if (!pair.isChanged) this.#changed.push(pair)
    pair.isChanged = true
  }

  #hears(own: SolidShape, other: SolidShape): boolean {
    const { layerIds } = this.shapes
    return this.physics.colliders.layers.covers(layerIds[own.index * 2 + 1], layerIds[other.index * 2])
  }

  #keepPresent({ pairs, isRemoved }: SolidShape): void {
    let count = 0
    for (let i = 0; i < pairs.length; i++) {
      if (isRemoved || pairs[i].b.isRemoved) this.others.carry(pairs[i].contact)
      else pairs[count++] = pairs[i]
    }
    if (count < pairs.length) pairs.length = count
  }
}

/** Whether the first of two shapes is the one that lists their pair. */
function lists(first: SolidShape, second: SolidShape): boolean {
  return first.rigid !== undefined && (second.rigid === undefined || byEntity(first, second) < 0)
}
