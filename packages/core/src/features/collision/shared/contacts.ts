import type { Entity, World } from '../../../engine.js'
import { CollisionEnter, CollisionExit, type CollisionEnterEvent, type CollisionEvent } from './collision-events.js'
import { ContactEventQueue, IS_ENTER, IS_FOR_A } from './contact-event-queue.js'

/** Two colliders that touch. `toldA` and `toldB` say which of them has had its `CollisionEnter`. */
export class Contact {
  toldA = false
  toldB = false
  // The back end that makes a contact sets the fields below before the tick's events are emitted.
  /** Where they met, in world space. */
  pointX = 0
  pointY = 0
  pointZ = 0
  /** The velocity of `a` less that of `b`, before the impact. */
  velocityX = 0
  velocityY = 0
  velocityZ = 0
  /** The size of the impulse between them in the tick in which they met, where one is a rigid body. */
  impulse = 0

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

/** Turns the contacts of both spaces into events: exactly one enter and one exit per side. */
export class ContactEvents {
  readonly #queue = new ContactEventQueue()

  constructor(
    private readonly world: World,
    /** The presentation's contacts go only to their entities' own listeners, where no system can act on them. */
    private readonly isPresentation: boolean,
  ) {}

  /**
   * Says which sides should know of a contact now: neither, when it has ended. Call it at most once per contact and
   * tick.
   */
  update(contact: Contact, tellsA: boolean, tellsB: boolean): void {
    if (tellsA !== contact.toldA) this.#queue.add(contact, IS_FOR_A | (tellsA ? IS_ENTER : 0))
    if (tellsB !== contact.toldB) this.#queue.add(contact, tellsB ? IS_ENTER : 0)
  }

  /**
   * Emits the tick's events. Each is delivered before the next is emitted, since its listener may destroy an entity
   * that the next is about.
   */
  emit(): void {
    const queue = this.#queue
    const { count } = queue
    if (count === 0) return
    const { world } = this
    const order = queue.sorted()
    queue.count = 0
    for (let i = 0; i < count; i++) {
      const event = order[i]
      const contact = queue.contacts[event]
      const isForA = (queue.kinds[event] & IS_FOR_A) !== 0
      const isEnter = (queue.kinds[event] & IS_ENTER) !== 0
      const entity = queue.entityOf(event)
      const other = queue.otherOf(event)
      if (isEnter && !this.#mayEnter(entity, other, isForA ? contact.toldB : contact.toldA)) continue
      if (isForA) contact.toldA = isEnter
      else contact.toldB = isEnter
      const values = eventValues(contact, isForA, isEnter)
      const type = isEnter ? CollisionEnter : CollisionExit
      if (this.isPresentation) {
        world.tellListeners(entity, type, values)
        continue
      }
      world.emitUnchecked(type, values)
      world.deliverEvents()
    }
  }

  /**
   * Whether `entity` may get an enter for `other`. An entity that awaits `destroyLater` gets no more, so a coin is
   * taken once. Others get one for it only if it has had its own for them, so a bullet that destroys itself on a hit is
   * still felt, whichever of the two is older.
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

type EventValues = Omit<CollisionEvent, 'world'> | Omit<CollisionEnterEvent, 'world'>

/** What one side of a contact is told. Adding 0 turns -0 into 0. */
function eventValues(contact: Contact, isForA: boolean, isEnter: boolean): EventValues {
  const entity = isForA ? contact.a : contact.b
  const other = isForA ? contact.b : contact.a
  const side = isForA ? 1 : -1
  const normal = { x: contact.normalX * side + 0, y: contact.normalY * side + 0, z: contact.normalZ * side + 0 }
  if (!isEnter) return { entity, other, normal }
  const { pointX, pointY, pointZ, velocityX, velocityY, velocityZ, impulse } = contact
  const point = { x: pointX + 0, y: pointY + 0, z: pointZ + 0 }
  const relativeVelocity = { x: velocityX * side + 0, y: velocityY * side + 0, z: velocityZ * side + 0 }
  return { entity, other, normal, point, relativeVelocity, impulse }
}
