import {
  atan2,
  cross,
  dot,
  lengthOf,
  MATRIX_SIZE,
  minus,
  plus,
  scaled,
  turnAbout,
  turnBetween,
  unit,
  vectorAt,
  type Vec3,
} from '../../engine.js'
import type { ModifierContext, SkeletonPose } from '../meshes/index.js'
import { needsPart } from './aiming.js'
import { across, UP } from './vectors.js'

/** An arm or a leg, as the nodes at its shoulder or hip, its elbow or knee, and its end. */
export interface Limb {
  readonly upper: number
  readonly lower: number
  readonly end: number
}

export const limbSchema = {
  /** The name of the bone at the shoulder or the hip. Default: the parent of `lower`. */
  upper: '',
  /** The name of the bone at the elbow or the knee. Default: the parent of the part's bone. */
  lower: '',
}

/** The limb that ends in a modifier's part. Reports what is wrong with it, and then gives `undefined`. */
export function findLimb(
  context: ModifierContext,
  tag: string,
  names: { upper: string; lower: string },
): Limb | undefined {
  const { skeleton, node: end, findNode, report } = context
  if (end < 0) return report(needsPart(tag))
  const lower = names.lower ? findNode(names.lower) : skeleton.parents[end]
  if (lower === undefined) return undefined
  const upper = names.upper ? findNode(names.upper) : (skeleton.parents[lower] ?? -1)
  if (upper === undefined) return undefined
  const isAbove = (a: number, b: number): boolean => a >= 0 && a < b && b < skeleton.ends[a]
  const countBones = (first: number, last: number): number =>
    skeleton.isBone.subarray(first, last).filter(Boolean).length
  // Some rigs hang their feet straight on the root, for the animator's own IK. Bending that would tip the whole body.
  const boneCount = countBones(0, skeleton.isBone.length)
  const isTrunk =
    upper >= 0 &&
    boneCount > 0 &&
    (!skeleton.isBone[upper] || (boneCount > 6 && countBones(lower, skeleton.ends[lower]) > boneCount / 2))
  if (isTrunk && isAbove(lower, end)) {
    return report(
      `a ${tag} needs a limb, but "${skeleton.names[end]}" hangs on the trunk. Put it on the last bone of an arm or a leg.`,
    )
  }
  if (isAbove(upper, lower) && isAbove(lower, end)) return { upper, lower, end }
  const above: string[] = []
  for (let node = skeleton.parents[end]; node >= 0; node = skeleton.parents[node]) above.push(skeleton.names[node])
  const fix =
    above.length < 2 ? 'Put it on a hand or a foot.' : `Take "lower" and then "upper" from: ${above.join(', ')}.`
  return report(`a ${tag} needs two bones above "${skeleton.names[end]}". ${fix}`)
}

export const positionOf = ({ matrices }: SkeletonPose, node: number): Vec3 => vectorAt(matrices, node * MATRIX_SIZE + 9)

/**
 * Bends a limb so that its end is at `goal`, or as near as its length allows. The joint bends the way that it already does,
 * or else forwards. `poleWeight` of the way, it is then swung round to point along `pole`.
 */
export function bendLimb(
  pose: SkeletonPose,
  { upper, lower, end }: Limb,
  goal: Vec3,
  pole?: Vec3,
  poleWeight: number = 0,
): void {
  const root = positionOf(pose, upper)
  const upperLength = lengthOf(minus(positionOf(pose, lower), root))
  const lowerLength = lengthOf(minus(positionOf(pose, end), positionOf(pose, lower)))
  const way = minus(goal, root)
  const reach = Math.max(Math.abs(upperLength - lowerLength), Math.min(upperLength + lowerLength, lengthOf(way)))
  if (!(upperLength * lowerLength * lengthOf(way) > 0)) return
  const axis = unit(way)
  pose.rotate(upper, turnBetween(minus(positionOf(pose, end), root), axis))

  const bendOf = (): Vec3 => across(minus(positionOf(pose, lower), root), axis)
  const isStraight = lengthOf(bendOf()) < upperLength * 1e-3
  const wanted = pole && poleWeight > 0 ? across(pole, axis) : undefined
  if (wanted && !isStraight) {
    const bend = bendOf()
    pose.rotate(upper, turnAbout(axis, atan2(dot(cross(bend, wanted), axis), dot(bend, wanted)) * poleWeight))
  }
  const candidates = [isStraight ? wanted : bendOf(), across({ x: 0, y: 0, z: 1 }, axis), across(UP, axis)]
  const side = unit(candidates.find((candidate) => candidate && lengthOf(candidate) > 1e-9)!)

  // The joint lies where the circles of the two bones' lengths meet.
  const along = (upperLength * upperLength - lowerLength * lowerLength + reach * reach) / (2 * reach)
  const joint = plus(scaled(axis, along), side, Math.sqrt(Math.max(0, upperLength * upperLength - along * along)))
  pose.rotate(upper, turnBetween(minus(positionOf(pose, lower), root), joint))
  const toEnd = minus(positionOf(pose, end), positionOf(pose, lower))
  pose.rotate(lower, turnBetween(toEnd, minus(scaled(axis, reach), joint)))
}
