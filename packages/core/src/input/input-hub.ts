import { isDevelopment } from '../errors/development.js'
import { PlaysetError } from '../errors/playset-error.js'
import { sineAndCosine } from '../scene/sine-cosine.js'
import { controlsOf, type Actions } from './bindings.js'
import { FRAME, LIVE, TICK, type Reader, type Reading } from './button.js'
import { Channel } from './channel.js'
import type { Input, Pointer } from './input.js'
import { checkControlName, watchNames } from './misspelt-names.js'

declare const process: { env: { NODE_ENV?: string } }

/** The pointer, and the view that it is on. */
export interface ViewSample {
  x: number
  y: number
  dx: number
  dy: number
  wheel: number
  locked: boolean
  /** The view's rotation about +Y, in radians; 0 looks down -Z. */
  yaw: number
}

const createViewSample = (): ViewSample => ({ x: 0, y: 0, dx: 0, dy: 0, wheel: 0, locked: false, yaw: 0 })

/**
 * One world's input. It is written to at any time; each tick and each frame reads a sample through `input`.
 * What only devices and frames need is in devices.ts, so that a world without them does not ship it.
 */
export class InputHub {
  readonly input: Input = this.#createInput()
  /** Called when anything arrives, to wake a loop that sleeps. */
  onChange: (() => void) | undefined
  readonly channels = new Map<string, Channel>()
  /** What ticks, and frames, have yet to see. */
  readonly viewsAhead = [createViewSample(), createViewSample()]
  /** By reader. */
  readonly viewsSampled = [createViewSample(), createViewSample(), createViewSample()]
  /** While paused, edges and pointer motion reach frames only. */
  paused = false
  /** Who reads outside ticks. */
  idleReader: typeof FRAME | typeof LIVE = LIVE
  /** The bindings, to tell whether new ones differ. */
  boundJson = ''
  #changedSinceTick = false
  #inTick = false

  constructor(actions: Actions = {}) {
    if (/* @__PURE__ */ isDevelopment() && process.env.NODE_ENV !== 'production') watchNames(this)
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
    const checked = Object.entries(actions).map(([name, bindings]) => [name, controlsOf(name, bindings)] as const)
    for (const channel of this.channels.values()) channel.controls = []
    for (const [name, controls] of checked) {
      this.channel(name).controls = controls.map(([code, direction]) => {
        if (/* @__PURE__ */ isDevelopment() && process.env.NODE_ENV !== 'production') {
          checkControlName(this, code, `"${code}" in the action "${name}"`)
        }
        return { source: this.channel(code), direction }
      })
    }
    this.boundJson = JSON.stringify(actions)
  }

  beginTick(): void {
    this.sample(TICK)
    this.#inTick = true
    this.#changedSinceTick = false
  }

  endTick(): void {
    this.#inTick = false
  }

  channel(name: string): Channel {
    if (typeof name !== 'string') {
      throw new PlaysetError('INVALID_INPUT', `Expected an action or control, not ${typeof name}. Give its name.`)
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
    const ahead = this.viewsAhead[reader === LIVE ? TICK : reader]
    Object.assign(this.viewsSampled[reader], ahead)
    for (const channel of this.channels.values()) channel.sampleDirect(reader, this.viewsSampled[reader])
    for (const channel of this.channels.values()) channel.sampleMerged(reader)
    if (reader !== LIVE) ahead.dx = ahead.dy = ahead.wheel = 0
    return reader
  }

  #createInput(): Input {
    const reader = (): Reader => (this.#inTick ? TICK : this.idleReader === FRAME ? FRAME : this.sample(LIVE))
    const view = (): ViewSample => this.viewsSampled[reader()]
    const read = (name: string): Reading => {
      const channel = this.channel(name)
      channel.wasRead = true
      return channel.merged.readings[reader()]
    }
    const pointer: Pointer = {
      get x() {
        return view().x
      },
      get y() {
        return view().y
      },
      get dx() {
        return view().dx
      },
      get dy() {
        return view().dy
      },
      get wheel() {
        read('Wheel')
        return view().wheel
      },
      get locked() {
        return view().locked
      },
      get down() {
        return read('MouseLeft').held
      },
    }
    const turn = new Float64Array(2)
    // Arrow functions, so that `const { held } = input` works.
    return {
      pointer,
      held: (name) => read(name).held,
      pressed: (name) => read(name).pressed,
      released: (name) => read(name).released,
      axis: (name) => Math.max(-1, Math.min(1, read(name).x)),
      vector: (name, options) => {
        const { x, y } = read(name)
        const turned = options?.relativeTo === 'camera'
        turn[0] = turned ? view().yaw : 0
        sineAndCosine(turn, 0)
        const length = Math.max(1, Math.sqrt(x * x + y * y))
        const vector = this.channel(name).lentVectors[+turned]
        // Adding 0 turns -0 into 0.
        vector.x = (x * turn[1] - y * turn[0]) / length + 0
        vector.y = (x * turn[0] + y * turn[1]) / length + 0
        return vector
      },
      set: (name, value) => {
        const parts = value as Record<0 | 1 | 'x' | 'y', number> | undefined
        const isScalar = typeof value === 'boolean' || typeof value === 'number'
        const x = isScalar ? +value : (parts?.x ?? parts?.[0])!
        const y = isScalar ? 0 : (parts?.y ?? parts?.[1])!
        if (!Number.isFinite(x) || !Number.isFinite(y)) {
          const message = `input.set("${name}") takes a boolean, a finite number, [x, y] or { x, y }.`
          throw new PlaysetError('INVALID_INPUT', message)
        }
        this.write(this.channel(name), x, y, x !== 0 || y !== 0)
      },
    }
  }
}
