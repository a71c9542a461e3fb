import type { Columns, Given, Schema, Values } from './schema.js'

/**
 * One component's storage in one world, by entity index, as `world.store` gives it. It is for features that handle
 * thousands of entities in a frame; game code is better served by `world.get` and queries.
 */
export interface ComponentStore<S extends Schema = Schema> {
  /** How many entities have the component. */
  readonly count: number
  /** Whether the entity at an index has it. */
  has(index: number): boolean
  /**
   * The raw columns. Unlike a query's they are never compared, so reading them costs nothing, and a write has to be
   * followed by `markChanged`. A Transform's `rotation` and `quaternion` may lag behind each other here: use `at`.
   */
  readonly columns: Columns<S>
  /** The values of a row that is there. The object is lent: the next call moves it to another row. */
  at(index: number): Values<S>
  /**
   * Tells `world.changes` that a row was written through `columns`. Where only some of the schema's first seven fields
   * were, `flags` may have `1 << position` for each, as `ONLY_POSITION` does for a Transform.
   */
  markChanged(index: number, flags?: number): void
  /** Writes some fields of a row that is there, without checking the values or running `onChange` hooks. */
  writeUnchecked(index: number, values: Given<S>): void
}
