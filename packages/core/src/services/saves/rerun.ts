import type { WorldInternals } from '../../kernel/world/world.js'

/**
 * Runs `work`, which restores the past or runs its ticks again, with `world.rerunning` set so that sounds and particles
 * rest. What the player holds stays held, and a tick that once paused the game does not do so again.
 */
export function rerun(world: WorldInternals, work: () => void): void {
  const hub = world.inputHub
  // A restore leaves devices alone. Here that goes for `input.set` too, which is how a finger holds a touch button.
  const setByHand = [...hub.channels.values()].filter(({ isDevice }) => !isDevice)
  for (const channel of setByHand) channel.isDevice = true
  const { paused } = world
  world.rerunning = true
  try {
    work()
  } finally {
    world.rerunning = false
    world.paused = paused
    hub.resynchronise()
    for (const channel of setByHand) channel.isDevice = false
  }
}
