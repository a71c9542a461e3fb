/** The slot of one of Rapier's handles, which is its place in Rapier's sets and snapshots. */
export function slotOf(handle: number): number {
  return new Uint32Array(Float64Array.of(handle).buffer)[0]
}

/** Maps Rapier's handles to values. A handle is a number whose low 32 bits are a slot, and the rest its generation. */
export class HandleMap<Value> {
  readonly #handle = new Float64Array(1)
  readonly #halves = new Uint32Array(this.#handle.buffer)
  readonly #values: (Value | undefined)[] = []
  readonly #generations: number[] = []

  get(handle: number): Value | undefined {
    this.#handle[0] = handle
    const slot = this.#halves[0]
    return slot < this.#values.length && this.#generations[slot] === this.#halves[1] ? this.#values[slot] : undefined
  }

  clear(): void {
    this.#values.fill(undefined)
  }

  set(handle: number, value: Value | undefined): void {
    this.#handle[0] = handle
    const [slot, generation] = this.#halves
    while (this.#values.length <= slot) {
      this.#values.push(undefined)
      this.#generations.push(0)
    }
    this.#values[slot] = value
    this.#generations[slot] = generation
  }
}
