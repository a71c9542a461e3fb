// How alike two declarations are. One that is not known, as of an entity that version 1 saved as destroyed, fits any.

import type { SavedDeclaration } from '../declared-tree.js'

interface Declaring {
  readonly declaration: SavedDeclaration | undefined
}

/** Every entity has a Transform, so its tag says nothing of what the entity is. */
const tagsOf = ({ declaration }: Declaring): string[] =>
  [...(declaration?.tags.keys() ?? [])].filter((name) => name !== 'playset/Transform')

export const tagNamesOf = (node: Declaring): string => (node.declaration ? JSON.stringify(tagsOf(node)) : '')

/** Whether two nodes could be one entity before and after an edit, and are not plainly different things. */
export function areSimilar(a: Declaring, b: Declaring): boolean {
  if (!a.declaration || !b.declaration) return true
  const [before, after] = [tagsOf(a), tagsOf(b)]
  const shared = before.filter((name) => after.includes(name)).length
  return shared === Math.min(before.length, after.length) || shared * 2 > Math.max(before.length, after.length)
}
