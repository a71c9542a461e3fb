import type { Tick } from 'playset'
import { Stopwatch } from '../state.js'

export function keepTime({ world, dt }: Tick): void {
  world.resource(Stopwatch).seconds += dt
}
