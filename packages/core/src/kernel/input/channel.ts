import type { Directions } from './bindings.js'
import { Button, LIVE, TICK, type Reader } from './button.js'
import type { ControlSample } from './tick-input.js'

/** A place on the view, from -1 to 1. */
interface Position {
  readonly x: number
  readonly y: number
}

/** Everything known under one name: the value given to it directly and, for an action, its controls. */
export class Channel {
  controls: { readonly source: Channel; readonly direction: keyof Directions | undefined }[] = []
  /** Whether the game has ever asked for it. */
  wasRead = false
  /** Whether a tick has asked for it. A save says which ones have been, and a restore puts that back. */
  wasReadByTick = false
  /** Whether it is one of the game's actions, or a control of one. */
  isBound = false
  /** Whether a real device drives it, which a restore then leaves alone. */
  isDevice = false
  x = 0
  y = 0
  /** For a mouse button, by reader: where the pointer was at each press that waits, oldest first. */
  pressPositions: Position[][] | undefined
  /** The direct value alone. */
  readonly direct = new Button()
  /** The direct value together with the controls: what the game reads. */
  readonly merged = new Button()
  /** Lent out by `input.vector`: as it is, and relative to the camera. */
  readonly vector = { x: 0, y: 0 }
  readonly relativeVector = { x: 0, y: 0 }
  // The value while it was last held, which a tap that is already over still reports.
  #heldX = 0
  #heldY = 0

  /** Whether the simulation has a use for it. No other key that the player presses is recorded or saved. */
  get isSimulated(): boolean {
    return this.isBound || this.wasReadByTick
  }

  write(x: number, y: number, held: boolean, paused: boolean): void {
    this.x = x
    this.y = y
    if (held) {
      this.#heldX = x
      this.#heldY = y
    }
    this.direct.change(held, paused)
  }

  /** A direction counts from the slightest push, so that an action which moves something is always held. */
  isDriven(): boolean {
    let active = this.direct.held
    for (const { source, direction } of this.controls) active ||= direction ? source.x > 0 : source.direct.held
    return active
  }

  /** Moves `pointer` to where the press that it samples was made, if that is a mouse button's. */
  sampleDirect(reader: Reader, pointer: Position): void {
    const reading = this.direct.sample(reader)
    if (reading.pressed) Object.assign(pointer, this.pressPositions?.[reader]?.shift())
    const lingers = !this.direct.held && (reading.held || (reading.pressed && reader !== LIVE))
    reading.x = lingers ? this.#heldX : this.x
    reading.y = lingers ? this.#heldY : this.y
  }

  /** Call after `sampleDirect` of every channel. */
  sampleMerged(reader: Reader): void {
    const { x, y } = this.direct.readings[reader]
    const reading = this.merged.sample(reader)
    reading.x = this.#push(reader, 'right', x) - this.#push(reader, 'left', -x)
    reading.y = this.#push(reader, 'up', y) - this.#push(reader, 'down', -y)
  }

  /** What the running tick, or else the last, saw. `undefined` if that was idle. */
  tickSample(name: string): ControlSample | undefined {
    const { x, y, held, pressed, released } = this.merged.readings[TICK]
    // Adding 0 turns -0 into 0.
    return x || y || held || pressed || released ? { name, x: x + 0, y: y + 0, held, pressed, released } : undefined
  }

  /** Replaces the edges that wait for a tick with those that lead from what the last tick saw to what is really held. */
  resynchronise(): void {
    const { direct, merged } = this
    const { held } = merged.readings[TICK]
    direct.presses[TICK] = 0
    direct.releases[TICK] = 0
    merged.presses[TICK] = Number(merged.held && !held)
    merged.releases[TICK] = Number(held && !merged.held)
  }

  /** The strongest push one way counts, so two keys are no faster. A plain button pushes right. */
  #push(reader: Reader, way: keyof Directions, directPush: number): number {
    let push = Math.max(directPush, 0)
    for (const { source, direction = 'right' } of this.controls) {
      if (direction === way) push = Math.max(push, source.direct.readings[reader].x)
    }
    return push
  }
}
