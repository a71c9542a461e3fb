import { cos, sin } from '../../engine.js'
import type { TiledObject, TiledPoint } from '../../formats.js'
import type { TilePlacement } from './grid-tiles.js'
import type { CellRange } from './grid.js'

/** An ellipse, or the two ends of a capsule, become a polygon of this many sides. */
const ROUND_SIDES = 24

/** How thick a polyline is, in pixels. */
export const LINE_WIDTH = 1

/** A shape that collides, in Tiled's pixels. Its box says all about a rect or a circle. */
export interface Solid extends CellRange {
  readonly shape: 'rect' | 'circle' | 'polygon'
  /** Of a polygon, from the centre of the box. */
  readonly corners?: readonly TiledPoint[] | undefined
  readonly oneWay: boolean
}

/** Takes a position in the space that objects were drawn in to pixels. */
export type Project = (x: number, y: number) => TiledPoint

/** Drops the error of rounding, so that edges which should meet do. */
export const tidy = (value: number): number => Math.round(value * 2 ** 30) / 2 ** 30 + 0

export function place({ a, b, c, d, x, y }: TilePlacement, point: TiledPoint): TiledPoint {
  return { x: x + a * point.x + c * point.y, y: y + b * point.x + d * point.y }
}

/** Turns clockwise by `degrees` about the origin, then moves to a point. */
export function turnedTo({ x, y }: TiledPoint, degrees: number): TilePlacement {
  const [cosine, sine] = [cos((degrees * Math.PI) / 180), sin((degrees * Math.PI) / 180)]
  return { a: cosine, b: sine, c: -sine, d: cosine, x, y }
}

export function boxAround(points: readonly TiledPoint[]): CellRange {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity }
  for (const { x, y } of points.length > 0 ? points : [{ x: 0, y: 0 }]) {
    box.minX = Math.min(box.minX, tidy(x))
    box.minY = Math.min(box.minY, tidy(y))
    box.maxX = Math.max(box.maxX, tidy(x))
    box.maxY = Math.max(box.maxY, tidy(y))
  }
  return box
}

export const centerOf = ({ minX, minY, maxX, maxY }: CellRange): TiledPoint => ({
  x: (minX + maxX) / 2,
  y: (minY + maxY) / 2,
})

export function cornersOf({ minX, minY, maxX, maxY }: CellRange): TiledPoint[] {
  return [minY, minY, maxY, maxY].map((y, i) => ({ x: i % 3 === 0 ? minX : maxX, y }))
}

export function moved(solid: Solid, x: number, y: number): Solid {
  const { shape, corners, oneWay, minX, minY, maxX, maxY } = solid
  return { shape, corners, oneWay, minX: minX + x, minY: minY + y, maxX: maxX + x, maxY: maxY + y }
}

/** An object's outline in pixels, from its position and before its rotation. */
export function outlineOf(object: TiledObject, project: Project): TiledPoint[] {
  const { width, height, shape } = object
  let points = 'points' in object ? object.points : cornersOf({ minX: 0, minY: 0, maxX: width, maxY: height })
  if (shape === 'point') points = []
  if (shape === 'ellipse') points = roundedBox(width, height, width / 2, height / 2)
  if (shape === 'capsule') points = roundedBox(width, height, Math.min(width, height) / 2, Math.min(width, height) / 2)
  if (shape === 'text') return points
  const origin = project(0, 0)
  return points.map(({ x, y }) => project(x, y)).map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }))
}

function roundedBox(width: number, height: number, radiusX: number, radiusY: number): TiledPoint[] {
  const steps = ROUND_SIDES / 4
  const points: TiledPoint[] = []
  cornersOf({ minX: radiusX, minY: radiusY, maxX: width - radiusX, maxY: height - radiusY }).forEach(({ x, y }, i) => {
    for (let step = 0; step <= steps; step++) {
      const angle = ((i + 2 + step / steps) * Math.PI) / 2
      points.push({ x: tidy(x + radiusX * cos(angle)), y: tidy(y + radiusY * sin(angle)) })
    }
  })
  return points.filter(({ x, y }, i) => x !== points.at(i - 1)!.x || y !== points.at(i - 1)!.y)
}

/** The simplest solid with this outline, or none if it has no area. */
export function solidOf(outline: readonly TiledPoint[], oneWay: boolean, isEllipse: boolean = false): Solid[] {
  const box = boxAround(outline)
  const [width, height] = [box.maxX - box.minX, box.maxY - box.minY]
  if (outline.length < 3 || !(width > 0 && height > 0)) return []
  const center = centerOf(box)
  const corners = outline.map(({ x, y }) => ({ x: tidy(x - center.x), y: tidy(y - center.y) }))
  const radius = Math.hypot(corners[0].x, corners[0].y)
  if (isEllipse && corners.every(({ x, y }) => Math.abs(Math.hypot(x, y) - radius) < 1e-6)) {
    const round = cornersOf({ minX: -radius, minY: -radius, maxX: radius, maxY: radius })
    return [moved({ ...boxAround(round), shape: 'circle', oneWay }, center.x, center.y)]
  }
  const area = corners.reduce((sum, { x, y }, i) => sum + (corners.at(i - 1)!.x * y - corners.at(i - 1)!.y * x) / 2, 0)
  const fillsBox = Math.abs(Math.abs(area) - width * height) <= width * height * 1e-8
  return [fillsBox ? { ...box, shape: 'rect', oneWay } : { ...box, shape: 'polygon', corners, oneWay }]
}

/** What collides of an object, after a `placement` of the space that it is in. Points and text have nothing. */
export function solidsOf(object: TiledObject, project: Project, oneWay: boolean, placement?: TilePlacement): Solid[] {
  if (object.shape === 'text') return []
  const pose = turnedTo(project(object.x, object.y), object.rotation)
  const posed = outlineOf(object, project).map((point) => place(pose, point))
  const outline = placement ? posed.map((point) => place(placement, point)) : posed
  if (object.shape !== 'polyline') return solidOf(outline, oneWay, object.shape === 'ellipse')
  return outline.slice(1).flatMap((to, i) => solidOf(stroke(outline[i], to), oneWay))
}

/** A floor hangs below its line, so that its joints make no bumps. A wall stands on both sides of it. */
function stroke(from: TiledPoint, to: TiledPoint): TiledPoint[] {
  const isWall = Math.abs(to.y - from.y) > Math.abs(to.x - from.x) * 4
  const [aside, down] = isWall ? [LINE_WIDTH / 2, 0] : [0, LINE_WIDTH]
  return [
    { x: from.x - aside, y: from.y },
    { x: to.x - aside, y: to.y },
    { x: to.x + aside, y: to.y + down },
    { x: from.x + aside, y: from.y + down },
  ]
}
