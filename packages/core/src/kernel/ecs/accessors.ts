import { PlaysetError } from '../../base/errors/playset-error.js'
import type { ChangeLog } from './change-log.js'
import { checkValue } from './field-values.js'
import { ANY_FIELD, isNumber, type Column, type Slot, type Table } from './table.js'

// An accessor is what `world.get` gives and `each` lends: an object whose properties read and write one row of a table.

/** The row that an accessor shows. Moving it moves the accessor, and -1 ends it. */
export class Cursor {
  constructor(public index: number) {}
}

/** A held accessor stays on one row. A lent one is moved from row to row, and has getters of its own for speed. */
export type AccessorFactories = Record<'held' | 'lent', (cursor: Cursor) => Accessor>

type Properties = Record<string, PropertyDescriptor>

/** `__state` is no private field or symbol: in code that all accessors share, only a plain name compiles to one load. */
export interface Accessor {
  readonly __state: AccessorState
}

interface AccessorState {
  readonly cursor: Cursor
  /** The accessors of its vector fields, made on first use. */
  readonly vectors: (object | undefined)[]
}

/**
 * Accessors are the hot path of most game code. Each getter and setter closes over its column and is kept tiny, so that
 * the optimiser turns `health.hp` into one array access. They are own and enumerable properties, so an accessor spreads
 * and compares like plain data.
 */
export function accessorFactories(owner: string, table: Table, changes: ChangeLog): AccessorFactories {
  const { isTouched } = changes
  const { written } = table
  /** A field that has no flag to itself gets 0, so that each write to it is noted. */
  const ownBit = (slot: Slot): number => slot.bit & ~ANY_FIELD

  function gone(): never {
    throw new PlaysetError(
      'STALE_VIEW',
      `These values of ${owner} can no longer be used: each() only lent them, or the component is gone. Get them again with world.tryGet.`,
    )
  }

  function refuse(name: string, type: string): never {
    throw new PlaysetError('INVALID_VALUE', `${owner}.${name} cannot be of type ${type}. Give a number.`)
  }

  /** The seldom-run part of writing a number. It is told only the value's type, as a number is boxed to cross a call. */
  const preparer =
    ({ name, bit, writtenBit }: Slot) =>
    (index: number, type: string): void => {
      if (index < 0) gone()
      if (type !== 'number') refuse(name, type)
      written[index] |= writtenBit
      changes.mark(index, bit)
    }

  const number = (slot: Slot, column: Column, bit = ownBit(slot), prepare = preparer(slot)): PropertyDescriptor => ({
    enumerable: true,
    get(this: Accessor): unknown {
      return column[this.__state.cursor.index] ?? gone()
    },
    set(this: Accessor, value: number): void {
      const { index } = this.__state.cursor
      if (!(isTouched[index] & bit) || typeof value !== 'number') prepare(index, typeof value)
      column[index] = value
    },
  })

  /** The same, for a lent accessor, which has its properties to itself and so need not look for its cursor. */
  const lentNumber = (
    slot: Slot,
    column: Column,
    cursor: Cursor,
    bit = ownBit(slot),
    prepare = preparer(slot),
  ): PropertyDescriptor => ({
    enumerable: true,
    get: (): unknown => column[cursor.index] ?? gone(),
    set(value: number): void {
      const { index } = cursor
      if (!(isTouched[index] & bit) || typeof value !== 'number') prepare(index, typeof value)
      column[index] = value
    },
  })

  function linkedNumber(slot: Slot, column: Float64Array, refresh: (index: number) => void): PropertyDescriptor {
    const lastWritten = table.lastWritten!
    const form = table.slots.indexOf(slot) + 1
    const prepare = preparer(slot)
    const freshRow = ({ index }: Cursor): number => {
      if (index < 0) gone()
      const last = lastWritten[index]
      if ((last !== form && last !== 0) || table.refreshesEagerly) refresh(index)
      return index
    }
    return {
      enumerable: true,
      get(this: Accessor): number {
        return column[freshRow(this.__state.cursor)]
      },
      set(this: Accessor, value: number): void {
        const index = freshRow(this.__state.cursor)
        if (!(isTouched[index] & slot.bit) || typeof value !== 'number') prepare(index, typeof value)
        column[index] = value
        lastWritten[index] = form
        if (table.refreshesEagerly) table.settle(slot, index)
      },
    }
  }

  const checked = (slot: Slot, get: (this: Accessor) => unknown): PropertyDescriptor => ({
    enumerable: true,
    get,
    set(this: Accessor, value: unknown): void {
      const { index } = this.__state.cursor
      if (index < 0) gone()
      checkValue(owner, slot.name, slot.field, value)
      changes.mark(index, slot.bit)
      if (!table.writeField(slot, index, value)) return
      slot.changed!(index)
      changes.world.faults.deliver()
    },
  })

  function axesOf(slot: Slot, plain: typeof number): Properties {
    const { refresh, field } = slot
    const columns = table.numbers(slot.name)
    const properties = columns.map((column) => (refresh ? linkedNumber(slot, column, refresh) : plain(slot, column)))
    return Object.fromEntries(field.axes!.map((axis, i) => [axis, properties[i]]))
  }

  function vector(slot: Slot, position: number): PropertyDescriptor {
    const newVector = accessorMaker(axesOf(slot, number))
    const make = (state: AccessorState): object => (state.vectors[position] = newVector(state))
    return checked(slot, function () {
      const state = this.__state
      return state.cursor.index < 0 ? gone() : (state.vectors[position] ?? make(state))
    })
  }

  function other(slot: Slot): PropertyDescriptor {
    const [column] = slot.columns
    const isBoolean = slot.field.kind === 'boolean'
    return checked(slot, function () {
      const { index } = this.__state.cursor
      if (index < 0) gone()
      return isBoolean ? column[index] !== 0 : column[index]
    })
  }

  const propertiesOf = (plain: typeof number, vectorOf: (slot: Slot) => PropertyDescriptor): Properties =>
    Object.fromEntries(
      table.slots.map((slot) => {
        if (slot.field.axes) return [slot.name, vectorOf(slot)]
        return [slot.name, isNumber(slot.field) && !slot.changed ? plain(slot, slot.columns[0]) : other(slot)]
      }),
    )

  const noVectors: undefined[] = []
  const newHeld = accessorMaker(propertiesOf(number, (slot) => vector(slot, noVectors.push(undefined) - 1)))
  return {
    held: (cursor) => newHeld({ cursor, vectors: noVectors.slice() }),
    lent(cursor) {
      const state: AccessorState = { cursor, vectors: [] }
      const plain: typeof number = (slot, column) => lentNumber(slot, column, cursor)
      const lentVector = (slot: Slot): PropertyDescriptor => {
        const accessor = accessorMaker(axesOf(slot, plain))(state)
        return checked(slot, () => accessor)
      }
      return accessorMaker(propertiesOf(plain, lentVector))(state)
    },
  }
}

function accessorMaker(properties: Properties): (state: AccessorState) => Accessor {
  // A class per set of properties keeps its instances on a hidden class of their own.
  class SchemaAccessor {
    declare readonly __state: AccessorState

    constructor(state: AccessorState) {
      Object.defineProperty(this, '__state', { value: state })
      for (const name in properties) Object.defineProperty(this, name, properties[name])
    }
  }
  return (state) => new SchemaAccessor(state)
}
