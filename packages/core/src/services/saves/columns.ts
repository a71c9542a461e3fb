// Copying between a store's columns and a save's. Rows lie in long runs, which are copied whole.

import type { Column } from '../../kernel/ecs/table.js'
import type { SavedColumn } from './saved-state.js'

/** Below this, a loop is faster than making a view to copy. */
const SHORT_RUN = 32

/** Where in the list each stretch of consecutive indices ends. */
export function runsOf(indices: Uint32Array): number[] {
  const ends: number[] = []
  for (let i = 1; i <= indices.length; i++) if (i === indices.length || indices[i] !== indices[i - 1] + 1) ends.push(i)
  return ends
}

/** The rows at `indices`, packed. It may be a view of the column. */
export function gather(column: SavedColumn, indices: Uint32Array, ends: readonly number[]): SavedColumn {
  if (ends.length === 1) return column.subarray(indices[0], indices[0] + indices.length)
  const packed = new (column.constructor as new (length: number) => SavedColumn)(indices.length)
  for (let run = 0, row = 0; run < ends.length; row = ends[run++]) {
    const length = ends[run] - row
    if (length >= SHORT_RUN) packed.set(column.subarray(indices[row], indices[row] + length), row)
    else for (let i = row; i < ends[run]; i++) packed[i] = column[indices[i]]
  }
  return packed
}

/** The reverse of `gather`. */
export function scatter(packed: Column, column: Column, indices: Uint32Array, ends: readonly number[]): void {
  for (let run = 0, row = 0; run < ends.length; row = ends[run++]) {
    if (ends[run] - row >= SHORT_RUN && !Array.isArray(column)) {
      ;(column as SavedColumn).set((packed as SavedColumn).subarray(row, ends[run]), indices[row])
    } else {
      for (let i = row; i < ends[run]; i++) column[indices[i]] = packed[i]
    }
  }
}
