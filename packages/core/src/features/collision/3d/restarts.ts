import { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { World } from '../../../engine.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Shapes3D } from './shapes-3d.js'

/**
 * Gives a level that starts a new Rapier world. Rapier keeps traces of what it once held, in the order of its handles
 * and pairs, and with them a stack would tumble another way at each attempt.
 */
export class Restarts {
  /** Whether a scene has started since the last step. It is saved. */
  hasNewScene = false
  readonly dispose: () => void

  constructor(
    world: World,
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes3D,
    private readonly rigids: RigidBodies,
  ) {
    const sceneStarted = (): void => {
      this.hasNewScene = true
    }
    this.dispose = world.observe({ sceneStarted }, { name: 'playset/physics-restarts' })
  }

  /** Call it just before Rapier is told of the changes. */
  renewRapierIfDue(): void {
    const { rapier, shapes } = this
    const isDue = !shapes.isAtRest && (rapier.colliders.len() === shapes.removed.size || this.#startsLevel())
    this.hasNewScene = false
    if (!isDue) return
    shapes.leaveRapier()
    this.rigids.leaveRapier()
    const empty = new RapierWorld(rapier.gravity)
    rapier.free()
    // The world is replaced in place, since every part of the space holds this object.
    Object.assign(rapier, empty)
  }

  /** A scene that is only laid over a running level, such as a menu or a further room, must not disturb its bodies. */
  #startsLevel(): boolean {
    if (!this.hasNewScene) return false
    const { shapes } = this
    const bodies = [...this.rigids.byEntity.values()]
    if (bodies.some((rigid) => rigid.rapierBody && rigid.shapes.length > 0)) {
      return bodies.some((rigid) => rigid.shapes.length === 0) && bodies.some((rigid) => !rigid.rapierBody)
    }
    return shapes.removed.size > 0 || shapes.pending.list().some((shape) => !shape.rapierCollider)
  }
}
