import { getHistory, useEvent, useSaves, useWorld } from 'playset'
import { useState } from 'react'
import { Flow, SavePoint, tap } from './flow.js'

const SLOT = 'game'

export interface SaveGame {
  readonly canContinue: boolean
  /** Why saving or loading last failed, if it did. */
  readonly failure: string | undefined
  /** How many saves have worked. */
  readonly count: number
  readonly save: () => void
  readonly resume: () => void
}

/** A game's one save, which each `SavePoint` event writes too. */
export function useSaveGame(game: string): SaveGame {
  const world = useWorld()
  const saves = useSaves(game)
  const [count, setCount] = useState(0)

  async function save(): Promise<void> {
    if (await saves.save(SLOT)) setCount((before) => before + 1)
  }

  async function resume(): Promise<void> {
    // What was saved from the pause menu would open with that menu.
    if ((await saves.load(SLOT)) && world.resource(Flow).screen === 'paused') tap(world.input, 'pause')
  }

  // A rewind runs ticks again, and their events with them.
  useEvent(SavePoint, () => void (getHistory(world).seeking || save()))
  return {
    canContinue: saves.slots.some(({ name }) => name === SLOT),
    failure: saves.error?.message,
    count,
    save,
    resume,
  }
}
