import type { EntityHandle } from './entity-handle.js'

/** Two tags for one component look like two of it, as for a second collider, and would silently merge. */
export function warnOfRepeatedTags({ tags: all, world, entity }: EntityHandle): void {
  const tags = all.filter(({ component }) => !('isMeantToMerge' in component))
  const repeated = tags.find((tag, i) => tags.findIndex(({ store }) => store === tag.store) < i)
  if (!repeated) return
  const name = repeated.store.definition.name.replace('playset/', '')
  console.warn(
    `Playset: ${world.describe(entity)} has two <${name}> tags, whose props merge into one ${name}. ` +
      'For a second, put it in a child <Entity>.',
  )
}
