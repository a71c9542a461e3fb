import type { Collider as RapierCollider, RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import {
  decomposeMatrix,
  inverseTurn,
  lengthOf,
  minus,
  NO_TURN,
  rotated,
  unitTurn,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { BodyKind } from '../shared/collider-info.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { InvalidShape, type PlacedCollider } from '../shared/space.js'
import { formatVector, isZero, transformed, vector, ZERO } from '../shared/vectors.js'
import type { BodyFrames } from '../shared/body-frames.js'
import { MAX_COORDINATE, modelGeometry, primitiveGeometry, type Geometry3D } from './geometry-3d.js'
import { boundsOf, type Bounds, type PosedGeometry } from './narrow-phase-3d.js'
import type { PoseCopy } from './pose-copy.js'
import type { RigidBodyState } from './rigid-body-state.js'

/** Scales that differ by less than this share count as equal, since reading one through a rotation rounds it. */
const SAME_SCALE = 1e-7

/** A 3D collider, where the world has it now. Rapier is told of that only before it steps. */
export class Shape3D implements PosedGeometry {
  readonly kind: BodyKind
  /** Whether it is static or kinematic. */
  readonly isObstacle: boolean
  /** Whether it is on its body's own entity, with no offset. */
  readonly isAtOrigin: boolean
  geometry!: Geometry3D
  position: Vec3 = ZERO
  quaternion: Quat = NO_TURN
  bounds!: Bounds
  /** Where it was when the tick began, unless it is new or was teleported since. */
  lastPosition: Vec3 | undefined
  /** Whether it is new or was teleported since the last step, and so has no speed and carries nothing. */
  hasJumped = true
  /**
   * Its collider in Rapier, the geometry that this was made with, and for a kinematic body or a character the Rapier
   * body that moves it.
   */
  rapierCollider: RapierCollider | undefined
  rapierGeometry: Geometry3D | undefined
  kinematicBody: RapierBody | undefined
  /** Whether Rapier has yet to be told of it, or of its latest pose. Only `PendingShapes` sets this and the next. */
  isPending = false
  /** Whether the tree of pending shapes has yet to be told of its latest bounds. */
  isOutdated = false
  /**
   * On a rigid body: that body, the Transforms between it and this shape, and the step after which the pose was read.
   */
  rigid: RigidBodyState | undefined
  poseCopy: PoseCopy | undefined
  readAt = 0
  /** Its entity's axes with the rotation taken out, which leaves scale, mirror and shear. */
  axes: readonly Vec3[] = []

  constructor(
    readonly collider: PlacedCollider,
    readonly model: Triangles | undefined,
  ) {
    this.kind = collider.body.kind
    this.isObstacle = this.kind === 'static' || this.kind === 'kinematic'
    this.isAtOrigin = collider.index === collider.body.index && isZero(collider.values.offset)
  }

  /** Whether the layer of another shape stops this one. Only a rigid body can let one through in Rapier. */
  isStoppedBy(other: Shape3D, { colliders }: PhysicsContext): boolean {
    const { rigid, collider } = this
    return !rigid || colliders.layers.covers(rigid.blockedBy ?? collider.maskId, other.collider.layerId)
  }

  /** Takes its pose and size from the world. */
  readPose(frames: BodyFrames, onlyPosition: boolean): void {
    const { poses, hierarchy } = frames.world
    const { index, values } = this.collider
    const m = frames.worldMatrix(index)
    if (!Number.isFinite(m[0] + m[4] + m[8])) {
      throw new InvalidShape('has a rotation or scale that is no number. Look for a division by zero.')
    }
    const position = transformed(m, values.offset)
    if (!(lengthOf(position) < MAX_COORDINATE)) {
      const limit = MAX_COORDINATE.toExponential()
      throw new InvalidShape(
        `is at ${formatVector(position)}. Keep it within ±${limit}, and look for a division by zero.`,
      )
    }
    // A rigid body's rotation changes without its shapes being told, so they always read it.
    if (!onlyPosition || this.rigid) {
      const [x, y, z, w] =
        hierarchy.parent(index) < 0 ? [3, 4, 5, 6].map((i) => poses.columns[i][index]) : decomposeMatrix(m).quaternion
      this.quaternion = unitTurn({ x, y, z, w })
      const back = inverseTurn(this.quaternion)
      this.#resize([0, 3, 6].map((at) => rotated(vector(m[at], m[at + 1], m[at + 2]), back)))
    }
    this.position = position
    this.bounds = boundsOf(this)
  }

  /** Takes a saved pose. The geometry is kept if it has exactly this size. */
  setPose(position: Vec3, quaternion: Quat, axes: readonly Vec3[]): void {
    if (!axes.every((axis, i) => isZero(minus(axis, this.axes[i])))) this.#makeGeometry(axes)
    this.position = position
    this.quaternion = quaternion
    this.bounds = boundsOf(this)
  }

  /** Takes over the motion of the shape that it replaces, if there is one. */
  continueFrom(replaced: Pick<Shape3D, 'lastPosition' | 'hasJumped'> | undefined): void {
    this.lastPosition = replaced?.lastPosition
    this.hasJumped = replaced?.hasJumped ?? true
  }

  /** Catches up with its rigid body. Most shapes are never queried, so this is not done in each step. */
  refresh(): this {
    const { rigid, rapierCollider } = this
    if (!rigid || !rapierCollider || this.isPending || this.readAt === rigid.movedAt) return this
    this.readAt = rigid.movedAt
    this.position = rapierCollider.translation(vector(0, 0, 0))
    this.quaternion = unitTurn(rapierCollider.rotation())
    this.bounds = boundsOf(this)
    return this
  }

  #resize(axes: readonly Vec3[]): void {
    const isSame = (axis: Vec3, i: number): boolean => lengthOf(minus(axis, axes[i])) <= lengthOf(axis) * SAME_SCALE
    if (!this.geometry || !this.axes.every(isSame)) this.#makeGeometry(axes)
  }

  #makeGeometry(axes: readonly Vec3[]): void {
    const { values } = this.collider
    const [x, y, z] = axes.map(lengthOf)
    const geometry = this.model
      ? modelGeometry(values.shape, this.model, axes)
      : primitiveGeometry(values, vector(x, y, z))
    this.geometry?.free()
    this.geometry = geometry
    this.axes = axes
  }
}

export function byIndex(a: Shape3D, b: Shape3D): number {
  return a.collider.index - b.collider.index
}
