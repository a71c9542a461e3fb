import type { Store } from './store.js'

/** A store's columns by field. Unlike a query's they are not compared, so whoever writes them marks the row. */
export function rawColumns(store: Store): object {
  return Object.fromEntries(
    store.table.slots.map(({ name, field, columns }) => [
      name,
      field.axes ? Object.fromEntries(field.axes.map((axis, i) => [axis, columns[i]])) : columns[0],
    ]),
  )
}
