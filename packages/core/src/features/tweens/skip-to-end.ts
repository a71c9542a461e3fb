import type { World } from '../../engine.js'
import { Sequences } from './sequences/sequences.js'
import { Tweens } from './tweens.js'

/**
 * Finishes a tween or a sequence now, with its finish event, and says whether it was pending. A tween writes its last
 * values. A sequence does all that is left, in order and without waiting, so the game ends up as if it had been watched.
 * What repeats for ever ends with the play that it is in.
 */
export function skipToEnd(world: World, id: number): boolean {
  return (world.tryService(Tweens)?.skip(id) || world.tryService(Sequences)?.skip(id)) ?? false
}
