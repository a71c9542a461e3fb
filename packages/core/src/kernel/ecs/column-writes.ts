import type { Watch } from './change-log.js'

/**
 * Notes the first write to each row of a field whose columns were handed out. Only the rows that have had none are
 * compared, so a crowd that moves costs nothing here after its first tick.
 */
export class ColumnWrites {
  #rows: number[] = []
  /** The sum of the versions that the list was made for. Both only go up. */
  #listedAt = -1

  find({ members, slot, copies }: Watch): void {
    const { table, writtenBit } = slot
    const { written } = table
    if (this.#listedAt !== members.version + table.writtenVersion) {
      this.#listedAt = members.version + table.writtenVersion
      this.#rows = []
      const indices = members.currentIndices()
      for (let i = 0; i < members.count; i++) if (!(written[indices[i]] & writtenBit)) this.#rows.push(indices[i])
    }
    const rows = this.#rows
    for (let axis = 0; axis < copies.length && rows.length > 0; axis++) {
      const column = slot.columns[axis]
      const copy = copies[axis]
      let kept = 0
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i]
        if (column[row] !== copy[row] && !Object.is(column[row], copy[row])) written[row] |= writtenBit
        if (!(written[row] & writtenBit)) rows[kept++] = row
      }
      rows.length = kept
    }
  }
}
