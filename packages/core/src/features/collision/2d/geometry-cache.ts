import type { ColliderValues } from '../shared/collider-schema.js'
import { Geometry2D } from './geometry-2d.js'

/** Beyond this many, shapes are too varied for sharing to pay, and the cache is emptied. */
const MAX_SHARED = 256

/**
 * Shares one geometry among equal rects and circles. Levels repeat a few thousands of times, and a shared one stays in
 * the processor's cache.
 */
export class GeometryCache {
  readonly #geometries = new Map<string, Geometry2D>()

  constructor(private readonly upAxis: 1 | 2) {}

  /** The geometry of a collider under a world matrix. One that `isShared` must not be changed. */
  get(values: Readonly<ColliderValues>, m: Float64Array): Geometry2D {
    const { shape, size, radius, offset } = values
    const up = this.upAxis
    const isUpright = shape !== 'polygon' && m[up] === 0 && m[up * 3] === 0
    const extent = shape === 'circle' ? radius : `${size.x} ${size.y}`
    const key = isUpright ? `${extent} ${offset.x} ${offset.y} ${m[0]} ${m[up * 4]}` : undefined
    let geometry = key && this.#geometries.get(key)
    if (geometry) return geometry
    geometry = new Geometry2D(values, offset)
    geometry.setAxes(m, up)
    if (!key) return geometry
    if (this.#geometries.size === MAX_SHARED) this.#geometries.clear()
    geometry.isShared = true
    this.#geometries.set(key, geometry)
    return geometry
  }
}
