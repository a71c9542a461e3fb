import { IndexSet } from '../../base/index-set.js'
import { stepNumber } from '../../base/math/steps.js'
import type { Fade } from './fade.js'

/** What an `Animator` remembers while it fades, blends or is a layer. It is part of the simulation. */
export interface SavedMix {
  fade: Fade | undefined
  /** The point that a blend has reached on its way to `blend`. NaN until a tick has played the blend. */
  x: number
  y: number
  /** Which clip of the blend gives the events. */
  leader: number
  /** The weight that a layer has reached. NaN until a tick has played the layer. */
  weight: number
}

/** With the values of the tick before, which only frames need. */
export interface Mix extends SavedMix {
  earlierX: number
  earlierY: number
  earlierWeight: number
}

const NO_MIX: SavedMix = { fade: undefined, x: NaN, y: NaN, leader: 0, weight: NaN }

/** A blend this near to its point has arrived. */
const ARRIVAL_GAP = 1e-4

/** The mixes of a world's animators, by entity index. Most of a crowd has none. */
export class Mixes {
  /** Those that may have a fade. */
  readonly #fading: IndexSet
  readonly #mixes: (Mix | undefined)[] = []

  constructor(capacity: number) {
    this.#fading = new IndexSet(capacity)
  }

  at(index: number): Mix | undefined {
    return index < this.#mixes.length ? this.#mixes[index] : undefined
  }

  ensure(index: number): Mix {
    if (!this.at(index)) this.set(index, NO_MIX)
    return this.#mixes[index]!
  }

  set(index: number, saved: SavedMix | undefined): void {
    if (!saved && index >= this.#mixes.length) return
    while (this.#mixes.length <= index) this.#mixes.push(undefined)
    this.#mixes[index] = undefined
    if (!saved) return
    const { fade, x, y, leader, weight } = saved
    this.#mixes[index] = { fade: undefined, x, y, leader, weight, earlierX: x, earlierY: y, earlierWeight: weight }
    this.setFade(index, fade && { ...fade })
  }

  /** A copy for a save, or `undefined` where there is nothing to remember. */
  save(index: number): SavedMix | undefined {
    const mix = this.at(index)
    if (!mix || (!mix.fade && Number.isNaN(mix.x) && Number.isNaN(mix.weight))) return undefined
    const { fade, x, y, leader, weight } = mix
    return { fade: fade && { ...fade }, x, y, leader, weight }
  }

  setFade(index: number, fade: Fade | undefined): void {
    if (!fade && !this.at(index)) return
    this.ensure(index).fade = fade
    if (fade) this.#fading.add(index)
  }

  advanceFades(dt: number): void {
    const fading = this.#fading
    for (let n = fading.size - 1; n >= 0; n--) {
      const index = fading.items[n]
      const mix = this.#mixes[index]
      if (mix?.fade) {
        mix.fade.elapsed += dt
        // Frames lag a tick behind, so a fade is kept for one tick past its end.
        if (mix.fade.elapsed < mix.fade.duration + dt) continue
        mix.fade = undefined
      }
      fading.flags[index] = 0
      fading.items[n] = fading.items[--fading.size]
    }
  }
}

/** Moves a blend's point towards x and y, so that it has gone most of the way after `fade` seconds. */
export function easePoint(mix: Mix, x: number, y: number, dt: number, fade: number): void {
  const isNew = Number.isNaN(mix.x)
  mix.earlierX = isNew ? x : mix.x
  mix.earlierY = isNew ? y : mix.y
  if (dt === 0 && !isNew) return
  const isNear = Math.abs(x - mix.earlierX) + Math.abs(y - mix.earlierY) < ARRIVAL_GAP
  const kept = fade > 0 && !isNear ? fade / (fade + 3 * dt) : 0
  mix.x = x + (mix.earlierX - x) * kept
  mix.y = y + (mix.earlierY - y) * kept
}

/** Moves a layer's weight towards `wanted`, from 0 to 1 in `fade` seconds. */
export function easeWeight(mix: Mix, wanted: number, dt: number, fade: number): void {
  const most = dt > 0 && !(fade > 0) ? Infinity : dt / fade || 0
  mix.earlierWeight = mix.weight
  mix.weight = stepNumber(mix.weight, wanted, most)
}
