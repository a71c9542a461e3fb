// Compares a float64 column with its copy, for a crowd in every tick. It works in runs of rows that all differ or all
// agree, since loops that hold few arrays and store little are several times faster than one that does everything.

import type { IndexSet } from '../../base/index-set.js'
import type { Watch } from './change-log.js'

/** A shorter run of rows is handled faster one by one than by copying and filling. */
const MIN_BULK_RUN = 256

/** Adds to `found` the watched rows in which `column` differs from `copy`, and brings `copy` up to date. */
export function findFloatDifferences(watch: Watch, column: Float64Array, copy: Float64Array, found: IndexSet): void {
  const { bit, writtenBit, table } = watch.slot
  const rows = watch.members.currentIndices()
  const { count } = watch.members
  let from = skipSame(rows, 0, count, column, copy)
  while (from < count) {
    const to = skipDifferent(rows, from, count, column, copy)
    const first = rows[from]
    const end = rows[to - 1] + 1
    if (to - from >= MIN_BULK_RUN && end - first === to - from) {
      copy.set(column.subarray(first, end), first)
      addRange(found, rows.subarray(from, to), bit)
      setBits(table.written, first, end, writtenBit)
    } else {
      for (let i = from; i < to; i++) {
        const row = rows[i]
        copy[row] = column[row]
        found.add(row, bit)
        table.written[row] |= writtenBit
      }
    }
    from = skipSame(rows, to, count, column, copy)
  }
}

/** NaN counts as the same as NaN. */
function skipSame(rows: Uint32Array, from: number, to: number, column: Float64Array, copy: Float64Array): number {
  for (let i = from | 0, end = to | 0; i < end; i++) {
    const value = column[rows[i]]
    const before = copy[rows[i]]
    if (value !== before && (value === value || before === before)) return i
  }
  return to
}

/** The row at `from` is known to differ. A NaN ends the run, and is left to `skipSame`. */
function skipDifferent(rows: Uint32Array, from: number, to: number, column: Float64Array, copy: Float64Array): number {
  for (let i = (from + 1) | 0, end = to | 0; i < end; i++) {
    const row = rows[i]
    if (!(Math.abs(column[row] - copy[row]) > 0)) return i
  }
  return to
}

/** `rows` rise with no gaps. */
function addRange(found: IndexSet, rows: Uint32Array, bit: number): void {
  const { flags } = found
  const first = rows[0] | 0
  const end = (first + rows.length) | 0
  if (found.size === 0) {
    found.items.set(rows)
    flags.fill(bit, first, end)
    found.size = rows.length
    return
  }
  for (let row = first; row < end; row++) if ((flags[row] & bit) === 0) found.add(row, bit)
}

function setBits(written: Int32Array, first: number, end: number, bit: number): void {
  for (let row = first | 0; row < end; row++) if ((written[row] & bit) === 0) written[row] |= bit
}
