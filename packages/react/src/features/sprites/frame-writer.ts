import { Animator, grown, Playback, Sprite, startingTime, type World } from '#core'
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
  /** The clip that each frame was chosen from. */
  readonly #clips: (FrameClip | undefined)[] = []
  /** Two numbers each: the times between which that frame shows. */
  #spans: Float64Array = new Float64Array(0)
  /** A list of the indices whose frame has to be worked out. */
  #due: Uint32Array = new Uint32Array(0)

  constructor(
    private readonly world: World,
    private readonly rows: SpriteRows,
  ) {}

  makeRoom(size: number): void {
    while (this.#clips.length < size) this.#clips.push(undefined)
    this.#spans = grown(this.#spans, size * 2)
    this.#due = grown(this.#due, size)
  }

  /** Has a sprite's frame worked out anew, after a change to its atlas, fields or slot. */
  forget(index: number): void {
    this.#spans[index * 2] = NaN
  }

  forgetAll(): void {
    this.#spans.fill(NaN)
  }

  write({ slots, buffers: { motion } }: SpriteBatches): void {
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
    const count = this.#findDue(times, clips)
    for (let n = 0; n < count; n++) {
      const index = due[n]
      const slot = slots[index]
      if (slot < 0) continue
      const atlas = atlases[index]!
      const clip = clips[index] as FrameClip | undefined
      this.#clips[index] = clip
      let frame = restingFrames[index]
      // With a `frame` of its own, a sprite also depends on whether a clip is named, which `#findDue` does not check.
      const mayKeep = !clip || (hasOwnFrame[index] === 0 && animators.has(index))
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
      if (!mayKeep) spans[index * 2] = NaN
      const at = slot * MOTION_SIZE + FRAME
      if (array[at] === atlas.firstRow + frame) continue
      array[at] = atlas.firstRow + frame
      motion.noteWritten(slot)
    }
  }

  /** Lists in `#due` those that have left their frame, and gives their number. It runs over every sprite. */
  #findDue(times: Float64Array, clips: readonly unknown[]): number {
    const { indices } = this.world.query(Sprite)
    const animators = this.world.store(Animator)
    const chosenFrom = this.#clips
    const spans = this.#spans
    const due = this.#due
    let count = 0
    for (let n = 0; n < indices.length; n++) {
      const index = indices[n]
      const time = times[index]
      const isWithin = time > spans[index * 2] && time < spans[index * 2 + 1]
      if (!isWithin || clips[index] !== chosenFrom[index] || !animators.has(index)) due[count++] = index
    }
    return count
  }
}
