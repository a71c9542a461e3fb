// Gives each limb the joint of the body part that it seems to be. Limbs that come as a left and a right are arms or legs.

import {
  atan2,
  cross,
  dot,
  lengthOf,
  minus,
  NO_TURN,
  scaled,
  turnAbout,
  unit,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import { DOWN, horizontal, vector } from '../shared/vectors.js'
import { isAbout, type Segment } from './choose-limbs.js'
import { centreOf, directionOf } from './limb-shapes.js'

/** A knee or elbow that is bent by more radians than this at rest shows which way it bends. */
const CLEAR_BEND = 0.3

/** How far a knee or elbow bends from straight. */
const MAX_BEND = 2.2

/** In the model's space at rest. Angles are in radians. */
export interface LimbJoint {
  readonly type: 'hinge' | 'ball'
  readonly axis: Vec3
  /** The turn from the pose at rest to the middle of a ball's swing. */
  readonly lean: Quat
  readonly min: number
  readonly max: number
  readonly swing: number
}

/** The joint of each segment to its parent. The root's means nothing. */
export function jointsOf(segments: readonly Segment[]): LimbJoint[] {
  const forward = forwardOf(segments)
  const legCount = segments.filter((segment) => isPaired(segment) && isLeg(segment)).length
  return segments.map((segment) => {
    const axis = directionOf(segment)
    const ball = (swing: number, twist: number, lean: Quat = NO_TURN): LimbJoint => {
      return { type: 'ball', axis, lean, min: -twist, max: twist, swing }
    }
    const top = topOf(segment)
    if (!top) return segment.children.length > 0 ? ball(0.3, 0.25) : ball(0.5, 0.6)
    if (segment === top && segment.children.length > 0) {
      if (!isLeg(top)) return ball(1.2, 0.7, turnTowards(axis, unit({ ...forward, y: -1.5 }), 0.6))
      return legCount > 2 ? ball(0.7, 0.2) : ball(0.6, 0.35, turnTowards(axis, forward, 0.35))
    }
    if (segment.parent !== top) return ball(0.4, 0.2)
    return hingeOf(directionOf(top), axis, isLeg(top) ? scaled(forward, -1) : forward)
  })
}

/** `towards` is the way that the lower part goes as it bends, unless the pose at rest shows another. */
function hingeOf(upper: Vec3, lower: Vec3, towards: Vec3): LimbJoint {
  const bent = cross(upper, lower)
  let axis = atan2(lengthOf(bent), dot(upper, lower)) > CLEAR_BEND ? bent : cross(upper, towards)
  if (lengthOf(axis) < 0.1) axis = cross(DOWN, upper)
  axis = lengthOf(axis) > 0 ? unit(axis) : vector(1, 0, 0)
  const atRest = atan2(dot(bent, axis), dot(upper, lower))
  return {
    type: 'hinge',
    axis,
    lean: NO_TURN,
    min: Math.min(0, -atRest),
    max: Math.max(0, MAX_BEND - atRest),
    swing: Math.PI,
  }
}

function turnTowards(from: Vec3, to: Vec3, most: number): Quat {
  const axis = cross(from, to)
  return lengthOf(axis) > 0 ? turnAbout(unit(axis), Math.min(most, atan2(lengthOf(axis), dot(from, to)))) : NO_TURN
}

const tipOf = (segment: Segment): Segment => (segment.children.length > 0 ? tipOf(segment.children[0]) : segment)

/** The length of its chain of bones, which is the same for a left and a right in any pose. */
function spanOf({ origin, children, points }: Segment): number {
  const [next] = children
  return next ? lengthOf(minus(next.origin, origin)) + spanOf(next) : lengthOf(minus(centreOf(points), origin))
}

function isPaired(segment: Segment): boolean {
  const isTwin = (other: Segment): boolean => {
    if (other === segment || other.children.length !== segment.children.length) return false
    const [a, b] = [segment, other].map((own) =>
      own.children[0] ? lengthOf(minus(own.children[0].origin, own.origin)) : spanOf(own),
    )
    return isAbout(a, b)
  }
  return segment.children.length < 2 && (segment.parent?.children.some(isTwin) ?? false)
}

/** The first segment of the arm or leg that a segment is part of. */
function topOf(segment: Segment): Segment | undefined {
  return (segment.parent && topOf(segment.parent)) ?? (isPaired(segment) ? segment : undefined)
}

/** A leg points down, and ends about as low as anything does. */
function isLeg(top: Segment): boolean {
  let root = top
  while (root.parent) root = root.parent
  const lowestOf = ({ points, children }: Segment): number =>
    Math.min(
      points.reduce((least, { y }) => Math.min(least, y), Infinity),
      ...children.map(lowestOf),
    )
  return lowestOf(top) - lowestOf(root) < (top.origin.y - lowestOf(root)) * 0.15
}

/** The way that the toes point. glTF has models face +Z, but not all do. */
function forwardOf(segments: readonly Segment[]): Vec3 {
  const feet = segments.filter((segment) => isPaired(segment) && isLeg(segment)).map(tipOf)
  const way = horizontal(centreOf(feet.map(({ points, origin }) => minus(centreOf(points), origin))))
  if (lengthOf(way) <= 0.1 * (feet[0] ? spanOf(feet[0]) : 0)) return vector(0, 0, 1)
  return Math.abs(way.x) > Math.abs(way.z) ? vector(Math.sign(way.x), 0, 0) : vector(0, 0, Math.sign(way.z))
}
