/** What a `SharedCache` can hold. */
export interface Cached {
  /** `false` frees it after its last user even where the cache has room for a spare. */
  readonly isWorthKeeping?: boolean
  dispose(): void
}

/** One user's reference to a value of a `SharedCache`. */
export interface Shared<Value> {
  readonly value: Value
  /** Gives the reference up. Only the first call counts. */
  release(): void
}

interface Entry<Value> {
  readonly key: unknown
  readonly value: Value
  users: number
}

class Reference<Value> implements Shared<Value> {
  readonly value: Value
  #entry: Entry<Value> | undefined
  readonly #onRelease: (entry: Entry<Value>) => void

  constructor(entry: Entry<Value>, onRelease: (entry: Entry<Value>) => void) {
    this.value = entry.value
    this.#entry = entry
    this.#onRelease = onRelease
  }

  release(): void {
    const entry = this.#entry
    this.#entry = undefined
    if (entry) this.#onRelease(entry)
  }
}

/** A reference-counted cache: it makes each value for its first user, and disposes of it after the last. */
export class SharedCache<Value extends Cached = Cached> {
  readonly #entries = new Map<unknown, Entry<Value>>()
  /** The entries that nobody uses, longest unused first. */
  readonly #unused = new Set<Entry<Value>>()
  readonly #spare: number

  /** Up to `spare` values stay after their last user, so that the next bullet finds its model ready. Default 0. */
  constructor(options: { readonly spare?: number | undefined } = {}) {
    this.#spare = options.spare ?? 0
  }

  /** A reference to the value of this key, which `create` makes if there is none. */
  acquire<Kind extends Value>(key: unknown, create: () => Kind): Shared<Kind> {
    let entry = this.#entries.get(key)
    if (!entry) {
      entry = { key, value: create(), users: 0 }
      this.#entries.set(key, entry)
    }
    if (entry.users === 0) this.#unused.delete(entry)
    entry.users++
    return new Reference(entry, this.#release) as Shared<Value> as Shared<Kind>
  }

  /** The value of a key, if it is there, without becoming one of its users. */
  get(key: unknown): Value | undefined {
    return this.#entries.get(key)?.value
  }

  /** Visits every value, spare ones too. */
  forEach(visit: (value: Value) => void): void {
    if (this.#entries.size > 0) for (const { value } of this.#entries.values()) visit(value)
  }

  /** Makes the next `acquire` of this key create a new value. The present one stays with its users. */
  forget(key: unknown): void {
    this.#entries.delete(key)
  }

  /** Disposes of the spare values. */
  freeUnused(): void {
    for (const entry of this.#unused) this.#free(entry)
  }

  /** Disposes of every value, used or not. Releasing a reference afterwards does nothing. */
  dispose(): void {
    for (const entry of this.#entries.values()) this.#free(entry)
  }

  readonly #release = (entry: Entry<Value>): void => {
    if (entry.users === 0) return
    entry.users--
    if (entry.users > 0) return
    if (entry.value.isWorthKeeping === false) return this.#free(entry)
    this.#unused.add(entry)
    if (this.#unused.size > this.#spare) this.#free(this.#unused.values().next().value!)
  }

  #free(entry: Entry<Value>): void {
    entry.users = 0
    this.#unused.delete(entry)
    if (this.#entries.get(entry.key) === entry) this.#entries.delete(entry.key)
    entry.value.dispose()
  }
}
