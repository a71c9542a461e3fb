import { PlaysetError } from '../errors/playset-error.js'
import type { ChangeLog } from './change-log.js'
import { checkValue } from './field-values.js'
import { isNumber, type Column, type Slot, type Table } from './table.js'

/** The row that a view shows. Moving it moves the view; -1 ends it. */
export class Cursor {
  constructor(public index: number) {}
}

export type ViewFactories = Record<'held' | 'lent', (cursor: Cursor) => View>

type Accessors = Record<string, PropertyDescriptor>

/** Not a private field or a symbol: in code that all views share, only a plain name compiles to a single load. */
export interface View {
  readonly __state: ViewState
}

interface ViewState {
  readonly cursor: Cursor
  /** The views of its vector fields, made on first use. */
  readonly vectors: (object | undefined)[]
}

/**
 * Views are the hot path of most game code. Each accessor closes over its column and is kept tiny, so that the
 * optimiser turns `view.hp` into one array access. Accessors are own and enumerable, so a view spreads and compares
 * like plain data.
 */
export function viewFactories(owner: string, table: Table, changes: ChangeLog): ViewFactories {
  const { isTouched } = changes

  function gone(): never {
    throw new PlaysetError(
      'STALE_VIEW',
      `This view of ${owner} was lent by each(), or its component is gone. Use world.tryGet.`,
    )
  }

  /** The seldom-run part of writing a number. It is told only the value's type, as a number is boxed to cross a call. */
  const preparer =
    ({ name, bit }: Slot) =>
    (index: number, type: string): void => {
      if (index < 0) gone()
      if (type === 'number') return changes.mark(index, bit)
      throw new PlaysetError('INVALID_VALUE', `${owner}.${name} cannot be of type ${type}. Give a number.`)
    }

  const number = (slot: Slot, column: Column, bit = slot.bit, prepare = preparer(slot)): PropertyDescriptor => ({
    enumerable: true,
    get(this: View): unknown {
      return column[this.__state.cursor.index] ?? gone()
    },
    set(this: View, value: number): void {
      const { index } = this.__state.cursor
      if (!(isTouched[index] & bit) || typeof value !== 'number') prepare(index, typeof value)
      column[index] = value
    },
  })

  /** The same, for a view that has its accessors to itself and so need not look for its cursor. */
  const lentNumber = (
    slot: Slot,
    column: Column,
    cursor: Cursor,
    bit = slot.bit,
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
      get(this: View): number {
        return column[freshRow(this.__state.cursor)]
      },
      set(this: View, value: number): void {
        const index = freshRow(this.__state.cursor)
        if (!(isTouched[index] & slot.bit) || typeof value !== 'number') prepare(index, typeof value)
        column[index] = value
        lastWritten[index] = form
        if (table.refreshesEagerly) table.settle(slot, index)
      },
    }
  }

  const checked = (slot: Slot, get: (this: View) => unknown): PropertyDescriptor => ({
    enumerable: true,
    get,
    set(this: View, value: unknown): void {
      const { index } = this.__state.cursor
      if (index < 0) gone()
      checkValue(owner, slot.name, slot.field, value)
      changes.mark(index, slot.bit)
      if (!table.writeField(slot, index, value)) return
      slot.changed!(index)
      changes.world.faults.deliver()
    },
  })

  function axesOf(slot: Slot, plain: typeof number): Accessors {
    const { refresh, field } = slot
    const columns = table.numbers(slot.name)
    const accessors = columns.map((column) => (refresh ? linkedNumber(slot, column, refresh) : plain(slot, column)))
    return Object.fromEntries(field.axes!.map((axis, i) => [axis, accessors[i]]))
  }

  function vector(slot: Slot, position: number): PropertyDescriptor {
    const newVector = viewMaker(axesOf(slot, number))
    const make = (state: ViewState): object => (state.vectors[position] = newVector(state))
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

  const accessorsOf = (plain: typeof number, vectorOf: (slot: Slot) => PropertyDescriptor): Accessors =>
    Object.fromEntries(
      table.slots.map((slot) => {
        if (slot.field.axes) return [slot.name, vectorOf(slot)]
        return [slot.name, isNumber(slot.field) && !slot.changed ? plain(slot, slot.columns[0]) : other(slot)]
      }),
    )

  const noVectors: undefined[] = []
  const newHeldView = viewMaker(accessorsOf(number, (slot) => vector(slot, noVectors.push(undefined) - 1)))
  return {
    held: (cursor) => newHeldView({ cursor, vectors: noVectors.slice() }),
    lent(cursor) {
      const state: ViewState = { cursor, vectors: [] }
      const plain: typeof number = (slot, column) => lentNumber(slot, column, cursor)
      const lentVector = (slot: Slot): PropertyDescriptor => {
        const view = viewMaker(axesOf(slot, plain))(state)
        return checked(slot, () => view)
      }
      return viewMaker(accessorsOf(plain, lentVector))(state)
    },
  }
}

function viewMaker(accessors: Accessors): (state: ViewState) => View {
  // A class per set of accessors keeps its instances on a hidden class of their own.
  class SchemaView {
    declare readonly __state: ViewState

    constructor(state: ViewState) {
      Object.defineProperty(this, '__state', { value: state })
      for (const name in accessors) Object.defineProperty(this, name, accessors[name])
    }
  }
  return (state) => new SchemaView(state)
}
