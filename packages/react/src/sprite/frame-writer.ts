import { Animator, Playback, startingTime, type FrameClip, type WorldInternals } from '#core'
import type { SpanBuffer } from './sprite-buffers.js'
import { SPOT_SIZE } from './sprite-layout.js'
import type { SpriteRows } from './sprite-rows.js'

/** Sums of tick lengths fall a hair short of the moment at which a frame ends. */
const TIME_TOLERANCE = 1e-9

/** The frame of a clip at a time within it. */
function frameAt({ frames, ends, rate }: FrameClip, time: number): number {
  let step = (time * rate) | 0
  if (rate === 0) {
    for (let last = ends.length - 1; step < last;) {
      const middle = (step + last) >> 1
      if (ends[middle] > time) last = middle
      else step = middle + 1
    }
  }
  return frames[step < 0 ? 0 : step < frames.length ? step : frames.length - 1]
}

/** Writes each sprite's frame as of the last tick. This loop runs over every sprite, so it is kept plain. */
export function writeFrames(
  world: WorldInternals,
  { arts, stills, isPinned }: SpriteRows,
  owners: Uint32Array,
  count: number,
  spots: SpanBuffer,
): void {
  const { clips } = world.service(Playback)
  const animators = world.registry.store(Animator)
  const [times] = animators.table.numbers('time')
  const [speeds] = animators.table.numbers('speed')
  const finished = animators.table.column('finished')
  const loops = animators.table.column('loop')
  const names = animators.table.column('clip')
  const { array } = spots
  let first = -1
  let last = -1
  for (let slot = 0; slot < count; slot++) {
    const index = owners[slot]
    const art = arts[index]!
    const clip = clips[index] as FrameClip | undefined
    let frame = stills[index]
    if (clip?.frames && animators.has(index) && (isPinned[index] === 0 || names[index] !== '')) {
      const time = times[index] || startingTime(0, clip.duration, speeds[index], finished[index] !== 0)
      const hasWrapped = time + TIME_TOLERANCE >= clip.duration && loops[index] !== 0 && speeds[index] > 0
      frame = frameAt(clip, hasWrapped ? 0 : time + TIME_TOLERANCE)
      if (frame >= art.frames.length) frame = art.numberOf(frame, world.entities.at[index])
    }
    const at = slot * SPOT_SIZE + 3
    if (array[at] === art.firstRow + frame) continue
    array[at] = art.firstRow + frame
    if (first < 0) first = slot
    last = slot
  }
  if (first >= 0) spots.noteWritten(first, last)
}
