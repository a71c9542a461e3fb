import { Color } from 'three'
import { PlaysetError, type Field, type FieldHint, type World } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'

/** Longer JSON is not shown, since it would be laid out again on each change. */
const MAX_JSON_LENGTH = 20_000

/** How one kind of field appears in Leva. */
export interface FieldEditor {
  /** The schema of the Leva input, with a placeholder value. */
  readonly input: AnyValues
  /** The names of the axes, if each has an input of its own. */
  readonly axes?: readonly string[]
  /** Converts a field's value to what the input shows. */
  show(value: unknown): unknown
  /** Converts an edit to a value to write, or throws. For a drag, the edit is a function of the current value. */
  parse(edit: unknown, current: unknown): unknown
}

const asIs = (value: unknown): unknown => value

/** Chooses the editor for a field. The field's current `value` decides how finely a number is shown and stepped. */
export function editorFor(world: World, field: Field, value: unknown, hint: FieldHint = {}): FieldEditor {
  switch (field.kind) {
    case 'boolean':
      return { input: { value: false }, show: asIs, parse: asIs }
    case 'string':
      if (field.options) return { input: { value: field.options[0], options: field.options }, show: asIs, parse: asIs }
      return textEditor(String, asIs)
    case 'color':
      return colorEditor(field)
    case 'entity':
    case 'target':
      return textEditor(showTarget, (text) => parseTarget(world, text.trim(), field.kind === 'target'))
    case 'object':
      return textEditor(showJson, (text) => parseJson(text, typeof field.initial === 'string'))
    case 'vector':
      return vectorEditor(field.axes!, hint)
    default:
      return numberEditor(field, value as number, hint)
  }
}

function refuse(text: unknown, wanted: string): never {
  throw new PlaysetError('INVALID_VALUE', `"${String(text).slice(0, 40)}" is not ${wanted}.`)
}

function textEditor(show: (value: unknown) => string, parse: (text: string) => unknown): FieldEditor {
  // Without the type, Leva would guess one from the text.
  return { input: { value: '', type: 'STRING' }, show, parse: (edit) => parse(edit as string) }
}

function parseNumber(edit: unknown): number {
  const number = typeof edit === 'string' && edit.trim() === '' ? NaN : Number(edit)
  if (Number.isFinite(number)) return number
  throw new PlaysetError('INVALID_VALUE', 'Give a finite number.')
}

/** The exponent of a number's first digit: 1 for 60, and -2 for 0.03. It is 0 for zero and for what is not finite. */
function magnitudeOf(value: number): number {
  const size = Math.abs(value)
  return size > 0 && size < Infinity ? Math.floor(Math.log10(size)) : 0
}

/**
 * Leva's settings for a number, where `pad` is the count of decimals shown. A hint with `min` and `max` gives a slider.
 * The range limits only the slider, so a typed value may be outside it.
 */
function numberSettings({ kind, initial }: Field, value: number, { min, max, step }: FieldHint): AnyValues {
  const hasSlider = min !== undefined && max !== undefined && min < max
  const range = hasSlider ? { min, max } : {}
  if (kind === 'i32') return { ...range, step: step ?? 1, pad: 0 }
  if (hasSlider) {
    const sliderStep = step ?? 10 ** (magnitudeOf(max - min) - 2)
    return { ...range, step: sliderStep, pad: Math.max(2, -magnitudeOf(sliderStep)) }
  }
  const magnitude = magnitudeOf(value || (initial as number))
  const pad = Math.min(8, Math.max(2, 1 - magnitude, -magnitudeOf(step ?? 1)))
  return { step: step ?? 10 ** (magnitude > 0 ? magnitude - 2 : -pad), pad }
}

function numberEditor(field: Field, value: number, hint: FieldHint): FieldEditor {
  const { kind } = field
  return {
    input: { value: 0, ...numberSettings(field, value, hint) },
    show: asIs,
    parse(edit, current) {
      const number = parseNumber(typeof edit === 'function' ? edit(current) : edit)
      if (kind === 'i32' && Math.trunc(number) !== (number | 0)) refuse(number, 'a 32-bit integer')
      if (kind === 'f32' && !Number.isFinite(Math.fround(number))) refuse(number, 'a 32-bit float')
      return number
    },
  }
}

function vectorEditor(axes: readonly string[], { step = 0.01 }: FieldHint): FieldEditor {
  if (axes.length === 4) return textEditor((value) => showQuaternion(value as AnyValues), parseQuaternion)
  const pad = Math.max(2, -magnitudeOf(step))
  return {
    input: { value: Object.fromEntries(axes.map((axis) => [axis, 0])), step, pad, joystick: false },
    axes,
    show: asIs,
    // Leva gives only the axis that was edited, so the others keep their live values.
    parse: (edit) => Object.fromEntries(Object.entries(edit as AnyValues).map(([axis, n]) => [axis, parseNumber(n)])),
  }
}

function showQuaternion(quaternion: AnyValues): string {
  return Object.values(quaternion)
    .map((part) => (part as number).toFixed(2).replace('-0.00', '0.00'))
    .join(' ')
}

function parseQuaternion(text: string): number[] {
  const parts = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(parseNumber)
  const length = parts.length === 4 ? Math.hypot(...parts) : 0
  return length > 0 ? parts.map((part) => part / length) : refuse(text, 'a rotation as x, y, z, w')
}

/** Whether three.js can parse a colour. This is checked first, since three.js logs a warning for any other text. */
function isColor(css: string): boolean {
  const isFunction = /^(rgba?\((\s*\d+%?\s*,){2}\s*\d+%?|hsla?\(\s*[\d.]+(\s*,\s*[\d.]+%){2})\s*(,\s*1\s*)?\)$/.test(
    css,
  )
  return isFunction || /^#([\da-f]{3}){1,2}$/i.test(css) || Object.hasOwn(Color.NAMES, css.toLowerCase())
}

function hexOf(css: string): string {
  return isColor(css) ? `#${new Color(css).getHexString()}` : css
}

function colorEditor({ initial }: Field): FieldEditor {
  // If a colour's default is blank, then blank has a meaning, and may be typed again.
  const parse = (edit: unknown): unknown => (initial === '' && edit === '' ? edit : parseColor(edit))
  return { input: { value: '#ffffff' }, show: (css) => hexOf(css as string), parse }
}

function parseColor(edit: unknown): string | number {
  if (typeof edit === 'string')
    return isColor(edit.trim()) ? edit.trim() : refuse(edit, 'a colour, such as gold or #f80')
  const { r, g, b } = edit as { r: number; g: number; b: number }
  return (r << 16) | (g << 8) | b
}

function showTarget(target: unknown): string {
  return typeof target === 'string' ? target : target ? `#${target as number}` : ''
}

function parseTarget(world: World, text: string, keepsName: boolean): number | string {
  if (text === '' || text === '0') return 0
  const isNumber = /^#?-?\d+$/.test(text)
  if (keepsName && !isNumber) return text
  return world.resolve(isNumber ? Number(text.replace('#', '')) : text) ?? refuse(text, 'a living entity')
}

function showJson(value: unknown): string {
  try {
    const json = JSON.stringify(value) ?? ''
    return json.length > MAX_JSON_LENGTH ? `(${json.length} characters)` : json
  } catch {
    return '(not JSON)'
  }
}

/** A field that starts as a string also takes words with no quotes. */
function parseJson(text: string, takesWords: boolean): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return takesWords ? text : refuse(text, 'JSON')
  }
}
