import { useCallback, useMemo, useSyncExternalStore, type Dispatch, type SetStateAction } from 'react'
import { messageOf, PlaysetError } from '#core'
import { useLatest } from '../hooks/use-latest.js'

/** Keeps the keys apart from a site's others. Stored values depend on it, so it never changes. */
const PREFIX = 'playset:'

const listeners = /* @__PURE__ */ new Set<() => void>()
/** The JSON of the values that storage would not take, by key. They last as long as the page. */
const unstored = /* @__PURE__ */ new Map<string, string>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  // This event tells of what another tab has written.
  globalThis.addEventListener?.('storage', listener)
  return () => {
    listeners.delete(listener)
    globalThis.removeEventListener?.('storage', listener)
  }
}

function readJson(key: string): string | null {
  try {
    return unstored.get(key) ?? window.localStorage.getItem(PREFIX + key)
  } catch {
    return null
  }
}

function writeJson(key: string, json: string): void {
  try {
    window.localStorage.setItem(PREFIX + key, json)
    unstored.delete(key)
  } catch (cause) {
    if (typeof window !== 'undefined' && !unstored.has(key)) {
      const message = `"${key}" lasts only until the page closes, since the browser's storage refused it (${messageOf(cause)}). Allow this site to store data, or free some.`
      console.error(new PlaysetError('STORAGE_FAILED', message, { cause }))
    }
    unstored.set(key, json)
  }
  for (const listener of listeners) listener()
}

const kindOf = (value: unknown): string => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value)

function parse<Value>(json: string | null, initialJson: string): Value {
  const initial = JSON.parse(initialJson) as Value
  if (json === null) return initial
  try {
    const stored = JSON.parse(json) as Value
    if (initial === null) return stored
    if (kindOf(stored) !== kindOf(initial)) return initial
    return kindOf(initial) === 'object' ? { ...initial, ...stored } : stored
  } catch {
    return initial
  }
}

function toJson(key: string, value: unknown): string {
  const refuse = (_name: string, part: unknown): unknown => {
    const isPlain = kindOf(part) !== 'object' || [Object.prototype, null].includes(Object.getPrototypeOf(part))
    const isNumberLost = typeof part === 'number' && !Number.isFinite(part)
    if (isPlain && !isNumberLost && value !== undefined && !/function|symbol|bigint/.test(typeof part)) return part
    const message = `useStoredState("${key}") cannot store this value. Give finite numbers, strings, booleans and null, or arrays and plain objects of them.`
    throw new PlaysetError('INVALID_VALUE', message)
  }
  return JSON.stringify(value, refuse)
}

/**
 * Like `useState`, for a value that outlasts a reload, such as a best score or a setting. It is kept as JSON in
 * `localStorage`, and is no part of the game's state: a load, a rewind and a replay leave it alone, and ticks must not
 * depend on it. It works outside a `<Game>` too.
 *
 * Every component and tab of a site shares the value of a `key`, so start that with the game's name. A stored value that
 * is damaged, or of another kind than `initial`, gives `initial`. An object gets the fields that it lacks from `initial`.
 * Where storage is blocked, or in Node, the value lasts as long as the page or process. A server renders `initial`.
 */
export function useStoredState<Value>(key: string, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const initialJson = toJson(key, initial)
  const json = useSyncExternalStore(
    subscribe,
    () => readJson(key),
    () => null,
  )
  const value = useMemo(() => parse<Value>(json, initialJson), [json, initialJson])
  const latestInitial = useLatest(initialJson)
  const setValue = useCallback(
    (next: SetStateAction<Value>) => {
      const before = parse<Value>(readJson(key), latestInitial.current)
      writeJson(key, toJson(key, next instanceof Function ? next(before) : next))
    },
    [key, latestInitial],
  )
  return [value, setValue]
}
