// What a snapshot holds of collision. The tuples are a file format, so their order is fixed.

import type { Entity } from '../../../engine.js'
import { Contact } from './contacts.js'

/** `impact` has the point, the relative velocity and the impulse. Older saves have none. */
export type SavedContact = [
  a: Entity,
  b: Entity,
  toldA: boolean,
  toldB: boolean,
  normal: number[],
  time: number,
  impact?: number[],
]

/** A 2D shape that is not simply at rest. `last` has its x and y at the last tick, then a kinematic body's axes. */
export type SavedMotion = [entity: Entity, flags: number, last: number[]]

/** Only a world that has loaded Rapier for 2D has `dynamics`, and only that code reads it. */
export type Saved2D = [contacts: SavedContact[], motions: SavedMotion[], passing: Entity[], dynamics?: unknown]

/** Only `Space3D` reads `details`. */
export type Saved3D = [contacts: SavedContact[], details: unknown]

/** `updated` has the entities that `in3D` is behind on. Only a save made while a restore awaits a load has any. */
export type SavedPhysics = [teleported: Entity[], in2D: Saved2D | null, in3D: Saved3D | null, updated?: Entity[]]

const IMPACT_FIELDS = ['pointX', 'pointY', 'pointZ', 'velocityX', 'velocityY', 'velocityZ', 'impulse'] as const

/** Contacts as they are saved: sorted by their entities. */
export function savedContacts(contacts: Iterable<Contact | undefined>): SavedContact[] {
  const saved: SavedContact[] = []
  for (const contact of contacts) {
    if (!contact) continue
    const { a, b, toldA, toldB, normalX, normalY, normalZ, time } = contact
    const impact = IMPACT_FIELDS.map((field) => contact[field] + 0)
    saved.push([a, b, toldA, toldB, [normalX + 0, normalY + 0, normalZ + 0], time, impact])
  }
  return saved.sort((p, q) => p[0] - q[0] || p[1] - q[1])
}

/**
 * Who has had an enter for whom, as sorted pairs. It leaves out what depends on how a contact came about, such as
 * which side found it.
 */
export function toldPairs(contacts: readonly SavedContact[]): [told: Entity, other: Entity][] {
  const pairs: [Entity, Entity][] = []
  for (const [a, b, toldA, toldB] of contacts) {
    if (toldA) pairs.push([a, b])
    if (toldB) pairs.push([b, a])
  }
  return pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1])
}

export function restoredContact([a, b, toldA, toldB, [x, y, z], time, impact]: SavedContact): Contact {
  const contact = new Contact(a, b, x, y, z, time)
  contact.toldA = toldA
  contact.toldB = toldB
  for (const [i, field] of IMPACT_FIELDS.entries()) contact[field] = impact?.[i] ?? 0
  return contact
}
