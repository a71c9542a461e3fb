import type { AnimatorRows } from './animator-rows.js'
import { startingTime, timeInClip, type Clip, type ClipSample } from './clips.js'
import { fadingWeight, type Fade, type PlayingClip } from './fade.js'
import type { Pace } from './paces.js'
import { clipNamed, NO_CLIP } from './playable.js'

/** Says which clips an `Animator` shows at a moment between the last two ticks, at what times and with what weights. */
export class ClipSampler {
  readonly #samples: ClipSample[] = []
  /** For each count, a list of that many of `#samples`. */
  readonly #lists: ClipSample[][] = [[]]
  #count = 0

  constructor(private readonly rows: AnimatorRows) {}

  samplesAt(index: number, alpha: number, withFade: boolean): readonly Readonly<ClipSample>[] {
    const { store, mixes, playables, paces } = this.rows
    this.#count = 0
    if (!store.has(index)) return this.#lists[0]
    const mix = mixes.at(index)
    const share = withFade && mix?.fade ? this.#addFading(index, mix.fade, alpha) : 1
    const playable = playables[index]
    if (!playable || share === 0) return this.#lists[this.#count]

    const { time, speed, loop, finished, duration, blend: point } = store.columns
    const { clip, blend } = playable
    const loops = loop[index] !== 0
    const length = blend ? duration[index] : clip.duration
    const start = startingTime(time[index], length, speed[index], finished[index] !== 0)
    const shown = timeInClip(start - this.lead(index, time[index], alpha), length, loops) || 0
    if (!blend) {
      this.#add(clip, shown, speed[index], loops, share)
      return this.#lists[this.#count]
    }

    if (!mix || Number.isNaN(mix.x)) blend.weigh(point.x[index], point.y[index])
    else if (paces.dt === 0) blend.weigh(mix.x, mix.y)
    else blend.weigh(mix.x + (mix.earlierX - mix.x) * (1 - alpha), mix.y + (mix.earlierY - mix.y) * (1 - alpha))
    const phase = shown / length || 0
    for (let i = 0; i < blend.members.length; i++) {
      const member = blend.members[i].clip
      const memberTime = (loops ? (phase + blend.offsets[i]) % 1 : phase) * member.duration
      this.#add(member, memberTime, (speed[index] * member.duration) / length || 0, loops, share * blend.weights[i])
    }
    return this.#lists[this.#count]
  }

  lead(index: number, time: number, alpha: number): number {
    const { paces } = this.rows
    return time === paces.times[index] ? paces.steps[index] * (1 - alpha) : 0
  }

  weightAt(index: number, alpha: number): number {
    if (!this.rows.layers.has(index) || !this.rows.store.has(index)) return 0
    const mix = this.rows.mixes.at(index)
    if (!mix || Number.isNaN(mix.weight)) return this.rows.startingWeight(index)
    return mix.weight + (mix.earlierWeight - mix.weight) * (1 - alpha)
  }

  /** The clips that the last tick played, for a fade to go on with. An idle layer plays one that has no name. */
  playing(index: number, { time, speed, loop }: Pace): PlayingClip[] {
    const { playables, mixes } = this.rows
    const { name = '', blend } = playables[index] ?? {}
    const mix = mixes.at(index)
    if (!blend || !mix || Number.isNaN(mix.x)) return [{ name, time: time || 0, speed, loop, weight: 1 }]
    blend.weigh(mix.x, mix.y)
    const length = blend.duration
    return blend.members.map(({ name: memberName, clip }, i) => ({
      name: memberName,
      time: ((time / length || 0) + (loop ? blend.offsets[i] : 0)) * clip.duration,
      speed: (speed * clip.duration) / length || 0,
      loop,
      weight: blend.weights[i],
    }))
  }

  /** Gives the share that is left for the current clip. */
  #addFading(index: number, fade: Fade, alpha: number): number {
    const { bindings, paces } = this.rows
    const set = bindings.clipSetAt(index)
    // Below zero for a fade that began between ticks, while frames are still short of the last one.
    const elapsed = fade.elapsed - (1 - alpha) * paces.dt
    const share = Math.max(0, Math.min(1, elapsed / fade.duration))
    for (let i = 0; set && i < fade.from.length; i++) {
      const old = fade.from[i]
      const clip = clipNamed(set, old.name)
      if (!clip) continue
      const time = timeInClip(old.time + elapsed * old.speed, clip.duration, old.loop) || 0
      this.#add(clip, time, old.speed, old.loop, fadingWeight(old, share))
    }
    return share
  }

  #add(clip: Clip, time: number, speed: number, loop: boolean, weight: number): void {
    if (!(weight > 0) || clip === NO_CLIP) return
    if (this.#count === this.#samples.length) {
      this.#samples.push({ clip, time, speed, loop, weight })
      this.#lists.push([...this.#samples])
    }
    const sample = this.#samples[this.#count++]
    sample.clip = clip
    sample.time = time
    sample.speed = speed
    sample.loop = loop
    sample.weight = weight
  }
}
