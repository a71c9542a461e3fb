import type { Tick } from 'playset'
import { SavePoint } from '../../../game-shell/flow.js'
import { Hero, Progress } from '../state.js'

/** Has the game saved once a door has led to a new level, and that level stands. */
export function saveOnArrival({ world }: Tick): void {
  const progress = world.resource(Progress)
  if (progress.savedLevel === progress.level || world.query(Hero).count === 0) return
  progress.savedLevel = progress.level
  world.emit(SavePoint)
}
