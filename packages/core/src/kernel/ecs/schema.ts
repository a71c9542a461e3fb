import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Field } from './fields.js'

/** The fields of a definition, each a default or a field type. A plain number is a float64. */
export type Schema = Readonly<Record<string, number | boolean | string | Field>>

/** The schema of a component that has no fields. */
export type NoFields = Record<never, never>

type FieldOf<Entry> = Entry extends Field
  ? Entry
  : Entry extends number
    ? Field<number, number, Float64Array>
    : Entry extends boolean
      ? Field<boolean, boolean, Uint8Array>
      : Field<string, string, string[]>

type TypesOf<Entry> = NonNullable<FieldOf<Entry>['types']>

/** A schema's values as they are read. */
export type Values<S extends Schema> = { -readonly [Name in keyof S]: FieldOf<S[Name]>['initial'] }

/** A schema's values as they are given: each is optional, and vectors may be arrays. */
export type Given<S extends Schema> = { readonly [Name in keyof S]?: TypesOf<S[Name]>['given'] | undefined }

/**
 * A schema's storage, indexed by entity index. A vector has one array per axis. Numbers, axes and `entityRef` fields
 * are in a `Float64Array`, `f32` in a `Float32Array`, `i32` in an `Int32Array`, and booleans in a `Uint8Array`. Any
 * other field is in a plain array.
 */
export type Columns<S extends Schema> = { readonly [Name in keyof S]: TypesOf<S[Name]>['column'] }

export type Fields = Readonly<Record<string, Field>>

/** Values by field name, for code that handles any schema. */
export type AnyValues = Readonly<Record<string, unknown>>

export function fieldsOf(definitionName: string, schema: Schema): Fields {
  return Object.fromEntries(
    Object.entries(schema).map(([name, entry]): [string, Field] => {
      if (typeof entry === 'number') return [name, { kind: 'f64', initial: entry }]
      if (typeof entry === 'boolean') return [name, { kind: 'boolean', initial: entry }]
      if (typeof entry === 'string') return [name, { kind: 'string', initial: entry }]
      if (typeof entry?.kind === 'string' && 'initial' in entry) return [name, entry]
      throw new PlaysetError(
        'INVALID_SCHEMA',
        `${definitionName}.${name} cannot be stored. Give a number, boolean, string, vec3() or object(value).`,
      )
    }),
  )
}

/** Whether a column made for one field can serve the other. */
export function sameStorage(a: Field | undefined, b: Field | undefined): boolean {
  return a?.kind === b?.kind && a?.axes?.length === b?.axes?.length
}
