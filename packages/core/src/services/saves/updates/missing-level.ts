// Tells a level that has changed from one that is not mounted at all, whose save must not be opened over another.

import type { Entity } from '../../../kernel/ecs/entities.js'
import { IS_DECLARED } from '../../../kernel/ecs/table.js'
import { keysIn } from '../declared-tree.js'
import type { Simulation } from '../saved-state.js'
import type { TreeBinding } from '../tree-binding.js'

/** How much of a saved level is in the mounted game. */
interface Overlap {
  /** Its living entities. */
  saved: number
  /** Those of them that are mounted, and of these, the ones that declare the same as before or have a label. */
  matched: number
  recognised: number
  /** Whether play has written to any of them, and to any that is mounted. */
  isPlayed: boolean
  hasPlayedMatch: boolean
  /** The first that is not mounted. */
  firstMissing?: number
}

function playedEntities({ entities, stores }: Simulation): Set<Entity> {
  const played = new Set<Entity>()
  for (const { kind, ranks, written } of stores) {
    if (kind !== 'component') continue
    for (let row = 0; written && row < written.length; row++)
      if (written[row] & ~IS_DECLARED) played.add(entities[ranks[row]])
  }
  return played
}

/** The saved node by which to name a level that is not mounted, if there is such a level. */
export function findMissingLevel(binding: TreeBinding, simulation: Simulation): number | undefined {
  if (binding.isUnchanged) return undefined
  const { saved, mounted, savedTree } = binding
  const partners = new Map(binding.pairs.map((position, at) => [position, mounted.nodes[at]]))
  // The twins of these are there, though it is not known which is which.
  const twins = new Set(binding.ambiguous.map((at) => mounted.nodes[at].text))
  const played = playedEntities(simulation)
  // The whole game comes first, and then each scene.
  const levels = Array.from({ length: saved.scenes.length + 1 }, (): Overlap => ({
    saved: 0,
    matched: 0,
    recognised: 0,
    isPlayed: false,
    hasPlayedMatch: false,
  }))
  saved.nodes.forEach(({ scene, label, text }, position) => {
    const entity = savedTree.entities[position]
    const partner = partners.get(position)
    if (!partner && (entity === 0 || twins.has(text))) return
    for (const level of new Set([levels[0], levels[scene] ?? levels[0]])) {
      level.saved++
      level.isPlayed ||= entity === 0 || played.has(entity)
      if (!partner) level.firstMissing ??= position
      if (!partner) continue
      level.matched++
      level.hasPlayedMatch ||= entity === 0 || played.has(entity)
      if (label || partner.text === text) level.recognised++
    }
  })

  const scenes = binding.matchScenes()
  for (const [scene, level] of levels.entries()) {
    const counterpart = mounted.scenes[scenes[scene] - 1]
    const mountedCount =
      scene === 0 ? mounted.nodes.length : mounted.nodes.filter((node) => node.scene === scenes[scene]).length
    const hasOtherKey =
      scene > 0 && (counterpart === undefined || keysIn(counterpart).at(-1) !== keysIn(saved.scenes[scene - 1]).at(-1))
    // The same scene is there, and the game has only taken things out of it.
    if (scene > 0 && !hasOtherKey && mountedCount === level.matched) continue
    if (!isAnotherLevel(level, mountedCount, hasOtherKey)) continue
    return level.firstMissing ?? saved.nodes.findIndex((node) => node.scene === scene)
  }
  return undefined
}

/** Levels often share a few things, such as a hero and a light, so that some entities match is not enough. */
function isAnotherLevel(level: Overlap, mountedCount: number, hasOtherKey: boolean): boolean {
  const { saved, matched, recognised } = level
  if (saved === 0) return false
  if (matched === 0) return true
  const hasLostAllPlay = level.isPlayed && !level.hasPlayedMatch
  if (matched * 4 < saved && (matched * 4 < mountedCount || hasLostAllPlay)) return true
  // A new key may be only a restart, but then the entities are the same.
  return hasOtherKey && recognised * 2 <= saved
}
