import { byAge, grown, type Entity } from '../../../engine.js'
import type { Contact } from './contacts.js'

/** Bits of an event's kind. */
export const IS_ENTER = 1
export const IS_FOR_A = 2

/** A bucket with up to this many events is sorted by insertion. */
const SMALL_BUCKET = 12

/** The collision events that a tick is to emit. They are kept in flat lists, since a crowd has thousands to sort. */
export class ContactEventQueue {
  count = 0
  // By event.
  readonly contacts: Contact[] = []
  kinds: Uint8Array = new Uint8Array(0)
  /** The entity that is told, or 0 for an event that comes after those of all simulated entities. */
  #keys: Float64Array = new Float64Array(0)
  #order: Int32Array = new Int32Array(0)
  #ends: Int32Array = new Int32Array(0)

  add(contact: Contact, kind: number): void {
    const event = this.count++
    if (event === this.kinds.length) {
      this.kinds = grown(this.kinds, event + 1)
      this.#keys = grown(this.#keys, event + 1)
    }
    this.contacts[event] = contact
    this.kinds[event] = kind
    this.#keys[event] = kind & IS_ENTER && contact.time > 0 ? 0 : Math.max(0, this.entityOf(event))
  }

  entityOf(event: number): Entity {
    return this.kinds[event] & IS_FOR_A ? this.contacts[event].a : this.contacts[event].b
  }

  otherOf(event: number): Entity {
    return this.kinds[event] & IS_FOR_A ? this.contacts[event].b : this.contacts[event].a
  }

  /**
   * Gives the events in the order in which they are emitted, up to `count`: by time of impact, then by age of entity.
   */
  sorted(): Int32Array {
    const order = this.#fillBuckets()
    const ends = this.#ends
    for (let bucket = 0, start = 0; bucket <= this.count; start = ends[bucket++]) {
      const end = ends[bucket]
      if (end - start > SMALL_BUCKET) order.subarray(start, end).sort(this.#compare)
      else for (let at = start + 1; at < end; at++) this.#insert(order, start, at)
    }
    return order
  }

  /**
   * The first pass of a bucket sort. There is a bucket per event, each for a range of entities, and one for keys of 0.
   */
  #fillBuckets(): Int32Array {
    const { count } = this
    const keys = this.#keys
    const order = grown(this.#order, count)
    this.#order = order
    const ends = grown(this.#ends, count + 2)
    this.#ends = ends
    ends.fill(0, 0, count + 2)
    let least = Infinity
    let most = 0
    for (let i = 0; i < count; i++) {
      if (keys[i] > 0 && keys[i] < least) least = keys[i]
      if (keys[i] > most) most = keys[i]
    }
    const scale = (count - 1) / (most - least + 1)
    for (let i = 0; i < count; i++) {
      keys[i] = keys[i] > 0 ? Math.floor((keys[i] - least) * scale) : count
      ends[(keys[i] | 0) + 1]++
    }
    for (let bucket = 0; bucket < count; bucket++) ends[bucket + 1] += ends[bucket]
    for (let i = 0; i < count; i++) order[ends[keys[i] | 0]++] = i
    return order
  }

  #insert(order: Int32Array, start: number, at: number): void {
    const event = order[at]
    for (; at > start && this.#compare(order[at - 1], event) > 0; at--) order[at] = order[at - 1]
    order[at] = event
  }

  readonly #compare = (p: number, q: number): number => {
    const entersP = this.kinds[p] & IS_ENTER
    const entersQ = this.kinds[q] & IS_ENTER
    const time = this.contacts[p].time * entersP - this.contacts[q].time * entersQ
    if (time !== 0) return time < 0 ? -1 : 1
    return byAge(this.entityOf(p), this.entityOf(q)) || byAge(this.otherOf(p), this.otherOf(q)) || entersP - entersQ
  }
}
