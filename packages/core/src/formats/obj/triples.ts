/** A growing list of number triples in one typed array: plain arrays this long would exhaust the JavaScript heap. */
export class Triples<Values extends Float64Array | Int32Array> {
  /** Triple `i` starts at `i * 3`. Replaced when the list grows. */
  values: Values
  count = 0
  private readonly Storage: new (length: number) => Values

  constructor(Storage: new (length: number) => Values) {
    this.Storage = Storage
    this.values = new Storage(3 * 16)
  }

  /** Appends a triple and gives its index. */
  push(a: number, b: number, c: number): number {
    const at = this.count * 3
    if (at === this.values.length) {
      const larger = new this.Storage(at * 2)
      larger.set(this.values)
      this.values = larger
    }
    this.values[at] = a
    this.values[at + 1] = b
    this.values[at + 2] = c
    return this.count++
  }
}

/**
 * A set of integer triples, numbered in the order that they were added. It is a hash table of its own, because a `Map`
 * would need a string for each key and holds only 2^24 of them.
 */
export class TripleSet {
  readonly members = new Triples<Int32Array>(Int32Array)
  /** Each slot holds a member's index plus one, or 0 if it is free. */
  private readonly slots: Int32Array

  /** `capacity` is the most members that it will ever hold. */
  constructor(capacity: number) {
    this.slots = new Int32Array(1 << (32 - Math.clz32(Math.ceil(capacity * 1.5) + 1)))
  }

  /** The triple's index in `members`, where it is added if new. */
  add(a: number, b: number, c: number): number {
    const { slots, members } = this
    const { values } = members
    const mask = slots.length - 1
    let slot = mix(mix(mix(a) + b) + c) & mask
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const at = (slots[slot] - 1) * 3
      if (values[at] === a && values[at + 1] === b && values[at + 2] === c) return slots[slot] - 1
    }
    slots[slot] = members.push(a, b, c) + 1
    return slots[slot] - 1
  }
}

/** One round of a multiplicative hash. */
function mix(value: number): number {
  const spread = Math.imul(value, 0x9e3779b1)
  return spread ^ (spread >>> 15)
}
