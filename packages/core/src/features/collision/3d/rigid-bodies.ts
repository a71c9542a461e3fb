import { RigidBodyDesc, type World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { IndexSet, type Changes, type Entity } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { vector } from '../shared/vectors.js'
import { BodyFrames } from '../shared/body-frames.js'
import { HandleMap } from '../shared/handle-map.js'
import { byIndex } from './shape-3d.js'
import { RigidReader } from './rigid-reader.js'
import { RigidWriter } from './rigid-writer.js'
import { LastMotions } from './last-motions.js'
import { RigidBodyState, type RigidColumns, type RigidStore } from './rigid-body-state.js'

/** Gives each `RigidBody` a dynamic body in Rapier, and knows which of them have changed on either side. */
export class RigidBodies {
  readonly columns: RigidColumns
  readonly store: RigidStore
  /** The bodies that the last step moved. */
  readonly awake: RigidBodyState[] = []
  /** The bodies that got the game's writes in this tick. */
  readonly written: RigidBodyState[] = []
  readonly byEntity = new Map<Entity, RigidBodyState>()
  readonly byHandle = new HandleMap<RigidBodyState>()
  /** The bodies below another rigid body, whose world pose changes when that one moves. */
  readonly nested = new Set<RigidBodyState>()
  /** The entity indices of the bodies whose writes Rapier has yet to get. Call `collectChanges` before reading it. */
  readonly changed: IndexSet
  readonly #changes: Changes
  readonly writer: RigidWriter
  readonly #reader: RigidReader
  readonly frames: BodyFrames
  readonly last: LastMotions
  steps = 0

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
  ) {
    const { world, definitions } = physics
    this.store = world.store(definitions.RigidBody)
    this.columns = this.store.columns
    this.changed = new IndexSet(world.capacity)
    this.#changes = world.changes(definitions.RigidBody)
    // The present bodies are written to Rapier when they get their colliders.
    this.#changes.take()
    this.last = new LastMotions(world.capacity, this.columns)
    this.frames = new BodyFrames(physics)
    this.writer = new RigidWriter(physics)
    this.#reader = new RigidReader(world, this.frames, rapier, this.store, this.columns)
  }

  get isAtRest(): boolean {
    return this.awake.length + this.changed.size === 0 && this.#changes.isEmpty
  }

  collectChanges(): void {
    this.changed.addAll(this.#changes.take())
  }

  rigidOf(body: Pick<Body, 'entity' | 'index'>): RigidBodyState {
    let rigid = this.byEntity.get(body.entity)
    if (!rigid) {
      rigid = new RigidBodyState(this.frames, body)
      this.byEntity.set(body.entity, rigid)
    }
    return rigid
  }

  /** Forgets every body, and what was written to the components. */
  clear(): void {
    this.#changes.take()
    for (const held of [this.byEntity, this.byHandle, this.nested, this.changed]) held.clear()
    this.awake.length = this.steps = 0
  }

  /** Forgets Rapier's bodies, before its world is replaced with an empty one. */
  leaveRapier(): void {
    for (const rigid of this.byEntity.values()) rigid.rapierBody = undefined
    this.byHandle.clear()
    this.awake.length = 0
  }

  dispose(): void {
    this.#changes.dispose()
  }

  /** Makes a body in Rapier, or moves it to where the game has put the entity. */
  place(rigid: RigidBodyState): void {
    const { frames } = this
    const m = frames.worldMatrix(rigid.index)
    const position = vector(m[9], m[10], m[11])
    rigid.position = position
    const quaternion = frames.worldQuaternion(rigid.index)
    rigid.quaternion = quaternion
    if (rigid.rapierBody && !rigid.poseCopy.hasChanged()) return
    if (!rigid.rapierBody) {
      rigid.rapierBody = this.rapier.createRigidBody(RigidBodyDesc.dynamic())
      this.byHandle.set(rigid.rapierBody.handle, rigid)
    }
    rigid.rapierBody.setTranslation(position, true)
    rigid.rapierBody.setRotation(quaternion, true)
    rigid.poseCopy.update()
    if (frames.rigidsAbove(rigid.index) > 0) this.nested.add(rigid)
    else this.nested.delete(rigid)
  }

  /** Follows a change of a body's colliders. A body with none left is removed from Rapier. */
  rebuild(rigid: RigidBodyState): void {
    if (rigid.shapes.length > 0) {
      rigid.shapes.sort(byIndex)
      rigid.settings = []
      this.changed.add(rigid.index)
      return
    }
    if (rigid.rapierBody) {
      this.byHandle.set(rigid.rapierBody.handle, undefined)
      this.rapier.removeRigidBody(rigid.rapierBody)
    }
    rigid.rapierBody = undefined
    this.byEntity.delete(rigid.entity)
    this.nested.delete(rigid)
  }

  /** Tells Rapier what the game wrote to the components. */
  applyChanges(): void {
    const changed = this.changed
    this.collectChanges()
    this.written.length = 0
    if (changed.size === 0) return
    for (const index of changed.items.slice(0, changed.size).sort()) {
      const rigid = this.byEntity.get(this.physics.world.entities.at[index])
      if (!rigid?.rapierBody || !this.store.has(index)) continue
      this.writer.write(rigid, rigid.rapierBody)
      this.written.push(rigid)
    }
    changed.clear()
  }

  /** Writes what a step did to the components. Only sweeps need `keepsPositions`. */
  readBack(keepsPositions: boolean): void {
    const { awake } = this
    const step = ++this.steps
    // A body that was awake stays listed for one more step, since it may have moved before it fell asleep.
    let count = 0
    for (let i = 0; i < awake.length; i++) {
      if (awake[i].awakeAt !== step - 1 || !awake[i].rapierBody) continue
      awake[i].movedAt = step
      awake[count++] = awake[i]
    }
    awake.length = count
    this.rapier.islands.raw.forEachActiveRigidBodyHandle(this.#noteAwake)
    const { hierarchy } = this.physics.world
    this.frames.ancestry.reset()
    for (let i = 0; i < awake.length; i++) {
      const rigid = awake[i]
      this.last.keepVelocities(rigid)
      if (keepsPositions) this.last.keepPosition(rigid)
      this.#reader.readVelocities(rigid)
      if (hierarchy.parent(rigid.index) < 0) this.#reader.readRootPose(rigid)
      else if (!this.nested.has(rigid)) this.#reader.readChildPose(rigid)
    }
    if (this.nested.size > 0 && awake.length > 0) this.#readNested()
    // These writes came from Rapier, so they must not be passed back to it.
    this.#changes.take()
    this.changed.clear()
  }

  /** Outer bodies come first, so that no matrix is cached before the poses above it are written. */
  #readNested(): void {
    const { frames } = this
    frames.ancestry.reset()
    for (const rigid of [...this.nested].sort((a, b) => frames.rigidsAbove(a.index) - frames.rigidsAbove(b.index))) {
      if (rigid.movedAt === this.steps || rigid.poseCopy.hasChanged()) this.#reader.readChildPose(rigid)
    }
  }

  readonly #noteAwake = (handle: number): void => {
    const rigid = this.byHandle.get(handle)
    if (!rigid) return
    if (rigid.movedAt !== this.steps) this.awake.push(rigid)
    rigid.movedAt = rigid.awakeAt = this.steps
  }
}
