import { Freeze, NavAgent, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'
import { stride } from '../clips.js'

/** A pause holds everything still. Once the game is over, the guards stop where they are. */
export function freeze({ world }: Tick): void {
  const { screen } = world.resource(Flow)
  world.resource(Freeze).active = screen === 'paused'
  if (screen !== 'over' && screen !== 'won') return
  for (const guard of world.query(NavAgent).entities) {
    world.get(guard, NavAgent).speed = 0
    stride(world, guard, 0)
  }
}
