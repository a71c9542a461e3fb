// What happens once to a track, when its delay is over: it reads where it starts, and takes its axes from other tweens.

import { multiplyQuaternion } from '../../engine.js'
import { BEGINNING, BEGUN, RELATIVE, WIDTH, YOYO, type TrackList } from './track-list.js'
import type { TweenedField } from './tweened-field.js'

const turn = /* @__PURE__ */ new Float64Array(WIDTH)

/** The row of the yoyo that is writing an axis of the same field as this row, or -1. */
function yoyoUnderWay(list: TrackList, row: number, axis: number): number {
  const { entity, field, axes, flags, index } = list.columns
  for (let other = list.latestAt(index[row]); other >= 0; other = list.earlier(other)) {
    const isSameAxis = entity[other] === entity[row] && field[other] === field[row] && axes[other] & (1 << axis)
    if (isSameAxis && (flags[other] & (YOYO | BEGUN)) === (YOYO | BEGUN)) return other
  }
  return -1
}

/** Fills in the ends that were left to this moment. A field that holds nothing to go from jumps to its goal. */
function readEnds(list: TrackList, row: number, field: TweenedField): void {
  const { from, to, flags, index, axes } = list.columns
  const at = row * WIDTH
  const present = field.read(index[row])
  const isRelative = (flags[row] & RELATIVE) !== 0
  const isTurn = field.saved.shape === 'quaternion'
  let startText = present?.text
  for (let axis = 0; axis < WIDTH; axis++) {
    if (!(axes[row] & (1 << axis))) continue
    if (Number.isNaN(from[at + axis])) {
      // A yoyo that cuts another short starts where that one would have ended, or each quick hit would leave it further out.
      const earlier = flags[row] & YOYO ? yoyoUnderWay(list, row, axis) : -1
      const start = earlier < 0 ? present?.numbers[axis] : from[earlier * WIDTH + axis]
      if (earlier >= 0) startText = list.colors.get(earlier)?.from
      const fallback = isRelative ? 0 : to[at + axis]
      from[at + axis] = start === undefined || field.isAutomatic(start) ? fallback : start
    }
    if (isRelative && !isTurn) to[at + axis] += from[at + axis]
  }
  if (isRelative && isTurn) {
    turn.set(from.subarray(at, at + WIDTH))
    multiplyQuaternion(turn, 0, to, at)
    to.set(turn, at)
  }
  const ends = list.colors.get(row)
  if (ends && ends.from === undefined) list.colors.set(row, { from: startText ?? ends.to, to: ends.to })
}

function takeOver(list: TrackList, row: number, fields: readonly TweenedField[]): void {
  const { entity, field, axes, flags, index } = list.columns
  for (let other = list.latestAt(index[row]); other >= 0; other = list.earlier(other)) {
    const hasBegunBefore = flags[other] & BEGUN || (flags[other] & BEGINNING && other < row)
    if (!hasBegunBefore || entity[other] !== entity[row]) continue
    let kept = axes[other]
    if (field[other] === field[row]) kept &= ~axes[row]
    else if (fields[field[other]].isOrientation && fields[field[row]].isOrientation) kept = 0
    if (kept === 0) list.end(other)
    else axes[other] = kept
  }
}

/** Begins the tracks in these rows, which are in rising order. Of two that begin together, the later one wins. */
export function beginTracks(list: TrackList, rows: readonly number[], fields: readonly TweenedField[]): void {
  const { field, axes, flags } = list.columns
  for (const row of rows) {
    readEnds(list, row, fields[field[row]])
    flags[row] |= BEGINNING
  }
  // Latest first, so that those which lose have nothing left to search for.
  for (const row of rows.toReversed()) if (axes[row] !== 0) takeOver(list, row, fields)
  for (const row of rows) flags[row] = (flags[row] & ~BEGINNING) | BEGUN
}
