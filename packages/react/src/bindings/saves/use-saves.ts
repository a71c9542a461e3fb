import { useEffect } from 'react'
import type { Resource } from '#core'
import { useLatest } from '../hooks/use-latest.js'
import { useWorldValue } from '../hooks/use-world-value.js'
import { usePlace } from '../world/place.js'
import { AllSaveSlots, SaveSlots, type Saves } from './save-slots.js'

/** What loading a slot does besides restoring it. */
export interface SavesOptions {
  /** Resources that go back to their defaults after `load`, such as which camera or menu the player had chosen. */
  readonly resets?: readonly Resource[] | undefined
}

/**
 * Named save slots in the browser's IndexedDB. Games on one site keep theirs apart by `game`. Under `renderGame` in
 * Node, the slots last as long as the world.
 *
 * A write is one transaction, so a failure or a full quota keeps the previous save. A browser may clear a site's
 * storage when the disk is full or the site goes unvisited, so offer `exportFile` in a long game.
 */
export function useSaves(game: string = 'default', { resets = [] }: SavesOptions = {}): Saves {
  const world = usePlace('useSaves').world
  const all = world.service(AllSaveSlots)
  if (!all.has(game)) all.set(game, new SaveSlots(world, game))
  const slots = all.get(game)!
  useEffect(() => slots.refresh(), [slots])
  const latestResets = useLatest(resets)
  useEffect(() => slots.resetOnLoad(latestResets), [slots, latestResets])
  return useWorldValue(world, () => slots.state)
}
