// Joins the items of one name, such as a component of `playset/core` and its tag in `playset`, into one article.
import { topicOf } from './topics.mjs'

/** @typedef {import('./read-surface.mjs').Item} Item */

/**
 * @typedef {object} Article
 * @property {Item} item The one that is described.
 * @property {Item[]} items It and its namesakes.
 * @property {string[]} entries
 * @property {ReturnType<typeof topicOf>} topic
 * @property {string} heading
 * @property {string} section
 */

export const SECTIONS = [
  'JSX elements',
  'Components',
  'Resources',
  'Events',
  'Hooks',
  'Functions',
  'Field types',
  'Classes',
  'Values',
  'Types',
  'Types that are not exported',
]

/** @param {Item} item */
function sectionOf({ name, kind, definition, isValue, entries, signatures }) {
  if (entries.length === 0) return 'Types that are not exported'
  if (definition) return { component: 'Components', resource: 'Resources', event: 'Events' }[definition.kind]
  if (kind === 'jsx') return 'JSX elements'
  if (kind === 'class') return 'Classes'
  if (kind === 'function' && signatures[0].head.includes('): Field<')) return 'Field types'
  if (kind === 'function') return /^use[A-Z]/.test(name) ? 'Hooks' : 'Functions'
  return isValue ? 'Values' : 'Types'
}

/** @param {Item[]} namesakes @returns {Article} */
function articleOf(namesakes) {
  const items = namesakes.toSorted(
    (a, b) => Number(b.entries.includes('playset')) - Number(a.entries.includes('playset')),
  )
  const [item] = items
  return {
    item,
    items,
    entries: items.flatMap(({ entries }) => entries),
    // Core's folders name features, where React's tags share one file.
    topic: topicOf(items.find(({ place }) => place.startsWith('packages/core/')) ?? item),
    heading: item.kind === 'jsx' ? `<${item.name}>` : item.kind === 'function' ? `${item.name}()` : item.name,
    section: sectionOf(item),
  }
}

/** A value that is not exported has none: a user cannot name it. @param {Item[]} items */
export function articlesOf(items) {
  /** @type {Map<unknown, Item[]>} */
  const groups = new Map()
  for (const item of items.filter(({ entries, isValue }) => entries.length > 0 || !isValue)) {
    const key = item.entries.length > 0 ? `${item.name} ${item.isValue}` : item
    groups.set(key, [...(groups.get(key) ?? []), item])
  }
  return [...groups.values()].map(articleOf)
}
