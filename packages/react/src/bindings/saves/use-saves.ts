import { useEffect } from 'react'
import { useWorldValue } from '../hooks/use-world-value.js'
import { usePlace } from '../world/place.js'
import { AllSaveSlots, SaveSlots, type Saves } from './save-slots.js'

/**
 * Named save slots in the browser's IndexedDB. Games on one site keep theirs apart by `game`. Under `renderGame` in
 * Node, the slots last as long as the world.
 *
 * A write is one transaction, so a failure or a full quota keeps the previous save. A browser may clear a site's
 * storage when the disk is full or the site goes unvisited, so offer `exportFile` in a long game.
 */
export function useSaves(game: string = 'default'): Saves {
  const world = usePlace('useSaves').world
  const all = world.service(AllSaveSlots)
  if (!all.has(game)) all.set(game, new SaveSlots(world, game))
  const slots = all.get(game)!
  useEffect(() => slots.refresh(), [slots])
  return useWorldValue(world, () => slots.state)
}
