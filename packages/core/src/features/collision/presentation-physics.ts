import { messageOf, PlaysetError } from '../../engine.js'
import { CollisionWorld } from './collision-world.js'
import { load2D, loaded2D } from './load-2d.js'
import { load3D, loaded3D } from './load-3d.js'

/**
 * The physics of what is only for show. It mirrors the simulated colliders, with their characters and rigid bodies as
 * kinematic ones, so debris meets the level and nothing acts back. It is never saved, and its loads hold no clock.
 */
export class PresentationPhysics extends CollisionWorld {
  /** Whether it is being stepped. */
  isRunning = false
  #wasRestored = false

  constructor({ world, definitions, warned }: CollisionWorld) {
    super(world, definitions, true, warned)
    this.colliders.ancestry.everythingJumps = true
  }

  get isRestoring(): boolean {
    return false
  }

  finishRestore(): void {}

  noteRestore(): void {
    this.#wasRestored = true
  }

  override sync(): void {
    const { ancestry } = this.colliders
    if (this.#wasRestored) {
      this.#wasRestored = false
      this.space3D?.requestModels()
      ancestry.everythingJumps = true
      this.colliders.catchUp()
      ancestry.everythingJumps = !this.isRunning
    }
    super.sync()
  }

  override startTick(): void {
    if (this.isRunning) super.startTick()
  }

  /**
   * Steps while there is something to show, and once more to end its contacts. Then it rests, but keeps the level for
   * the next debris. What moves meanwhile has no speed when the steps begin again.
   */
  stepIf(isNeeded: boolean, dt: number): void {
    if (!isNeeded && !this.isRunning) return
    const { ancestry } = this.colliders
    this.sync()
    ancestry.everythingJumps = false
    this.step(dt)
    this.isRunning = isNeeded
    ancestry.everythingJumps = !isNeeded
  }

  protected start3D(): void {
    this.space3D = loaded3D()?.(this)
    if (!this.space3D) void this.#load()
  }

  protected startDynamics2D(): void {
    const create = loaded2D()
    if (create) this.start2D().startDynamics(create)
    else void this.#load2D()
  }

  async #load2D(): Promise<void> {
    const { world } = this
    try {
      const create = await load2D()
      if (world.disposed) return
      this.start2D().startDynamics(create)
      world.wake()
    } catch (cause) {
      const message = `Rapier did not load, so presentation-only 2D rigid bodies do not move: ${messageOf(cause)}`
      world.report(new PlaysetError('ASSET_FAILED', message, { cause }))
    }
  }

  async #load(): Promise<void> {
    const { world } = this
    try {
      const createSpace3D = await load3D()
      if (world.disposed) return
      this.space3D = createSpace3D(this)
      for (const collider of this.colliders.placed) {
        if (collider && !collider.space) this.colliders.noteOutdated(collider.index)
      }
    } catch (cause) {
      const message = `Rapier did not load, so presentation-only 3D colliders do nothing: ${messageOf(cause)}`
      world.report(cause instanceof PlaysetError ? cause : new PlaysetError('ASSET_FAILED', message, { cause }))
    }
  }
}
