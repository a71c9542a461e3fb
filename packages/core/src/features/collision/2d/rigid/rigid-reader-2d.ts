import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import type { World } from '../../../../engine.js'
import { Pose2D, type Rigid2D } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'

/**
 * Copies what Rapier has made of the bodies to their `Transform` and `RigidBody`. It runs for every awake body, so it
 * uses Rapier's raw calls, which make no objects.
 */
export class RigidReader2D {
  /** The bodies that were awake in the last step. */
  awake: Rigid2D[] = []
  #spare: Rigid2D[] = []
  #count = 0
  steps = 0
  readonly #numbers = new Float32Array(2)
  readonly #pose = new Pose2D()
  readonly #speedsX: Float64Array
  readonly #speedsY: Float64Array
  readonly #spins: Float64Array

  constructor(
    private readonly world: World,
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies2D,
    upAxis: 1 | 2,
  ) {
    const { velocity, angularVelocity } = rigids.values.columns
    this.#speedsX = velocity.x
    this.#speedsY = upAxis === 1 ? velocity.y : velocity.z
    this.#spins = upAxis === 1 ? angularVelocity.z : angularVelocity.y
  }

  readBack(): void {
    const { rigids, awake: before } = this
    const step = ++this.steps
    this.awake = this.#spare
    this.#spare = before
    this.#count = 0
    this.rapier.islands.raw.forEachActiveRigidBodyHandle(this.#noteAwake)
    const { awake } = this
    awake.length = this.#count
    rigids.poses.frames.ancestry.reset()
    for (let i = 0; i < awake.length; i++) this.#read(awake[i])
    // A body may have moved before it fell asleep.
    for (let i = 0; i < before.length; i++) if (before[i].readAt !== step && !before[i].isRemoved) this.#read(before[i])
    if (rigids.nested.size > 0 && awake.length + before.length > 0) this.#readNested()
    // These writes came from Rapier, so they must not be passed back to it.
    rigids.changes.take()
  }

  readonly #noteAwake = (handle: number): void => {
    const rigid = this.rigids.byHandle.get(handle)
    if (rigid) this.awake[this.#count++] = rigid
  }

  #read(rigid: Rigid2D): void {
    const { rigids } = this
    const { raw } = this.rapier.bodies
    const { index, handle } = rigid
    const numbers = this.#numbers
    rigid.readAt = this.steps
    raw.rbLinvel(handle, numbers)
    const spin = raw.rbAngvel(handle) * rigids.poses.sign
    if (this.#speedsX[index] !== numbers[0] || this.#speedsY[index] !== numbers[1] || this.#spins[index] !== spin) {
      this.#speedsX[index] = numbers[0] + 0
      this.#speedsY[index] = numbers[1] + 0
      this.#spins[index] = spin + 0
      rigids.values.store.markChanged(index)
    }
    if (rigids.nested.size === 0 || !rigids.nested.has(rigid)) this.#readPose(rigid)
  }

  #readPose({ index, handle }: Rigid2D): void {
    const { raw } = this.rapier.bodies
    const numbers = this.#numbers
    const pose = this.#pose
    raw.rbTranslation(handle, numbers)
    pose.x = numbers[0]
    pose.y = numbers[1]
    pose.angle = raw.rbRotation(handle)
    this.rigids.poses.write(index, pose)
  }

  /** Outer bodies come first, so that no matrix is cached before the poses above it are written. */
  #readNested(): void {
    const { rigids } = this
    const { frames } = rigids.poses
    const { hierarchy } = this.world
    frames.ancestry.reset()
    for (const rigid of [...rigids.nested].sort((a, b) => frames.rigidsAbove(a.index) - frames.rigidsAbove(b.index))) {
      let above = rigid.index
      while (above >= 0 && rigids.at(above)?.readAt !== this.steps) above = hierarchy.parent(above)
      if (above >= 0) this.#readPose(rigid)
    }
  }
}
