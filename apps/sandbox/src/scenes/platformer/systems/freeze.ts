import { Freeze, type Tick } from 'playset'
import { Flow } from '../../../game-shell/flow.js'

/** The level stands still behind every menu. */
export function freeze({ world }: Tick): void {
  world.resource(Freeze).active = world.resource(Flow).screen !== 'playing'
}
