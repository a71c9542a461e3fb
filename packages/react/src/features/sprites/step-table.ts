import { grown } from '#core'
import type { FrameClip } from '#core/features/sprites/sprite-clips.js'
import type { SpriteAtlas } from './sprite-atlas.js'

/** In seconds. This near to a change of frame, the frame is always worked out anew. */
const MARGIN = 1e-6

/** The step of a sprite whose frame has to be worked out. No time is within it. */
export const UNKNOWN = 0
/** The step of a sprite that plays no clip. Every time is within it. */
export const RESTING = 1

/**
 * The steps of the clips that sprites play, one clip after another. A step is one showing of one frame. A crowd shares
 * them, so a sprite's place in its clip is one number.
 */
export class StepTable {
  /** Two numbers for each step: the times between which it certainly shows. */
  spans: Float64Array = Float64Array.of(NaN, NaN, -Infinity, Infinity)
  /** For each step, the row of its frame in the `FrameTable`. */
  rows: Float32Array = new Float32Array(RESTING + 1)
  /** For each step, the one that follows it. A clip's first follows its last. */
  nexts: Int32Array = new Int32Array(RESTING + 1)
  size = RESTING + 1
  #firstSteps = new WeakMap<SpriteAtlas, WeakMap<FrameClip, number>>()

  /** The first step of a clip, as it shows the frames of an atlas. The clip is added if it is new. */
  firstStepOf(clip: FrameClip, atlas: SpriteAtlas): number {
    const known = this.#firstSteps.get(atlas)?.get(clip)
    if (known !== undefined) return known
    const { frames, ends } = clip
    const first = this.size
    this.size += frames.length
    this.spans = grown(this.spans, this.size * 2).fill(NaN, first * 2, this.size * 2)
    this.rows = grown(this.rows, this.size)
    this.nexts = grown(this.nexts, this.size)
    for (let i = 0; i < frames.length; i++) {
      this.nexts[first + i] = first + ((i + 1) % frames.length)
      // A frame that the image lacks gets no span, so that it is worked out, and reported.
      if (frames[i] >= atlas.frames.length) continue
      this.spans[(first + i) * 2] = (i > 0 ? ends[i - 1] : 0) + MARGIN
      this.spans[(first + i) * 2 + 1] = ends[i] - MARGIN
      this.rows[first + i] = atlas.firstRow + frames[i]
    }
    this.#firstSteps.set(atlas, (this.#firstSteps.get(atlas) ?? new WeakMap()).set(clip, first))
    return first
  }

  clear(): void {
    this.size = RESTING + 1
    this.#firstSteps = new WeakMap()
  }
}
