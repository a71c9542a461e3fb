import {
  angleDifference,
  atan2,
  cos,
  decomposeMatrix,
  inverseTurn,
  invertMatrix,
  MATRIX_SIZE,
  minus,
  plus,
  POSE_SIZE,
  sin,
  turnAbout,
  turnProduct,
  quaternionAt,
  vectorAt,
  type ClipSet,
  type Quat,
  type Vec3,
} from '../../engine.js'
import { TrackSampler, type Skeleton, type SkeletonClip, type Track } from '../meshes/index.js'
import type { Travel } from './travel.js'
import { transformed, UP } from './vectors.js'

/** A clip whose way over the ground was taken out of its pose. */
export interface TravellingClip extends SkeletonClip {
  readonly travel: Travel
}

/** Keys in each second. */
const RATE = 60
/** A clip that ends nearer to its start than this share of the model's height only sways. */
const MIN_SHIFT = 0.02
/** And one that ends turned by fewer radians than this does not turn. */
const MIN_TURN = 0.35

const variants = /* @__PURE__ */ new WeakMap<ClipSet, Map<string, ClipSet>>()

/** A set in which the clips that travel are played in place. `bone` may be empty. It is the set itself where none does. */
export function inPlace(set: ClipSet, bone: string, turns: boolean): ClipSet {
  if (!variants.has(set)) variants.set(set, new Map())
  const known = variants.get(set)!
  const key = `${turns} ${bone}`
  if (!known.has(key)) known.set(key, convert(set, bone, turns))
  return known.get(key)!
}

function convert(set: ClipSet, bone: string, turns: boolean): ClipSet {
  const clips = [...set.byName] as [string, SkeletonClip][]
  const skeleton: Skeleton | undefined = clips[0]?.[1].skeleton
  if (!skeleton) return set
  for (const node of bone ? [skeleton.byName.get(bone) ?? []].flat() : trunkOf(skeleton)) {
    const root = new RootBone(skeleton, node, turns)
    const converted = clips.map(([name, clip]) => [name, root.inPlace(clip) ?? clip] as const)
    if (converted.some(([, clip]) => 'travel' in clip)) return { ...set, byName: new Map(converted) }
  }
  return set
}

/** The nodes that carry most of the bones, from the top down. With no bones, those that carry most of the nodes. */
function trunkOf({ isBone, ends }: Skeleton): number[] {
  const counts = [0]
  const hasBones = isBone.includes(1)
  for (const flag of isBone) counts.push(counts.at(-1)! + (hasBones ? flag : 1))
  return [...isBone.keys()].filter((node) => counts[ends[node]] - counts[node] > counts.at(-1)! / 2)
}

/** The bone whose motion is the model's. What is above it is taken to rest. */
class RootBone {
  readonly #toModel: Float64Array
  readonly #fromModel: Float64Array
  readonly #parentTurn: Quat
  readonly #height: number
  readonly #sampler = new TrackSampler()

  constructor(
    private readonly skeleton: Skeleton,
    private readonly node: number,
    private readonly turns: boolean,
  ) {
    const { parents, restMatrices } = skeleton
    const at = parents[node] * MATRIX_SIZE
    this.#toModel =
      at < 0 ? Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0) : restMatrices.slice(at, at + MATRIX_SIZE)
    this.#fromModel = this.#toModel.slice()
    invertMatrix(this.#fromModel)
    this.#parentTurn = quaternionAt(decomposeMatrix(this.#toModel).quaternion, 0)
    this.#height = restMatrices.reduce(
      (top, value, i) => (i % MATRIX_SIZE === 10 ? Math.max(top, Math.abs(value)) : top),
      0,
    )
  }

  /** `undefined` for a clip that goes nowhere. */
  inPlace(clip: SkeletonClip): TravellingClip | undefined {
    const { node } = this
    const first = this.#poseAt(clip, 0)
    const last = this.#poseAt(clip, clip.duration)
    const shift = minus(last.position, first.position)
    const ending = turnProduct(last.turn, inverseTurn(first.turn))
    // A fall or a somersault is no turn on the ground.
    const isTurn = this.turns && Math.abs(yawOf(ending)) > MIN_TURN && ending.x * ending.x + ending.z * ending.z < 0.1
    if (!isTurn && Math.sqrt(shift.x * shift.x + shift.z * shift.z) <= this.#height * MIN_SHIFT) return undefined

    const steps = Math.max(1, Math.round(clip.duration * RATE))
    const times = Float32Array.from({ length: steps + 1 }, (_, step) => (clip.duration * step) / steps)
    const positions: number[] = []
    const rotations: number[] = []
    let yaw = 0
    const travel = Array.from(times, (time) => {
      const { position, turn } = this.#poseAt(clip, time)
      if (isTurn) yaw += angleDifference(yaw, yawOf(turnProduct(turn, inverseTurn(first.turn))))
      const local = plus(
        transformed(this.#fromModel, 0, { ...first.position, y: position.y }),
        vectorAt(this.#fromModel, 9),
      )
      positions.push(local.x, local.y, local.z)
      const straight = turnProduct(inverseTurn(this.#parentTurn), turnProduct(turnAbout(UP, -yaw), turn))
      rotations.push(straight.x, straight.y, straight.z, straight.w)
      // The model turns about its origin, which need not be under the bone.
      const { x, z } = first.position
      return { x: position.x - (x * cos(yaw) + z * sin(yaw)), z: position.z - (z * cos(yaw) - x * sin(yaw)), yaw }
    })
    const shared = { interpolation: 'LINEAR', times } as const
    const own: Track[] = [
      { ...shared, path: 'translation', at: node * POSE_SIZE, width: 3, keys: Float32Array.from(positions) },
    ]
    if (isTurn)
      own.push({ ...shared, path: 'rotation', at: node * POSE_SIZE + 3, width: 4, keys: Float32Array.from(rotations) })
    const kept = clip.tracks[node].filter(({ path }) => !own.some((track) => track.path === path))
    return { ...clip, tracks: clip.tracks.with(node, [...own, ...kept]), travel }
  }

  /** In the model's space. */
  #poseAt({ tracks }: SkeletonClip, time: number): { position: Vec3; turn: Quat } {
    const start = this.node * POSE_SIZE
    const values = this.skeleton.rest.slice(start, start + POSE_SIZE)
    this.#sampler.seek(time)
    for (const track of tracks[this.node])
      if (track.path !== 'weights') this.#sampler.sample(track, values, track.at - start)
    const turn = turnProduct(this.#parentTurn, quaternionAt(values, 3))
    return { position: plus(transformed(this.#toModel, 0, vectorAt(values, 0)), vectorAt(this.#toModel, 9)), turn }
  }
}

/** The part of a turn that is about Y. */
const yawOf = ({ y, w }: Quat): number => angleDifference(0, 2 * atan2(y, w))
