import { PlaysetError } from '../errors/playset-error.js'
import { controlsOf, type Actions } from './bindings.js'
import { FRAME, LIVE, TICK, type Reader } from './button.js'
import { Channel } from './channel.js'
import { createReading, createSample, type InputSample, type Reading } from './input-sample.js'
import type { Input, InputValue } from './input.js'

// An analogue control goes down and comes up at different depths, so a trembling finger is one press.
const PRESS_DEPTH = 0.5
const RELEASE_DEPTH = 0.4

/** One world's input. Devices write to it at any time; each tick and each frame reads a sample through `input`. */
export class InputHub {
  readonly input: Input = this.createInput()
  /** Called when anything arrives, to wake a loop that sleeps. */
  onChange: (() => void) | undefined

  private readonly byName = new Map<string, Channel>()
  private readonly channels: Channel[] = []
  /** By reader. */
  private readonly samples = [createSample(), createSample(), createSample()]
  /** Pointer motion that ticks, and frames, have yet to see. */
  private readonly motion = [
    { dx: 0, dy: 0, wheel: 0 },
    { dx: 0, dy: 0, wheel: 0 },
  ]
  private readonly pointer = { x: 0, y: 0, locked: false }
  private viewYaw = 0
  private actionsJson = '{}'
  private paused = false
  private pending = false
  private inTick = false
  private inFrame = false

  constructor(actions?: Actions) {
    this.setActions(actions)
  }

  /** Whether there are edges or motion that no tick has seen. */
  get hasPending(): boolean {
    return this.pending
  }

  /** What the latest tick saw. The next tick overwrites it. */
  get tickSample(): InputSample {
    return this.samples[TICK]
  }

  /** Whether a control is bound to an action or was ever read. Reading `pointer.wheel` uses `'Wheel'`. */
  isUsed(code: string): boolean {
    const channel = this.byName.get(code)
    return !!channel && (channel.wasRead || this.channels.some((c) => c.controls.some((b) => b.source === channel)))
  }

  /** Replaces all bindings. That can release an action, but is never a press. */
  setActions(actions: Actions = {}): void {
    const json = JSON.stringify(actions)
    if (json === this.actionsJson) return
    const checked = Object.keys(actions).map((name) => [name, controlsOf(name, actions[name])] as const)
    this.actionsJson = json
    for (const channel of this.channels) channel.controls = []
    for (const [name, controls] of checked) {
      this.channel(name).controls = controls.map(([code, direction]) => ({ source: this.channel(code), direction }))
    }
    for (const channel of this.channels) {
      if (channel.isActive()) channel.combined.held = true
      else channel.combined.change(false, this.paused)
      this.pending ||= channel.combined.awaitsTick
    }
    this.onChange?.()
  }

  /** Reports a device's control, from 0 (up) to 1 (fully down). */
  setControl(code: string, value: number): void {
    const channel = this.channel(code)
    this.write(channel, value, 0, value >= (channel.direct.held ? RELEASE_DEPTH : PRESS_DEPTH))
  }

  /** Reports where the pointer is (-1 to 1, y up) and how far it moved (CSS pixels, y down). */
  movePointer(x: number, y: number, dx: number, dy: number): void {
    this.pointer.x = x
    this.pointer.y = y
    this.addMotion(dx, dy, 0)
  }

  /** Reports the wheel, in CSS pixels. */
  scroll(delta: number): void {
    this.addMotion(0, 0, delta)
  }

  setPointerLocked(locked: boolean): void {
    if (locked === this.pointer.locked) return
    this.pointer.locked = locked
    this.changed()
  }

  /** The view's rotation about +Y, where 0 looks down -Z. */
  setViewYaw(radians: number): void {
    this.viewYaw = radians
  }

  /** Lets go of every control, and of every value from `input.set`. */
  releaseAll(): void {
    for (const channel of this.channels) this.write(channel, 0, 0, false)
  }

  /** While paused, edges and pointer motion reach frames only. */
  setPaused(paused: boolean): void {
    this.paused = paused
  }

  beginTick(): void {
    this.sample(TICK)
    this.inTick = true
    this.pending = this.channels.some(awaitsTick)
  }

  endTick(): void {
    this.inTick = false
  }

  beginFrame(): void {
    this.sample(FRAME)
    this.inFrame = true
  }

  endFrame(): void {
    this.inFrame = false
  }

  private channel(name: string): Channel {
    let channel = this.byName.get(name)
    if (!channel) {
      if (typeof name !== 'string') {
        throw new PlaysetError('INVALID_INPUT', `Input takes the name of an action or control, not ${typeof name}.`)
      }
      this.byName.set(name, (channel = new Channel(name)))
      this.channels.push(channel)
    }
    return channel
  }

  private set(name: string, value: InputValue): void {
    const parts = value as { 0?: number; 1?: number; x?: number; y?: number } | undefined
    const isScalar = typeof value === 'boolean' || typeof value === 'number'
    const x = (isScalar ? +value : (parts?.x ?? parts?.[0])) ?? NaN
    const y = (isScalar ? 0 : (parts?.y ?? parts?.[1])) ?? NaN
    if (!Number.isFinite(x) || !Number.isFinite(y)) {
      throw new PlaysetError(
        'INVALID_INPUT',
        `input.set("${name}") takes a boolean, a finite number, [x, y] or { x, y }.`,
      )
    }
    this.write(this.channel(name), x, y, x !== 0 || y !== 0)
  }

  private write(channel: Channel, x: number, y: number, held: boolean): void {
    if (x === channel.x && y === channel.y && held === channel.direct.held) return
    channel.write(x, y, held, this.paused)
    for (const each of this.channels) each.combined.change(each.isActive(), this.paused)
    this.changed()
  }

  private addMotion(dx: number, dy: number, wheel: number): void {
    for (let reader = this.paused ? FRAME : TICK; reader <= FRAME; reader++) {
      const motion = this.motion[reader]
      motion.dx += dx
      motion.dy += dy
      motion.wheel += wheel
    }
    this.changed()
  }

  private changed(): void {
    this.pending ||= !this.paused
    this.onChange?.()
  }

  private sample(reader: Reader): InputSample {
    const { channels } = this
    const sample = this.samples[reader]
    for (let i = 0; i < channels.length; i++) channels[i].sampleDirect(reader)
    for (let i = 0; i < channels.length; i++) sample.readings[channels[i].name] = channels[i].sampleCombined(reader)
    const { pointer } = sample
    const motion = this.motion[reader === LIVE ? TICK : reader]
    pointer.x = this.pointer.x
    pointer.y = this.pointer.y
    pointer.locked = this.pointer.locked
    pointer.dx = motion.dx
    pointer.dy = motion.dy
    pointer.wheel = motion.wheel
    if (reader !== LIVE) motion.dx = motion.dy = motion.wheel = 0
    sample.viewYaw = this.viewYaw
    return sample
  }

  private createInput(): Input {
    const idle = createReading()
    const now = (): InputSample =>
      this.inTick ? this.samples[TICK] : this.inFrame ? this.samples[FRAME] : this.sample(LIVE)
    const read = (name: string): Reading => {
      this.channel(name).wasRead = true
      return now().readings[name] ?? idle
    }
    // Arrow functions, so that `const { held } = input` works.
    return {
      held: (name) => read(name).held,
      pressed: (name) => read(name).pressed,
      released: (name) => read(name).released,
      axis: (name) => Math.max(-1, Math.min(1, read(name).x)),
      vector: (name, options) => {
        const { x, y } = read(name)
        const turned = options?.relativeTo === 'camera'
        const yaw = turned ? now().viewYaw : 0
        const length = Math.max(1, Math.sqrt(x * x + y * y))
        const vector = turned ? this.channel(name).cameraVector : this.channel(name).vector
        // Adding 0 turns -0 into 0.
        vector.x = (x * Math.cos(yaw) - y * Math.sin(yaw)) / length + 0
        vector.y = (x * Math.sin(yaw) + y * Math.cos(yaw)) / length + 0
        return vector
      },
      set: (name, value) => this.set(name, value),
      pointer: {
        get x() {
          return now().pointer.x
        },
        get y() {
          return now().pointer.y
        },
        get dx() {
          return now().pointer.dx
        },
        get dy() {
          return now().pointer.dy
        },
        get wheel() {
          read('Wheel')
          return now().pointer.wheel
        },
        get locked() {
          return now().pointer.locked
        },
        get down() {
          return read('MouseLeft').held
        },
      },
    }
  }
}

function awaitsTick(channel: Channel): boolean {
  return channel.direct.awaitsTick || channel.combined.awaitsTick
}
