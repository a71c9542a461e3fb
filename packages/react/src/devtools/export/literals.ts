// Values as source code. Nothing that a string holds can end its literal, its comment or its line.

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/
/** Matches invisible characters, line breaks and lone surrogates. */
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu
/** A rounded number is off by no more than this, and by no more than this share of itself. */
const TOLERANCE = 5e-5
const MAX_DATA_DEPTH = 64

const isIdentifier = (name: string): boolean => IDENTIFIER.test(name)

const escapeUnits = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

export function stringLiteral(text: string): string {
  const escaped = text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replace(UNPRINTABLE, escapeUnits)
  return `'${escaped}'`
}

/** An object's key. Only a computed `__proto__` is an ordinary property. */
function keyLiteral(key: string): string {
  if (key === '__proto__') return `['__proto__']`
  return isIdentifier(key) ? key : stringLiteral(key)
}

/** A JSX attribute whose value is this source code. */
export function attribute(name: string, code: string): string {
  if (!isIdentifier(name) || name === '__proto__') return `{...{ ${keyLiteral(name)}: ${code} }}`
  if (code === 'true') return name
  // JSX strings have no escapes, and read `&amp;` as `&`.
  return /^'[^"&\\]*'$/.test(code) ? `${name}="${code.slice(1, -1)}"` : `${name}={${code}}`
}

export const jsxComment = (text: string): string => `{/* ${text.replaceAll('*/', '*\\/')} */}`

/** The fewest digits that are close enough. Whole numbers stay exact. */
export function numberLiteral(value: number): string {
  if (!Number.isFinite(value) || Number.isInteger(value)) return String(value)
  const tolerance = TOLERANCE * Math.min(1, Math.abs(value))
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(value.toPrecision(digits))
    if (Math.abs(rounded - value) <= tolerance) return String(rounded)
  }
  return String(value)
}

/** A number of a pose, in which a tiny rounding error is written as 0. */
export const poseLiteral = (value: number): string => (Math.abs(value) < 1e-9 ? '0' : numberLiteral(value))

/** Radians, with the usual fractions of a turn spelled out. */
export function angleLiteral(radians: number): string {
  for (const parts of [1, 2, 3, 4, 6]) {
    const count = Math.round((radians / Math.PI) * parts)
    if (count === 0 || Math.abs(count) > 2 * parts || !(Math.abs((count * Math.PI) / parts - radians) < 1e-7)) continue
    const turn = Math.abs(count) === 1 ? `${count < 0 ? '-' : ''}Math.PI` : `${count} * Math.PI`
    return parts === 1 ? turn : `${turn} / ${parts}`
  }
  return poseLiteral(radians)
}

/** Plain data, exactly. `undefined` for anything else, such as a Map or what contains itself. */
export function dataLiteral(value: unknown, parents: readonly object[] = []): string | undefined {
  if (typeof value === 'string') return stringLiteral(value)
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value === 'function' || typeof value === 'symbol') return undefined
  if (typeof value !== 'object' || value === null) return String(value)
  const isList = Array.isArray(value)
  const isPlain = isList || [Object.prototype, null].includes(Object.getPrototypeOf(value))
  if (!isPlain || parents.includes(value) || parents.length > MAX_DATA_DEPTH) return undefined
  const items: string[] = []
  for (const [key, item] of isList ? value.entries() : Object.entries(value)) {
    const code = dataLiteral(item, [...parents, value])
    if (code === undefined) return undefined
    items.push(isList ? code : `${keyLiteral(String(key))}: ${code}`)
  }
  if (isList) return `[${items.join(', ')}]`
  return items.length > 0 ? `{ ${items.join(', ')} }` : '{}'
}
