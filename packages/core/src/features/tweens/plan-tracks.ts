import { axisOf, checkValues, PlaysetError } from '../../engine.js'
import type { ColorLike, Component, Field, Resource } from '../../engine.js'
import { channelsOf, colorText } from './colors.js'
import type { AnyValues } from './options.js'

/** What has fields that can be tweened. */
export type Owner = Component | Resource

/** How a field's value is taken apart into numbers, and mixed. */
export type Shape = 'number' | 'vec2' | 'vec3' | 'quaternion' | 'color'

/** A value as up to four numbers, with NaN for each that is not given. A colour keeps its text too. */
export interface TrackValue {
  readonly numbers: readonly number[]
  readonly text?: string | undefined
}

/** What a tween is to do to one field. */
export interface TrackPlan {
  readonly name: string
  readonly shape: Shape
  readonly from: TrackValue
  readonly to: TrackValue
}

export const AXES = ['x', 'y', 'z', 'w']

const NOT_GIVEN: TrackValue = { numbers: [NaN, NaN, NaN, NaN] }

export function shapeOf({ kind, axes }: Field): Shape | undefined {
  if (axes) return (['vec2', 'vec3', 'quaternion'] as const)[axes.length - 2]
  if (kind === 'color') return 'color'
  // An `object` field may hold a number, as one does that can also be null.
  return kind === 'f64' || kind === 'f32' || kind === 'i32' || kind === 'object' ? 'number' : undefined
}

/** A field's value, as it is given or read. It is `undefined` where it is not of the shape. */
export function trackValue(shape: Shape, value: unknown): TrackValue | undefined {
  if (shape === 'color') {
    const text = colorText(value as ColorLike)
    const channels = channelsOf(text)
    return channels && { numbers: [...channels, NaN], text }
  }
  const count = shape === 'number' ? 1 : shape === 'quaternion' ? 4 : shape === 'vec2' ? 2 : 3
  const numbers = [NaN, NaN, NaN, NaN]
  for (let axis = 0; axis < count; axis++) {
    const number = shape === 'number' ? value : axisOf(value, AXES[axis], axis)
    if (number === undefined && shape !== 'quaternion') continue
    if (!Number.isFinite(number)) return undefined
    numbers[axis] = number as number
  }
  return { numbers }
}

const EXPECTED: Record<Shape, string> = {
  number: 'a finite number',
  vec2: 'finite numbers',
  vec3: 'finite numbers',
  quaternion: 'all of x, y, z and w, as finite numbers',
  color: 'a CSS colour or a hex number',
}

function givenValue(owner: Owner, name: string, shape: Shape, value: unknown): TrackValue {
  if (value === undefined) return NOT_GIVEN
  const isAboutZ = typeof value === 'number' && owner.fields[name].isRotation
  const given = trackValue(shape, isAboutZ ? [0, 0, value] : value)
  if (given) return given
  const shown = typeof value === 'number' ? value : JSON.stringify(value)
  throw new PlaysetError(
    'INVALID_VALUE',
    `${owner.name}.${name} cannot be tweened to or from ${shown}. Give ${EXPECTED[shape]}.`,
  )
}

export function checkOwner(owner: Owner, kind: Owner['kind']): void {
  if (owner?.kind === kind) return
  const fix = 'Give a target and a component, as in "hero", Transform, or give a resource alone.'
  throw new PlaysetError('INVALID_DEFINITION', `Expected a defined ${kind}, not ${owner?.name ?? typeof owner}. ${fix}`)
}

/** Checks what a tween is given, and gives a plan for each field, in the order of the schema. */
export function planTracks(owner: Owner, to: AnyValues, from: AnyValues = {}): TrackPlan[] {
  checkValues(owner.name, owner.fields, to)
  checkValues(owner.name, owner.fields, from)
  const plans: TrackPlan[] = []
  for (const name in owner.fields) {
    if (to[name] === undefined && from[name] === undefined) continue
    const shape = shapeOf(owner.fields[name])
    if (!shape) {
      const fix = 'Write it directly, or with Step.set in a sequence.'
      throw new PlaysetError(
        'INVALID_VALUE',
        `${owner.name}.${name} is no number, vector or colour, so it cannot be tweened. ${fix}`,
      )
    }
    plans.push({
      name,
      shape,
      from: givenValue(owner, name, shape, from[name]),
      to: givenValue(owner, name, shape, to[name]),
    })
  }
  if (plans.length > 0) return plans
  throw new PlaysetError(
    'INVALID_VALUE',
    `A tween of ${owner.name} has no values. Give at least one field, or wait with a delayed event.`,
  )
}
