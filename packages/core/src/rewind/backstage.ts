import { Bursts } from '../particles/emit-particles.js'
import { captureInput, restoreInput } from '../save/saved-input.js'
import { Audience } from '../sound/played-sounds.js'
import type { WorldInternals } from '../world/world.js'

/** Runs `work` out of the player's notice: no sound starts, no burst shows, and what the player holds stays held. */
export function backstage(world: WorldInternals, work: () => void): void {
  const { inputHub: hub } = world
  const audience = world.service(Audience)
  const listeners = [...audience.listeners]
  audience.listeners.clear()
  const bursts = world.service(Bursts)
  const { latest, total } = bursts
  bursts.latest = []
  // A restore leaves devices alone. Here that goes for `input.set` too, which is how a finger holds a touch button.
  const byHand = [...hub.channels.values()].filter(({ isDevice }) => !isDevice)
  for (const channel of byHand) channel.isDevice = true
  try {
    work()
  } finally {
    restoreInput(hub, captureInput(hub, true))
    for (const channel of byHand) channel.isDevice = false
    Object.assign(bursts, { latest, total })
    for (const listener of listeners) audience.listeners.add(listener)
  }
}
