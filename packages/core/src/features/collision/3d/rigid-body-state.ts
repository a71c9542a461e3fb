import type { RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import { NO_TURN, type Columns, type ComponentStore, type Quat, type Vec3 } from '../../../engine.js'
import type { rigidSchema } from '../shared/body-schemas.js'
import type { Body } from '../shared/space.js'
import { ZERO } from '../shared/vectors.js'
import type { BodyFrames } from '../shared/body-frames.js'
import { PoseCopy } from './pose-copy.js'
import type { Shape3D } from './shape-3d.js'

export type RigidStore = ComponentStore<typeof rigidSchema>
export type RigidColumns = Columns<typeof rigidSchema>

/** A `RigidBody` that has a collider. The object stays the same when its colliders are replaced. */
export class RigidBodyState {
  readonly entity: Body['entity']
  readonly index: number
  readonly shapes: Shape3D[] = []
  readonly poseCopy: PoseCopy
  rapierBody: RapierBody | undefined
  /** The body's pose in world space, as of the last time that its shapes were placed. */
  position: Vec3 = ZERO
  quaternion: Quat = NO_TURN
  /** The last step that moved it, and the last in which it was awake. */
  movedAt = 0
  awakeAt = 0
  /** The values of the component's fields, vectors aside, as Rapier last got them. */
  settings: unknown[] = []
  /** The id of its `blockedBy` mask, or `undefined` where each collider's own mask applies. */
  blockedBy: number | undefined

  constructor(frames: BodyFrames, { entity, index }: Pick<Body, 'entity' | 'index'>) {
    this.entity = entity
    this.index = index
    this.poseCopy = new PoseCopy(frames, index)
  }
}
