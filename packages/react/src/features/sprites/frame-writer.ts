import { Animator, grown, Playback, Sprite, startingTime, type World, type WorldObserver } from '#core'
import type { FrameClip } from '#core/features/sprites/sprite-clips.js'
import type { SpriteBatches } from './sprite-batches.js'
import { FRAME, MOTION_SIZE } from './sprite-layout.js'
import type { SpriteRows } from './sprite-rows.js'
import { RESTING, StepTable, UNKNOWN } from './step-table.js'

/** In seconds. A sum of tick lengths can fall just short of the moment at which a frame ends. */
const TIME_TOLERANCE = 1e-9

/** The step table is emptied at this size, since it also holds the clips that no sprite plays any more. */
const MAX_STEPS = 2 ** 18

/** So few frames are written and uploaded one by one, and not as the range from the first to the last. */
const FEW = 32

/** Which of a clip's frames shows at a time within it. */
function stepAt({ frames, ends, rate }: FrameClip, time: number): number {
  let step = (time * rate) | 0
  if (rate === 0) {
    // Frames of unequal lengths need a binary search.
    let last = ends.length - 1
    while (step < last) {
      const middle = (step + last) >> 1
      if (ends[middle] > time) last = middle
      else step = middle + 1
    }
  }
  return step < 0 ? 0 : step < frames.length ? step : frames.length - 1
}

/** Writes each sprite's frame as of the last tick, where it may have changed. Arrays are by entity index. */
export class FrameWriter {
  readonly #table = new StepTable()
  /** The step of `#table` that each sprite shows. */
  #steps: Int32Array = new Int32Array(0)
  /** A list of the indices whose frame has to be worked out. */
  #due: Uint32Array = new Uint32Array(0)
  /** Whether an `Animator` may have changed since the last `write`. */
  #isStale = true
  /** Whether the world was written to since the last tick. A world tells only of the first write, so this stays set. */
  #isWrittenBetweenTicks = true
  readonly #stops: (() => void)[]

  constructor(
    private readonly world: World,
    private readonly rows: SpriteRows,
  ) {
    const observer: WorldObserver = {
      tickWillStart: () => {
        this.#isStale = true
        this.#isWrittenBetweenTicks = false
      },
      woke: () => {
        this.#isWrittenBetweenTicks = true
      },
    }
    this.#stops = [
      world.observe(observer, { name: 'playset/sprite-frames' }),
      world.service(Playback).onClipChange((index) => this.forget(index)),
    ]
  }

  dispose(): void {
    for (const stop of this.#stops) stop()
  }

  makeRoom(size: number): void {
    this.#steps = grown(this.#steps, size)
    this.#due = grown(this.#due, size)
  }

  /** Has a sprite's frame worked out anew, after a change to its clip, atlas, fields or slot. */
  forget(index: number): void {
    if (index < this.#steps.length) this.#steps[index] = UNKNOWN
    this.#isStale = true
  }

  forgetAll(): void {
    this.#table.clear()
    this.#steps.fill(UNKNOWN)
    this.#isStale = true
  }

  write(batches: SpriteBatches): void {
    if (!this.#isStale && !this.#isWrittenBetweenTicks) return
    if (this.#table.size > MAX_STEPS) this.forgetAll()
    this.#isStale = false
    const times = this.world.store(Animator).columns.time
    const count = this.#findDue(times)
    this.#workOut(count > FEW ? this.#stepOn(count, times, batches) : count, batches)
  }

  /**
   * Lists in `#due` those that have left their frame, and gives their number. It runs over every sprite. The processor
   * cannot predict which of a crowd are due, so 32 at a time are tested into bits, with no branch and no store.
   */
  #findDue(times: Float64Array): number {
    const { indices } = this.world.query(Sprite)
    const { spans } = this.#table
    const steps = this.#steps
    const due = this.#due
    let count = 0
    for (let first = 0; first < indices.length; first += 32) {
      let bits = 0
      for (let n = Math.min(first + 32, indices.length) - 1; n >= first; n--) {
        const index = indices[n]
        const time = times[index]
        const at = steps[index] * 2
        bits = (bits << 1) | (1 ^ (Number(time > spans[at]) & Number(time < spans[at + 1])))
      }
      for (; bits !== 0; bits &= bits - 1) due[count++] = indices[first + 31 - Math.clz32(bits & -bits)]
    }
    return count
  }

  /** Writes those of the first `count` in `#due` that have come to their next step. Leaves the rest, and gives their number. */
  #stepOn(count: number, times: Float64Array, { slots, buffers: { motion } }: SpriteBatches): number {
    const { spans, rows, nexts } = this.#table
    const { array } = motion
    const steps = this.#steps
    const due = this.#due
    let first = slots.length
    let last = -1
    let left = 0
    for (let n = 0; n < count; n++) {
      const index = due[n]
      const slot = slots[index]
      if (slot < 0) continue
      const time = times[index]
      const next = nexts[steps[index]]
      if (!(time > spans[next * 2] && time < spans[next * 2 + 1])) {
        due[left++] = index
        continue
      }
      steps[index] = next
      array[slot * MOTION_SIZE + FRAME] = rows[next]
      if (slot < first) first = slot
      if (slot > last) last = slot
    }
    motion.noteWrittenRange(first, last + 1)
    return left
  }

  /** Writes the frames of the first `count` in `#due` from their components. */
  #workOut(count: number, { slots, buffers: { motion } }: SpriteBatches): void {
    const { world } = this
    const { atlases, restingFrames, hasOwnFrame } = this.rows
    const { clips } = world.service(Playback)
    const animators = world.store(Animator)
    const { time: times, speed: speeds, finished, loop: loops, clip: names } = animators.columns
    for (let n = 0; n < count; n++) {
      const index = this.#due[n]
      if (slots[index] < 0) continue
      const atlas = atlases[index]!
      const clip = clips[index] as FrameClip | undefined
      let frame = restingFrames[index]
      this.#steps[index] = RESTING
      if (clip?.frames && animators.has(index) && (hasOwnFrame[index] === 0 || names[index] !== '')) {
        const time = times[index] || startingTime(0, clip.duration, speeds[index], finished[index] !== 0)
        const hasWrapped = time + TIME_TOLERANCE >= clip.duration && loops[index] !== 0 && speeds[index] > 0
        const step = stepAt(clip, hasWrapped ? 0 : time + TIME_TOLERANCE)
        this.#steps[index] = this.#table.firstStepOf(clip, atlas) + step
        frame = clip.frames[step]
        if (frame >= atlas.frames.length) frame = atlas.numberOf(frame, world.entities.at[index])
      }
      const at = slots[index] * MOTION_SIZE + FRAME
      if (motion.array[at] === atlas.firstRow + frame) continue
      motion.array[at] = atlas.firstRow + frame
      motion.noteWritten(slots[index])
    }
  }
}
