import type { World } from '../world/world-api.js'
import { internalsOf } from '../world/world.js'
import type { Directions } from './bindings.js'
import type { InputValue } from './input.js'

/** One action or control, for input devices and tools that work outside the simulation. Games use `world.input`. */
export interface InputChannel {
  /**
   * Whether it is down at this moment, whatever the running tick or frame has sampled. As with `input.held`, asking makes
   * the game keep the key from the browser. A system must not ask, since a replay does not hold the answer.
   */
  isHeldNow(): boolean
  /** Whether one of the action's controls is bound to a direction, as by `axis`, `directions` or `wasd`. */
  hasDirection(direction: keyof Directions): boolean
  /** Like `input.set`, for what the player holds. From then on its value is not saved, and a restore leaves it alone. */
  setFromDevice(value: InputValue): void
}

/** Gives the channel of an action or control. That makes the name known, so reading it is not warned of as a typo. */
export function getInputChannel(world: World, name: string): InputChannel {
  const channel = internalsOf(world).inputHub.channel(name)
  return {
    isHeldNow() {
      channel.wasRead = true
      return channel.merged.held
    },
    hasDirection: (direction) => channel.controls.some((control) => control.direction === direction),
    setFromDevice(value) {
      channel.isDevice = true
      world.input.set(name, value)
    },
  }
}
