import { getHistory, useEvent, useSaves, useWorld, type Resource } from 'playset'
import { useState } from 'react'
import { Flow, SavePoint, tap } from './flow.js'

export type SaveKind = 'manual' | 'auto'

/** Each kind has a slot of its own, so an autosave never replaces what the player saved. */
const SLOTS = { manual: 'manual', auto: 'game' }

export interface SaveGame {
  /** The saves that there are, newest first. */
  readonly kept: readonly SaveKind[]
  /** Why saving or loading last failed, if it did. */
  readonly failure: string | undefined
  /** How many saves have worked. */
  readonly count: number
  readonly save: () => void
  readonly load: (kind: SaveKind) => void
}

/** A game's two saves: the player's own, and the one that each `SavePoint` event writes. */
export function useSaveGame(game: string, resets?: readonly Resource[]): SaveGame {
  const world = useWorld()
  const saves = useSaves(game, { resets })
  const [count, setCount] = useState(0)

  async function save(kind: SaveKind): Promise<void> {
    if (await saves.save(SLOTS[kind])) setCount((before) => before + 1)
  }

  async function load(kind: SaveKind): Promise<void> {
    // What was saved from the pause menu would open with that menu.
    if ((await saves.load(SLOTS[kind])) && world.resource(Flow).screen === 'paused') tap(world.input, 'pause')
  }

  // A rewind runs ticks again, and their events with them.
  useEvent(SavePoint, () => void (getHistory(world).seeking || save('auto')))
  return {
    kept: saves.slots.map(({ name }) => (name === SLOTS.manual ? 'manual' : 'auto')),
    failure: saves.error?.message,
    count,
    save: () => void save('manual'),
    load,
  }
}
