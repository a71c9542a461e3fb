import type { Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { Progress, Stopwatch } from '../state.js'

/** A restart clears the progress here, and not through `<Scene resets>`, which a door would set off too. */
export function startOver({ world }: Tick): void {
  const { restarts } = world.resource(Flow)
  if (world.resource(Progress).attempt === restarts) return
  world.resetResource(Stopwatch)
  world.resetResource(Progress)
  world.resource(Progress).attempt = restarts
}
