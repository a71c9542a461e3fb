import type { World as RapierWorld } from '@dimforge/rapier2d-deterministic-compat'
import { grown, type World } from '../../../../engine.js'
import { Pose2D, type Rigid2D } from './rapier-state.js'
import type { RigidBodies2D } from './rigid-bodies-2d.js'

/**
 * Copies what Rapier has made of the bodies to their `Transform` and `RigidBody`. It runs for every awake body, so it
 * uses Rapier's raw calls, which make no objects, and goes through flat arrays in the order of Rapier's memory.
 */
export class RigidReader2D {
  /** How many bodies were awake after the last step. */
  awakeCount = 0
  /** By the slot of a body's handle: the last step after which it was awake. */
  #awakeAt: Int32Array = new Int32Array(0)
  /** It starts so that 0 is long ago. */
  #step = 2
  readonly #handle = new Float64Array(1)
  readonly #halves = new Uint32Array(this.#handle.buffer)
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

  /** Whether the last step moved a body. One that fell asleep in it may have moved first. */
  hasMoved({ handle }: Rigid2D): boolean {
    return this.#awakeAt[this.#slotOf(handle)] >= this.#step - 1
  }

  isAwake({ handle }: Rigid2D): boolean {
    return this.#awakeAt[this.#slotOf(handle)] === this.#step
  }

  readBack(): void {
    const { rigids } = this
    const wasAwake = this.awakeCount > 0
    const step = ++this.#step
    this.awakeCount = 0
    this.rapier.islands.raw.forEachActiveRigidBodyHandle(this.noteAwake)
    if (wasAwake || this.awakeCount > 0) {
      const { handles, indices } = rigids
      const awakeAt = this.#awakeAt
      rigids.poses.frames.ancestry.reset()
      for (let slot = 0; slot < awakeAt.length; slot++) {
        if (awakeAt[slot] >= step - 1 && indices[slot] > 0) this.#read(indices[slot] - 1, handles[slot])
      }
      if (rigids.nested.size > 0) this.#readNested()
    }
    // These writes came from Rapier, so they must not be passed back to it.
    rigids.changes.take()
  }

  readonly noteAwake = (handle: number): void => {
    const slot = this.#slotOf(handle)
    const { indices } = this.rigids
    if (slot >= indices.length || indices[slot] === 0) return
    if (slot >= this.#awakeAt.length) this.#awakeAt = grown(this.#awakeAt, slot + 1)
    this.#awakeAt[slot] = this.#step
    this.awakeCount++
  }

  #slotOf(handle: number): number {
    this.#handle[0] = handle
    return this.#halves[0]
  }

  #read(index: number, handle: number): void {
    const { rigids } = this
    const { raw } = this.rapier.bodies
    const numbers = this.#numbers
    raw.rbLinvel(handle, numbers)
    const spin = raw.rbAngvel(handle) * rigids.poses.sign
    if (this.#speedsX[index] !== numbers[0] || this.#speedsY[index] !== numbers[1] || this.#spins[index] !== spin) {
      this.#speedsX[index] = numbers[0] + 0
      this.#speedsY[index] = numbers[1] + 0
      this.#spins[index] = spin + 0
      rigids.values.store.markChanged(index)
    }
    if (rigids.nested.size === 0 || !rigids.nested.has(rigids.at(index)!)) this.#readPose(index, handle)
  }

  #readPose(index: number, handle: number): void {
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
      while (above >= 0 && !(rigids.at(above) && this.hasMoved(rigids.at(above)!))) above = hierarchy.parent(above)
      if (above >= 0) this.#readPose(rigid.index, rigid.handle)
    }
  }
}
