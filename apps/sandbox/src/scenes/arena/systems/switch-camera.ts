import type { Tick } from 'playset'
import { Viewpoint } from '../state.js'

export function switchCamera({ world, input }: Tick): void {
  const viewpoint = world.resource(Viewpoint)
  if (input.pressed('freeCamera')) viewpoint.camera = 'free'
  if (input.pressed('gameCamera')) viewpoint.camera = 'game'
  if (input.pressed('otherCamera')) viewpoint.camera = viewpoint.camera === 'game' ? 'free' : 'game'
}
