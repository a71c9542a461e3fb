import { getLevel, getLevels, getMap, type MapLevel, type Target } from '#core'
import { useWorldFor, useWorldValue } from '../../engine.js'

/** The data of a `TileMap`'s file, as `getMap` gives it: `undefined` until it has loaded. Edits do not render again. */
export function useMap(map: Target | null | undefined): ReturnType<typeof getMap> {
  const world = useWorldFor('useMap')
  return useWorldValue(world, () => getMap(world, map))
}

/** The levels of a `TileMap`'s LDtk project, as `getLevels` gives them: none until the first has loaded. */
export function useLevels(map: Target | null | undefined): readonly MapLevel[] {
  const world = useWorldFor('useLevels')
  return useWorldValue(world, () => getLevels(world, map))
}

/** The level of an LDtk project that a `TileMap` shows, as `getLevel` gives it: `undefined` while it loads. */
export function useLevel(map: Target | null | undefined): MapLevel | undefined {
  const world = useWorldFor('useLevel')
  return useWorldValue(world, () => getLevel(world, map))
}
