import { getMap, type Target } from '#core'
import { useWorldFor, useWorldValue } from '../../engine.js'

/** The data of a `TileMap`'s file, as `getMap` gives it: `undefined` until it has loaded. Edits do not render again. */
export function useMap(map: Target | null | undefined): ReturnType<typeof getMap> {
  const world = useWorldFor('useMap')
  return useWorldValue(world, () => getMap(world, map))
}
