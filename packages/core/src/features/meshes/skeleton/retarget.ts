import {
  applyParent,
  decomposeMatrix,
  invertMatrix,
  MATRIX_SIZE,
  multiplyQuaternion,
  POSE_SIZE,
} from '../../../engine.js'
import { placeOf } from './read-clips.js'
import type { Skeleton, SkeletonClip, Track } from './skeleton.js'

const IDENTITY: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]

/** Tools put different prefixes and punctuation on one bone: `mixamorig:LeftArm`, `mixamorig1LeftArm`, `Rig|left_arm`. */
const plainName = (name: string): string =>
  name
    .replace(/^.*[:|]|^mixamorig\d*/i, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase()

/** Carries clips from one file's skeleton over to the nodes of the same names in another's. */
export class Retargeting {
  /** For each node of the source, its node in the target, or -1. */
  readonly #matches: number[]
  /** How many times larger the target is, going by the lengths of its bones in its own space and in their parents'. */
  readonly #modelRatio: number
  readonly #localRatio: number

  constructor(
    private readonly source: Skeleton,
    private readonly target: Skeleton,
  ) {
    const nodes = [...target.names.keys()].filter((node) => target.names[node] !== '' && !holdsBones(target, node))
    // A mesh often has the name of a bone, so bones come last and win.
    const ranked = nodes.toReversed().toSorted((a, b) => target.isBone[a] - target.isBone[b])
    const exact = new Map(ranked.map((node) => [target.names[node], node]))
    const plain = new Map(ranked.map((node) => [plainName(target.names[node]), node]))
    this.#matches = source.names.map((name, node) => {
      const match = exact.get(name) ?? plain.get(plainName(name)) ?? -1
      const isMeshOfBone =
        match >= 0 && target.isBone[match] !== 0 && source.isBone[node] === 0 && source.isBone.includes(1)
      return isMeshOfBone && source.names.some((other, i) => other === name && source.isBone[i] !== 0) ? -1 : match
    })
    // The top bone's offset is no length of a bone, and the one below it, the hips, is often posed.
    const inner = [...this.#matches.keys()].filter(
      (node) => !this.#isTop(node) && !this.#isTop(source.parents[node]) && target.isBone[this.#matches[node]] !== 0,
    )
    const ratioOf = (lengthOf: (skeleton: Skeleton, node: number) => number): number => {
      const own = inner.reduce((sum, node) => sum + lengthOf(source, node), 0)
      const other = inner.reduce((sum, node) => sum + lengthOf(target, this.#matches[node]), 0)
      return own > 0 && other > 0 ? other / own : 1
    }
    this.#modelRatio = ratioOf(modelLengthOf)
    this.#localRatio = ratioOf(localLengthOf)
  }

  /** The names of the nodes that a clip moves and the target lacks, if they are too many for it to fit. Otherwise none. */
  misfitsOf({ tracks }: SkeletonClip): string[] | undefined {
    const moved = [...tracks.keys()].filter((node) => tracks[node].length > 0)
    const missing = moved.filter((node) => this.#matches[node] < 0)
    const boneCount = this.target.isBone.reduce((sum, isBone) => sum + isBone, 0) || moved.length
    const fits = moved.length > missing.length && moved.length - missing.length >= Math.min(moved.length, boneCount) / 2
    return fits ? undefined : missing.map((node) => this.source.names[node])
  }

  retarget(clip: SkeletonClip, name: string): SkeletonClip {
    const tracks = this.target.names.map((): Track[] => [])
    for (const [node, match] of this.#matches.entries()) {
      for (const track of match < 0 ? [] : clip.tracks[node]) {
        const place = placeOf(this.target, match, track.path)
        if (place?.width !== track.width || tracks[match].some(({ at }) => at === place.at)) continue
        tracks[match].push({ ...track, at: place.at, keys: this.#keysOf(track, node, match) })
      }
    }
    return { name, duration: clip.duration, skeleton: this.target, tracks }
  }

  /** Whether a node of the source has no match, or none above it. */
  #isTop(node: number): boolean {
    return node < 0 || this.#matches[node] < 0 || (this.#matches[this.source.parents[node]] ?? -1) < 0
  }

  #keysOf(track: Track, node: number, match: number): Float32Array {
    const { source, target } = this
    if (track.path === 'translation' && !this.#isTop(node)) {
      // The target keeps the lengths of its own bones, and takes over how they move.
      const shift = (axis: number): number =>
        target.rest[match * POSE_SIZE + axis] - source.rest[node * POSE_SIZE + axis] * this.#localRatio
      return mapKeys(track, (key, isTangent) =>
        key.map((value, axis) => value * this.#localRatio + (isTangent ? 0 : shift(axis))),
      )
    }
    if (!this.#isTop(node) || track.path === 'scale' || track.path === 'weights') return track.keys

    // Exporters turn and scale what is above the bones as they please, so the top one goes through the model's space.
    const toTarget = parentMatrixOf(source, node).map((value) => value * this.#modelRatio)
    const fromModel = parentMatrixOf(target, match)
    if (invertMatrix(fromModel)) applyParent(fromModel, 0, toTarget, 0)
    if (track.path === 'translation') {
      return mapKeys(track, ([x, y, z], isTangent) =>
        [0, 1, 2].map(
          (axis) =>
            toTarget[axis] * x + toTarget[3 + axis] * y + toTarget[6 + axis] * z + (isTangent ? 0 : toTarget[9 + axis]),
        ),
      )
    }
    const { quaternion } = decomposeMatrix(toTarget)
    return mapKeys(track, (key) => {
      const turned = Float64Array.from(quaternion)
      multiplyQuaternion(turned, 0, key, 0)
      return turned
    })
  }
}

/** Whether a node is no bone but has some below it, as an armature does. */
function holdsBones({ isBone, ends, parents }: Skeleton, node: number): boolean {
  return isBone[node] === 0 && isBone[parents[node]] !== 1 && isBone.subarray(node, ends[node]).includes(1)
}

function parentMatrixOf({ parents, restMatrices }: Skeleton, node: number): Float64Array {
  const at = parents[node] * MATRIX_SIZE
  return at < 0 ? Float64Array.from(IDENTITY) : restMatrices.slice(at, at + MATRIX_SIZE)
}

const lengthOf = (parts: readonly number[]): number => Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0))

const localLengthOf = ({ rest }: Skeleton, node: number): number =>
  lengthOf([0, 1, 2].map((axis) => rest[node * POSE_SIZE + axis]))

function modelLengthOf(skeleton: Skeleton, node: number): number {
  const parent = parentMatrixOf(skeleton, node)
  return lengthOf([9, 10, 11].map((i) => skeleton.restMatrices[node * MATRIX_SIZE + i] - parent[i]))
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
