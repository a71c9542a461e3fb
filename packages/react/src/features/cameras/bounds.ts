import { Box3, Matrix4, type Vector3 } from 'three'
import { axisOf, Extents, type CameraBounds } from '#core'
import type { View } from '../../engine.js'

const AXES = ['x', 'y', 'z'] as const

/** The box that a `FollowCamera` keeps to, in world space. It is infinite along an axis that has no limit. */
export class Bounds {
  readonly #box = new Box3()
  readonly #matrix = new Matrix4()

  constructor(private readonly view: View) {}

  /**
   * Takes the box from a `bounds` field, and gives what is wrong with that, if anything. The name of an entity that has
   * no extent, as while a tile map loads, sets no limit.
   */
  read(bounds: CameraBounds | null): string | undefined {
    const { min, max } = this.#box
    min.setScalar(-Infinity)
    max.setScalar(Infinity)
    if (bounds == null) return undefined
    if (typeof bounds === 'string') {
      this.#readExtent(bounds)
      return undefined
    }
    if (Array.isArray(bounds)) {
      min.set(bounds.length === 4 ? bounds[0] : NaN, bounds[1], -Infinity)
      max.set(bounds[2], bounds[3], Infinity)
    } else {
      const corners = Object(bounds) as { min?: unknown; max?: unknown }
      readCorner(corners.min, min)
      readCorner(corners.max, max)
    }
    if (isRange(min.x, max.x) && isRange(min.y, max.y) && isRange(min.z, max.z)) return undefined
    return (
      `has bounds ${JSON.stringify(bounds)}. ` +
      'Give [minX, minY, maxX, maxY] or { min, max }, each min no greater than its max, or the name of a tile map.'
    )
  }

  /** Moves `point` until the box of `halfSize` round it is inside the bounds. Where that is too large, it is centred. */
  confine(point: Vector3, halfSize: Vector3): Vector3 {
    const { min, max } = this.#box
    point.x = confine(point.x, min.x + halfSize.x, max.x - halfSize.x)
    point.y = confine(point.y, min.y + halfSize.y, max.y - halfSize.y)
    point.z = confine(point.z, min.z + halfSize.z, max.z - halfSize.z)
    return point
  }

  #readExtent(name: string): void {
    const { world, poses } = this.view
    const entity = name === '' ? undefined : world.resolve(name)
    const extent = entity && world.service(Extents).get(entity)
    if (!extent) return
    const { min, max } = this.#box
    const index = world.entities.indexOf(entity)
    min.set(extent.minX, extent.minY, 0)
    max.set(extent.maxX, extent.maxY, 0)
    poses.copyMatrix(index, this.#matrix.elements)
    this.#box.applyMatrix4(this.#matrix)
    // An extent is flat, so it sets no limit on the world axis that is closest to its own z axis.
    const { elements } = this.#matrix
    const x = Math.abs(elements[8])
    const y = Math.abs(elements[9])
    const z = Math.abs(elements[10])
    let freeAxis = y >= x ? 1 : 0
    if (z >= x && z >= y) freeAxis = 2
    min.setComponent(freeAxis, -Infinity)
    max.setComponent(freeAxis, Infinity)
  }
}

/** z may be left out. Any other part that is not a number becomes NaN, which fails `isRange`. */
function readCorner(corner: unknown, out: Vector3): void {
  const isVector = typeof corner === 'object' && corner !== null
  for (let i = 0; i < 3; i++) {
    const value = isVector ? axisOf(corner, AXES[i], i) : undefined
    if (i < 2 || value !== undefined) out.setComponent(i, typeof value === 'number' ? value : NaN)
  }
}

function isRange(min: unknown, max: unknown): boolean {
  return typeof min === 'number' && typeof max === 'number' && min <= max && min < Infinity && max > -Infinity
}

function confine(value: number, low: number, high: number): number {
  if (low > high) return (low + high) / 2
  return value < low ? low : value > high ? high : value
}
