/** The changes of one named value: the ticks from each change to the next, and the new values. `null` is no value. */
export interface Track {
  readonly name: string
  readonly gaps: number[]
  readonly values: unknown[]
}

/** Named values at one tick. Each is a number, a string, a boolean or an array of such. */
export type Values = Map<string, unknown>

export function isSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b)
  return a.length === b.length && a.every((item, i) => isSame(item, b[i]))
}

/** Takes values tick by tick, and keeps only their changes. */
export class TrackWriter {
  readonly tracks: Track[] = []
  readonly #byName = new Map<string, { readonly track: Track; changedAt: number }>()
  #previous: Values = new Map()
  #tick = 0

  add(values: Values): void {
    for (const [name, value] of values) if (!isSame(value, this.#previous.get(name))) this.#change(name, value)
    for (const name of this.#previous.keys()) if (!values.has(name)) this.#change(name, null)
    this.#previous = values
    this.#tick++
  }

  #change(name: string, value: unknown): void {
    let entry = this.#byName.get(name)
    if (!entry) {
      entry = { track: { name, gaps: [], values: [] }, changedAt: 0 }
      this.#byName.set(name, entry)
      this.tracks.push(entry.track)
    }
    entry.track.gaps.push(this.#tick - entry.changedAt)
    entry.track.values.push(value)
    entry.changedAt = this.#tick
  }
}

/** Gives a function from a tick, counted from 0 and never going back, to its values. The map is reused. */
export function trackReader(tracks: readonly Track[]): (tick: number) => Values {
  const current: Values = new Map()
  const nextChange = tracks.map(() => 0)
  const dueAt = tracks.map(({ gaps }) => gaps[0])
  return (tick) => {
    tracks.forEach(({ name, gaps, values }, i) => {
      while (nextChange[i] < gaps.length && dueAt[i] <= tick) {
        const value = values[nextChange[i]++]
        if (value === null) current.delete(name)
        else current.set(name, value)
        dueAt[i] += gaps[nextChange[i]] ?? 0
      }
    })
    return current
  }
}
