import { grown } from '../../base/grown.js'
import type { Columns } from '../../kernel/ecs/schema.js'
import { TICK_TOLERANCE } from '../../kernel/loop/tick-tolerance.js'
import type { AnimatorSchema } from './animator.js'

/** How the last tick played a clip. A fade goes on from there, whatever has been written to the `Animator` since. */
export interface Pace {
  /** NaN if no tick has played the clip. */
  readonly time: number
  readonly speed: number
  readonly loop: boolean
}

/**
 * The `Pace` of each `Animator`, by entity index. Most of a crowd plays on just as in the last tick, and is advanced here
 * by one addition.
 */
export class Paces {
  times: Float64Array = new Float64Array(0)
  speeds: Float64Array = new Float64Array(0)
  loops: Uint8Array = new Uint8Array(0)
  /** How far the last tick moved the time. */
  steps: Float64Array = new Float64Array(0)
  /** The length of the clip that the last tick played, or NaN where the next tick has more to do than to add. */
  lengths: Float64Array = new Float64Array(0)
  /** Those that `advanceSteady` left out. */
  unsteady: Uint32Array = new Uint32Array(0)
  /** The seconds of game time in the last tick, so 0 in a freeze. */
  dt = 0

  makeRoom(count: number): void {
    if (count <= this.times.length) return
    this.times = grown(this.times, count)
    this.speeds = grown(this.speeds, count)
    this.loops = grown(this.loops, count)
    this.steps = grown(this.steps, count)
    this.lengths = grown(this.lengths, count)
    this.unsteady = grown(this.unsteady, count)
  }

  at(index: number): Pace {
    return { time: this.times[index], speed: this.speeds[index], loop: this.loops[index] !== 0 }
  }

  set(index: number, time: number, speed: number, loop: boolean): void {
    this.times[index] = time
    this.speeds[index] = speed
    this.loops[index] = Number(loop)
    this.steps[index] = 0
    this.lengths[index] = NaN
  }

  /** Advances those in the middle of a clip. Lists the others in `unsteady`, and gives their number. */
  advanceSteady(indices: Uint32Array, time: Float64Array, columns: Columns<AnimatorSchema>, dt: number): number {
    if (dt !== this.dt) this.lengths.fill(NaN)
    this.dt = dt
    // As one loop, the two would have more arrays than the processor has registers, and take twice as long.
    this.#check(indices, columns)
    return this.#add(indices, time, dt * TICK_TOLERANCE)
  }

  #check(indices: Uint32Array, { speed, loop, duration, finished }: Columns<AnimatorSchema>): void {
    const { speeds, loops, lengths } = this
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      const isSame = speed[i] === speeds[i] && loop[i] === loops[i] && lengths[i] === duration[i]
      if (!(isSame && speed[i] > 0 && finished[i] === 0)) lengths[i] = NaN
    }
  }

  #add(indices: Uint32Array, time: Float64Array, tolerance: number): number {
    const { times, steps, lengths, unsteady } = this
    let count = 0
    for (let n = 0; n < indices.length; n++) {
      const i = indices[n]
      const now = time[i]
      const next = now + steps[i]
      if (now === times[i] && next < lengths[i] - tolerance) {
        time[i] = next
        times[i] = next
      } else {
        unsteady[count++] = i
      }
    }
    return count
  }
}
