import type { Collider as RapierCollider, RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { decomposeMatrix, type Quat, type Vec3, type World } from '../../../engine.js'
import type { Triangles } from '../../../formats.js'
import type { BodyKind } from '../shared/collider-info.js'
import { BadShape, type PlacedCollider } from '../shared/space.js'
import {
  inverse,
  inWords,
  isZero,
  lengthOf,
  minus,
  normalized,
  transformed,
  turned,
  UNTURNED,
  vector,
  ZERO,
} from '../shared/vectors.js'
import { MAX_COORDINATE, modelForm, primitiveForm, type Form } from './form.js'
import { boundsOf, type Bounds, type Solid } from './narrow-phase.js'
import type { PoseWatch } from './pose-watch.js'
import type { Rigid } from './rigid.js'

/** A scale that differs by less than this share is the same one, read through another rotation. */
const SAME_SCALE = 1e-7

/** A 3D collider, where the world has it now. Rapier hears of that only when it steps. */
export class Piece implements Solid {
  readonly kind: BodyKind
  form!: Form
  position: Vec3 = ZERO
  quaternion: Quat = UNTURNED
  bounds!: Bounds
  /** Where it was when the tick began, unless it is new or was teleported since. */
  lastPosition: Vec3 | undefined
  /** Whether it is new or was teleported since the last step, and so has no speed and carries nothing. */
  hasJumped = true
  /** Its counterpart, the form that this was made with, and the body that moves it if it is kinematic or a character. */
  twin: RapierCollider | undefined
  twinForm: Form | undefined
  mover: RapierBody | undefined
  /** Whether Rapier has it somewhere else, or not at all. */
  isAhead = false
  /** On a rigid body: that body, the Transforms below it, and the step after which the pose was read. */
  rigid: Rigid | undefined
  watch: PoseWatch | undefined
  readAt = 0
  /** Where its entity's axes point, within its own rotation. */
  axes: readonly Vec3[] = []

  constructor(
    readonly collider: PlacedCollider,
    readonly model: Triangles | undefined,
  ) {
    this.kind = collider.body.kind
  }

  /** Takes its pose and size from the world. `matrix` is room to work in. */
  readPose({ poses, hierarchy }: World, matrix: Float64Array, onlyPosition: boolean): void {
    const { index, values } = this.collider
    const m = poses.worldMatrix(index, matrix)
    if (!Number.isFinite(m[0] + m[4] + m[8])) {
      throw new BadShape('has a rotation or scale that is no number. Look for a division by zero.')
    }
    const position = transformed(m, values.offset)
    if (!(lengthOf(position) < MAX_COORDINATE)) {
      const limit = MAX_COORDINATE.toExponential()
      throw new BadShape(`is at ${inWords(position)}. Keep it within ±${limit}, and look for a division by zero.`)
    }
    // A rigid body's rotation changes without its pieces being told.
    if (!onlyPosition || this.rigid) {
      const [x, y, z, w] =
        hierarchy.parent(index) < 0 ? [3, 4, 5, 6].map((i) => poses.columns[i][index]) : decomposeMatrix(m).quaternion
      this.quaternion = normalized({ x, y, z, w })
      const back = inverse(this.quaternion)
      this.#resize([0, 3, 6].map((at) => turned(vector(m[at], m[at + 1], m[at + 2]), back)))
    }
    this.position = position
    this.bounds = boundsOf(this)
  }

  /** Takes a saved pose. Its form is kept if that has exactly this size. */
  setPose(position: Vec3, quaternion: Quat, axes: readonly Vec3[]): void {
    if (!axes.every((axis, i) => isZero(minus(axis, this.axes[i])))) this.#makeForm(axes)
    this.position = position
    this.quaternion = quaternion
    this.bounds = boundsOf(this)
  }

  /** Goes on along the way of the piece that it replaces, if there is one. */
  succeed(replaced: Pick<Piece, 'lastPosition' | 'hasJumped'> | undefined): void {
    this.lastPosition = replaced?.lastPosition
    this.hasJumped = replaced?.hasJumped ?? true
  }

  /** Catches up with its rigid body. Most pieces are never asked, so this is not done in each step. */
  refresh(): this {
    const { rigid, twin } = this
    if (!rigid || !twin || this.isAhead || this.readAt === rigid.movedAt) return this
    this.readAt = rigid.movedAt
    this.position = twin.translation(vector(0, 0, 0))
    this.quaternion = normalized(twin.rotation())
    this.bounds = boundsOf(this)
    return this
  }

  #resize(axes: readonly Vec3[]): void {
    const isSame = (axis: Vec3, i: number): boolean => lengthOf(minus(axis, axes[i])) <= lengthOf(axis) * SAME_SCALE
    if (!this.form || !this.axes.every(isSame)) this.#makeForm(axes)
  }

  #makeForm(axes: readonly Vec3[]): void {
    const { values } = this.collider
    const [x, y, z] = axes.map(lengthOf)
    const form = this.model ? modelForm(values.shape, this.model, axes) : primitiveForm(values, vector(x, y, z))
    this.form?.free()
    this.form = form
    this.axes = axes
  }
}

export function byIndex(a: Piece, b: Piece): number {
  return a.collider.index - b.collider.index
}
