import { isVector, toStored, writeVector } from './field-values.js'
import type { Field } from './fields.js'
import { frozenCopy, isImmutable } from './plain-data.js'
import type { AnyValues, Fields } from './schema.js'

/** Any column. Typed arrays and plain arrays index alike. */
export type Column = { [index: number]: unknown; length: number }

/** The storage of one field. */
export interface Slot {
  readonly name: string
  readonly field: Field
  readonly table: Table
  /** Stands for it among a changed row's flags. Fields past the seventh have `ANY_FIELD`. */
  readonly bit: number
  /** Stands for it in `Table.written`. */
  readonly writtenBit: number
  /** Stands for it in `Table.lastWritten`. */
  readonly form: number
  /** 0 unless it is a vector. Fields come in many shapes and slots in one, so this is faster to read than `field`. */
  readonly axisCount: number
  /** Whether it takes any number, and stores it as it is. */
  readonly isPlainNumber: boolean
  /** One column, or one per axis. */
  readonly columns: readonly Column[]
  /** For linked fields, which are two forms of one value: brings this one up to date with the other. */
  refresh: ((index: number) => void) | undefined
  /** Called after a write that gave the field another value. */
  changed: ((index: number) => void) | undefined
}

/** Among a changed row's flags: any field may have changed. */
export const ANY_FIELD = 0x80

/** In `Table.written`: the row came from a JSX tag or from `requires`, and play has not added it itself. */
export const IS_DECLARED = 1

/** The bit of `Table.written` for the field at a position in its schema. Fields past the thirtieth share one. */
export const writtenBitAt = (position: number): number => 2 << Math.min(position, 30)

export const isNumber = ({ kind }: Pick<Field, 'kind'>): boolean => kind === 'f64' || kind === 'f32' || kind === 'i32'

/**
 * Large arrays all start at the same place in a page, so one row of twenty columns would fight over one cache set.
 * Each column of a table therefore starts a cache line later than the one before.
 */
function staggeredDoubles(capacity: number, position: number): Float64Array {
  const offset = (position % 64) * 64
  return new Float64Array(new ArrayBuffer(offset + capacity * 8), offset, capacity)
}

export function newColumn({ kind }: Field, capacity: number, position: number = 0): Column {
  if (kind === 'f64' || kind === 'vector' || kind === 'entity') return staggeredDoubles(capacity, position)
  if (kind === 'f32') return new Float32Array(capacity)
  if (kind === 'i32') return new Int32Array(capacity)
  return kind === 'boolean' ? new Uint8Array(capacity) : []
}

/** Gives the columns that a field takes over from an earlier table, if any. */
export type KeptColumns = (name: string, field: Field) => readonly Column[] | undefined

/** The values of one schema: a column per field or axis, a row per entity index. Typed columns never move. */
export class Table {
  readonly slots: Slot[] = []
  readonly slotNamed = new Map<string, Slot>()
  /**
   * By row: the fields that play has written, and `IS_DECLARED`. When a save opens in the game's next release, those
   * fields keep their values, and the others follow that release.
   */
  readonly written: Int32Array
  /** Goes up when bits of `written` are cleared in rows that stay. */
  writtenVersion = 0
  /** Set once a linked field's columns are handed out, since code that reads those cannot ask for a refresh. */
  refreshesEagerly = false
  /** For linked fields: by row, the `form` of the slot that was written last, which needs no refresh. */
  lastWritten: Uint8Array | undefined = undefined
  /** For linked fields: a copy of each of their columns, in order, as of when they last agreed. */
  readonly agreedColumns: Column[] = []
  // Split by array type, so that the loop that every spawn runs sees only one.
  readonly #doubles: Float64Array[] = []
  readonly #doubleDefaults: number[] = []
  readonly #others: Column[] = []
  readonly #otherDefaults: unknown[] = []
  /** The fields whose default holds a typed array, of which each row needs its own. */
  readonly #copiedDefaults: Slot[] = []

  constructor(
    fields: Fields,
    readonly capacity: number,
    keptColumns?: KeptColumns,
  ) {
    this.written = new Int32Array(capacity)
    for (const [name, field] of Object.entries(fields)) {
      const kept = keptColumns?.(name, field)
      const defaults = field.axes?.map((axis) => (field.initial as AnyValues)[axis]) ?? [toStored(field, field.initial)]
      const columns = defaults.map((initial, i) =>
        this.#track(kept?.[i] ?? newColumn(field, capacity, this.#doubles.length), initial),
      )
      const position = this.slots.length
      const bit = position < 7 ? 1 << position : ANY_FIELD
      const slot: Slot = {
        name,
        field,
        table: this,
        bit,
        writtenBit: writtenBitAt(position),
        form: position + 1,
        axisCount: field.axes?.length ?? 0,
        isPlainNumber: isNumber(field) && !('accepts' in field || 'convert' in field),
        columns,
        refresh: undefined,
        changed: undefined,
      }
      this.slots.push(slot)
      this.slotNamed.set(name, slot)
      if (field.kind === 'object' && !isImmutable(field.initial)) this.#copiedDefaults.push(slot)
    }
  }

  /** Adds the next of `agreedColumns`. */
  addAgreedColumn(initial: number): Float64Array {
    const column = staggeredDoubles(this.capacity, this.#doubles.length)
    this.agreedColumns.push(this.#track(column, initial))
    return column
  }

  /** The storage of a field that is no vector. */
  column(name: string): Column {
    return this.slotNamed.get(name)!.columns[0]
  }

  /** A field's float64 columns. */
  numbers(name: string): readonly Float64Array[] {
    return this.slotNamed.get(name)!.columns as readonly Float64Array[]
  }

  /** Gives a row its defaults. */
  reset(index: number): void {
    const doubles = this.#doubles
    const others = this.#others
    const defaults = this.#doubleDefaults
    this.written[index] = 0
    for (let i = 0; i < doubles.length; i++) doubles[i][index] = defaults[i]
    for (let i = 0; i < others.length; i++) {
      const column = others[i]
      // A plain array grows without holes, which would turn it into a slow dictionary.
      for (let row = Math.min(column.length, index); row <= index; row++) column[row] = this.#otherDefaults[i]
    }
    const copied = this.#copiedDefaults
    for (let i = 0; i < copied.length; i++) copied[i].columns[0][index] = frozenCopy(copied[i].field.initial)
  }

  /** Faster than `slotNamed` for the few fields that most schemas have. */
  findSlot(name: string): Slot | undefined {
    const { slots } = this
    if (slots.length > 8) return this.slotNamed.get(name)
    for (let i = 0; i < slots.length; i++) if (slots[i].name === name) return slots[i]
    return undefined
  }

  /** Whether these values are all numbers and vectors that fit their fields. If not, `checkValues` has to judge them. */
  plainlyAccepts(values: AnyValues): boolean {
    if (typeof values !== 'object' || values === null) return false
    for (const name in values) {
      const slot = this.findSlot(name)
      if (!slot || !plainlyFits(slot, values[name])) return false
    }
    return true
  }

  /** Writes checked values. Gives the slots whose `changed` callback is now due, if any. */
  write(index: number, values: AnyValues): Slot[] | undefined {
    let changed: Slot[] | undefined
    for (const name in values) {
      const slot = this.findSlot(name)
      const value = values[name]
      if (slot && value !== undefined && this.writeField(slot, index, value)) (changed ??= []).push(slot)
    }
    return changed
  }

  /** Notes that a row, and the present values of these fields, are as the game declares them and not play's doing. */
  declare(index: number, values: AnyValues | undefined): void {
    let bits = this.written[index] | IS_DECLARED
    for (const name in values) bits &= ~(this.slotNamed.get(name)?.writtenBit ?? 0)
    this.written[index] = bits
    this.writtenVersion++
  }

  /** Says whether the slot's `changed` callback is now due. */
  writeField(slot: Slot, index: number, value: unknown): boolean {
    this.written[index] |= slot.writtenBit
    if (slot.axisCount === 0) return writeScalar(slot, index, value)
    if (slot.refresh) this.#writeLinked(slot, index, value)
    else writeVector(slot.columns as readonly Float64Array[], index, value)
    return false
  }

  #writeLinked(slot: Slot, index: number, value: unknown): void {
    const isAboutZ = typeof value === 'number' && slot.field.isRotation
    // The axes that are left out have to be up to date.
    slot.refresh!(index)
    writeVector(slot.columns as readonly Float64Array[], index, isAboutZ ? [0, 0, value] : value)
    this.lastWritten![index] = slot.form
    if (this.refreshesEagerly) this.settle(slot, index)
  }

  /** Carries a write to a linked field over to its other forms. */
  settle(written: Slot, index: number): void {
    const { slots } = this
    for (let i = 0; i < slots.length; i++) if (slots[i] !== written) slots[i].refresh?.(index)
  }

  #track(column: Column, initial: unknown): Column {
    if (column instanceof Float64Array) {
      this.#doubles.push(column)
      this.#doubleDefaults.push(initial as number)
    } else {
      this.#others.push(column)
      this.#otherDefaults.push(initial)
    }
    return column
  }
}

/** Whether a value is a number or a vector that fits a field. If not, `checkValue` has to judge it. */
export function plainlyFits({ axisCount, isPlainNumber }: Slot, value: unknown): boolean {
  return axisCount > 0 ? isVector(axisCount, value) : isPlainNumber && typeof value === 'number'
}

/** Says whether the slot's `changed` callback is now due. */
function writeScalar({ field, columns, changed, isPlainNumber }: Slot, index: number, value: unknown): boolean {
  const column = columns[0]
  if (isPlainNumber && !changed && column instanceof Float64Array) {
    column[index] = value as number
    return false
  }
  const before = (changed ?? field.kind === 'object') ? column[index] : undefined
  column[index] = toStored(field, value, before)
  return !!changed && !Object.is(column[index], before)
}

/** A copy of a row's values. */
export function readRow(table: Table, index: number): Record<string, unknown> {
  const values: Record<string, unknown> = {}
  for (const slot of table.slots) values[slot.name] = readField(slot, index)
  return values
}

export function readField({ field, columns, refresh }: Slot, index: number): unknown {
  if (!field.axes) return field.kind === 'boolean' ? columns[0][index] !== 0 : columns[0][index]
  refresh?.(index)
  const vector: Record<string, unknown> = {}
  for (let i = 0; i < columns.length; i++) vector[field.axes[i]] = columns[i][index]
  return vector
}

/** Whether a field still has the value that `readField` gave earlier. */
export function fieldHolds(slot: Slot, index: number, value: unknown): boolean {
  const { axes } = slot.field
  if (!axes) return Object.is(readField(slot, index), value)
  slot.refresh?.(index)
  for (let i = 0; i < axes.length; i++) {
    if (!Object.is(slot.columns[i][index], (value as AnyValues)[axes[i]])) return false
  }
  return true
}

/** A field's storage as `Columns` has it: the column itself, or for a vector an object with one per axis. */
export function columnsOf({ field, columns }: Slot): object {
  if (!field.axes) return columns[0]
  // Frozen, so that the optimiser may take `position.x` for a constant.
  return Object.freeze(Object.fromEntries(field.axes.map((axis, i) => [axis, columns[i]])))
}
