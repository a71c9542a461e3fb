import type { Cursor } from './accessors.js'
import type { ChangeLog } from './change-log.js'
import type { Slot } from './table.js'

/** As many bits as a small integer has in every engine. */
const MAX_FIELDS = 30

interface LentField {
  readonly changes: ChangeLog
  readonly slot: Slot
}

/**
 * The cursor of one running `each`. A setter that it lent only raises a bit in `writes`. Neighbours in the list that had
 * the same fields written form a run, which is marked as changed in one loop: when it ends, or when a change log is used.
 */
export class Iteration implements Cursor {
  index = -1
  /** The place in the list of the row that is being visited. */
  position = 0
  /** The fields of that row that were written and are not marked yet. */
  writes = 0
  /** The same for each row of the run, which ends before `position`. */
  runWrites = 0
  #runStart = 0
  #rows: Uint32Array = new Uint32Array(0)
  /** By their bit's position. */
  readonly #fields: LentField[] = []

  /** Gives the bit that stands for a field in `writes`, or 0 if none is left. */
  addField(changes: ChangeLog, slot: Slot): number {
    if (this.#fields.length === MAX_FIELDS) return 0
    this.#fields.push({ changes, slot })
    return 1 << (this.#fields.length - 1)
  }

  start(rows: Uint32Array): void {
    this.#rows = rows
    this.position = 0
    this.#runStart = 0
  }

  /** Marks the run, and starts another with the row that was just visited. */
  startRun(): void {
    const from = this.#runStart
    const { runWrites } = this
    this.#runStart = this.position
    this.runWrites = this.writes
    this.#mark(runWrites, from, this.position)
  }

  /** Marks all that was written so far. */
  markWrites(): void {
    const { position, writes, runWrites } = this
    if ((writes | runWrites) === 0) return
    this.writes = 0
    this.startRun()
    this.#mark(writes, position, position + 1)
  }

  #mark(writes: number, from: number, to: number): void {
    if (from === to) return
    for (let rest = writes; rest !== 0; rest &= rest - 1) {
      const { changes, slot } = this.#fields[31 - Math.clz32(rest & -rest)]
      changes.markWritten(slot, this.#rows, from, to)
    }
  }
}
