// The definitions that this page has made, so that a restore can find those which its world has yet to use.

import type { Definition } from './definitions.js'
import { areAlike, noteOrigin } from './namesakes.js'

/** By kind and name: the latest, after the latest one that differs from it, if there is any. */
const made = /* @__PURE__ */ new Map<string, readonly Definition[]>()

/** What a world, a page and a save know a definition by. */
export const keyOf = ({ kind, name }: Pick<Definition, 'kind' | 'name'>): string => kind + name

/** Whether one was defined anew from the other's own schema, as a function that adds to a component does. */
const shareSchema = (a: Definition, b: Definition): boolean =>
  a.kind === 'component' && b.kind === 'component' && a.schema === b.schema

/** Notes a new definition, or a version of one that can do more, such as draw. Gives it back. */
export function remember<Made extends Definition>(definition: Made): Made {
  const isRival = (other: Definition): boolean => !shareSchema(other, definition) && !areAlike(other, definition)
  const others = made.get(keyOf(definition))?.filter(isRival) ?? []
  made.set(keyOf(definition), [...others.slice(-1), definition])
  noteOrigin(definition)
  return definition
}

/** The page's definitions of a kind and name: none, one, or two where it has made different ones. */
export function definitionsOnPage(wanted: Pick<Definition, 'kind' | 'name'>): readonly Definition[] {
  return made.get(keyOf(wanted)) ?? []
}

/** The page's definition of a kind and name, if it has exactly one. */
export function onlyOnPage<Found extends Definition>(wanted: Pick<Found, 'kind' | 'name'>): Found | undefined {
  const found = definitionsOnPage(wanted)
  return found.length === 1 ? (found[0] as Found) : undefined
}
