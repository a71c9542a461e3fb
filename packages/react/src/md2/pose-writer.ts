import {
  Animator,
  fadingWeight,
  MAX_FADING_CLIPS,
  Playback,
  startingTime,
  timeInClip,
  type Md2Clip,
  type WorldInternals,
} from '#core'
import type { Md2Batch } from './md2-material.js'

/** Keeps a blend from rounding up to the next frame number in a 32-bit float. */
const MAX_BLEND = 0.9995

/**
 * Turns each character's `Animator` into what the vertex shader blends: the current clip, and up to three that are
 * fading out. A clip is two floats: the frame it is at plus the blend towards the next, and that next frame plus half
 * the clip's weight.
 */
export class PoseWriter {
  readonly #packed = new Float32Array(2 * (1 + MAX_FADING_CLIPS))

  constructor(private readonly world: WorldInternals) {}

  write(batch: Md2Batch): void {
    const { world } = this
    const playback = world.service(Playback)
    const animators = world.registry.store(Animator)
    const [times] = animators.table.numbers('time')
    const loops = animators.table.column('loop')
    const [speeds] = animators.table.numbers('speed')
    const finished = animators.table.column('finished')
    const { alpha } = world.loop
    const lag = (1 - alpha) / world.tickRate
    const packed = this.#packed
    const { pose, fadingPose } = batch.attributes

    for (let slot = 0, { count, owners } = batch; slot < count; slot++) {
      const index = owners[slot]
      const clip = animators.has(index) ? (playback.clips[index] as Md2Clip | undefined) : undefined
      const fade = clip && playback.fades[index]
      // Below zero for a fade that began between ticks, while frames are still short of the last one.
      const elapsed = fade ? fade.elapsed - lag : 0
      const share = fade ? Math.max(0, Math.min(1, elapsed / fade.duration)) : 1
      const time = startingTime(times[index], clip ? clip.duration : 0, speeds[index], finished[index] !== 0)
      pack(clip, time - playback.lead(index, times[index], alpha), loops[index] !== 0, share, packed, 0)
      for (let i = 0, at = 2; i < MAX_FADING_CLIPS; i++, at += 2) {
        const old = fade && i < fade.from.length ? fade.from[i] : undefined
        if (old)
          pack(old.clip as Md2Clip, old.time + elapsed * old.speed, old.loop, fadingWeight(old, share), packed, at)
        else packed[at] = packed[at + 1] = 0
      }
      batch.write(pose, slot, packed, 0)
      batch.write(fadingPose, slot, packed, 4)
    }
  }
}

/** With no clip to play, a model shows its first frame. */
function pack(
  clip: Md2Clip | undefined,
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
  const { first, last } = clip
  const position = first + (timeInClip(time, clip.duration, loop) * clip.fps || 0)
  const frame = Math.min(last, Math.floor(position))
  out[at] = frame + Math.min(MAX_BLEND, position - frame)
  out[at + 1] = (frame < last ? frame + 1 : loop ? first : last) + weight / 2
}
