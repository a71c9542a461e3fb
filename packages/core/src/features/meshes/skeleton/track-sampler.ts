import { normalizeQuaternion, slerpQuaternion } from '../../../engine.js'
import type { Track } from './skeleton.js'

/** Reads tracks at one time. Those of a clip mostly share their times, so it remembers its last search. */
export class TrackSampler {
  #time = 0
  #times: Float32Array | undefined
  #key = 0
  /** How far the time is from that key to the next, from 0 to 1. */
  #share = 0

  /** `time` is in seconds. Before and after its keys, a track holds still. */
  seek(time: number): void {
    this.#time = time
    this.#times = undefined
  }

  /** Writes a track's value into `out`, from `at` on. */
  sample(track: Track, out: Float64Array, at: number): void {
    const { times, keys, width, interpolation } = track
    if (keys.length === width) {
      for (let i = 0; i < width; i++) out[at + i] = keys[i]
      return
    }
    if (times !== this.#times) this.#search(times)
    if (interpolation === 'CUBICSPLINE') return this.#sampleSpline(track, out, at)
    const from = this.#key * width
    const t = this.#share
    for (let i = 0; i < width; i++) out[at + i] = keys[from + i]
    if (t === 0 || interpolation === 'STEP') return
    if (track.path === 'rotation') slerpQuaternion(out, at, keys, from + 4, t)
    else for (let i = 0; i < width; i++) out[at + i] += (keys[from + width + i] - keys[from + i]) * t
  }

  /** A binary search for the last key at or before the time. */
  #search(times: Float32Array): void {
    const time = this.#time
    let key = 0
    let last = times.length - 1
    while (key < last) {
      const middle = (key + last + 1) >> 1
      if (times[middle] <= time) key = middle
      else last = middle - 1
    }
    const span = key + 1 < times.length ? times[key + 1] - times[key] : 0
    this.#times = times
    this.#key = key
    this.#share = span > 0 ? Math.max(0, (time - times[key]) / span) : 0
  }

  #sampleSpline({ times, keys, width, path }: Track, out: Float64Array, at: number): void {
    const key = this.#key
    const t = this.#share
    const next = Math.min(key + 1, times.length - 1)
    const span = times[next] - times[key]
    const from = (key * 3 + 1) * width
    const to = (next * 3 + 1) * width
    const share = t * t * (3 - 2 * t)
    for (let i = 0; i < width; i++) {
      const bend = (1 - t) * keys[from + width + i] - t * keys[to - width + i]
      out[at + i] = keys[from + i] * (1 - share) + keys[to + i] * share + span * t * (1 - t) * bend
    }
    if (path === 'rotation') normalizeQuaternion(out, at)
  }
}
