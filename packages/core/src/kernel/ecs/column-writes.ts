import { grown } from '../../base/grown.js'
import type { Watch } from './change-log.js'

/**
 * Notes the first write to each row of a field whose columns were handed out, where nothing else compares them. Only the
 * rows that have had none are compared, so a crowd that moves costs nothing here after its first tick.
 */
export class ColumnWrites {
  #rows: Uint32Array = new Uint32Array(0)
  #count = 0
  /** The sum of the versions that the list was made for. Both only go up. */
  #listedAt = -1

  find(watch: Watch): void {
    const { members, slot, copies } = watch
    if (this.#listedAt !== members.version + slot.table.writtenVersion) this.#list(watch)
    const { written } = slot.table
    const rows = this.#rows
    const count = this.#count
    for (let axis = 0; axis < copies.length; axis++) {
      const column = slot.columns[axis]
      const copy = copies[axis]
      // The same loop twice, as in `findDifferences`. A NaN counts as written, which costs only its update.
      if (column instanceof Float64Array && copy instanceof Float64Array) {
        for (let i = 0; i < count; i++)
          if (column[rows[i]] !== copy[rows[i]]) this.#note(written, rows[i], slot.writtenBit)
      } else {
        for (let i = 0; i < count; i++)
          if (column[rows[i]] !== copy[rows[i]]) this.#note(written, rows[i], slot.writtenBit)
      }
    }
  }

  #note(written: Int32Array, row: number, bit: number): void {
    written[row] |= bit
    this.#listedAt = -1
  }

  #list({ members, slot }: Watch): void {
    const { written, writtenVersion } = slot.table
    const indices = members.currentIndices()
    const rows = grown(this.#rows, members.count)
    let count = 0
    for (let i = 0; i < members.count; i++) if (!(written[indices[i]] & slot.writtenBit)) rows[count++] = indices[i]
    this.#rows = rows
    this.#count = count
    this.#listedAt = members.version + writtenVersion
  }
}
