import type { Directions } from './bindings.js'
import { Button, LIVE, type Reader } from './button.js'
import type { Reading } from './input-sample.js'

/** Everything known under one name: the value given to it directly and, for an action, its controls. */
export class Channel {
  controls: { source: Channel; direction: keyof Directions | undefined }[] = []
  /** Whether the game has ever asked for it. */
  wasRead = false
  x = 0
  y = 0
  /** The direct value alone. */
  readonly direct = new Button()
  /** The direct value together with the controls: what the game reads. */
  readonly combined = new Button()
  /** Lent out by `input.vector`. */
  readonly vector = { x: 0, y: 0 }
  readonly cameraVector = { x: 0, y: 0 }
  // The value while it was last held, which a tap that is already over still reports.
  private heldX = 0
  private heldY = 0

  constructor(readonly name: string) {}

  write(x: number, y: number, held: boolean, paused: boolean): void {
    this.x = x
    this.y = y
    if (held) {
      this.heldX = x
      this.heldY = y
    }
    this.direct.change(held, paused)
  }

  /** A direction counts from the slightest push, so that an action which moves something is always held. */
  isActive(): boolean {
    let active = this.direct.held
    for (const { source, direction } of this.controls) active ||= direction ? source.x > 0 : source.direct.held
    return active
  }

  sampleDirect(reader: Reader): void {
    const reading = this.direct.sample(reader)
    const lingers = !this.direct.held && (reading.held || (reading.pressed && reader !== LIVE))
    reading.x = lingers ? this.heldX : this.x
    reading.y = lingers ? this.heldY : this.y
  }

  /** Call after `sampleDirect` of every channel. The strongest push each way counts, so two keys are no faster. */
  sampleCombined(reader: Reader): Reading {
    const { x, y } = this.direct.readings[reader]
    let right = Math.max(x, 0)
    let left = Math.max(-x, 0)
    let up = Math.max(y, 0)
    let down = Math.max(-y, 0)
    for (let i = 0; i < this.controls.length; i++) {
      const { source, direction } = this.controls[i]
      const push = source.direct.readings[reader].x
      if (direction === 'up') up = Math.max(up, push)
      else if (direction === 'down') down = Math.max(down, push)
      else if (direction === 'left') left = Math.max(left, push)
      else right = Math.max(right, push)
    }
    const reading = this.combined.sample(reader)
    reading.x = right - left
    reading.y = up - down
    return reading
  }
}
