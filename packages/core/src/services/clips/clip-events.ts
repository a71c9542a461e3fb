/** The times of events in seconds, by the name of the clip and then of the event. */
export type ClipEvents = Readonly<Record<string, Readonly<Record<string, number | readonly number[]>>>>

/** An event's place in the cycle of what an `Animator` plays. */
export interface Marker {
  readonly name: string
  /** In seconds. In a blend it is a part of the cycle, from 0 to 1. */
  readonly at: number
}

/** What one tick played, in the unit of the markers. */
export interface Span {
  from: number
  to: number
  /** How far it went, round the loop too. It is negative for backwards. */
  step: number
  length: number
  loops: boolean
  /** Whether a one-shot had finished before the tick, and has after it. */
  wasFinished: boolean
  isFinished: boolean
}

/** A tick that goes round a loop more often than this emits the events of no further laps. */
const MAX_LAPS = 1000

/**
 * Lists the markers that a span passes, in the order it does. A span includes its start and not its end, so spans that
 * follow one another pass each marker once. Only the end of a one-shot is passed on arrival, as nothing follows it.
 * `markers` are sorted.
 */
export function listPassed(markers: readonly Marker[], span: Readonly<Span>, out: Marker[]): void {
  const { step, length, loops } = span
  const isBackwards = step < 0
  // Distances from the end at which this direction starts, so that one set of comparisons serves both.
  const along = (time: number): number => {
    const distance = isBackwards ? length - time : time
    return loops && distance >= length ? 0 : distance
  }
  const from = along(span.from)
  const to = along(span.to)
  const laps = loops ? Math.min(MAX_LAPS, Math.round((from + Math.abs(step) - to) / length)) : 0
  const arrives = span.isFinished && (!span.wasFinished || from !== to)
  const count = markers.length
  for (let lap = 0; lap <= laps; lap++) {
    const first = out.length
    for (let i = 0; i < count; i++) {
      const marker = markers[isBackwards ? count - 1 - i : i]
      const at = along(marker.at)
      if (lap === 0 && (at < from || (at === from && span.wasFinished))) continue
      if (lap === laps && (at > to || (at === to && !arrives))) continue
      // In a loop, a marker at the far end is one at the start.
      if (at === 0) out.splice(first, 0, marker)
      else out.push(marker)
    }
  }
}

/**
 * Whether a blend can take its events from another clip at this point of the cycle, with none doubled or lost: both must
 * have passed each event that they share equally often.
 */
export function areInStep(a: readonly Marker[], b: readonly Marker[], phase: number, isBackwards: boolean): boolean {
  const passed = (markers: readonly Marker[], name: string): number =>
    markers.filter((marker) => marker.name === name && (isBackwards ? marker.at > phase : marker.at < phase)).length
  return a.every(({ name }) => !b.some((marker) => marker.name === name) || passed(a, name) === passed(b, name))
}
