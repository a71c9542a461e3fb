import type { ColliderValues } from '../shared/collider-schema.js'
import { Figure } from './figure.js'

/** Beyond this many, shapes are too varied for sharing to pay, and the list starts afresh. */
const MAX_SHARED = 256

/** Levels repeat a few rects and circles thousands of times. One figure for each stays in the processor's cache. */
export class SharedFigures {
  readonly #figures = new Map<string, Figure>()

  constructor(private readonly upAxis: 1 | 2) {}

  /** A figure under a world matrix. One that `isShared` must not be changed. */
  get(values: Readonly<ColliderValues>, m: Float64Array): Figure {
    const { shape, size, radius, offset } = values
    const up = this.upAxis
    const isUpright = shape !== 'polygon' && m[up] === 0 && m[up * 3] === 0
    const extent = shape === 'circle' ? radius : `${size.x} ${size.y}`
    const key = isUpright ? `${extent} ${offset.x} ${offset.y} ${m[0]} ${m[up * 4]}` : undefined
    let figure = key && this.#figures.get(key)
    if (figure) return figure
    figure = new Figure(values, offset)
    figure.setAxes(m, up)
    if (!key) return figure
    if (this.#figures.size === MAX_SHARED) this.#figures.clear()
    this.#figures.set(key, Object.assign(figure, { isShared: true }))
    return figure
  }
}
