import type { Entity } from './entities.js'
import type { RuledField } from './field-values.js'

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

/** A 3D vector as it may be given. One number sets every axis; an axis that is left out keeps its value. */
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
  /** The axes of a vector. */
  readonly axes?: readonly string[]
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

const objectRules: Rules = {
  expectation: 'plain data',
  accepts: (value) => typeof value !== 'function' && typeof value !== 'symbol',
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

/** Plain data that is read-only at every depth, as an `object` field holds it. */
export type Immutable<Value> = Value extends object ? { readonly [Key in keyof Value]: Immutable<Value[Key]> } : Value

/** Narrows what an `object` field takes. Any other value throws `INVALID_VALUE`. */
export interface FieldRule {
  /** Whether a value will do. */
  readonly accepts: (value: unknown) => boolean
  /** Completes the error's "Give ...", as in `'a list of CSS colours'`. */
  readonly expectation: string
}

/**
 * Any plain, serialisable value. Replace it to change it: a mutation is not noticed, and the default is frozen.
 *
 * A save can hold arrays, objects, primitives and the common typed arrays, here as in events and services. An instance
 * of a class, such as a `Vector3`, comes back as a plain object with its fields. A `Map`, a `Date` or a function is
 * refused with `NOT_SAVEABLE`.
 */
export function object<Value>(
  initial: Value,
  rule?: FieldRule,
): Field<Immutable<Value>, Immutable<Value>, Immutable<Value>[]> {
  // Every entity of every world starts with this one value, so it must not be mutable.
  return { kind: 'object', initial: frozenCopy(initial) as Immutable<Value>, ...objectRules, ...rule }
}

function frozenCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as Value
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, frozenCopy(item)]))) as Value
}
