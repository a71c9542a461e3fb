import type { Entity, Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { inverse, minus, plus, turned } from '../shared/vectors.js'
import type { CharacterProbe } from './character-probe.js'
import type { Piece } from './piece.js'
import type { Pieces } from './pieces.js'

/** Where a character stood on something that can move: in that collider's frame, and in the world. */
interface Foothold {
  readonly floor: Entity
  readonly local: Vec3
  readonly point: Vec3
}

export type SavedFoothold = [character: Entity, floor: Entity, local: Vec3, point: Vec3]

/** Lets characters ride what they stand on. `probe` has the character in hand. */
export class Footholds {
  #byBody = new WeakMap<Body, Foothold>()

  constructor(
    private readonly physics: PhysicsContext,
    private readonly pieces: Pieces,
    private readonly probe: CharacterProbe,
  ) {}

  floorOf(body: Body): Entity | undefined {
    return this.#byBody.get(body)?.floor
  }

  /** Follows the point that it stood on. */
  ride(body: Body): void {
    const foothold = this.#byBody.get(body)
    const floor = foothold && this.pieces.of(foothold.floor)?.refresh()
    if (!floor || floor.hasJumped || this.probe.own[0].hasJumped) return
    // The child of a platform has been moved with it.
    if (this.physics.world.hierarchy.isInSubtree(body.index, floor.collider.body.index)) return
    this.probe.shove(minus(plus(floor.position, turned(foothold.local, floor.quaternion)), foothold.point), floor)
  }

  keep(body: Body, floor: Piece | undefined): void {
    if (!floor || floor.kind === 'static') return void this.#byBody.delete(body)
    const { own, offset } = this.probe
    const point = { ...plus(own[0].position, offset), y: this.probe.feet }
    const local = turned(minus(point, floor.position), inverse(floor.quaternion))
    this.#byBody.set(body, { floor: floor.collider.entity, local, point })
  }

  save(): SavedFoothold[] {
    const { world, colliders } = this.physics
    return world.query(this.physics.definitions.CharacterBody).entities.flatMap((entity): SavedFoothold[] => {
      const foothold = this.#byBody.get(colliders.bodyOf(entity)!)
      return foothold ? [[entity, foothold.floor, foothold.local, foothold.point]] : []
    })
  }

  restore(saved: readonly SavedFoothold[]): void {
    this.#byBody = new WeakMap()
    for (const [character, floor, local, point] of saved) {
      const body = this.physics.colliders.bodyOf(character)
      if (body) this.#byBody.set(body, { floor, local, point })
    }
  }
}
