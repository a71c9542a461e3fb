import { getHistory, keepHistory, type HistoryOptions, type WorldHistory } from '#core'
import { useEffect, useMemo } from 'react'
import { usePlace } from '../../bindings/world/place.js'

/** Keeps the game's recent past for as long as the component is mounted, and gives the means to go back in it. */
export function useHistory({ seconds, megabytes }: HistoryOptions = {}): WorldHistory {
  const world = usePlace('useHistory').world
  useEffect(() => keepHistory(world, { seconds, megabytes }).stop, [world, seconds, megabytes])
  return useMemo(() => getHistory(world), [world])
}
