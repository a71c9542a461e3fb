import { multiplyQuaternion, POSE_SIZE, slerpQuaternion, type ClipSample } from '../../../engine.js'
import type { Skeleton, SkeletonClip, Track } from './skeleton.js'
import { TrackSampler } from './track-sampler.js'

/** What one `Animator` puts into a pose. */
export interface PoseLayer {
  /** The first `count` are in use. Their clips are for the pose's skeleton. */
  readonly samples: readonly Readonly<ClipSample>[]
  readonly count: number
  /** How much it counts against the pose beneath, from 0 to 1. */
  readonly influence: number
  readonly isAdditive: boolean
  /** It moves the nodes from `first` up to, but not including, `end`. */
  readonly first: number
  readonly end: number
}

/**
 * Blends clips into the values of a pose, by the same rules as three.js's mixer: each clip is blended into those before it
 * by its share of the weights so far, and what is left of the weight goes to the pose beneath.
 */
export class ClipBlender {
  /** Laid out as `Skeleton.rest` is. */
  readonly values: Float64Array
  readonly #sampler = new TrackSampler()
  readonly #startSampler = new TrackSampler()
  readonly #sample: Float64Array
  /** The blend of a layer's clips so far. */
  readonly #blended: Float64Array
  /** For each track, by its `at`: the sum of the weights in `#blended`. It is 0 between layers. */
  readonly #totals: Float64Array
  /** The tracks that have a total. */
  readonly #touched: Track[] = []
  readonly #turn = new Float64Array(4)

  constructor(private readonly skeleton: Skeleton) {
    this.values = skeleton.rest.slice()
    this.#sample = new Float64Array(skeleton.rest.length)
    this.#blended = new Float64Array(skeleton.rest.length)
    this.#totals = new Float64Array(skeleton.rest.length)
  }

  /** Puts these nodes, and all morph weights, at rest. */
  reset(nodes: Int32Array): void {
    const { values } = this
    const { rest, parents } = this.skeleton
    if (nodes.length * 8 > parents.length) return values.set(rest)
    for (let n = 0; n < nodes.length; n++) {
      for (let at = nodes[n] * POSE_SIZE, end = at + POSE_SIZE; at < end; at++) values[at] = rest[at]
    }
    for (let at = parents.length * POSE_SIZE; at < rest.length; at++) values[at] = rest[at]
  }

  apply(layer: PoseLayer, nodes: Int32Array): void {
    const { samples, count, influence, isAdditive, first, end } = layer
    if (influence === 0) return
    const replaces = count === 1 && !isAdditive && samples[0].weight * influence === 1
    const sampler = this.#sampler
    let touchedCount = 0
    for (let s = 0; s < count; s++) {
      const { time, weight } = samples[s]
      const clip = samples[s].clip as SkeletonClip
      sampler.seek(time)
      for (let n = 0; n < nodes.length; n++) {
        const node = nodes[n]
        if (node < first || node >= end) continue
        const tracks = clip.tracks[node]
        for (let t = 0; t < tracks.length; t++) {
          const track = tracks[t]
          if (replaces) sampler.sample(track, this.values, track.at)
          else if (isAdditive) this.#add(track, clip, weight * influence)
          else if (this.#blendIn(track, weight)) this.#touched[touchedCount++] = track
        }
      }
    }
    for (let i = 0; i < touchedCount; i++) {
      const track = this.#touched[i]
      mix(track, this.values, this.#blended, this.#totals[track.at] * influence)
      this.#totals[track.at] = 0
    }
  }

  /** Says whether it is the first for its property. */
  #blendIn(track: Track, weight: number): boolean {
    const before = this.#totals[track.at]
    this.#totals[track.at] = before + weight
    this.#sampler.sample(track, before === 0 ? this.#blended : this.#sample, track.at)
    if (before > 0) mix(track, this.#blended, this.#sample, weight / (before + weight))
    return before === 0
  }

  #add(track: Track, { duration }: SkeletonClip, weight: number): void {
    const { at, width } = track
    const { values } = this
    const sample = this.#sample
    const start = this.#blended
    this.#sampler.sample(track, sample, at)
    if (duration > 0) this.#startSampler.sample(track, start, at)
    else for (let i = at; i < at + width; i++) start[i] = this.skeleton.rest[i]
    if (track.path !== 'rotation') {
      for (let i = at; i < at + width; i++) values[i] += (sample[i] - start[i]) * weight
      return
    }
    const turn = this.#turn
    for (let i = 0; i < 3; i++) start[at + i] = -start[at + i]
    multiplyQuaternion(start, at, sample, at)
    turn.fill(0)
    turn[3] = 1
    slerpQuaternion(turn, 0, start, at, weight)
    multiplyQuaternion(values, at, turn, 0)
  }
}

/** Moves a track's value in `out` a share of the way to its value in `to`. */
function mix({ at, width, path }: Track, out: Float64Array, to: Float64Array, share: number): void {
  // Weights that sum to 1 may fall short of it by a rounding error.
  if (share > 1 - 1e-12) for (let i = at; i < at + width; i++) out[i] = to[i]
  else if (path === 'rotation') slerpQuaternion(out, at, to, at, share)
  else for (let i = at; i < at + width; i++) out[i] += (to[i] - out[i]) * share
}
