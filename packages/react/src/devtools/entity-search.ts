import type { Entity } from '#core'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { shortName } from './short-name.js'

export type EntityTest = (entity: Entity, index: number) => boolean

/**
 * Tests for entities that match every word of a search: as their number, or as part of their name, of a group or of a
 * component, in any letter case. `#7` is only a number. Gives `undefined` for a blank search.
 */
export function entitySearch(world: WorldInternals, search: string): EntityTest | undefined {
  const words = search.split(/\s+/).filter(Boolean)
  if (words.length === 0) return undefined
  return words
    .map((word) => wordTest(world, word))
    .reduce((earlier, next) => (entity, index) => earlier(entity, index) && next(entity, index))
}

function wordTest(world: WorldInternals, word: string): EntityTest {
  if (/^#-?\d+$/.test(word)) {
    const only = Number(word.slice(1))
    return (entity) => entity === only
  }
  const number = /^-?\d+$/.test(word) ? Number(word) : 0
  // Unlike lowering the case of every name, a pattern allocates nothing.
  const pattern = new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'i')
  const matches = (text: string): boolean => pattern.test(text)
  const stores = world.registry.components.filter(({ definition }) => matches(shortName(definition.name)))
  return (entity, index) => {
    if (entity === number) return true
    for (let i = 0; i < stores.length; i++) if (stores[i].has(index)) return true
    const name = world.nameOf(entity)
    return (name !== undefined && matches(name)) || world.groupsOf(entity).some(matches)
  }
}
