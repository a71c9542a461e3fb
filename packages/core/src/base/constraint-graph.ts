// Orders items that say what they come before and after. Thousands may share a key, so no edge between two items is ever
// stored: each key lists the items that have it and those that refer to it.

/** What refers to items: a name, or an object such as a function. */
export type Key = string | object

export interface Constrained {
  /** What others know it by. */
  readonly keys: readonly Key[]
  readonly before: readonly Key[]
  readonly after: readonly Key[]
}

export interface ConstraintOptions<Item> {
  readonly cycleError: (cycle: readonly Item[]) => Error
  /** Can rule out that one item precedes another, where their keys say that it does. */
  readonly mayPrecede?: (first: Item, second: Item) => boolean
}

type Role = keyof Constrained

const ROLES: readonly Role[] = ['keys', 'before', 'after']

/** The items that have one key in each role. */
interface Users<Item> extends Record<Role, Set<Item>> {
  readonly id: number
}

/** Positions in the list that is being sorted, ascending. All before `next` are placed. */
interface Queue {
  readonly positions: number[]
  next: number
}

/** An item whose predecessors are being placed, and how far it has read each queue of them. */
interface Visit {
  readonly position: number
  readonly readers: Array<{ readonly queue: Queue; next: number }>
}

/** A set of items whose `before` and `after` can all be met. */
export class ConstraintGraph<Item extends Constrained> {
  readonly #items = new Set<Item>()
  readonly #users = new Map<Key, Users<Item>>()
  /** The latest item to be added with each signature. */
  readonly #bySignature = new Map<string, Item>()
  readonly #signatures = new Map<Item, string>()
  #lastId = 0

  constructor(private readonly options: ConstraintOptions<Item>) {}

  /** Throws, and changes nothing, if the item closes a cycle. */
  add(item: Item): void {
    this.#items.add(item)
    for (const role of ROLES) for (const key of item[role]) this.#usersOf(key)[role].add(item)
    const signature = this.#signatureOf(item)
    try {
      // The sort throws, with the cycle.
      if (!this.#hasTwin(item, signature) && this.#isInCycle(item)) this.sort([...this.#items])
    } catch (thrown) {
      this.delete(item)
      throw thrown
    }
    this.#bySignature.set(signature, item)
    this.#signatures.set(item, signature)
  }

  delete(item: Item): void {
    if (!this.#items.delete(item)) return
    const signature = this.#signatures.get(item)!
    if (this.#bySignature.get(signature) === item) this.#bySignature.delete(signature)
    this.#signatures.delete(item)
    for (const role of ROLES) {
      for (const key of item[role]) {
        const users = this.#users.get(key)
        users?.[role].delete(item)
        if (users && users.keys.size + users.before.size + users.after.size === 0) this.#users.delete(key)
      }
    }
  }

  /** Whether any item has the key in its `before` or `after`. */
  isReferred(key: Key): boolean {
    const users = this.#users.get(key)
    return users !== undefined && users.before.size + users.after.size > 0
  }

  /** The graph's items in the given order, except that each one's predecessors are pulled ahead of it. */
  sort(items: readonly Item[]): Item[] {
    if (items.every(({ before, after }) => before.length + after.length === 0)) return [...items]
    const withKey = queuesBy(items, 'keys')
    const beforeKey = queuesBy(items, 'before')
    const sorted: Item[] = []
    const isStarted = new Uint8Array(items.length)
    const isPlaced = new Uint8Array(items.length)
    // A stack in place of recursion, since a chain may be of any length.
    const visits: Visit[] = []

    const start = (position: number): void => {
      if (isStarted[position]) {
        const cycle = visits.slice(visits.findIndex((visit) => visit.position === position))
        throw this.options.cycleError(cycle.map((visit) => items[visit.position]))
      }
      isStarted[position] = 1
      const { keys, after } = items[position]
      const queues = [...after.map((key) => withKey.get(key)), ...keys.map((key) => beforeKey.get(key))]
      visits.push({ position, readers: queues.flatMap((queue) => (queue ? { queue, next: 0 } : [])) })
    }

    const firstPredecessor = ({ position, readers }: Visit): number => {
      let first = Infinity
      for (const reader of readers) {
        const { queue } = reader
        while (isPlaced[queue.positions[queue.next]]) queue.next++
        for (reader.next = Math.max(reader.next, queue.next); reader.next < queue.positions.length; reader.next++) {
          const other = queue.positions[reader.next]
          if (isPlaced[other] || !this.#mayPrecede(items[other], items[position])) continue
          first = Math.min(first, other)
          break
        }
      }
      return first
    }

    for (let position = 0; position < items.length; position++) {
      if (!isPlaced[position]) start(position)
      while (visits.length > 0) {
        const predecessor = firstPredecessor(visits.at(-1)!)
        if (predecessor < Infinity) {
          start(predecessor)
        } else {
          const ready = visits.pop()!.position
          isPlaced[ready] = 1
          sorted.push(items[ready])
        }
      }
    }
    return sorted
  }

  #mayPrecede(first: Item, second: Item): boolean {
    return first !== second && (this.options.mayPrecede?.(first, second) ?? true)
  }

  #usersOf(key: Key): Users<Item> {
    let users = this.#users.get(key)
    if (!users) {
      this.#lastId++
      users = { id: this.#lastId, keys: new Set(), before: new Set(), after: new Set() }
      this.#users.set(key, users)
    }
    return users
  }

  /** The same for two items that are bound in the same way. A key that nothing refers to makes no difference. */
  #signatureOf({ keys, before, after }: Item): string {
    const referred = keys.filter((key) => this.isReferred(key))
    return [referred, before, after].map((list) => list.map((key) => this.#usersOf(key).id)).join('|')
  }

  /** An item that is bound just as another is closes no cycle, unless the two refer to each other. */
  #hasTwin(item: Item, signature: string): boolean {
    const twin = this.#bySignature.get(signature)
    if (!twin || this.#signatureOf(twin) !== signature) return false
    return !item.keys.some((key) => item.before.includes(key) || item.after.includes(key))
  }

  /** Searches both ways by turns. Either search settles it, so the cost is that of the shorter. */
  #isInCycle(item: Item): boolean {
    const searches = [this.#search(item, 'before', 'after'), this.#search(item, 'after', 'before')]
    for (let turn = 0; ; turn++) {
      const step = searches[turn % 2].next()
      if (step.done) return step.value
    }
  }

  /** Follows all that `origin` is `side` of, yields at each step, and says whether it came back to `origin`. */
  *#search(origin: Item, side: 'before' | 'after', otherSide: 'before' | 'after'): Generator<void, boolean> {
    const reached = new Set([origin])
    const exhausted = new Set<Set<Item>>()
    for (const item of reached) {
      const named = item[side].map((key) => this.#usersOf(key).keys)
      const naming = item.keys.map((key) => this.#usersOf(key)[otherSide])
      for (const others of [...named, ...naming]) {
        if (exhausted.has(others)) continue
        exhausted.add(others)
        for (const other of others) {
          const isBound = side === 'before' ? this.#mayPrecede(item, other) : this.#mayPrecede(other, item)
          if (!isBound) exhausted.delete(others)
          else if (other === origin) return true
          else reached.add(other)
          yield
        }
      }
    }
    return false
  }
}

function queuesBy(items: readonly Constrained[], role: Role): Map<Key, Queue> {
  const queues = new Map<Key, Queue>()
  items.forEach((item, position) => {
    for (const key of item[role]) {
      if (!queues.has(key)) queues.set(key, { positions: [], next: 0 })
      queues.get(key)!.positions.push(position)
    }
  })
  return queues
}
