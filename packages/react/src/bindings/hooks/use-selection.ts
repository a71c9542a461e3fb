import { isValidElement, useState } from 'react'
import { PlaysetError } from '#core'
import { isSameData, MAX_DATA_DEPTH } from '#core/kernel/ecs/plain-data.js'

/**
 * Wraps a selector, so that it gives the identical result for as long as its results are equal. With none, the values are
 * the result. `hook` and `subject` name the caller and the definition, for the error.
 */
export function useSelection<Values extends object>(
  select: ((values: Values) => unknown) | undefined,
  hook: string,
  subject: string,
): (values: Values) => unknown {
  // It outlasts a render, since an inline selector is a new function in each.
  const [latest] = useState<{ result?: unknown }>({})
  if (select === undefined) return (values) => values
  if (typeof select !== 'function') {
    const fix = 'Give a function of the values, such as (values) => values.count, or leave it out.'
    throw new PlaysetError('INVALID_VALUE', `The selector that ${hook} was given for ${subject} is no function. ${fix}`)
  }
  // Each render has its own, so that one which React drops does not make the committed one look stale.
  let source: Values | undefined
  let result: unknown
  return (values) => {
    if (values === source) return result
    const earlier = source ? result : latest.result
    const next = select(values)
    result = areEqual(earlier, next) ? earlier : next
    source = values
    latest.result = result
    return result
  }
}

type Data = Record<string, unknown>

const isObject = (value: unknown): value is Data => typeof value === 'object' && value !== null

/** Like `isSameData`, but an instance of a class with an `equals` method is asked. */
function areEqual(a: unknown, b: unknown, depth: number = 0): boolean {
  if (Object.is(a, b)) return true
  // An element is a plain object too, but in development it leads to all of React's tree.
  if (!isObject(a) || !isObject(b) || isValidElement(a)) return false
  const prototype: unknown = Object.getPrototypeOf(a)
  if (prototype !== Object.getPrototypeOf(b) || depth > MAX_DATA_DEPTH) return false
  if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => areEqual(item, b[i], depth + 1))
  if (prototype !== Object.prototype && prototype !== null) {
    return typeof a.equals === 'function' ? a.equals(b) === true : isSameData(a, b)
  }
  const keys = Object.keys(a)
  const otherKeys = Object.keys(b)
  if (keys.length !== otherKeys.length) return false
  return keys.every((key, i) => key === otherKeys[i] && areEqual(a[key], b[key], depth + 1))
}
