import {
  ActiveEvents,
  ActiveHooks,
  CoefficientCombineRule,
  RigidBodyDesc,
  type World as RapierWorld,
} from '@dimforge/rapier2d-deterministic-compat'
import { atan2 } from '../../../../engine.js'
import { HandleMap } from '../../shared/handle-map.js'
import { NO_HANDLE } from '../../shared/number-stream.js'
import type { PlacedCollider } from '../../shared/space.js'
import type { Shapes } from '../shapes.js'
import { describeParts, isSameOutline, measureOutline } from './part-shapes.js'
import { byEntity, Pose2D, SolidPart, SolidShape, type Rigid2D } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'

/** The friction of colliders that are not on a rigid body. The lower of two counts, so the rigid body's own applies. */
const MAX_FRICTION = 1e6

/**
 * Keeps a copy of every 2D collider but areas in Rapier. Rapier is told once per tick, oldest entity first, and only of
 * what differs from what it has. So it makes no difference which shapes are looked at needlessly, and after a restore
 * all are.
 */
export class SolidShapes {
  /** By entity index. */
  readonly at: (SolidShape | undefined)[] = []
  readonly byHandle = new HandleMap<SolidPart>()
  /** Saved shapes whose entities the restored world lacks. The next `flush` removes them. */
  readonly orphans: SolidShape[] = []
  /** Goes up whenever a static or kinematic shape comes, moves or goes. */
  levelVersion = 0
  /** The shapes that were removed, until their pairs have been dropped. */
  readonly removed: SolidShape[] = []
  readonly #rebuilt = new Set<Rigid2D>()
  readonly #pose = new Pose2D()
  readonly #outline: number[] = []

  constructor(
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes,
    private readonly rigids: RigidBodies2D,
  ) {}

  /** Whether the world still has a shape's collider, on the same body. */
  isCurrent({ entity, index, kind, body }: SolidShape): boolean {
    const collider = this.shapes.has(index) ? this.shapes.at[index] : undefined
    return collider?.entity === entity && collider.body.kind === kind && collider.body.entity === body
  }

  /** Brings Rapier up to date with the shapes at some entity indices. */
  flush(indices: Iterable<number>): void {
    const { shapes } = this
    const gone = this.orphans.splice(0)
    const present: PlacedCollider[] = []
    for (const index of indices) {
      const solid = this.at.at(index)
      if (solid && (shapes.renewed.has(index) || !this.isCurrent(solid))) gone.push(solid)
      if (shapes.has(index) && shapes.at[index]!.body.kind !== 'area') present.push(shapes.at[index]!)
    }
    this.rigids.poses.frames.ancestry.reset()
    for (const solid of gone.sort(byEntity)) this.#remove(solid)
    for (const collider of present.sort(byEntity)) this.#place(collider)
    for (const rigid of [...this.#rebuilt].sort(byEntity)) this.rigids.rebuild(rigid)
    this.#rebuilt.clear()
  }

  /** Lists a shape whose parts Rapier has. */
  list(solid: SolidShape): void {
    while (this.at.length <= solid.index) this.at.push(undefined)
    if (solid.index < 0) this.orphans.push(solid)
    else this.at[solid.index] = solid
    solid.rigid?.shapes.push(solid)
    for (const part of solid.parts) this.byHandle.set(part.handle, part)
  }

  #place(collider: PlacedCollider): void {
    const { shapes } = this
    const { index, body } = collider
    const pose = this.#pose
    shapes.behind.catchUpAt(index)
    const rigid = body.kind === 'rigid' ? this.rigids.place(body, pose) : undefined
    const { axes, box } = shapes.geometries[index]!
    if (!rigid) {
      pose.x = shapes.positions[index * 4]
      pose.y = shapes.positions[index * 4 + 1]
      pose.angle = atan2(axes[1], axes[0])
    }
    const outline = measureOutline(shapes, index, pose, this.#outline)
    const solid = this.at.at(index)
    if (solid && isSameOutline(solid.outline, outline, box[2] - box[0] + box[3] - box[1])) {
      if (!rigid) this.#move(solid, pose)
      return
    }
    if (solid) this.#remove(solid)
    this.#add(collider, rigid, pose, outline)
  }

  #add({ entity, index, body }: PlacedCollider, rigid: Rigid2D | undefined, pose: Pose2D, outline: number[]): void {
    const { rapier } = this
    const solid = new SolidShape(entity, index, body.kind, body.entity)
    solid.outline = outline.slice()
    solid.rigid = rigid
    if (rigid) this.#rebuilt.add(rigid)
    else {
      // A body of its own gives a kinematic shape its true speed, also where it moves within its entity's body. A
      // character stops at rigid bodies and pushes them itself, so to Rapier it is a wall that is put elsewhere.
      const description = body.kind === 'kinematic' ? RigidBodyDesc.kinematicPositionBased() : RigidBodyDesc.fixed()
      solid.ownBody = rapier.createRigidBody(description.setTranslation(pose.x, pose.y).setRotation(pose.angle)).handle
      Object.assign(solid.pose, pose)
      this.#noteLevelChange(solid)
    }
    const parent = rapier.bodies.get(rigid?.handle ?? solid.ownBody)!
    for (const [place, description] of describeParts(outline).entries()) {
      if (!description) continue
      description
        .setFriction(MAX_FRICTION)
        .setFrictionCombineRule(CoefficientCombineRule.Min)
        .setRestitutionCombineRule(CoefficientCombineRule.Max)
      if (rigid) description.setActiveEvents(ActiveEvents.COLLISION_EVENTS)
      else description.setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS)
      solid.parts.push(new SolidPart(solid, place, rapier.createCollider(description, parent).handle))
    }
    this.list(solid)
  }

  #move(solid: SolidShape, { x, y, angle }: Pose2D): void {
    const { pose, index, ownBody } = solid
    if (pose.x === x && pose.y === y && pose.angle === angle) return
    const { raw } = this.rapier.bodies
    if (solid.kind === 'kinematic') {
      // After a teleport, the shape's last pose is its present one, and so it has no speed.
      const { positions, lastAxes } = this.shapes
      const lastX = positions[index * 4 + 2]
      const lastY = positions[index * 4 + 3]
      const lastAngle = atan2(lastAxes[index * 4 + 1], lastAxes[index * 4])
      if (pose.x !== lastX || pose.y !== lastY) raw.rbSetTranslation(ownBody, lastX, lastY, true)
      if (pose.angle !== lastAngle) raw.rbSetRotation(ownBody, lastAngle, true)
      raw.rbSetNextKinematicTranslation(ownBody, x, y)
      raw.rbSetNextKinematicRotation(ownBody, angle)
    } else {
      raw.rbSetTranslation(ownBody, x, y, true)
      raw.rbSetRotation(ownBody, angle, true)
    }
    pose.x = x
    pose.y = y
    pose.angle = angle
    this.#noteLevelChange(solid)
  }

  #remove(solid: SolidShape): void {
    const { rapier } = this
    const { rigid } = solid
    for (const { handle } of solid.parts) {
      this.byHandle.set(handle, undefined)
      rapier.removeCollider(rapier.colliders.get(handle)!, true)
    }
    if (solid.ownBody !== NO_HANDLE) rapier.removeRigidBody(rapier.bodies.get(solid.ownBody)!)
    if (rigid) {
      rigid.shapes.splice(rigid.shapes.indexOf(solid), 1)
      this.#rebuilt.add(rigid)
    }
    if (solid.index >= 0) this.at[solid.index] = undefined
    solid.isRemoved = true
    this.removed.push(solid)
    this.#noteLevelChange(solid)
  }

  #noteLevelChange({ kind }: SolidShape): void {
    if (kind === 'static' || kind === 'kinematic') this.levelVersion++
  }
}
