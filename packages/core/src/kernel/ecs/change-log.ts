import type { EntityWorld } from '../world/entity-world.js'
import { IndexSet } from '../../base/index-set.js'
import { findFloatDifferences } from './column-differences.js'
import { ColumnWrites } from './column-writes.js'
import type { Iteration } from './iteration.js'
import { ANY_FIELD, newColumn, type Column, type Slot, type Table } from './table.js'

/** A shorter run of rows is marked faster one by one. */
const MIN_FILLED_RUN = 256

/** The rows whose columns were handed out. */
export interface Members {
  readonly count: number
  /** Goes up whenever membership changes. */
  readonly version: number
  /** Entity indices up to `count`. */
  currentIndices(): Uint32Array
}

/** One field of one query, whose columns are written directly and so must be compared to find changes. */
export interface Watch {
  readonly members: Members
  readonly slot: Slot
  /** The values as last reported. */
  readonly copies: readonly Column[]
  readonly writes: ColumnWrites
  comparedAt: number
  settledAt: number
  /** Whether its columns were taken between ticks, so they may be written at any time. */
  heldOutsideTicks: boolean
}

/** Is told of the changed rows each time that they are collected. The set is cleared afterwards. */
export interface ChangeReader {
  receive(rows: IndexSet): void
}

/**
 * Finds the rows of a table that were added, written or removed, so that nobody has to mark anything dirty and a
 * resting entity costs nothing. Accessors mark the rows that they write; columns that were handed out are compared.
 */
export class ChangeLog {
  readonly #touched: IndexSet
  /** The fields of each row that are marked already. */
  readonly isTouched: Uint8Array
  readonly #iterations: readonly Iteration[]
  #readers: readonly ChangeReader[] = []
  watches: Watch[] = []
  #linkedSlotCount = 0
  readonly copies = new Map<Slot, Column[]>()

  constructor(
    readonly world: EntityWorld,
    readonly capacity: number,
  ) {
    this.#touched = new IndexSet(capacity)
    this.isTouched = this.#touched.flags
    this.#iterations = world.entities.visiting
  }

  /** Gives a function that removes it again. */
  addReader(reader: ChangeReader): () => void {
    // The copies are brought up to date first, or a write that undoes one made while nobody compared would go unseen.
    this.collect(true)
    this.#readers = [...this.#readers, reader]
    return () => {
      this.#readers = this.#readers.filter((other) => other !== reader)
    }
  }

  /** Notes a change to the fields with these bits; by default, to the whole row. */
  mark(index: number, fields: number = ANY_FIELD): void {
    if (this.#iterations.length > 0) this.markLentWrites()
    const isFirst = this.#touched.size === 0
    this.#touched.add(index, fields)
    if (isFirst) this.world.wake()
  }

  /** Notes that play has written a field in the rows that are listed, in rising order, from `from` up to `to`. */
  markWritten({ bit, writtenBit, table }: Slot, rows: Uint32Array, from: number, to: number): void {
    const { written } = table
    const touched = this.#touched
    const { flags, items } = touched
    let { size } = touched
    const isFirst = size === 0
    const first = rows[from]
    const count = to - from
    // A crowd that was spawned together has no gaps, and is marked by copying and filling.
    if (isFirst && count >= MIN_FILLED_RUN && rows[to - 1] - first === count - 1) {
      items.set(rows.subarray(from, to))
      flags.fill(bit, first, first + count)
      size = count
      for (let row = first | 0, end = (first + count) | 0; row < end; row++)
        if (!(written[row] & writtenBit)) written[row] |= writtenBit
    } else {
      for (let i = from; i < to; i++) {
        const row = rows[i]
        const before = flags[row]
        if (before === 0) items[size++] = row
        flags[row] = before | bit
        written[row] |= writtenBit
      }
    }
    touched.size = size
    if (isFirst) this.world.wake()
  }

  /** Marks what the running `each` calls have written so far. Call it before reading `Table.written`. */
  markLentWrites(): void {
    const iterations = this.#iterations
    for (let i = 0; i < iterations.length; i++) iterations[i].markWrites()
  }

  /** Like `mark`, but wakes no host. Collect straight afterwards, or the next `mark` wakes none either. */
  markQuietly(index: number, fields: number): void {
    this.#touched.add(index, fields)
  }

  /** Starts comparing a field for these members. `rowCount` bounds the rows in use. */
  watch(members: Members, slot: Slot, rowCount: number): Watch {
    let copies = this.copies.get(slot)
    if (!copies) {
      copies = slot.columns.map((column) => {
        const copy = newColumn(slot.field, this.capacity)
        for (let row = 0; row < rowCount; row++) copy[row] = column[row]
        return copy
      })
      this.copies.set(slot, copies)
      if (slot.refresh) this.#linkedSlotCount++
    }
    const watch: Watch = {
      members,
      slot,
      copies,
      writes: new ColumnWrites(),
      comparedAt: -1,
      settledAt: -1,
      heldOutsideTicks: false,
    }
    this.watches.push(watch)
    return watch
  }

  /** Carries column writes to linked fields over to their other forms, at most once per system. */
  settleLinkedFields(table: Table): void {
    // With only one of the forms written through columns, the other can be worked out whenever it is read.
    if (this.#linkedSlotCount < 2) return
    const { epoch, ticking } = this.world
    for (let w = 0; w < this.watches.length; w++) {
      const watch = this.watches[w]
      if (!watch.slot.refresh || (watch.settledAt === epoch && ticking)) continue
      watch.settledAt = epoch
      const indices = watch.members.currentIndices()
      for (let i = 0; i < watch.members.count; i++) table.settle(watch.slot, indices[i])
    }
  }

  /** Hands every change so far to the readers. Comparing is skipped while there are none, unless `always`. */
  collect(always: boolean = false): void {
    this.markLentWrites()
    const touched = this.#touched
    const { watches } = this
    const readers = this.#readers
    if (touched.size > 0) for (let w = 0; w < watches.length; w++) copyRows(watches[w], touched)
    for (let w = 0; w < watches.length; w++) {
      const watch = watches[w]
      if (watch.comparedAt === this.world.epoch && !watch.heldOutsideTicks) continue
      if (!always && readers.length === 0) {
        watch.writes.find(watch)
        continue
      }
      watch.comparedAt = this.world.epoch
      for (let c = 0; c < watch.copies.length; c++) findDifferences(watch, c, touched)
    }
    if (touched.size === 0) return
    this.world.changeCount++
    for (let r = 0; r < readers.length; r++) readers[r].receive(touched)
    touched.clear()
  }
}

/** Brings the copy of a watched field up to date for rows that are already known to have changed. */
function copyRows({ slot, copies }: Watch, { items, size, flags }: IndexSet): void {
  const bits = slot.bit | ANY_FIELD
  for (let c = 0; c < copies.length; c++) {
    const column = slot.columns[c]
    const copy = copies[c]
    // The same loop twice, as in `findDifferences`.
    if (column instanceof Float64Array && copy instanceof Float64Array) {
      for (let i = 0; i < size; i++) if (flags[items[i]] & bits) copy[items[i]] = column[items[i]]
    } else {
      for (let i = 0; i < size; i++) if (flags[items[i]] & bits) copy[items[i]] = column[items[i]]
    }
  }
}

function findDifferences(watch: Watch, axis: number, found: IndexSet): void {
  const { slot, copies, members } = watch
  const column = slot.columns[axis]
  const copy = copies[axis]
  // Float64 arrays have loops of their own, which is what keeps those free of boxing.
  if (column instanceof Float64Array && copy instanceof Float64Array)
    return findFloatDifferences(watch, column, copy, found)
  const { bit, writtenBit } = slot
  const { written } = slot.table
  const indices = members.currentIndices()
  const { count } = members
  for (let i = 0; i < count; i++) {
    const row = indices[i]
    if (column[row] === copy[row] || Object.is(column[row], copy[row])) continue
    copy[row] = column[row]
    found.add(row, bit)
    written[row] |= writtenBit
  }
}
