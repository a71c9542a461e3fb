import { MATRIX_SIZE } from '../../../engine.js'
import { poseOf } from './pose.js'
import { withAncestors, type Skeleton, type SkeletonClip } from './skeleton.js'

/** How many moments of a cycle are compared. */
const STEPS = 32
/** The bones in this lowest part of a skeleton at rest count as its feet. */
const FOOT_ZONE = 0.2
/** A foot counts as lifted from this share of its rise on. */
const LIFTED = 0.3
/** A clip whose feet move less than this share of the liveliest clip's has no steps to align, like an idle. */
const MIN_MOVEMENT = 0.03
/** Clips that agree this well, against the best shift, were made to be in step and are left so. */
const GOOD_AGREEMENT = 0.7

/** For each clip, the part of its cycle to run ahead by, so that it lifts each foot when the first that has steps does. */
export function alignCycles(skeleton: Skeleton, clips: readonly SkeletonClip[]): number[] {
  const feet = feetOf(skeleton)
  const lifts = clips.map((clip) => liftsOf(skeleton, clip, feet))
  const movements = lifts.map((own) => agreementOf(own, own, 0))
  const least = Math.max(...movements) * MIN_MOVEMENT
  const reference = lifts[movements.findIndex((movement) => movement > least)]
  return lifts.map((own, i) => {
    if (!reference || movements[i] <= least) return 0
    const agreements = Array.from({ length: STEPS }, (_, shift) => agreementOf(reference, own, shift))
    const best = Math.max(...agreements)
    return agreements[0] >= best * GOOD_AGREEMENT ? 0 : agreements.indexOf(best) / STEPS
  })
}

/** The lowest bones that hang on a limb. Helpers that lie on the ground, straight under the root, are none. */
function feetOf({ isBone, restMatrices, parents }: Skeleton): number[] {
  const bones = [...isBone.keys()].filter((node) => isBone[node] !== 0)
  const heightOf = (node: number): number => restMatrices[node * MATRIX_SIZE + 10]
  const lowest = bones.reduce((low, node) => Math.min(low, heightOf(node)), Infinity)
  const highest = bones.reduce((high, node) => Math.max(high, heightOf(node)), -Infinity)
  const isLow = (node: number): boolean => heightOf(node) <= lowest + (highest - lowest) * FOOT_ZONE
  const hangs = (node: number): boolean => node >= 0 && ((isBone[node] !== 0 && !isLow(node)) || hangs(parents[node]))
  return bones.filter((node) => isLow(node) && hangs(node))
}

/**
 * For each foot, its height at each step of the cycle, above its mean. Heights are capped, so that clips are compared by
 * when a foot is down: a run kicks highest at the start of a swing, and a walk towards its end.
 */
function liftsOf(skeleton: Skeleton, clip: SkeletonClip, feet: readonly number[]): number[][] {
  const pose = poseOf(skeleton)
  const nodes = withAncestors(skeleton, feet)
  const heights = feet.map((): number[] => [])
  for (let step = 0; step < STEPS; step++) {
    pose.solveClip(clip, (clip.duration * step) / STEPS, nodes)
    for (const [i, foot] of feet.entries()) heights[i].push(pose.matrices[foot * MATRIX_SIZE + 10])
  }
  return heights.map((own) => {
    const lowest = Math.min(...own)
    const cap = lowest + (Math.max(...own) - lowest) * LIFTED
    const capped = own.map((height) => Math.min(height, cap))
    const mean = capped.reduce((sum, height) => sum + height, 0) / STEPS
    return capped.map((height) => height - mean)
  })
}

function agreementOf(a: readonly number[][], b: readonly number[][], shift: number): number {
  let sum = 0
  for (const [foot, heights] of a.entries()) {
    for (const [step, height] of heights.entries()) sum += height * b[foot][(step + shift) % STEPS]
  }
  return sum
}
