import { Line3, Vector3 } from 'three'
import { angleDifference } from '#core'
import type { FlatPose, PickRay } from '../../engine.js'
import type { ShapeRow } from './shape-row.js'

/** A thinner stroke counts this many CSS pixels to either side of its middle, or nobody could hit it. */
const MIN_REACH = 3

const point = /* @__PURE__ */ new Vector3()
const nearest = /* @__PURE__ */ new Vector3()
const segment = /* @__PURE__ */ new Line3()

/** How far along a ray it meets a shape, or NaN. `viewHeight` is in CSS pixels. */
export function distanceToShape(pick: PickRay, pose: FlatPose, row: ShapeRow, viewHeight: number): number {
  pose.origin.copy(pose.toWorld(point.copy(row.centre)))
  if (row.kind === 'line') return distanceToLine(pick, pose, row, viewHeight)
  const distance = pose.intersect(pick.ray, point)
  const outside = distanceOutside(row, point)
  if (row.fillOpacity > 0 && outside <= 0) return distance
  if (row.strokeOpacity === 0) return NaN
  const isArc = row.kind === 'circle' && !row.isFilled
  if (isArc && angleOutside(row, point) > 0) return NaN
  const least = row.fillOpacity > 0 ? 0 : (MIN_REACH * pixelSize(pick, distance, viewHeight)) / scaleOf(pose)
  return Math.abs(outside) <= Math.max(row.strokeWidth / 2, least) ? distance : NaN
}

const scaleOf = ({ x, y }: FlatPose): number => Math.min(x.length(), y.length())

/** The size of a CSS pixel in world units, some way along the ray. */
function pixelSize({ camera, ray }: PickRay, distance: number, viewHeight: number): number {
  const away =
    'isPerspectiveCamera' in camera
      ? distance + nearest.setFromMatrixPosition(camera.matrixWorld).distanceTo(ray.origin)
      : 1
  return (2 * away) / Math.abs(camera.projectionMatrix.elements[5]) / Math.max(1, viewHeight)
}

function distanceToLine(pick: PickRay, pose: FlatPose, { outline, strokeWidth }: ShapeRow, viewHeight: number): number {
  const { ray } = pick
  const { points } = outline!
  let found = NaN
  for (let at = 3; at < points.length; at += 3) {
    pose.toWorld(segment.start.fromArray(points, at - 3))
    pose.toWorld(segment.end.fromArray(points, at))
    const gap = Math.sqrt(Math.max(0, ray.distanceSqToSegment(segment.start, segment.end, point)))
    const distance = point.distanceTo(ray.origin)
    const reach = Math.max((strokeWidth * scaleOf(pose)) / 2, MIN_REACH * pixelSize(pick, distance, viewHeight))
    if (gap <= reach && !(distance > found)) found = distance
  }
  return found
}

/** The angle by which a place is beyond the nearer end of a circle's arc. It is negative within the arc. */
function angleOutside({ middleAngle, halfArc }: ShapeRow, { x, y }: Vector3): number {
  return Math.abs(angleDifference(middleAngle, Math.atan2(y, x))) - halfArc
}

/** From a place in the shape's plane to its edge. It is negative inside. */
function distanceOutside(row: ShapeRow, place: Vector3): number {
  const { kind, halfSize, cornerRadius, outline } = row
  if (kind === 'rect') {
    const x = Math.abs(place.x) - halfSize.x + cornerRadius
    const y = Math.abs(place.y) - halfSize.y + cornerRadius
    return (cornerRadius > 0 && x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y)) - cornerRadius
  }
  if (kind === 'circle') {
    const length = place.length()
    if (!row.isFilled || row.halfArc === Math.PI) return length - halfSize.x
    const angle = angleOutside(row, place)
    const along = length * Math.cos(angle)
    const fromEnd = Math.hypot(along - Math.max(0, Math.min(along, halfSize.x)), length * Math.sin(angle))
    return Math.max(length - halfSize.x, fromEnd * Math.sign(angle))
  }
  const { points } = outline!
  let least = Infinity
  for (let to = 0, from = points.length - 3; to < points.length; from = to, to += 3) {
    segment.start.fromArray(points, from)
    segment.end.fromArray(points, to)
    least = Math.min(least, segment.closestPointToPoint(place, true, nearest).distanceTo(place))
  }
  return outline!.contains(place.x, place.y) ? -least : least
}
