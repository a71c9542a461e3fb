import { useEffect, useMemo } from 'react'
import { getHistory, keepHistory, type HistoryOptions, type WorldHistory } from '#core'
import { useWorldFor } from '../../engine.js'

/** Keeps the game's recent past for as long as the component is mounted, and gives the means to go back in it. */
export function useHistory({ seconds, megabytes }: HistoryOptions = {}): WorldHistory {
  const world = useWorldFor('useHistory')
  useEffect(() => keepHistory(world, { seconds, megabytes }).stop, [world, seconds, megabytes])
  return useMemo(() => getHistory(world), [world])
}
