import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import {
  inverseTurn,
  invertMatrix,
  ONLY_POSITION,
  Transform,
  turnProduct,
  type ComponentStore,
  type World,
} from '../../../engine.js'
import { transformed, type VectorColumns } from '../shared/vectors.js'
import type { BodyFrames } from '../shared/body-frames.js'
import type { RigidBodyState, RigidColumns, RigidStore } from './rigid-body-state.js'

/** Quaternions that differ by less than this in each part differ only by Rapier's rounding to 32 bits. */
const ROUNDING = 3e-7

/** Copies what Rapier has made of a body to its `Transform` and `RigidBody`. */
export class RigidReader {
  readonly #numbers = new Float32Array(4)
  readonly #transforms: ComponentStore

  constructor(
    private readonly world: World,
    private readonly frames: BodyFrames,
    private readonly rapier: RapierWorld,
    private readonly store: RigidStore,
    private readonly columns: RigidColumns,
  ) {
    this.#transforms = world.store(Transform)
  }

  // `readVelocities` and `readRootPose` run for every awake body, so they use Rapier's raw calls, which make no
  // objects.

  readVelocities({ index, rapierBody }: RigidBodyState): void {
    const { raw } = this.rapier.bodies
    const { velocity, angularVelocity } = this.columns
    const numbers = this.#numbers
    raw.rbLinvel(rapierBody!.handle, numbers)
    const isFaster = copyVector(numbers, velocity, index)
    raw.rbAngvel(rapierBody!.handle, numbers)
    if (copyVector(numbers, angularVelocity, index) || isFaster) this.store.markChanged(index)
  }

  readRootPose({ index, rapierBody, poseCopy }: RigidBodyState): void {
    const { raw } = this.rapier.bodies
    const { poses } = this.world
    const { columns } = poses
    const numbers = this.#numbers
    const copy = poseCopy.poses
    let hasMoved = false
    raw.rbTranslation(rapierBody!.handle, numbers)
    for (let i = 0; i < 3; i++) {
      if (copy[i] === numbers[i]) continue
      columns[i][index] = copy[i] = numbers[i] + 0
      hasMoved = true
    }
    raw.rbRotation(rapierBody!.handle, numbers)
    const hasTurned = isAnotherTurn(copy, numbers)
    for (let i = 3; hasTurned && i < 7; i++) columns[i][index] = copy[i] = numbers[i - 3] + 0
    if (hasTurned) poses.markQuaternionChanged(index)
    else if (hasMoved) this.#transforms.markChanged(index, ONLY_POSITION)
  }

  readChildPose({ index, rapierBody, poseCopy }: RigidBodyState): void {
    const { poses, hierarchy } = this.world
    const parent = hierarchy.parent(index)
    const toParent = this.frames.worldMatrix(parent)
    if (!invertMatrix(toParent)) return
    const { x, y, z } = transformed(toParent, rapierBody!.translation())
    const turn = turnProduct(inverseTurn(this.frames.worldQuaternion(parent)), rapierBody!.rotation())
    const pose = [x, y, z, turn.x, turn.y, turn.z, turn.w]
    const hasTurned = isAnotherTurn(poseCopy.poses, pose.slice(3))
    for (let i = 0; i < (hasTurned ? 7 : 3); i++) poses.columns[i][index] = pose[i] + 0
    if (hasTurned) poses.markQuaternionChanged(index)
    else this.#transforms.markChanged(index, ONLY_POSITION)
    poseCopy.update()
  }
}

/** Says whether anything changed. */
function copyVector(from: Float32Array, { x, y, z }: VectorColumns, row: number): boolean {
  if (x[row] === from[0] && y[row] === from[1] && z[row] === from[2]) return false
  x[row] = from[0] + 0
  y[row] = from[1] + 0
  z[row] = from[2] + 0
  return true
}

/** Whether Rapier has turned a body from a pose. If not, the body keeps the very angles that the game gave it. */
function isAnotherTurn(pose: Float64Array, quaternion: ArrayLike<number>): boolean {
  for (let i = 0; i < 4; i++) if (Math.abs(pose[3 + i] - quaternion[i]) > ROUNDING) return true
  return false
}
