// Tells two definitions that share a name by accident from one that was made twice, or replaced by a hot reload.

import { isDevelopment } from '../../base/errors/development.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Definition } from './definitions.js'

/** Where and when a definition was made. It is known in development only. */
interface Origin {
  readonly file: string | undefined
  readonly serial: number
}

const origins = /* @__PURE__ */ new WeakMap<object, Origin>()
let madeCount = 0

/** What a definition shares with those that wrap it, as a JSX tag does. */
const coreOf = (definition: Definition): object => (definition.kind === 'service' ? definition : definition.fields)

/** How many definitions have been made so far. One that is made later may be a hot reload. */
export const countDefinitions = (): number => madeCount

export function noteOrigin(definition: Definition): void {
  if (!isDevelopment() || origins.has(coreOf(definition))) return
  const frames = new Error().stack?.split('\n').filter((line) => /:\d+:\d+/.test(line))
  const caller = frames?.find((line) => !/^\s*(at )?(Module\.)?(noteOrigin|remember|define\w*)\b/.test(line))
  madeCount++
  origins.set(coreOf(definition), { file: caller?.match(/([^\s(@?]+)(\?.*)?:\d+:\d+/)?.[1], serial: madeCount })
}

/** All that a definition says, with functions as their source and other definitions as their names. */
function textOf(definition: Definition): string {
  const parts =
    definition.kind === 'service' ? { ...definition } : [definition.fields, Reflect.get(definition, 'options')]
  return JSON.stringify(parts, (key, value: Partial<Definition> | undefined) => {
    if (key !== '' && value?.kind && value.name) return value.name
    return typeof value === 'function' ? String(value) : value
  })
}

/** Whether two definitions of one kind and name say the same. */
export function areAlike(a: Definition, b: Definition): boolean {
  return coreOf(a) === coreOf(b) || textOf(a) === textOf(b)
}

function conflict(first: Definition, second: Definition): PlaysetError {
  const files = new Set([first, second].flatMap((definition) => origins.get(coreOf(definition))?.file ?? []))
  const where = files.size > 0 ? `, in ${[...files].join(' and ')}` : ''
  const problem = `Two different ${first.kind}s are named "${first.name}"${where}.`
  return new PlaysetError('DEFINITION_CONFLICT', `${problem} Worlds and saves tell them apart by name, so rename one.`)
}

/**
 * For a world that knows one definition and meets another of its name: gives whether that is a hot reload, and so
 * replaces it. Otherwise it has to be alike. `madeBefore` is `countDefinitions()` as of when the world was made.
 */
export function isHotReload(known: Definition, next: Definition, madeBefore: number): boolean {
  const [first, second] = [known, next].map((definition) => origins.get(coreOf(definition)))
  const areRivals = first && second && first.file !== second.file && Math.max(first.serial, second.serial) <= madeBefore
  if (isDevelopment() && !areRivals) return true
  if (areAlike(known, next)) return false
  throw conflict(known, next)
}

/** Throws if definitions that are given together, which no hot reload does, include different ones of one name. */
export function refuseNamesakes(definitions: readonly Definition[]): void {
  for (const definition of definitions) {
    const first = definitions.find((other) => other?.kind === definition?.kind && other?.name === definition?.name)
    if (definition?.kind && first && !areAlike(first, definition)) throw conflict(first, definition)
  }
}
