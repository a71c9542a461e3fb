import { PlaysetError } from '../../base/errors/playset-error.js'
import { outOfLine } from '../../base/out-of-line.js'
import type { ChangeLog } from './change-log.js'
import { checkValue } from './field-values.js'
import type { Iteration } from './iteration.js'
import { ANY_FIELD, isNumber, plainlyFits, type Column, type Slot, type Table } from './table.js'

// An accessor is what `world.get` gives and `each` lends: an object whose properties read and write one row of a table.
// They are the hot path of most game code. Each getter and setter closes over its column and is kept tiny, with all
// else out of line, so that the optimiser turns `health.hp` into one array access.

/** The row that an accessor shows. Moving it moves the accessor, and -1 ends it. */
export interface Cursor {
  index: number
}

/** The cursor of a held accessor. It keeps the accessors of the vector fields, which are made on first use. */
class HeldCursor implements Cursor {
  constructor(
    public index: number,
    readonly vectors: (Accessor | undefined)[],
  ) {}
}

/** `__cursor` is no private field or symbol: in code that all accessors share, only a plain name compiles to one load. */
export interface Accessor<C extends Cursor = Cursor> {
  readonly __cursor: C
}

export interface AccessorFactories {
  /** An accessor with a cursor of its own, which marks each write at once. */
  held(index: number): Accessor
  /** An accessor that follows an `each`, and leaves the marking to that. It has its properties to itself, for speed. */
  lent(iteration: Iteration): Accessor
}

type Properties = Record<string, PropertyDescriptor>

/** Makes the property of a number field, or of one axis of a vector. */
type NumberProperty = (column: Column) => PropertyDescriptor

/** What a setter needs to keep the forms of a linked field in step. */
interface Link {
  readonly lastWritten: Uint8Array
  /** What `lastWritten` holds for this form, and for the other. */
  readonly form: number
  readonly otherForm: number
  readonly refresh: (index: number) => void
  /** Brings the form up to date before a write to one of its axes, and makes it the last written. */
  readonly takeOver: (index: number, type: string) => void
  readonly settle: (index: number) => void
}

/** The properties are own and enumerable, so an accessor spreads and compares like plain data. */
export function accessorFactories(owner: string, table: Table, changes: ChangeLog): AccessorFactories {
  const { isTouched } = changes
  const { written } = table

  function gone(): never {
    throw new PlaysetError(
      'STALE_VIEW',
      `These values of ${owner} can no longer be used: each() only lent them, or the component is gone. Get them again with world.tryGet.`,
    )
  }

  /** It is told only the value's type, as a number is boxed to cross a call. */
  function checkNumberWrite({ name }: Slot, index: number, type: string): void {
    if (index < 0) gone()
    if (type === 'number') return
    throw new PlaysetError('INVALID_VALUE', `${owner}.${name} cannot be of type ${type}. Give a number.`)
  }

  const markerOf = (slot: Slot): ((index: number, type: string) => void) =>
    outOfLine((index: number, type: string) => {
      checkNumberWrite(slot, index, type)
      written[index] |= slot.writtenBit
      changes.mark(index, slot.bit)
    })

  function linkOf(slot: Slot, refresh: (index: number) => void): Link {
    const lastWritten = table.lastWritten!
    const otherForm = table.slots.find((other) => other.refresh && other !== slot)!.form
    return {
      lastWritten,
      form: slot.form,
      otherForm,
      refresh: outOfLine((index: number) => (index < 0 ? gone() : refresh(index))),
      takeOver: outOfLine((index: number, type: string) => {
        checkNumberWrite(slot, index, type)
        if (lastWritten[index] === otherForm || table.refreshesEagerly) refresh(index)
        lastWritten[index] = slot.form
      }),
      settle: outOfLine((index: number) => table.settle(slot, index)),
    }
  }

  function heldNumber(slot: Slot): NumberProperty {
    // A field that has no flag to itself gets 0, so that each write to it is noted.
    const bit = slot.bit & ~ANY_FIELD
    const mark = markerOf(slot)
    if (!slot.refresh) {
      return (column) => ({
        get(this: Accessor): unknown {
          return column[this.__cursor.index] ?? gone()
        },
        set(this: Accessor, value: number): void {
          const { index } = this.__cursor
          if (!(isTouched[index] & bit) || typeof value !== 'number') mark(index, typeof value)
          column[index] = value
        },
      })
    }
    const { lastWritten, form, otherForm, refresh, takeOver, settle } = linkOf(slot, slot.refresh)
    return (column) => ({
      get(this: Accessor): unknown {
        const { index } = this.__cursor
        if (lastWritten[index] === otherForm || table.refreshesEagerly) refresh(index)
        return column[index] ?? gone()
      },
      set(this: Accessor, value: number): void {
        const { index } = this.__cursor
        if (!(isTouched[index] & bit) || typeof value !== 'number') mark(index, typeof value)
        if (lastWritten[index] !== form || table.refreshesEagerly) takeOver(index, 'number')
        column[index] = value
        if (table.refreshesEagerly) settle(index)
      },
    })
  }

  function lentNumber(slot: Slot, iteration: Iteration, bit: number): NumberProperty {
    if (!slot.refresh) {
      const refuse = outOfLine((type: string) => checkNumberWrite(slot, iteration.index, type))
      return (column) => ({
        get: (): unknown => column[iteration.index] ?? gone(),
        set(value: number): void {
          if (typeof value !== 'number' || iteration.index < 0) return refuse(typeof value)
          column[iteration.index] = value
          iteration.writes |= bit
        },
      })
    }
    const { lastWritten, form, otherForm, refresh, takeOver, settle } = linkOf(slot, slot.refresh)
    return (column) => ({
      get(): unknown {
        const { index } = iteration
        if (lastWritten[index] === otherForm || table.refreshesEagerly) refresh(index)
        return column[index] ?? gone()
      },
      set(value: number): void {
        const { index } = iteration
        if (lastWritten[index] !== form || table.refreshesEagerly || typeof value !== 'number')
          takeOver(index, typeof value)
        column[index] = value
        iteration.writes |= bit
        if (table.refreshesEagerly) settle(index)
      },
    })
  }

  /** The setter of a whole vector, or of any field that is more than a plain number. */
  function heldSetter(slot: Slot): (this: Accessor, value: unknown) => void {
    const assign = outOfLine((index: number, value: unknown) => {
      if (index < 0) gone()
      if (!plainlyFits(slot, value)) checkValue(owner, slot.name, slot.field, value)
      changes.mark(index, slot.bit)
      if (!table.writeField(slot, index, value)) return
      slot.changed!(index)
      changes.world.faults.deliver()
    })
    return function (value) {
      assign(this.__cursor.index, value)
    }
  }

  function lentSetter(slot: Slot, iteration: Iteration, bit: number): (value: unknown) => void {
    return outOfLine((value: unknown) => {
      if (iteration.index < 0) gone()
      if (!plainlyFits(slot, value)) checkValue(owner, slot.name, slot.field, value)
      table.writeField(slot, iteration.index, value)
      iteration.writes |= bit
    })
  }

  function getter({ field, columns: [column] }: Slot): (this: Accessor) => unknown {
    if (field.kind === 'boolean') {
      return function () {
        return (column[this.__cursor.index] ?? gone()) !== 0
      }
    }
    return function () {
      const { index } = this.__cursor
      return index < 0 ? gone() : column[index]
    }
  }

  const noVectors: undefined[] = []

  function heldProperty(slot: Slot): PropertyDescriptor {
    if (isNumber(slot.field) && !slot.changed) return heldNumber(slot)(slot.columns[0])
    if (!slot.field.axes) return { get: getter(slot), set: heldSetter(slot) }
    const position = noVectors.length
    noVectors.push(undefined)
    const newVector = vectorMaker(slot, heldNumber(slot))
    const makeVector = outOfLine((cursor: HeldCursor) => {
      if (cursor.index < 0) gone()
      cursor.vectors[position] = newVector(cursor)
    })
    return {
      get(this: Accessor<HeldCursor>): unknown {
        const cursor = this.__cursor
        if (cursor.index < 0 || cursor.vectors[position] === undefined) makeVector(cursor)
        return cursor.vectors[position]
      },
      set: heldSetter(slot),
    }
  }

  function lentProperty(slot: Slot, iteration: Iteration): PropertyDescriptor {
    // A field that gets no bit marks its own writes. One with a hook has to, before the hook runs.
    const bit = slot.changed ? 0 : iteration.addField(changes, slot)
    const number = (): NumberProperty => (bit === 0 ? heldNumber(slot) : lentNumber(slot, iteration, bit))
    if (isNumber(slot.field) && !slot.changed) return number()(slot.columns[0])
    const set = bit === 0 ? heldSetter(slot) : lentSetter(slot, iteration, bit)
    if (!slot.field.axes) return { get: getter(slot), set }
    const vector = vectorMaker(slot, number())(iteration)
    return { get: () => vector, set }
  }

  const makerWith = (propertyOf: (slot: Slot) => PropertyDescriptor): ((cursor: Cursor) => Accessor) =>
    accessorMaker(Object.fromEntries(table.slots.map((slot) => [slot.name, propertyOf(slot)])))

  const newHeld = makerWith(heldProperty)
  return {
    held: (index) => newHeld(new HeldCursor(index, noVectors.slice())),
    lent: (iteration) => makerWith((slot) => lentProperty(slot, iteration))(iteration),
  }
}

function vectorMaker({ field, columns }: Slot, propertyOf: NumberProperty): (cursor: Cursor) => Accessor {
  return accessorMaker(Object.fromEntries(field.axes!.map((axis, i) => [axis, propertyOf(columns[i])])))
}

function accessorMaker(properties: Properties): (cursor: Cursor) => Accessor {
  const named = Object.entries(properties).map(([name, property]) => ({
    name,
    property: { ...property, enumerable: true },
  }))
  // A class per set of properties keeps its instances on a hidden class of their own.
  class SchemaAccessor {
    declare readonly __cursor: Cursor

    constructor(cursor: Cursor) {
      Object.defineProperty(this, '__cursor', { value: cursor })
      for (let i = 0; i < named.length; i++) Object.defineProperty(this, named[i].name, named[i].property)
    }
  }
  return (cursor) => new SchemaAccessor(cursor)
}
