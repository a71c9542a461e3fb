import { TICK, type Reading } from '../input/button.js'
import type { InputHub } from '../input/input-hub.js'
import type { SavedChannel } from './saved-state.js'

function packReading({ x, y, held, pressed, released }: Reading): SavedChannel[1] {
  return [x + 0, y + 0, +held + 2 * +pressed + 4 * +released]
}

export function unpackReading([x, y, buttons]: SavedChannel[1]): Reading {
  return { x, y, held: (buttons & 1) !== 0, pressed: (buttons & 2) !== 0, released: (buttons & 4) !== 0 }
}

const isIdle = ({ x, y, held, pressed, released }: Reading): boolean => !(x || y || held || pressed || released)

/** A hash takes only what the last tick saw, since what comes after it is the next tick's input. */
export function captureInput({ channels }: InputHub, forHash: boolean): SavedChannel[] {
  const saved: SavedChannel[] = []
  for (const [name, { merged, isDevice, x, y }] of channels) {
    const reading = merged.readings[TICK]
    const tap = merged.awaitsTick && !merged.held && !reading.held
    // A recording asks in every tick, and most channels are idle.
    if (isIdle(reading) && (forHash || (!tap && (isDevice || (x === 0 && y === 0))))) continue
    saved.push(forHash ? [name, packReading(reading)] : [name, packReading(reading), isDevice ? [0, 0] : [x, y], tap])
  }
  return saved.sort(([a], [b]) => (a < b ? -1 : 1))
}

/** Devices stay as they really are, and the next tick gets the edges that lead there from what was saved. */
export function restoreInput(hub: InputHub, saved: readonly SavedChannel[]): void {
  const byName = new Map(saved.map((channel) => [channel[0], channel]))
  for (const name of byName.keys()) hub.channel(name)
  for (const [name, channel] of hub.channels) {
    const [x, y] = byName.get(name)?.[2] ?? [0, 0]
    if (!channel.isDevice) hub.write(channel, x, y, x !== 0 || y !== 0)
  }
  for (const [name, channel] of hub.channels) {
    const [, reading = [0, 0, 0], , tap] = byName.get(name) ?? []
    const { direct, merged } = channel
    const { held } = Object.assign(merged.readings[TICK], unpackReading(reading as SavedChannel[1]))
    direct.presses[TICK] = direct.releases[TICK] = 0
    merged.presses[TICK] = Number(!held && (merged.held || !!tap))
    merged.releases[TICK] = Number(!merged.held && (held || !!tap))
  }
}
