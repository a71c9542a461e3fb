import { byAge, type Entity } from '../ecs/entities.js'
import type { WorldInternals } from '../world/world.js'
import { CollisionEnter, CollisionExit } from './collision-events.js'

/** Two colliders that touch, and which of them has been told. */
export class Contact {
  toldA = false
  toldB = false

  constructor(
    readonly a: Entity,
    readonly b: Entity,
    /** From `b` towards `a`, in world space. */
    readonly normalX: number,
    readonly normalY: number,
    readonly normalZ: number,
    /** For a swept area, how far along its path they met, from 0 to 1. */
    readonly time: number = 0,
  ) {}
}

interface Notice {
  readonly contact: Contact
  readonly entity: Entity
  readonly other: Entity
  readonly isEnter: boolean
}

function inOrder(p: Notice, q: Notice): number {
  const time = (p.isEnter ? p.contact.time : 0) - (q.isEnter ? q.contact.time : 0)
  return time || byAge(p.entity, q.entity) || byAge(p.other, q.other) || Number(p.isEnter) - Number(q.isEnter)
}

/** Turns the contacts of both spaces into events: exactly one enter and one exit per side. */
export class ContactEvents {
  #notices: Notice[] = []

  constructor(private readonly world: WorldInternals) {}

  /** Says which sides should know of a contact now; neither, when it has ended. At most once per contact and tick. */
  update(contact: Contact, tellsA: boolean, tellsB: boolean): void {
    const { a, b } = contact
    if (tellsA !== contact.toldA) this.#notices.push({ contact, entity: a, other: b, isEnter: tellsA })
    if (tellsB !== contact.toldB) this.#notices.push({ contact, entity: b, other: a, isEnter: tellsB })
  }

  /** Emits the tick's events. Each is heard before the next is emitted, as its listener may destroy what the next is about. */
  emit(): void {
    if (this.#notices.length === 0) return
    const log = this.world.logFor(CollisionEnter)
    const notices = this.#notices.sort(inOrder)
    this.#notices = []
    for (const { contact, entity, other, isEnter } of notices) {
      const side = entity === contact.a ? 1 : -1
      if (isEnter && !this.#mayEnter(entity, other, side === 1 ? contact.toldB : contact.toldA)) continue
      if (side === 1) contact.toldA = isEnter
      else contact.toldB = isEnter
      const normal = { x: contact.normalX * side + 0, y: contact.normalY * side + 0, z: contact.normalZ * side + 0 }
      log.emitBuilt(isEnter ? CollisionEnter : CollisionExit, { entity, other, normal })
      log.deliver()
    }
  }

  /**
   * What awaits `destroyLater` hears of nothing more, so a coin is taken once. Only what it has itself heard of still
   * hears of it, so a bullet that ends itself on a hit is felt, whichever of the two is older.
   */
  #mayEnter(entity: Entity, other: Entity, otherKnows: boolean): boolean {
    const { world } = this
    if (!world.isAlive(entity) || !world.isAlive(other)) return false
    return world.doomed.size === 0 || (!this.#isDoomed(entity) && (otherKnows || !this.#isDoomed(other)))
  }

  #isDoomed(entity: Entity): boolean {
    const { entities, hierarchy, doomed } = this.world
    for (let index = entities.indexOf(entity); index >= 0; index = hierarchy.parent(index)) {
      if (doomed.has(entities.at[index])) return true
    }
    return false
  }
}
