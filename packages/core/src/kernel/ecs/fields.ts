import type { Entity } from './entities.js'
import { checkSaveable, type RuledField } from './field-values.js'
import { frozenCopy, isImmutable, isSameData } from './plain-data.js'

/** A point or direction in the plane. */
export interface Vec2 {
  x: number
  y: number
}

/** A point or direction in space. */
export interface Vec3 extends Vec2 {
  z: number
}

/** A rotation as a unit quaternion. */
export interface Quat extends Vec3 {
  w: number
}

/** A 2D vector as it may be given. One number sets both axes; an axis that is left out keeps its value. */
export type Vec2Like = number | readonly number[] | Readonly<Partial<Vec2>>

/** A 3D vector as it may be given. One number sets every axis, or for a `rotation` turns about z; an axis that is left out keeps its value. */
export type Vec3Like = number | readonly number[] | Readonly<Partial<Vec3>>

/** A point with its x and y given: `[x, y]`, `[x, y, z]` or an object. */
export type Point = readonly number[] | Readonly<Vec2 & { z?: number }>

/** A quaternion as it may be given: `[x, y, z, w]` or an object. */
export type QuatLike = readonly number[] | Readonly<Quat>

/** A CSS colour, or a number such as `0xff8800`. */
export type ColorLike = string | number

/** A ref to an entity, as `<Entity ref>` and `useEntity` give. */
export interface EntityHolder {
  readonly current: Entity | null | undefined
}

/** An entity, a ref to one, or a name. A name is looked up anew on each use, so it survives a respawn. */
export type Target = Entity | string | EntityHolder

/** How a field is stored, checked and edited. */
export type FieldKind =
  'f64' | 'f32' | 'i32' | 'entity' | 'target' | 'boolean' | 'string' | 'color' | 'object' | 'vector'

/** One field of a schema: `Value` is what a read gives, `Given` what a write takes, `Column` its storage. */
export interface Field<Value = unknown, Given = unknown, Column = unknown> {
  readonly kind: FieldKind
  /** The default. */
  readonly initial: Value
  /** The axes of a vector: `x` and `y`, then `z` and `w` if it has them. */
  readonly axes?: readonly string[]
  /** On a vector of angles, for which one number is a turn about z alone. */
  readonly isRotation?: true
  /** The only strings allowed. */
  readonly options?: readonly string[]
  /** Carries types only. */
  readonly types?: { given: Given; column: Column }
}

type AxisColumns<Vector> = { readonly [Axis in keyof Vector]: Float64Array }

export type Rules = Omit<RuledField, keyof Field>

const colorRules: Rules = {
  expectation: 'a CSS colour or a hex number',
  accepts: (value) => typeof value === 'string' || typeof value === 'number',
  convert: (value) => (typeof value === 'number' ? `#${(value & 0xffffff).toString(16).padStart(6, '0')}` : value),
}

/** A 32-bit float: half the memory of a plain number. */
export function f32(initial: number = 0): Field<number, number, Float32Array> {
  return { kind: 'f32', initial }
}

/** A 32-bit signed integer. Fractions are cut off. */
export function i32(initial: number = 0): Field<number, number, Int32Array> {
  return { kind: 'i32', initial }
}

/** Two float64 numbers, `{ x, y }`. */
export function vec2(x: number = 0, y: number = x): Field<Vec2, Vec2Like, AxisColumns<Vec2>> {
  return { kind: 'vector', initial: { x, y }, axes: ['x', 'y'] }
}

/** Three float64 numbers, `{ x, y, z }`. `vec3(1)` is 1 on every axis. */
export function vec3(x: number = 0, y: number = x, z: number = x): Field<Vec3, Vec3Like, AxisColumns<Vec3>> {
  return { kind: 'vector', initial: { x, y, z }, axes: ['x', 'y', 'z'] }
}

/** A quaternion, `{ x, y, z, w }`, that starts as no rotation. */
export function quat(): Field<Quat, QuatLike, AxisColumns<Quat>> {
  return { kind: 'vector', initial: { x: 0, y: 0, z: 0, w: 1 }, axes: ['x', 'y', 'z', 'w'] }
}

/** A CSS colour. A number is stored as `#rrggbb`. */
export function color(initial: string = '#ffffff'): Field<string, ColorLike, string[]> {
  return { kind: 'color', initial, ...colorRules }
}

/** One of a fixed set of strings. The first is the default. */
export function oneOf<const Option extends string>(
  ...options: readonly [Option, ...Option[]]
): Field<Option, Option, Option[]> {
  const rules: Rules = { expectation: options.join(' | '), accepts: (value) => options.includes(value as Option) }
  return { kind: 'string', initial: options[0], options, ...rules }
}

/** Plain data that is read-only at every depth, as an `object` field holds it. A typed array stays as it is. */
export type Immutable<Value> = Value extends ArrayBufferView
  ? Value
  : Value extends object
    ? { readonly [Key in keyof Value]: Immutable<Value[Key]> }
    : Value

/** Narrows what an `object` field takes. Any other value throws `INVALID_VALUE`. */
export interface FieldRule {
  /** Whether a value will do. It gets the plain copy that would be stored. The default always does. */
  readonly accepts: (value: unknown) => boolean
  /** Completes the error's "Give ...", as in `'a list of CSS colours'`. A function gets the refused value. */
  readonly expectation: string | ((value: unknown) => string)
}

/**
 * Any plain data: primitives, arrays, objects and typed arrays of numbers. A write stores a copy that is frozen at every
 * depth, so replace the value to change it, and compare its parts by content. Parts that were read from such a field are
 * not copied again: `[...bag.items, item]` copies one level. Writing what the field already holds changes nothing.
 *
 * - A vector of three.js or of the world, and an instance that has only public fields, become plain objects with no
 *   methods. Of an array, only the items are kept.
 * - A typed array cannot be frozen, so each entity gets its own, also of a default. A write into it is saved, but is
 *   noticed only when the field is assigned.
 * - What a save could not give back throws `INVALID_VALUE`: a `Map`, `Set`, `Date`, function, symbol or bigint, a value
 *   that contains itself or is over 500 levels deep, and an instance with accessors, private members or non-enumerable
 *   properties.
 * - A write to a column is neither checked nor copied.
 */
export function object<Value>(
  initial: Value,
  rule?: FieldRule,
): Field<Immutable<Value>, Immutable<Value>, Immutable<Value>[]> {
  checkSaveable('In object(), initial', initial)
  const stored = frozenCopy(initial) as Immutable<Value>
  let latest: unknown = stored
  const rules: Rules = {
    expectation: rule?.expectation ?? 'plain data',
    accepts: (value) => !rule || isSameData(stored, value) || rule.accepts(frozenCopy(value)),
    convert(value, current) {
      if (typeof value !== 'object' || value === null) return value
      // Entities that are given equal values in a row share one, which caches that are keyed by identity rely on.
      const copy = isImmutable(latest) && isSameData(latest, value) ? latest : frozenCopy(value)
      if (!isImmutable(copy)) return copy
      latest = copy
      // By content, so that whether `onChange` runs never depends on which values happen to be shared.
      return isImmutable(current) && isSameData(current, copy) ? current : copy
    },
  }
  return { kind: 'object', initial: stored, ...rules }
}
