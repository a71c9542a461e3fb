import { byAge, grown, type Entity } from '#core'

const DIGIT_BITS = 11
const DIGIT_MASK = (1 << DIGIT_BITS) - 1

/**
 * Sorts entities by depth, then by rank, then by age. It is a radix sort, because a crowd that is sorted by Y changes its
 * order all over in every frame. Arrays are by entity index, unless they say otherwise.
 */
export class DrawOrder {
  /** Entity indices, back to front, up to `count`. */
  sorted: Uint32Array = new Uint32Array(0)
  count = 0
  depths: Float32Array = new Float32Array(0)
  /** Minus y for an entity that sorts by it, else minus infinity. */
  ranks: Float32Array = new Float32Array(0)
  /** Set when a depth or a rank has changed. */
  isStale = false
  /** The entity that is drawn at each index, or 0. */
  #members: Float64Array = new Float64Array(0)
  /** The members' indices as of the last sort, oldest first. */
  #oldestFirst: Uint32Array = new Uint32Array(0)
  /** The entity that each index stood for when it went into `#oldestFirst`, or 0 if it is not there. */
  #listed: Float64Array = new Float64Array(0)
  readonly #newcomers: number[] = []
  #hasLeavers = false
  #spare: Uint32Array = new Uint32Array(0)
  #keys: Uint32Array = new Uint32Array(0)
  /** The same memory as `ranks` and `depths`, read as integers. */
  #rankBits: Int32Array = new Int32Array(0)
  #depthBits: Int32Array = new Int32Array(0)
  readonly #starts = new Uint32Array(1 << DIGIT_BITS)

  makeRoom(size: number): void {
    if (size <= this.depths.length) return
    this.depths = grown(this.depths, size)
    this.ranks = grown(this.ranks, size)
    this.#members = grown(this.#members, size)
    this.#listed = grown(this.#listed, size)
    this.#oldestFirst = grown(this.#oldestFirst, size)
    this.sorted = grown(this.sorted, size)
    this.#spare = grown(this.#spare, size)
    this.#keys = grown(this.#keys, size)
    this.#rankBits = new Int32Array(this.ranks.buffer)
    this.#depthBits = new Int32Array(this.depths.buffer)
  }

  /** Says which entity is drawn at an index; 0 for none. */
  setMember(index: number, entity: Entity): void {
    if (this.#members[index] === entity) return
    this.#hasLeavers ||= this.#members[index] !== 0
    this.#members[index] = entity
    if (entity !== 0) this.#newcomers.push(index)
    this.isStale = true
  }

  sort(): void {
    this.isStale = false
    if (this.#hasLeavers) this.#dropLeavers()
    if (this.#newcomers.length > 0) this.#mergeNewcomers()
    const { sorted, count } = this
    sorted.set(this.#oldestFirst.subarray(0, count))
    this.#sortBy(this.#rankBits)
    this.#sortBy(this.#depthBits)
  }

  #dropLeavers(): void {
    const list = this.#oldestFirst
    let kept = 0
    for (let i = 0; i < this.count; i++) {
      if (this.#listed[list[i]] === this.#members[list[i]]) list[kept++] = list[i]
      else this.#listed[list[i]] = 0
    }
    this.count = kept
    this.#hasLeavers = false
  }

  /** Merges new members into `#oldestFirst`. It works backwards, since they nearly always belong at the end. */
  #mergeNewcomers(): void {
    const members = this.#members
    const listed = this.#listed
    const list = this.#oldestFirst
    const fresh: number[] = []
    for (const index of this.#newcomers.splice(0)) {
      if (listed[index] !== members[index]) fresh.push(index)
      listed[index] = members[index]
    }
    fresh.sort((a, b) => byAge(members[a], members[b]))
    let from = this.count - 1
    this.count += fresh.length
    for (let to = this.count - 1; fresh.length > 0; to--) {
      const isListedYounger = from >= 0 && byAge(members[list[from]], members[fresh.at(-1)!]) > 0
      list[to] = isListedYounger ? list[from--] : fresh.pop()!
    }
  }

  /** A stable sort by floats, given as their bits. Digits that all share are skipped. */
  #sortBy(bits: Int32Array): void {
    const { count } = this
    const keys = this.#keys
    const starts = this.#starts
    let differing = 0
    // The same members as in `sorted`, but mostly in the order of memory.
    const members = this.#oldestFirst
    for (let i = 0; i < count; i++) {
      // Floats sort as unsigned integers once the sign bit is flipped, and for negative ones every other bit too.
      const value = bits[members[i]]
      const key = value ^ ((value >> 31) | 0x80000000)
      keys[members[i]] = key
      differing |= key ^ keys[members[0]]
    }
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      if (((differing >>> shift) & DIGIT_MASK) === 0) continue
      const from = this.sorted
      const to = this.#spare
      starts.fill(0)
      for (let i = 0; i < count; i++) starts[(keys[members[i]] >>> shift) & DIGIT_MASK]++
      let sum = 0
      for (let digit = 0; digit <= DIGIT_MASK; digit++) {
        const size = starts[digit]
        starts[digit] = sum
        sum += size
      }
      for (let i = 0; i < count; i++) to[starts[(keys[from[i]] >>> shift) & DIGIT_MASK]++] = from[i]
      this.sorted = to
      this.#spare = from
    }
  }
}
