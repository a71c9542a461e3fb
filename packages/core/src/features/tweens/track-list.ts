import { grown } from '../../engine.js'

// The bits of a track's `flags`. Saves hold them.
export const YOYO = 1
export const RELATIVE = 2
export const WHILE_FROZEN = 4
/** Its delay is over, and it has read where it starts. */
export const BEGUN = 8
/** Only while the tracks that begin together take over from others. */
export const BEGINNING = 16

/** The numbers that a track has in `from` and in `to`. */
export const WIDTH = 4

/** The two ends of a colour's track as they were written, so that it ends on `'red'` and not on `'#ff0000'`. */
export interface ColorEnds {
  readonly from: string | undefined
  readonly to: string
}

export interface TrackColumns {
  /** Of its tween. The tracks of one tween are neighbours. */
  readonly id: Float64Array
  /** 0 for a resource. */
  readonly entity: Float64Array
  /** Its place in `TweenedFields.all`. */
  readonly field: Int32Array
  /** A bit for each axis that it still writes. With none, it has ended. */
  readonly axes: Uint8Array
  readonly flags: Uint8Array
  readonly ease: Uint8Array
  /** The length of one way. */
  readonly ticks: Float64Array
  /** The ticks into this play, which are negative during the delay. */
  readonly age: Float64Array
  /** The plays that follow this one. */
  readonly repeats: Float64Array
  /** Until it has begun, NaN stands for the value that the field will have then. */
  readonly from: Float64Array
  readonly to: Float64Array
  /** The entity of the `Tween` component that started it, or 0. */
  readonly listener: Float64Array
  /** The scope that it ends with, or 0. */
  readonly scope: Int32Array
  /** Its entity's index, and 0 for a resource. It is not saved. */
  readonly index: Int32Array
}

function emptyColumns(): TrackColumns {
  return {
    id: new Float64Array(0),
    entity: new Float64Array(0),
    field: new Int32Array(0),
    axes: new Uint8Array(0),
    flags: new Uint8Array(0),
    ease: new Uint8Array(0),
    ticks: new Float64Array(0),
    age: new Float64Array(0),
    repeats: new Float64Array(0),
    from: new Float64Array(0),
    to: new Float64Array(0),
    listener: new Float64Array(0),
    scope: new Int32Array(0),
    index: new Int32Array(0),
  }
}

type ColumnName = keyof TrackColumns

const COLUMN_NAMES = /* @__PURE__ */ Object.keys(/* @__PURE__ */ emptyColumns()) as ColumnName[]

const widthOf = (name: ColumnName): number => (name === 'from' || name === 'to' ? WIDTH : 1)

/** Tracks in the order that their tweens were started, which is that of their ids. One that has ended stays until `compact`. */
export class TrackList {
  /** Replaced when the list grows. */
  columns: TrackColumns = emptyColumns()
  /** By row, for the tracks of colours. */
  colors = new Map<number, ColorEnds>()
  size = 0
  endedCount = 0
  /** The rows of each entity index are chained, latest first. Both hold a row plus one, and 0 for none. */
  #latestAt: Int32Array = new Int32Array(0)
  #earlier: Int32Array = new Int32Array(0)

  get runningCount(): number {
    return this.size - this.endedCount
  }

  /** Gives a new row for an entity index. All its other columns have to be written. */
  add(index: number): number {
    this.#reserve(this.size + 1)
    this.columns.index[this.size] = index
    this.#chain(this.size)
    return this.size++
  }

  /** Puts this many new rows in place of all that it has. Fill them, and then call `rechain`. */
  reset(size: number): void {
    this.#reserve(size)
    this.size = size
    this.endedCount = 0
  }

  /** Follows a change to the `index` column. */
  rechain(): void {
    this.#latestAt.fill(0)
    for (let row = 0; row < this.size; row++) this.#chain(row)
  }

  /** The latest row with an entity index, or -1. It may have ended, or be of an earlier entity or a resource. */
  latestAt(index: number): number {
    return index < this.#latestAt.length ? this.#latestAt[index] - 1 : -1
  }

  /** The row before with the same entity index, or -1. */
  earlier(row: number): number {
    return this.#earlier[row] - 1
  }

  end(row: number): void {
    if (this.columns.axes[row] !== 0) this.endedCount++
    this.columns.axes[row] = 0
  }

  /** The first row of the tween with this id, or else of the next one that was started. */
  firstRowOf(id: number): number {
    const ids = this.columns.id
    let low = 0
    for (let high = this.size; low < high;) {
      const middle = (low + high) >>> 1
      if (Math.abs(ids[middle]) < Math.abs(id)) low = middle + 1
      else high = middle
    }
    return low
  }

  /** The rows of a tween that have not ended. */
  rowsOf(id: number): number[] {
    const { id: ids, axes } = this.columns
    const rows: number[] = []
    for (let row = this.firstRowOf(id); row < this.size && ids[row] === id; row++) if (axes[row] !== 0) rows.push(row)
    return rows
  }

  /** Drops the rows that have ended, which moves the others. */
  compact(): void {
    if (this.endedCount === 0) return
    const { columns, size } = this
    const kept = new Int32Array(this.runningCount)
    for (let row = 0, count = 0; row < size; row++) if (columns.axes[row] !== 0) kept[count++] = row
    for (const name of COLUMN_NAMES) keepRows(columns[name], kept, widthOf(name))
    const colors = new Map<number, ColorEnds>()
    for (let row = 0; this.colors.size > 0 && row < kept.length; row++) {
      const ends = this.colors.get(kept[row])
      if (ends) colors.set(row, ends)
    }
    this.colors = colors
    this.size = kept.length
    this.endedCount = 0
    this.rechain()
  }

  #chain(row: number): void {
    const index = this.columns.index[row]
    if (index >= this.#latestAt.length) this.#latestAt = grown(this.#latestAt, index + 1)
    this.#earlier[row] = this.#latestAt[index]
    this.#latestAt[index] = row + 1
  }

  #reserve(size: number): void {
    if (size <= this.columns.id.length) return
    const columns: Record<ColumnName, TrackColumns[ColumnName]> = { ...this.columns }
    for (const name of COLUMN_NAMES) columns[name] = grown(columns[name], size * widthOf(name))
    this.columns = columns as TrackColumns
    this.#earlier = grown(this.#earlier, size)
  }
}

function keepRows(column: TrackColumns[ColumnName], kept: Int32Array, width: number): void {
  for (let row = 0; row < kept.length; row++) {
    for (let i = 0; i < width; i++) column[row * width + i] = column[kept[row] * width + i]
  }
}
