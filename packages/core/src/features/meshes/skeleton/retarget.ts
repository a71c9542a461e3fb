import {
  atan2,
  cos,
  decomposeMatrix,
  dot,
  inverseTurn,
  lengthOf,
  MATRIX_SIZE,
  minus,
  NO_TURN,
  plus,
  POSE_SIZE,
  rotated,
  scaled,
  sin,
  turnBetween,
  turnProduct,
  unit,
  quaternionAt,
  vectorAt,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import { matchBones } from './bone-matches.js'
import { placeOf } from './read-clips.js'
import type { Skeleton, SkeletonClip, Track } from './skeleton.js'

/** The cosine of the angle within which two bones count as pointing the same way. */
const SAME_WAY = 0.9

/** A node at rest, in its model's space. */
interface Frame {
  readonly position: Vec3
  readonly turn: Quat
  readonly scale: number
}

function frameOf({ restMatrices }: Skeleton, node: number): Frame {
  if (node < 0) return { position: { x: 0, y: 0, z: 0 }, turn: NO_TURN, scale: 1 }
  const { position, quaternion, scale } = decomposeMatrix(
    restMatrices.subarray(node * MATRIX_SIZE, (node + 1) * MATRIX_SIZE),
  )
  return { position: vectorAt(position, 0), turn: quaternionAt(quaternion, 0), scale: scale[1] || 1 }
}

/** From a node's parent to the node, in the model's space. */
const boneOf = (skeleton: Skeleton, node: number): Vec3 =>
  minus(frameOf(skeleton, node).position, frameOf(skeleton, skeleton.parents[node]).position)

/**
 * Carries clips from one file's skeleton over to the nodes of the same names in another's. The two may differ in size, in
 * units, in which way they face and in the axes of their bones.
 */
export class Retargeting {
  /** For each node of the source, its node in the target, or -1. */
  readonly #matches: number[]
  /** How many times larger the target is, going by its legs or else by all its bones. */
  readonly #ratio: number
  /** Turns the source's model so that it faces as the target's does. */
  readonly #facing: Quat
  /** For each node of the source, the turn from its axes to those of its match. `undefined` where they are the same. */
  readonly #corrections: Quat[] | undefined

  constructor(
    private readonly source: Skeleton,
    private readonly target: Skeleton,
  ) {
    const matches = matchBones(source, target)
    this.#matches = matches
    // The top bone's offset is no length of a bone, and the one below it, the hips, is often posed.
    const inner = [...matches.keys()].filter(
      (node) => !this.#isTop(node) && !this.#isTop(source.parents[node]) && target.isBone[matches[node]] !== 0,
    )
    const own = inner.reduce((total, node) => total + lengthOf(boneOf(source, node)), 0)
    const other = inner.reduce((total, node) => total + lengthOf(boneOf(target, matches[node])), 0)
    this.#ratio = this.#refineRatio(own > 0 && other > 0 ? other / own : 1)
    this.#facing = this.#findFacing(inner)

    // Where a bone sits on its parent does not depend on the pose, so it tells whether the two have the same axes.
    const sitsAlike = (node: number): boolean =>
      dot(unit(vectorAt(source.rest, node * POSE_SIZE)), unit(vectorAt(target.rest, matches[node] * POSE_SIZE))) >
      SAME_WAY
    const long = inner.filter((node) => lengthOf(boneOf(source, node)) > own / inner.length / 3)
    this.#corrections = long.every(sitsAlike) ? undefined : this.#findCorrections()
  }

  /** If a clip does not fit, the names of the nodes that it moves and the target lacks. */
  misfitsOf({ tracks }: SkeletonClip): string[] | undefined {
    const moved = [...tracks.keys()].filter((node) => tracks[node].length > 0)
    const missing = moved.filter((node) => this.#matches[node] < 0)
    const boneCount = this.target.isBone.reduce((count, isBone) => count + isBone, 0) || moved.length
    const fits = moved.length > missing.length && moved.length - missing.length >= Math.min(moved.length, boneCount) / 2
    return fits ? undefined : missing.map((node) => this.source.names[node])
  }

  retarget(clip: SkeletonClip, name: string): SkeletonClip {
    const tracks = this.target.names.map((): Track[] => [])
    for (const [node, match] of this.#matches.entries()) {
      if (match < 0) continue
      // With other axes, a bone that the clip leaves at rest may rest differently in the target.
      for (const track of this.#corrections ? [...clip.tracks[node], this.#restingTurnOf(node)] : clip.tracks[node]) {
        const place = placeOf(this.target, match, track.path)
        if (place?.width !== track.width || tracks[match].some(({ at }) => at === place.at)) continue
        tracks[match].push({ ...track, at: place.at, keys: this.#keysOf(track, node) })
      }
    }
    return { name, duration: clip.duration, skeleton: this.target, tracks }
  }

  /** Whether a node of the source has no match, or none above it. */
  #isTop(node: number): boolean {
    return node < 0 || this.#matches[node] < 0 || (this.#matches[this.source.parents[node]] ?? -1) < 0
  }

  /** Feet meet the ground only if the hips are scaled by the length of the legs, which their height at rest gives. */
  #refineRatio(ratio: number): number {
    const hips = this.#matches.findIndex(
      (match, node) => this.target.isBone[match] === 1 && frameOf(this.source, node).position.y > 0,
    )
    // A file of the same rig may rest in a pose, and so may any whose hips are far from where its size would put them.
    if (hips < 0 || Math.abs(ratio - 1) < 1e-3) return ratio
    const ofLegs = frameOf(this.target, this.#matches[hips]).position.y / frameOf(this.source, hips).position.y
    return Math.abs(ofLegs / ratio - 1) < 0.25 ? ofLegs : ratio
  }

  /** The whole quarter turns about Y that best lay the source's bones on the target's. */
  #findFacing(nodes: readonly number[]): Quat {
    let along = 0
    let across = 0
    for (const node of nodes) {
      const own = boneOf(this.source, node)
      const other = boneOf(this.target, this.#matches[node])
      along += own.x * other.x + own.z * other.z
      across += own.z * other.x - own.x * other.z
    }
    const half = (Math.round(atan2(across, along) / (Math.PI / 2)) * Math.PI) / 4
    return { x: 0, y: sin(half), z: 0, w: cos(half) }
  }

  /** It takes both to rest in the same pose, once limbs that point elsewhere, as in an A and a T, are brought into line. */
  #findCorrections(): Quat[] {
    const { source, target } = this
    const matches = this.#matches
    const alignments: Quat[] = []
    return matches.map((match, node) => {
      const children = [...matches.keys()].filter(
        (other) => source.parents[other] === node && target.isBone[matches[other]] === 1,
      )
      let alignment = alignments[source.parents[node]] ?? NO_TURN
      if (match >= 0 && children.length === 1 && !this.#isTop(node)) {
        const wanted = unit(rotated(boneOf(source, children[0]), this.#facing))
        const own = unit(rotated(boneOf(target, matches[children[0]]), alignment))
        if (dot(own, wanted) < SAME_WAY) alignment = turnProduct(turnBetween(own, wanted), alignment)
      }
      alignments.push(alignment)
      if (match < 0) return NO_TURN
      const resting = turnProduct(this.#facing, frameOf(source, node).turn)
      return turnProduct(inverseTurn(resting), turnProduct(alignment, frameOf(target, match).turn))
    })
  }

  #restingTurnOf(node: number): Track {
    const at = node * POSE_SIZE + 3
    const keys = Float32Array.from(this.source.rest.subarray(at, at + 4))
    return { path: 'rotation', at, width: 4, interpolation: 'LINEAR', times: Float32Array.of(0), keys }
  }

  #keysOf(track: Track, node: number): Float32Array {
    const { source, target } = this
    const match = this.#matches[node]
    if (track.path === 'weights') return track.keys
    if (track.path === 'scale') {
      const ratioOf = (axis: number): number =>
        target.rest[match * POSE_SIZE + 7 + axis] / source.rest[node * POSE_SIZE + 7 + axis]
      return mapKeys(track, (key) =>
        key.map((value, axis) => value * (Number.isFinite(ratioOf(axis)) ? ratioOf(axis) : 1)),
      )
    }
    const from = frameOf(source, source.parents[node])
    const to = frameOf(target, target.parents[match])
    // Exporters turn and scale what is above the bones as they please, so the top one goes through the model's space.
    const toParent = this.#isTop(node)
      ? turnProduct(inverseTurn(to.turn), turnProduct(this.#facing, from.turn))
      : inverseTurn(this.#corrections?.[source.parents[node]] ?? NO_TURN)
    if (track.path === 'rotation') {
      const correction = this.#corrections?.[node] ?? NO_TURN
      return mapKeys(track, (key) => {
        const { x, y, z, w } = turnProduct(toParent, turnProduct(quaternionAt(key, 0), correction))
        return [x, y, z, w]
      })
    }

    const carried = (vector: Vec3): Vec3 => scaled(rotated(vector, toParent), (this.#ratio * from.scale) / to.scale)
    // Below the top, the target keeps the lengths of its own bones, and takes over only how they move.
    const origin = this.#isTop(node)
      ? scaled(
          rotated(minus(scaled(rotated(from.position, this.#facing), this.#ratio), to.position), inverseTurn(to.turn)),
          1 / to.scale,
        )
      : minus(vectorAt(target.rest, match * POSE_SIZE), carried(vectorAt(source.rest, node * POSE_SIZE)))
    return mapKeys(track, (key, isTangent) => {
      const { x, y, z } = plus(carried(vectorAt(key, 0)), origin, isTangent ? 0 : 1)
      return [x, y, z]
    })
  }
}

function mapKeys(
  { keys, width, interpolation }: Track,
  convert: (key: Float32Array, isTangent: boolean) => ArrayLike<number>,
): Float32Array {
  const mapped = new Float32Array(keys.length)
  for (let at = 0; at < keys.length; at += width) {
    const isTangent = interpolation === 'CUBICSPLINE' && (at / width) % 3 !== 1
    mapped.set(convert(keys.subarray(at, at + width), isTangent), at)
  }
  return mapped
}
