import { createReading, TICK } from '../../kernel/input/button.js'
import type { InputHub } from '../../kernel/input/input-hub.js'
import type { ControlSample } from '../../kernel/input/tick-input.js'
import type { SavedControl } from './saved-state.js'

const idleSample = (name: string): ControlSample => ({ name, ...createReading() })

/**
 * What the last tick saw, and what waits for the next, of all that the game binds, reads in ticks or drives with
 * `input.set`. What ticks read with no binding is listed even when idle, so that a restore can tell it from a key that
 * was left out.
 */
export function captureInput(hub: InputHub): SavedControl[] {
  const saved: SavedControl[] = []
  for (const [name, channel] of hub.channels) {
    if (channel.isDevice && !channel.isSimulated) continue
    const sample = channel.tickSample(name)
    const tap = channel.merged.awaitsTick && !channel.merged.held && !sample?.held
    // A device is not saved: after a restore it is however the player holds it.
    const { x, y } = channel.isDevice ? { x: 0, y: 0 } : channel
    const isListed = sample || tap || x !== 0 || y !== 0 || (channel.wasReadByTick && !channel.isBound)
    if (isListed) saved.push({ sample: sample ?? idleSample(name), pending: { x, y, tap } })
  }
  return saved.sort((a, b) => (a.sample.name < b.sample.name ? -1 : 1))
}

/** Devices stay as they really are, and the next tick gets the edges that lead there from what was saved. */
export function restoreInput(hub: InputHub, saved: readonly SavedControl[]): void {
  const pendingByName = new Map(saved.map(({ sample, pending }) => [sample.name, pending]))
  hub.setSampledControls(saved.map(({ sample }) => sample))
  for (const [name, channel] of hub.channels) {
    const { x, y } = pendingByName.get(name) ?? { x: 0, y: 0 }
    channel.wasReadByTick = pendingByName.has(name) && !channel.isBound
    if (!channel.isDevice) hub.write(channel, x, y, x !== 0 || y !== 0)
  }
  for (const channel of hub.channels.values()) if (channel.isSimulated || !channel.isDevice) channel.resynchronise()
  for (const { sample, pending } of saved) {
    if (!pending?.tap) continue
    const { merged } = hub.channel(sample.name)
    merged.presses[TICK] = Number(!sample.held)
    merged.releases[TICK] = Number(!merged.held)
  }
}
