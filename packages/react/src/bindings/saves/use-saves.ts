import { useEffect } from 'react'
import { useWorldValue } from '../hooks/use-world-value.js'
import { usePlace } from '../world/place.js'
import { AllSaveSlots, SaveSlots, type Saves } from './save-slots.js'

/** Named save slots in the browser's IndexedDB. Games on one site keep theirs apart by `game`. */
export function useSaves(game: string = 'default'): Saves {
  const world = usePlace('useSaves').world
  const all = world.service(AllSaveSlots)
  if (!all.has(game)) all.set(game, new SaveSlots(world, game))
  const slots = all.get(game)!
  useEffect(() => slots.refresh(), [slots])
  return useWorldValue(world, () => slots.state)
}
