import { PlaysetError } from '../errors/playset-error.js'
import type { ChangeLog } from './change-log.js'
import { checkValue } from './field-values.js'
import type { Slot, Table } from './table.js'

/** The row that a view shows. Moving it moves the view; -1 ends it. */
export class Cursor {
  constructor(public index: number) {}
}

export type ViewFactory = (cursor: Cursor) => object

type Accessors = Record<string, PropertyDescriptor>

/**
 * Views are the hot path of most game code. Each accessor closes over its column, so that the optimiser turns
 * `view.hp` into one array access. Accessors are own and enumerable, so a view spreads and compares like plain data.
 */
class View {
  readonly #cursor: Cursor
  /** The views of its vector fields, made on first use. */
  #vectors: object[] | undefined

  constructor(cursor: Cursor, accessors: Accessors) {
    this.#cursor = cursor
    for (const name in accessors) Object.defineProperty(this, name, accessors[name])
  }

  static factory(owner: string, table: Table, changes: ChangeLog): ViewFactory {
    const gone = (): never => {
      throw new PlaysetError(
        'STALE_VIEW',
        `This view of ${owner} has ended: its entity or component is gone, or it was lent by each(). ` +
          'Keep the entity instead, and call world.tryGet again.',
      )
    }
    const rowOf = (view: View): number => {
      const { index } = view.#cursor
      return index < 0 ? gone() : index
    }

    const number = (slot: Slot, column: Float64Array): PropertyDescriptor => ({
      enumerable: true,
      get(this: View): number {
        return column[rowOf(this)]
      },
      set(this: View, value: number): void {
        const index = rowOf(this)
        if (typeof value !== 'number') checkValue(owner, slot.name, { kind: 'f64', initial: 0 }, value)
        column[index] = value
        changes.mark(index)
      },
    })

    const linkedNumber = (slot: Slot, column: Float64Array, refresh: (index: number) => void): PropertyDescriptor => ({
      enumerable: true,
      get(this: View): number {
        const index = rowOf(this)
        refresh(index)
        return column[index]
      },
      set(this: View, value: number): void {
        const index = rowOf(this)
        if (typeof value !== 'number') checkValue(owner, slot.name, { kind: 'f64', initial: 0 }, value)
        refresh(index)
        column[index] = value
        if (table.refreshesEagerly) table.settle(slot, index)
        changes.mark(index)
      },
    })

    const checkedSetter = (slot: Slot) =>
      function (this: View, value: unknown): void {
        const index = rowOf(this)
        checkValue(owner, slot.name, slot.field, value)
        changes.mark(index)
        table.writeField(slot, index, value, false)
        if (slot.changed) changes.activity.deliverFaults()
      }

    const vector = (slot: Slot, position: number): PropertyDescriptor => {
      const axes: Accessors = {}
      for (const [i, column] of table.numbers(slot.name).entries()) {
        axes[slot.field.axes![i]] = slot.refresh ? linkedNumber(slot, column, slot.refresh) : number(slot, column)
      }
      // A class per field keeps each one's instances on a hidden class of their own.
      class VectorView extends View {}
      return {
        enumerable: true,
        get(this: View): object {
          rowOf(this)
          return ((this.#vectors ??= [])[position] ??= new VectorView(this.#cursor, axes))
        },
        set: checkedSetter(slot),
      }
    }

    const other = (slot: Slot): PropertyDescriptor => ({
      enumerable: true,
      get(this: View): unknown {
        return table.readField(slot, rowOf(this))
      },
      set: checkedSetter(slot),
    })

    const accessors: Accessors = {}
    let vectorCount = 0
    for (const slot of table.slots) {
      if (slot.field.axes) accessors[slot.name] = vector(slot, vectorCount++)
      else if (slot.field.kind === 'f64' && !slot.changed)
        accessors[slot.name] = number(slot, table.numbers(slot.name)[0])
      else accessors[slot.name] = other(slot)
    }
    class ComponentView extends View {}
    return (cursor) => new ComponentView(cursor, accessors)
  }
}

export function viewFactory(owner: string, table: Table, changes: ChangeLog): ViewFactory {
  return View.factory(owner, table, changes)
}
