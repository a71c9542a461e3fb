import {
  atan2,
  cos,
  inverseTurn,
  invertMatrix,
  ONLY_POSITION,
  rotated,
  sin,
  Transform,
  turnProduct,
  unitTurn,
  type ComponentStore,
  type World,
} from '../../../../engine.js'
import { BodyFrames } from '../../shared/body-frames.js'
import type { PhysicsContext } from '../../shared/physics-context.js'
import { transformed, vector } from '../../shared/vectors.js'
import type { Pose2D } from './rapier-state.js'

const X_AXIS = { x: 1, y: 0, z: 0 }
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]

/** In radians. Rapier's angles have 32 bits, so a smaller difference is no turn. */
export const ANGLE_TOLERANCE = 1e-6

/** The turn from one angle to another, the short way round. */
export function turnBetween(from: number, to: number): number {
  const turn = to - from
  return Math.abs(turn) <= Math.PI ? turn : turn - Math.round(turn / (2 * Math.PI)) * 2 * Math.PI
}

/**
 * Converts between a body's Transform and its pose on the collision plane. The angle is that of the body's x axis.
 * Whatever else the Transform has, such as a depth or a flip, stays as it is.
 */
export class BodyPoses {
  readonly frames: BodyFrames
  /** An angle on the plane times this is the rotation about the third axis. From x to z is a negative turn about y. */
  readonly sign: number
  private readonly world: World
  readonly #transforms: ComponentStore
  readonly #x: Float64Array
  readonly #y: Float64Array
  /** The column of `rotation` about the third axis, and the other two. */
  readonly #turns: Float64Array
  readonly #tiltsX: Float64Array
  readonly #tiltsUp: Float64Array
  /** The last parent that `#isAtOrigin` was true of, and the version of the ancestry then. */
  #groupAtOrigin = -1
  #groupVersion = -1

  constructor(
    physics: PhysicsContext,
    private readonly upAxis: 1 | 2,
  ) {
    const { world } = physics
    const transforms = world.store(Transform)
    const { rotation } = transforms.columns
    this.world = world
    this.frames = new BodyFrames(physics)
    this.sign = upAxis === 1 ? 1 : -1
    this.#transforms = transforms
    this.#x = world.poses.columns[0]
    this.#y = world.poses.columns[upAxis]
    this.#turns = upAxis === 1 ? rotation.z : rotation.y
    this.#tiltsX = rotation.x
    this.#tiltsUp = upAxis === 1 ? rotation.y : rotation.z
  }

  read(index: number, out: Pose2D): Pose2D {
    if (this.#isPlain(index)) {
      out.x = this.#x[index]
      out.y = this.#y[index]
      out.angle = this.#turns[index] * this.sign
      return out
    }
    const m = this.frames.worldMatrix(index)
    out.x = m[9]
    out.y = m[9 + this.upAxis]
    out.angle = this.#worldAngle(index)
    return out
  }

  /** Takes a pose from Rapier. A number that Rapier has only rounded is left as the game wrote it. */
  write(index: number, pose: Pose2D): void {
    if (!this.#isPlain(index)) return this.#writeThroughParent(index, pose)
    const { x, y, angle } = pose
    const hasMoved = Math.fround(this.#x[index]) !== x || Math.fround(this.#y[index]) !== y
    if (hasMoved) {
      this.#x[index] = x + 0
      this.#y[index] = y + 0
      this.#transforms.markChanged(index, ONLY_POSITION)
    }
    if (Math.abs(turnBetween(this.#turns[index] * this.sign, angle)) < ANGLE_TOLERANCE / 2) return
    this.#turns[index] = angle * this.sign + 0
    this.world.poses.markRotationChanged(index)
  }

  /** Whether a body is in at most a group that leaves it where it is, and lies flat on the plane, so that its columns are its pose. */
  #isPlain(index: number): boolean {
    const { hierarchy, poses } = this.world
    const parent = hierarchy.parent(index)
    if (parent >= 0 && !this.#isAtOrigin(parent)) return false
    poses.refreshRotation(index)
    return this.#tiltsX[index] === 0 && this.#tiltsUp[index] === 0
  }

  #isAtOrigin(parent: number): boolean {
    const { version } = this.frames.ancestry
    if (parent === this.#groupAtOrigin && version === this.#groupVersion) return true
    const m = this.frames.worldMatrix(parent)
    for (let i = 0; i < IDENTITY.length; i++) if (m[i] !== IDENTITY[i]) return false
    this.#groupAtOrigin = parent
    this.#groupVersion = version
    return true
  }

  #worldAngle(index: number): number {
    const { x, y, z } = rotated(X_AXIS, this.frames.worldQuaternion(index))
    return atan2(this.upAxis === 1 ? y : z, x)
  }

  #writeThroughParent(index: number, { x, y, angle }: Pose2D): void {
    const { frames, upAxis } = this
    const { poses, hierarchy } = this.world
    const parent = hierarchy.parent(index)
    const half = (turnBetween(this.#worldAngle(index), angle) * this.sign) / 2
    const turn = { x: 0, y: upAxis === 1 ? 0 : sin(half), z: upAxis === 1 ? sin(half) : 0, w: cos(half) }
    let quaternion = turnProduct(turn, frames.worldQuaternion(index))
    const depth = frames.worldMatrix(index)[12 - upAxis]
    let position = upAxis === 1 ? vector(x, y, depth) : vector(x, depth, y)
    if (parent >= 0) {
      quaternion = turnProduct(inverseTurn(frames.worldQuaternion(parent)), quaternion)
      const toParent = frames.worldMatrix(parent)
      if (!invertMatrix(toParent)) return
      position = transformed(toParent, position)
    }
    const unit = unitTurn(quaternion)
    const values = [position.x, position.y, position.z, unit.x, unit.y, unit.z, unit.w]
    for (let i = 0; i < values.length; i++) poses.columns[i][index] = values[i] + 0
    poses.markQuaternionChanged(index)
  }
}
