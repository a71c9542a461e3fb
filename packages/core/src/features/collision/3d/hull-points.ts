import { cross, dot, minus, unit, type Vec3 } from '../../../engine.js'
import { pointAt, spanningPoints } from './spanning-points.js'

/** Rapier takes seconds over a hull of a few thousand corners, and may then find none. */
export const MAX_HULL_POINTS = 1024

/** A point that is outside the hull by less than this share of the model's size is left out. */
const TOLERANCE = 1e-4

/** A triangle of the hull so far, counter-clockwise from outside. */
interface Face {
  readonly corners: readonly [number, number, number]
  readonly normal: Vec3
  readonly offset: number
  /** The points that lie outside it. Each point is listed by one face only. */
  readonly outside: number[]
  farthest: number
  height: number
}

/** Results by model, since each size of a model has a geometry of its own. */
const known = /* @__PURE__ */ new WeakMap<Float32Array, Float32Array>()

/** At most `MAX_HULL_POINTS` of a model's points, which have its hull or very nearly. A small model stays as it is. */
export function hullPoints(positions: Float32Array): Float32Array {
  if (positions.length <= MAX_HULL_POINTS * 3) return positions
  if (!known.has(positions)) {
    const chosen = chooseCorners(fittedToCube(positions))
    known.set(
      positions,
      Float32Array.from(chosen.flatMap((point) => [...positions.subarray(point * 3, point * 3 + 3)])),
    )
  }
  return known.get(positions)!
}

/** Stretching changes no corner of a hull, and makes the tolerance hold along each axis of a thin model. */
function fittedToCube(positions: Float32Array): Float32Array {
  const low = [Infinity, Infinity, Infinity]
  const high = [-Infinity, -Infinity, -Infinity]
  positions.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value)
    high[i % 3] = Math.max(high[i % 3], value)
  })
  return positions.map((value, i) => (value - low[i % 3]) / (high[i % 3] - low[i % 3] || 1))
}

/** Quickhull, which adds the farthest point first, so that it can stop early with the corners that matter most. */
function chooseCorners(positions: Float32Array): number[] {
  const chosen = spanningPoints(positions)
  if (chosen.length < 4) return chosen
  const points = Array.from({ length: positions.length / 3 }, (_, point) => pointAt(positions, point))
  const [a, b, c, d] = chosen
  // Two faces back to back are the hull of three points, and the fourth then makes it solid.
  let faces = [faceOf(points, a, b, c), faceOf(points, a, c, b)]
  faces = withCorner(points, faces, d)
  assign(points, points.keys(), faces)
  while (chosen.length < MAX_HULL_POINTS) {
    const { farthest, height } = faces.reduce((highest, face) => (face.height > highest.height ? face : highest))
    if (height === 0) break
    chosen.push(farthest)
    faces = withCorner(points, faces, farthest)
  }
  return chosen
}

/** Replaces the faces that a point can see with a fan from it to their rim. */
function withCorner(points: readonly Vec3[], faces: readonly Face[], corner: number): Face[] {
  const isSeen = (face: Face): boolean => heightAbove(face, points[corner]) > 1e-12
  const seen = faces.filter(isSeen)
  const edges = seen.flatMap(({ corners }) => corners.map((from, i) => ({ from, to: corners[(i + 1) % 3] })))
  const keys = new Set(edges.map(({ from, to }) => from * points.length + to))
  const rim = edges.filter(({ from, to }) => !keys.has(to * points.length + from))
  const fan = rim.map(({ from, to }) => faceOf(points, from, to, corner))
  for (const { outside } of seen) assign(points, outside, fan)
  return [...faces.filter((face) => !isSeen(face)), ...fan]
}

/** Gives each point to the face that it is farthest outside of, if there is one. */
function assign(points: readonly Vec3[], candidates: Iterable<number>, faces: readonly Face[]): void {
  for (const point of candidates) {
    let best: Face | undefined
    let greatest = TOLERANCE
    for (const face of faces) {
      const height = heightAbove(face, points[point])
      if (!(height > greatest)) continue
      best = face
      greatest = height
    }
    best?.outside.push(point)
    if (!best || greatest <= best.height) continue
    best.farthest = point
    best.height = greatest
  }
}

function faceOf(points: readonly Vec3[], a: number, b: number, c: number): Face {
  const normal = unit(cross(minus(points[b], points[a]), minus(points[c], points[a])))
  return { corners: [a, b, c], normal, offset: dot(normal, points[a]), outside: [], farthest: -1, height: 0 }
}

function heightAbove({ normal, offset }: Face, point: Vec3): number {
  return dot(normal, point) - offset
}
