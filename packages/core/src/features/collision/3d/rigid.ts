import type { RigidBody as RapierBody } from '@dimforge/rapier3d-deterministic-compat'
import type { Columns, ComponentStore, Quat, Vec3, World } from '../../../engine.js'
import type { rigidSchema } from '../shared/body-schemas.js'
import type { Body } from '../shared/space.js'
import { normalized, product, UNTURNED, ZERO } from '../shared/vectors.js'
import type { Piece } from './piece.js'
import { PoseWatch } from './pose-watch.js'

export type RigidStore = ComponentStore<typeof rigidSchema>
export type RigidColumns = Columns<typeof rigidSchema>

/** A `RigidBody` with a collider. It outlasts the replacement of its colliders. */
export class Rigid {
  readonly entity: Body['entity']
  readonly index: number
  readonly pieces: Piece[] = []
  readonly watch: PoseWatch
  twin: RapierBody | undefined
  /** Its frame in world space, as of the last time that its pieces were placed. */
  position: Vec3 = ZERO
  quaternion: Quat = UNTURNED
  /** The last step that moved it, and the last in which it was awake. */
  movedAt = 0
  awakeAt = 0
  /** The settings that Rapier has, as the component gave them. */
  settings: unknown[] = []
  /** The id of the mask that stops it, unless each collider's own does. */
  blockedBy: number | undefined

  constructor(world: World, { entity, index }: Pick<Body, 'entity' | 'index'>) {
    this.entity = entity
    this.index = index
    this.watch = new PoseWatch(world, index)
  }
}

/** From the turns alone, whatever the scales. */
export function worldQuaternion({ poses, hierarchy }: World, index: number): Quat {
  const [, , , x, y, z, w] = poses.columns
  let quaternion = UNTURNED
  for (let at = index; at >= 0; at = hierarchy.parent(at)) {
    poses.refreshQuaternion(at)
    quaternion = product(normalized({ x: x[at], y: y[at], z: z[at], w: w[at] }), quaternion)
  }
  return quaternion
}
