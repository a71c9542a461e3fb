import {
  Animator,
  Playback,
  startingTime,
  timeInClip,
  type Animations,
  type Clip,
  type ClipSample,
  type World,
} from '#core'
import type { Md2Clip } from '#core/features/md2/md2-clips.js'
import type { Batch } from '../../engine.js'

/** Keeps a blend from rounding up to the next frame number in a 32-bit float. */
const MAX_BLEND = 0.9995
/** How many clips the vertex shader blends. */
const MAX_CLIPS = 4

/**
 * Turns each character's `Animator` into what the vertex shader blends: its four heaviest clips, the
 * heaviest first. A clip is two floats: the frame it is at plus the blend towards the next, and that next frame plus half
 * the clip's weight.
 */
export class PoseWriter {
  /** While set, moving clips are written at this share of their length. */
  previewShare: number | undefined
  readonly #packed = new Float32Array(2 * MAX_CLIPS)

  readonly #sorted: ClipSample[] = []
  readonly #animations: Animations

  constructor(private readonly world: World) {
    this.#animations = world.service(Playback)
  }

  write(batch: Batch): void {
    const packed = this.#packed
    const animations = this.#animations
    const { alpha } = this.world
    const { previewShare } = this
    const animators = this.world.store(Animator)
    const { time, speed, loop, finished } = animators.columns
    const { pose, fadingPose } = batch.attributes
    for (let slot = 0, { count, owners } = batch; slot < count; slot++) {
      const index = owners[slot]
      const clip = animators.has(index) ? animations.clips[index] : undefined
      if (previewShare !== undefined && clip && speed[index] !== 0) {
        const samples = animations.currentSamplesAt(index)
        this.#packSamples(samples.map((sample) => ({ ...sample, time: previewShare * sample.clip.duration })))
        batch.write(fadingPose, slot, packed, 4)
      } else if (clip && !animations.isMixed(index) && pose.array[slot * 4 + 3] === 0) {
        // Most of a crowd has no second clip, now or in what was last written.
        const loops = loop[index] !== 0
        const start = startingTime(time[index], clip.duration, speed[index], finished[index] !== 0)
        const shown = timeInClip(start - animations.lead(index, time[index], alpha), clip.duration, loops) || 0
        pack(clip, shown, loops, 1, packed, 0)
        packed[2] = 0
        packed[3] = 0
      } else {
        this.#packSamples(animations.samplesAt(index, alpha))
        batch.write(fadingPose, slot, packed, 4)
      }
      batch.write(pose, slot, packed, 0)
    }
  }

  #packSamples(samples: readonly Readonly<ClipSample>[]): void {
    const sorted = this.#sorted
    // By insertion, since the list is short and `sort` makes garbage.
    for (let i = 0; i < samples.length; i++) {
      let place = i
      for (; place > 0 && sorted[place - 1].weight < samples[i].weight; place--) sorted[place] = sorted[place - 1]
      sorted[place] = samples[i]
    }
    for (let i = 0; i < MAX_CLIPS; i++) {
      if (i < samples.length)
        pack(sorted[i].clip, sorted[i].time, sorted[i].loop, sorted[i].weight, this.#packed, i * 2)
      else pack(undefined, 0, false, Number(i === 0), this.#packed, i * 2)
    }
  }
}

/** With no clip to play, a model shows its first frame. */
function pack(
  clip: Clip | undefined,
  time: number,
  loop: boolean,
  weight: number,
  out: Float32Array,
  at: number,
): void {
  if (!clip || clip.duration === 0) {
    out[at] = 0
    out[at + 1] = weight / 2
    return
  }
  const { first, last, fps } = clip as Md2Clip
  const position = first + time * fps
  const frame = Math.min(last, Math.floor(position))
  out[at] = frame + Math.min(MAX_BLEND, position - frame)
  out[at + 1] = (frame < last ? frame + 1 : loop ? first : last) + weight / 2
}
