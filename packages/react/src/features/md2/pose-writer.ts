import { MAX_FADING_CLIPS, Playback, type Animations, type ClipSample, type World } from '#core'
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

  constructor(world: World) {
    this.#animations = world.service(Playback)
  }

  write(batch: Batch): void {
    const packed = this.#packed
    const { pose, fadingPose } = batch.attributes
    for (let slot = 0, { count, owners } = batch; slot < count; slot++) {
      const blend = this.#animations.blendAt(owners[slot])
      for (let i = 0; i < blend.length; i++) pack(blend[i], packed, i * 2)
      batch.write(pose, slot, packed, 0)
      batch.write(fadingPose, slot, packed, 4)
    }
  }
}

/** With no clip to play, a model shows its first frame. */
function pack(sample: Readonly<ClipSample>, out: Float32Array, at: number): void {
  const { time, loop, weight } = sample
  const clip = sample.clip as Md2Clip | undefined
  if (!clip || clip.duration === 0) {
    out[at] = 0
    out[at + 1] = weight / 2
    return
  }
  const { first, last } = clip
  const position = first + time * clip.fps
  const frame = Math.min(last, Math.floor(position))
  out[at] = frame + Math.min(MAX_BLEND, position - frame)
  out[at + 1] = (frame < last ? frame + 1 : loop ? first : last) + weight / 2
}
