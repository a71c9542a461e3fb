import { cos, hypot, sin } from '../../engine.js'
import type { TiledObject, TiledPoint } from '../../formats.js'
import type { TilePlacement } from './grid-tiles.js'

/** An ellipse, or the two ends of a capsule, become a polygon of this many sides. */
const ROUND_SIDES = 24

/** How thick a polyline is, in pixels. */
export const LINE_WIDTH = 1

/** A rectangle in Tiled's pixels. */
export interface Box {
  minX: number
  minY: number
  maxX: number
  maxY: number
}

/** A shape that collides, in Tiled's pixels. A rect or a circle is given by its box alone. */
export interface Solid extends Box {
  readonly shape: 'rect' | 'circle' | 'polygon'
  /** A polygon's corners, from the centre of the box. */
  readonly corners?: readonly TiledPoint[] | undefined
  readonly oneWay: boolean
}

/** Converts an object's coordinates to pixels. The two differ on isometric grids. */
export type Project = (x: number, y: number) => TiledPoint

/** Rounds floating-point error away, so that edges which should meet do. `+ 0` turns -0 into 0. */
export const snap = (value: number): number => Math.round(value * 2 ** 30) / 2 ** 30 + 0

/** Applies a placement to a point. */
export function place({ a, b, c, d, x, y }: TilePlacement, point: TiledPoint): TiledPoint {
  return { x: x + a * point.x + c * point.y, y: y + b * point.x + d * point.y }
}

/** Turns clockwise by `degrees` about the origin, then moves to a point. */
export function rotatedTo({ x, y }: TiledPoint, degrees: number): TilePlacement {
  const cosine = cos((degrees * Math.PI) / 180)
  const sine = sin((degrees * Math.PI) / 180)
  return { a: cosine, b: sine, c: -sine, d: cosine, x, y }
}

export function boxAround(points: readonly TiledPoint[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity }
  for (const { x, y } of points.length > 0 ? points : [{ x: 0, y: 0 }]) {
    box.minX = Math.min(box.minX, snap(x))
    box.minY = Math.min(box.minY, snap(y))
    box.maxX = Math.max(box.maxX, snap(x))
    box.maxY = Math.max(box.maxY, snap(y))
  }
  return box
}

export const centerOf = ({ minX, minY, maxX, maxY }: Box): TiledPoint => ({
  x: (minX + maxX) / 2,
  y: (minY + maxY) / 2,
})

/** Clockwise on the screen, from the top left. */
export function cornersOf({ minX, minY, maxX, maxY }: Box): TiledPoint[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ]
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

/** The outline of a box with elliptical corners, without repeated points. */
function roundedBox(width: number, height: number, radiusX: number, radiusY: number): TiledPoint[] {
  const steps = ROUND_SIDES / 4
  const points: TiledPoint[] = []
  cornersOf({ minX: radiusX, minY: radiusY, maxX: width - radiusX, maxY: height - radiusY }).forEach(({ x, y }, i) => {
    for (let step = 0; step <= steps; step++) {
      const angle = ((i + 2 + step / steps) * Math.PI) / 2
      points.push({ x: snap(x + radiusX * cos(angle)), y: snap(y + radiusY * sin(angle)) })
    }
  })
  return points.filter(({ x, y }, i) => x !== points.at(i - 1)!.x || y !== points.at(i - 1)!.y)
}

/** The simplest solid with this outline, or none if it has no area. */
export function solidOf(outline: readonly TiledPoint[], oneWay: boolean, isEllipse: boolean = false): Solid[] {
  const box = boxAround(outline)
  const width = box.maxX - box.minX
  const height = box.maxY - box.minY
  if (outline.length < 3 || !(width > 0 && height > 0)) return []
  const center = centerOf(box)
  const corners = outline.map(({ x, y }) => ({ x: snap(x - center.x), y: snap(y - center.y) }))
  const radius = hypot(corners[0].x, corners[0].y)
  if (isEllipse && corners.every(({ x, y }) => Math.abs(hypot(x, y) - radius) < 1e-6)) {
    const round = cornersOf({ minX: -radius, minY: -radius, maxX: radius, maxY: radius })
    return [moved({ ...boxAround(round), shape: 'circle', oneWay }, center.x, center.y)]
  }
  const area = corners.reduce((sum, { x, y }, i) => sum + (corners.at(i - 1)!.x * y - corners.at(i - 1)!.y * x) / 2, 0)
  const fillsBox = Math.abs(Math.abs(area) - width * height) <= width * height * 1e-8
  return [fillsBox ? { ...box, shape: 'rect', oneWay } : { ...box, shape: 'polygon', corners, oneWay }]
}

/** The solids of an object. For a shape on a tile, `placement` is the tile's. Points and text have none. */
export function solidsOf(object: TiledObject, project: Project, oneWay: boolean, placement?: TilePlacement): Solid[] {
  if (object.shape === 'text') return []
  const pose = rotatedTo(project(object.x, object.y), object.rotation)
  const posed = outlineOf(object, project).map((point) => place(pose, point))
  const outline = placement ? posed.map((point) => place(placement, point)) : posed
  if (object.shape !== 'polyline') return solidOf(outline, oneWay, object.shape === 'ellipse')
  return outline.slice(1).flatMap((to, i) => solidOf(stroke(outline[i], to), oneWay))
}

/**
 * One segment of a polyline as a quad. A floor lies below the line, so that joints make no bumps. A wall is centred on
 * it.
 */
function stroke(from: TiledPoint, to: TiledPoint): TiledPoint[] {
  const isWall = Math.abs(to.y - from.y) > Math.abs(to.x - from.x) * 4
  const aside = isWall ? LINE_WIDTH / 2 : 0
  const down = isWall ? 0 : LINE_WIDTH
  return [
    { x: from.x - aside, y: from.y },
    { x: to.x - aside, y: to.y },
    { x: to.x + aside, y: to.y + down },
    { x: from.x + aside, y: from.y + down },
  ]
}
