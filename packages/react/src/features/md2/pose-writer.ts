import {
  Animator,
  MAX_FADING_CLIPS,
  Playback,
  startingTime,
  timeInClip,
  type Animations,
  type Clip,
  type World,
} from '#core'
import type { Md2Clip } from '#core/features/md2/md2-clips.js'
import type { Batch } from '../../engine.js'

/** Keeps a blend from rounding up to the next frame number in a 32-bit float. */
const MAX_BLEND = 0.9995

/**
 * Turns each character's `Animator` into what the vertex shader blends: the current clip, and up to three that are
 * fading out. A clip is two floats: the frame it is at plus the blend towards the next, and that next frame plus half
 * the clip's weight.
 */
export class PoseWriter {
  readonly #packed = new Float32Array(2 * (1 + MAX_FADING_CLIPS))

  readonly #animations: Animations

  constructor(private readonly world: World) {
    this.#animations = world.service(Playback)
  }

  write(batch: Batch): void {
    const packed = this.#packed
    const animations = this.#animations
    const { alpha } = this.world
    const animators = this.world.store(Animator)
    const { time, speed, loop, finished } = animators.columns
    const { pose, fadingPose } = batch.attributes
    for (let slot = 0, { count, owners } = batch; slot < count; slot++) {
      const index = owners[slot]
      const clip = animators.has(index) ? animations.clips[index] : undefined
      // The first fading clip is the last to go. Most of a crowd has none, now or in what was last written.
      if (clip && !animations.isFading(index) && pose.array[slot * 4 + 3] === 0) {
        const loops = loop[index] !== 0
        const start = startingTime(time[index], clip.duration, speed[index], finished[index] !== 0)
        const shown = timeInClip(start - animations.lead(index, time[index], alpha), clip.duration, loops) || 0
        pack(clip, shown, loops, 1, packed, 0)
        packed[2] = 0
        packed[3] = 0
      } else {
        const blend = animations.blendAt(index)
        for (let i = 0; i < blend.length; i++) {
          const sample = blend[i]
          pack(
            i > 0 && sample.weight === 0 ? undefined : sample.clip,
            sample.time,
            sample.loop,
            sample.weight,
            packed,
            i * 2,
          )
        }
        batch.write(fadingPose, slot, packed, 4)
      }
      batch.write(pose, slot, packed, 0)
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
