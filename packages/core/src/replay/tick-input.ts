import { ViewInput, type ScreenSample } from '../camera/view-input.js'
import { defineService } from '../ecs/services.js'
import { TICK } from '../input/button.js'
import type { InputHub, ViewSample } from '../input/input-hub.js'
import { Picks, type Pick } from '../pick/picks.js'
import { captureInput, unpackReading } from '../save/saved-input.js'
import type { SavedChannel } from '../save/saved-state.js'
import { internalsOf, type WorldInternals } from '../world/world.js'

/** All that one tick could learn from outside the world, as plain data that nothing else holds. */
export interface TickInput {
  /** The actions and controls that were not idle, by name, with the bindings already resolved. */
  readonly channels: readonly SavedChannel[]
  readonly view: Readonly<ViewSample>
  readonly picks: readonly Pick[]
  /** Only if the tick read it. */
  readonly screen: ScreenSample | undefined
}

const IDLE = /* @__PURE__ */ unpackReading([0, 0, 0])

/** The input of the tick that has just ended, whether live or fed. Call it before the next tick or restore. */
export function takeTickInput(world: WorldInternals): TickInput {
  const { x, y, dx, dy, wheel, locked, yaw } = world.inputHub.viewsSampled[TICK]
  const screen = world.service(ViewInput).held
  return {
    channels: captureInput(world.inputHub, true),
    view: { x, y, dx, dy, wheel, locked, yaw },
    picks: world.services.has(Picks.name) ? [...world.service(Picks).taken] : [],
    screen: screen && structuredClone(screen),
  }
}

/**
 * Gives the next tick this input in place of the live one, which frames still get; `undefined` takes that back. The
 * first live tick afterwards gets the edges that lead to how the devices really are.
 */
export function feedTickInput(world: WorldInternals, input: TickInput | undefined): void {
  // Made now, since an observer that is added as a tick starts would miss that tick.
  if (input?.picks.length) world.service(Picks)
  world.service(InputFeeds).next = input
}

class InputFeed {
  next: TickInput | undefined
  /** What the running tick was fed, or else the last. */
  current: TickInput | undefined

  constructor(private readonly world: WorldInternals) {
    const hub = world.inputHub
    // Wrapped from outside, so that a game with no replays ships nothing for them.
    const beginLiveTick = hub.beginTick.bind(hub)
    hub.beginTick = () => {
      beginLiveTick()
      if (this.current) this.#overwrite(this.current)
    }
    // Ahead of the observer that takes the picks.
    const observer = { tickWillStart: () => this.#advance(), tickEnded: () => this.current && resync(hub) }
    world.observers = [observer, ...world.observers]
  }

  #advance(): void {
    const { world, next } = this
    if (this.current) world.service(ViewInput).held = undefined
    this.current = next
    this.next = undefined
    if (!next || !world.services.has(Picks.name)) return
    const queue = world.service(Picks)
    if (next.picks.length + queue.waiting.length > 0) queue.feed(next.picks)
  }

  #overwrite({ channels, view, screen }: TickInput): void {
    const hub = this.world.inputHub
    for (const { merged } of hub.channels.values()) Object.assign(merged.readings[TICK], IDLE)
    for (const [name, reading] of channels) {
      Object.assign(hub.channel(name).merged.readings[TICK], unpackReading(reading))
    }
    Object.assign(hub.viewsSampled[TICK], view)
    this.world.service(ViewInput).held = screen
  }
}

/** Replaces the edges that wait with those between what the last tick saw and what is really held. */
function resync({ channels }: InputHub): void {
  for (const { direct, merged } of channels.values()) {
    const { held } = merged.readings[TICK]
    direct.presses[TICK] = direct.releases[TICK] = 0
    merged.presses[TICK] = Number(merged.held && !held)
    merged.releases[TICK] = Number(held && !merged.held)
  }
}

export const InputFeeds = /* @__PURE__ */ defineService('playset/InputFeed', {
  create: (world) => new InputFeed(internalsOf(world)),
})
