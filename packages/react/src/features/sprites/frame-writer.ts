import { Animator, grown, Playback, Sprite, startingTime, type World, type WorldObserver } from '#core'
import type { FrameClip } from '#core/features/sprites/sprite-clips.js'
import type { SpriteBatches } from './sprite-batches.js'
import { FRAME, MOTION_SIZE } from './sprite-layout.js'
import type { SpriteRows } from './sprite-rows.js'

/** In seconds. A sum of tick lengths can fall just short of the moment at which a frame ends. */
const TIME_TOLERANCE = 1e-9

/** In seconds. This near to a change of frame, the frame is always worked out anew. */
const MARGIN = 1e-6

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
  /** Two numbers each: the times between which that frame shows. */
  #spans: Float64Array = new Float64Array(0)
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
    this.#spans = grown(this.#spans, size * 2)
    this.#due = grown(this.#due, size)
  }

  /** Has a sprite's frame worked out anew, after a change to its clip, atlas, fields or slot. */
  forget(index: number): void {
    if (index * 2 < this.#spans.length) this.#spans[index * 2] = NaN
    this.#isStale = true
  }

  forgetAll(): void {
    this.#spans.fill(NaN)
    this.#isStale = true
  }

  write({ slots, buffers: { motion } }: SpriteBatches): void {
    if (!this.#isStale && !this.#isWrittenBetweenTicks) return
    this.#isStale = false
    const { world } = this
    const { atlases, restingFrames, hasOwnFrame } = this.rows
    const { clips } = world.service(Playback)
    const animators = world.store(Animator)
    const times = animators.columns.time
    const speeds = animators.columns.speed
    const finished = animators.columns.finished
    const loops = animators.columns.loop
    const names = animators.columns.clip
    const spans = this.#spans
    const due = this.#due
    const { array } = motion
    const count = this.#findDue(times)
    for (let n = 0; n < count; n++) {
      const index = due[n]
      const slot = slots[index]
      if (slot < 0) continue
      const atlas = atlases[index]!
      const clip = clips[index] as FrameClip | undefined
      let frame = restingFrames[index]
      // These go straight into the array, since V8 allocates for a variable that may hold Infinity.
      spans[index * 2] = -Infinity
      spans[index * 2 + 1] = Infinity
      if (clip?.frames && animators.has(index) && (hasOwnFrame[index] === 0 || names[index] !== '')) {
        const time = times[index] || startingTime(0, clip.duration, speeds[index], finished[index] !== 0)
        const hasWrapped = time + TIME_TOLERANCE >= clip.duration && loops[index] !== 0 && speeds[index] > 0
        const step = stepAt(clip, hasWrapped ? 0 : time + TIME_TOLERANCE)
        spans[index * 2] = (step > 0 ? clip.ends[step - 1] : 0) + MARGIN
        spans[index * 2 + 1] = clip.ends[step] - MARGIN
        frame = clip.frames[step]
        if (frame >= atlas.frames.length) frame = atlas.numberOf(frame, world.entities.at[index])
      }
      const at = slot * MOTION_SIZE + FRAME
      if (array[at] === atlas.firstRow + frame) continue
      array[at] = atlas.firstRow + frame
      motion.noteWritten(slot)
    }
  }

  /**
   * Lists in `#due` those that have left their frame, and gives their number. It runs over every sprite. The processor
   * cannot predict which of a crowd are due, so 32 at a time are tested into bits, with no branch and no store.
   */
  #findDue(times: Float64Array): number {
    const { indices } = this.world.query(Sprite)
    const spans = this.#spans
    const due = this.#due
    let count = 0
    for (let first = 0; first < indices.length; first += 32) {
      let bits = 0
      for (let n = Math.min(first + 32, indices.length) - 1; n >= first; n--) {
        const index = indices[n]
        const time = times[index]
        bits = (bits << 1) | (1 ^ (Number(time > spans[index * 2]) & Number(time < spans[index * 2 + 1])))
      }
      for (; bits !== 0; bits &= bits - 1) due[count++] = indices[first + 31 - Math.clz32(bits & -bits)]
    }
    return count
  }
}
