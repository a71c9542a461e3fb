import { getMap, type Target } from '#core'
import { usePlace } from '../../bindings/world/place.js'
import { useWorldValue } from '../../engine.js'

/** The data of a `TileMap`'s file, as `getMap` gives it: `undefined` until it has loaded. Edits do not render again. */
export function useMap(map: Target | null | undefined): ReturnType<typeof getMap> {
  const { world } = usePlace('useMap')
  return useWorldValue(world, () => getMap(world, map))
}
