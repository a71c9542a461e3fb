import type { Entity } from '../../engine.js'
import type { Timing } from './options.js'
import type { TrackPlan, TrackValue } from './plan-tracks.js'
import { BEGUN, RELATIVE, WHILE_FROZEN, WIDTH, YOYO, type TrackList } from './track-list.js'
import type { TweenedField } from './tweened-field.js'

/** What the tracks of one tween share. See `TrackColumns`. */
export interface TrackHeader {
  readonly id: number
  readonly entity: Entity
  readonly index: number
  readonly timing: Timing
  readonly scope: number
  readonly listener: Entity
}

/**
 * The value that a field rests at: where a tween is taking it, or else where it is. So a flash that is given only a
 * `from`, and starts again before it has faded, still fades all the way.
 */
function restingValue(list: TrackList, { entity, index }: TrackHeader, field: TweenedField): TrackValue | undefined {
  const { columns } = list
  const present = field.read(index)
  if (!present) return undefined
  const numbers = [...present.numbers]
  let { text } = present
  let found = 0
  for (let row = list.latestAt(index); row >= 0; row = list.earlier(row)) {
    const flags = columns.flags[row]
    const hasGoal = !(flags & YOYO) && (flags & (RELATIVE | BEGUN)) !== RELATIVE
    const axes = columns.axes[row] & ~found
    if (!hasGoal || axes === 0 || columns.entity[row] !== entity || columns.field[row] !== field.number) continue
    for (let axis = 0; axis < WIDTH; axis++) if (axes & (1 << axis)) numbers[axis] = columns.to[row * WIDTH + axis]
    text = list.colors.get(row)?.to
    found |= axes
  }
  return { numbers, text }
}

/** Gives its row. */
export function addTrack(
  list: TrackList,
  header: TrackHeader,
  field: TweenedField,
  { shape, from, to }: TrackPlan,
): number {
  const { timing } = header
  const isRelative = timing.relative && shape !== 'color' && to.numbers.some(Number.isFinite)
  const goesBack = (axis: number): boolean => Number.isNaN(to.numbers[axis]) && !Number.isNaN(from.numbers[axis])
  const resting = to.numbers.some((_, axis) => goesBack(axis)) ? restingValue(list, header, field) : undefined
  const row = list.add(header.index)
  const { columns } = list
  let axes = 0
  for (let axis = 0; axis < WIDTH; axis++) {
    const start = from.numbers[axis]
    const goal = goesBack(axis) ? (resting?.numbers[axis] ?? start) - (isRelative ? start : 0) : to.numbers[axis]
    columns.from[row * WIDTH + axis] = start
    columns.to[row * WIDTH + axis] = goal
    if (!Number.isNaN(goal)) axes |= 1 << axis
  }
  columns.id[row] = header.id
  columns.entity[row] = header.entity
  columns.field[row] = field.number
  columns.axes[row] = axes
  columns.flags[row] = (timing.yoyo ? YOYO : 0) | (isRelative ? RELATIVE : 0) | (timing.whileFrozen ? WHILE_FROZEN : 0)
  columns.ease[row] = timing.ease
  columns.ticks[row] = timing.ticks
  columns.age[row] = 0 - timing.delay
  columns.repeats[row] = timing.repeats
  columns.listener[row] = header.listener
  columns.scope[row] = header.scope
  if (shape === 'color') list.colors.set(row, { from: from.text, to: to.text ?? resting?.text ?? from.text! })
  return row
}
