import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Iteration } from './iteration.js'

/**
 * A nonzero number that is never reissued. Simulated entities count up from 1, presentation-only ones down from -1. It
 * can outgrow 32 bits, so keep it in an `entityRef()` field and not in an `i32()`.
 */
export type Entity = number

/** The name of the component that makes an entity presentation-only. */
export const PRESENTATION_NAME = 'playset/Presentation'

/**
 * Issues the numbers and indices of one kind of entity. An index stays with the pool that first took it, so
 * presentation never changes the order of simulated entities.
 */
class Pool {
  /** The magnitude of the last number issued. */
  last = 0
  count = 0
  /** Entity index + 1, by the low bits of its number. Numbers whose place is taken are skipped, so none collide. */
  lookup: Int32Array = new Int32Array(1024)
  /** One bit per free index. The lowest is reused first, which keeps a world compact after churn. */
  readonly free: Int32Array
  freeCount = 0
  #firstFreeWord = 0

  constructor(capacity: number) {
    this.free = new Int32Array(Math.ceil(capacity / 32))
  }

  takeFreeIndex(): number {
    if (this.freeCount === 0) return -1
    const free = this.free
    let word = this.#firstFreeWord
    while (free[word] === 0) word++
    const lowestBit = free[word] & -free[word]
    free[word] ^= lowestBit
    this.#firstFreeWord = word
    this.freeCount--
    return word * 32 + 31 - Math.clz32(lowestBit)
  }

  issue(index: number, entityAt: readonly Entity[]): number {
    if (++this.count * 2 > this.lookup.length) this.#growLookup(entityAt)
    const { lookup } = this
    const mask = lookup.length - 1
    let number = this.last + 1
    while (lookup[number & mask] !== 0) number++
    lookup[number & mask] = index + 1
    this.last = number
    return number
  }

  release(number: number, index: number): void {
    this.lookup[number & (this.lookup.length - 1)] = 0
    this.count--
    this.addFreeIndex(index)
  }

  addFreeIndex(index: number): void {
    const word = index >>> 5
    this.free[word] |= 1 << index
    if (this.freeCount++ === 0 || word < this.#firstFreeWord) this.#firstFreeWord = word
  }

  #growLookup(entityAt: readonly Entity[]): void {
    const lookup = new Int32Array(this.lookup.length * 2)
    for (const place of this.lookup) {
      if (place !== 0) lookup[Math.abs(entityAt[place - 1]) & (lookup.length - 1)] = place
    }
    this.lookup = lookup
  }
}

/** Maps entity numbers to the indices of their rows in every column, and back. */
export class Entities {
  /** The entity at each index that was ever used; 0 where it is free. */
  readonly at: Entity[] = []
  readonly simulatedPool: Pool
  readonly presentationPool: Pool
  /** The running `each` calls, outermost first. */
  readonly visiting: Iteration[] = []

  constructor(readonly capacity: number) {
    this.simulatedPool = new Pool(capacity)
    this.presentationPool = new Pool(capacity)
  }

  /** -1 unless the entity is alive. */
  indexOf(entity: Entity): number {
    const { lookup } = entity > 0 ? this.simulatedPool : this.presentationPool
    const index = lookup[(entity > 0 ? entity : -entity) & (lookup.length - 1)] - 1
    return index >= 0 && this.at[index] === entity ? index : -1
  }

  /** Makes an entity and gives its index. */
  create(presentationOnly: boolean): number {
    const pool = presentationOnly ? this.presentationPool : this.simulatedPool
    const index = this.#takeIndex(pool)
    if (index === this.capacity) {
      throw new PlaysetError(
        'WORLD_FULL',
        `The world is full at ${index} entities. Destroy those that are no longer needed, or raise the "capacity" option.`,
      )
    }
    const number = pool.issue(index, this.at)
    this.at[index] = presentationOnly ? -number : number
    return index
  }

  release(index: number): void {
    const entity = this.at[index]
    const pool = entity > 0 ? this.simulatedPool : this.presentationPool
    pool.release(Math.abs(entity), index)
    this.at[index] = 0
  }

  /** Gives a free index. It passes over one that `each` is visiting, whose lent values would show the new entity. */
  #takeIndex(pool: Pool): number {
    const index = pool.takeFreeIndex()
    if (index < 0) return this.at.length
    const { visiting } = this
    for (let i = 0; i < visiting.length; i++) {
      if (visiting[i].index !== index) continue
      const other = this.#takeIndex(pool)
      if (other < this.capacity) {
        pool.addFreeIndex(index)
        return other
      }
      // There is no other row, so the lent values end instead.
      visiting[i].index = -1
    }
    return index
  }
}

/** Orders simulated entities oldest first, then presentation-only ones oldest first. */
export function byAge(a: Entity, b: Entity): number {
  return a > 0 && b > 0 ? a - b : b - a
}
