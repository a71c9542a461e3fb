import earcut from 'earcut'
import { axisOf, type Point } from '#core'

/** The `points` of a line or a polygon, with those that repeat left out. A polygon's go round anticlockwise. */
export class Outline {
  /** Three numbers for each point. */
  readonly points: number[] = []
  readonly count: number
  readonly isFinite: boolean
  #triangles: readonly number[] | undefined

  constructor(given: readonly Point[], isPolygon: boolean) {
    const { points } = this
    for (const point of given) {
      // The shader has 32 bits, and cannot give a direction to a segment whose ends are the same in those.
      points.push(coordinate(point, 'x', 0), coordinate(point, 'y', 1), isPolygon ? 0 : coordinate(point, 'z', 2))
      if (points.length > 3 && this.#isLast(points.length - 6)) points.length -= 3
    }
    if (isPolygon && points.length > 3 && this.#isLast(0)) points.length -= 3
    this.count = points.length / 3
    this.isFinite = points.every(Number.isFinite)
    if (isPolygon && this.#signedArea() < 0) this.#reverse()
  }

  /** Three point numbers for each triangle of a polygon. */
  get triangles(): readonly number[] {
    this.#triangles ??= earcut(this.points, undefined, 3)
    return this.#triangles
  }

  /** Whether a place is inside the polygon. */
  contains(x: number, y: number): boolean {
    const { points } = this
    let isInside = false
    for (let to = 0, from = points.length - 3; to < points.length; from = to, to += 3) {
      if (points[from + 1] > y === points[to + 1] > y) continue
      const share = (y - points[from + 1]) / (points[to + 1] - points[from + 1])
      if (x < points[from] + share * (points[to] - points[from])) isInside = !isInside
    }
    return isInside
  }

  #isLast(at: number): boolean {
    const { points } = this
    const last = points.length - 3
    return points[at] === points[last] && points[at + 1] === points[last + 1] && points[at + 2] === points[last + 2]
  }

  #signedArea(): number {
    const { points } = this
    let sum = 0
    for (let to = 0, from = points.length - 3; to < points.length; from = to, to += 3)
      sum += points[from] * points[to + 1] - points[to] * points[from + 1]
    return sum / 2
  }

  #reverse(): void {
    // Reversing the numbers turns each point into z, y, x, and z is 0.
    const points = this.points.reverse()
    for (let at = 0; at < points.length; at += 3) {
      points[at] = points[at + 2]
      points[at + 2] = 0
    }
  }
}

const coordinate = (point: Point, axis: string, place: number): number =>
  Math.fround(Number(axisOf(point, axis, place) ?? 0))

const ofLines = /* @__PURE__ */ new WeakMap<readonly Point[], Outline>()
const ofPolygons = /* @__PURE__ */ new WeakMap<readonly Point[], Outline>()

/** The lists of a field are frozen, and shared by entities that were given equal ones, so each is worked out once. */
export function outlineOf(points: readonly Point[], isPolygon: boolean): Outline {
  const known = isPolygon ? ofPolygons : ofLines
  if (!known.has(points)) known.set(points, new Outline(points, isPolygon))
  return known.get(points)!
}
