import { isDevelopment } from '../../base/errors/development.js'
import { PlaysetError } from '../../base/errors/playset-error.js'
import type { Target } from '../ecs/fields.js'
import { controlsOf, type Actions } from './bindings.js'
import { createReading, FRAME, LIVE, TICK, type Reader } from './button.js'
import { Channel } from './channel.js'
import { createInput } from './create-input.js'
import type { Input } from './input.js'
import { checkControlName } from './misspelt-names.js'
import type { ControlSample, PointerSample, ScreenSample, TickInput } from './tick-input.js'

const createPointerSample = (): PointerSample => ({ x: 0, y: 0, dx: 0, dy: 0, wheel: 0, locked: false, yaw: 0 })

const IDLE_READING = /* @__PURE__ */ createReading()
const IDLE_POINTER = /* @__PURE__ */ createPointerSample()

/** One world's input. Devices write to it at any time, and each tick and each frame reads a sample through `input`. */
export class InputHub {
  readonly input: Input = createInput(this)
  /** Called when anything arrives, to wake a loop that sleeps. */
  onChange: (() => void) | undefined
  readonly channels = new Map<string, Channel>()
  /** By reader: the pointer as the next tick, and the next frame, will get it. */
  readonly pointersAhead = [createPointerSample(), createPointerSample()]
  /** By reader: the pointer as it was last sampled. */
  readonly pointersSampled = [createPointerSample(), createPointerSample(), createPointerSample()]
  /** Each part of the pointer as a tick last read it. A replay stores this, so that what no tick reads takes no room. */
  readonly pointerAsRead = createPointerSample()
  /** What the world's `inputSource` gave the running tick, or else the last. */
  fed: TickInput | undefined = undefined
  /** The screen as the running tick, or else the last, has read it or was fed it. */
  screen: ScreenSample | undefined = undefined
  /** Samples the player's screen, if there is one now. Set once any view has shown the world. */
  sampleScreen: (() => Readonly<ScreenSample> | undefined) | undefined
  /** Gives the sample of one of several cameras, if it is on screen. The world sets it. */
  cameraSample: ((camera: Target) => Readonly<ScreenSample> | undefined) | undefined
  /** While paused, edges and pointer motion reach frames only. */
  paused = false
  /** Whose sample a read outside a tick gets: the frame's during its callbacks, and otherwise a live one. */
  idleReader: typeof FRAME | typeof LIVE = LIVE
  /** The bindings, to tell whether new ones differ. */
  boundJson = ''
  #changedSinceTick = false
  #inTick = false

  constructor(actions: Actions = {}) {
    this.bindActions(actions)
  }

  /** Whether there are edges or motion that no tick has seen. */
  get hasPending(): boolean {
    for (const channel of this.channels.values())
      if (channel.direct.awaitsTick || channel.merged.awaitsTick) return true
    return this.#changedSinceTick
  }

  /** Throws, and changes nothing, if a binding is bad. */
  bindActions(actions: Actions): void {
    const checked = Object.entries(actions).map(([name, bindings]) => ({ name, controls: controlsOf(name, bindings) }))
    for (const channel of this.channels.values()) {
      channel.controls = []
      channel.isBound = false
    }
    for (const { name, controls } of checked) {
      this.channel(name).isBound = true
      this.channel(name).controls = controls.map(({ control, direction }) => {
        if (isDevelopment()) {
          checkControlName(this, control, `"${control}" in the action "${name}"`)
        }
        this.channel(control).isBound = true
        return { source: this.channel(control), direction }
      })
    }
    this.boundJson = JSON.stringify(actions)
  }

  beginTick(): void {
    const { fed } = this
    this.sample(TICK)
    this.screen = fed?.screen
    if (fed) {
      this.setSampledControls(fed.controls)
      Object.assign(this.pointersSampled[TICK], fed.pointer ?? IDLE_POINTER)
    }
    this.#inTick = true
    this.#changedSinceTick = false
  }

  endTick(): void {
    if (this.fed) this.resynchronise()
    this.#inTick = false
  }

  channel(name: string): Channel {
    if (typeof name !== 'string') {
      throw new PlaysetError(
        'INVALID_INPUT',
        `Expected an action or control, not ${typeof name}. Give its name, such as "jump" or "KeyW".`,
      )
    }
    if (!this.channels.has(name)) this.channels.set(name, new Channel())
    return this.channels.get(name)!
  }

  write(channel: Channel, x: number, y: number, held: boolean): void {
    if (x === channel.x && y === channel.y && held === channel.direct.held) return
    channel.write(x, y, held, this.paused)
    for (const each of this.channels.values()) each.merged.change(each.isDriven(), this.paused)
    this.noteChange()
  }

  noteChange(): void {
    this.#changedSinceTick ||= !this.paused
    this.onChange?.()
  }

  sample(reader: Reader): Reader {
    const ahead = this.pointersAhead[reader === LIVE ? TICK : reader]
    Object.assign(this.pointersSampled[reader], ahead)
    for (const channel of this.channels.values()) channel.sampleDirect(reader, this.pointersSampled[reader])
    for (const channel of this.channels.values()) channel.sampleMerged(reader)
    if (reader !== LIVE) {
      ahead.dx = 0
      ahead.dy = 0
      ahead.wheel = 0
    }
    return reader
  }

  /** Whose sample a read gets now. Outside ticks and frames, it takes a fresh one. */
  currentReader(): Reader {
    if (this.#inTick) return TICK
    return this.idleReader === FRAME ? FRAME : this.sample(LIVE)
  }

  /**
   * Gives the next tick the edges that lead from what the last one saw to what is really held. Nothing is known of what
   * a recording or save would have had for any other channel, so those keep their own edges.
   */
  resynchronise(): void {
    for (const channel of this.channels.values()) if (channel.isSimulated) channel.resynchronise()
  }

  /** The actions and controls that the game binds or that ticks read, and that were not idle in the last tick, by name. */
  sampledControls(): ControlSample[] {
    const controls: ControlSample[] = []
    for (const [name, channel] of this.channels) {
      const sample = channel.isSimulated && channel.tickSample(name)
      if (sample) controls.push(sample)
    }
    return controls.sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** Makes these, and no others, what the running or the last tick saw. */
  setSampledControls(controls: readonly ControlSample[]): void {
    for (const { merged } of this.channels.values()) Object.assign(merged.readings[TICK], IDLE_READING)
    for (const { name, x, y, held, pressed, released } of controls) {
      Object.assign(this.channel(name).merged.readings[TICK], { x, y, held, pressed, released })
    }
  }
}
