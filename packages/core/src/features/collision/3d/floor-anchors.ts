import type { Entity, Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { inverse, minus, plus, rotated } from '../shared/vectors.js'
import type { CharacterProbe3D } from './character-probe-3d.js'
import type { Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/** Where a character stood on something that can move: in that collider's frame, and in the world. */
interface FloorAnchor {
  readonly floor: Entity
  readonly local: Vec3
  readonly point: Vec3
}

export type SavedAnchor = [character: Entity, floor: Entity, local: Vec3, point: Vec3]

/** Lets characters ride what they stand on. `probe` has the character in hand. */
export class FloorAnchors {
  #byBody = new WeakMap<Body, FloorAnchor>()

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes3D,
    private readonly probe: CharacterProbe3D,
  ) {}

  floorOf(body: Body): Entity | undefined {
    return this.#byBody.get(body)?.floor
  }

  /** Follows the point that it stood on. */
  ride(body: Body): void {
    const anchor = this.#byBody.get(body)
    const floor = anchor && this.shapes.of(anchor.floor)?.refresh()
    if (!floor || floor.hasJumped || this.probe.own[0].hasJumped) return
    // The child of a platform has been moved with it.
    if (this.physics.world.hierarchy.isInSubtree(body.index, floor.collider.body.index)) return
    this.probe.slideWith(minus(plus(floor.position, rotated(anchor.local, floor.quaternion)), anchor.point), floor)
  }

  keep(body: Body, floor: Shape3D | undefined): void {
    if (!floor || floor.kind === 'static') return void this.#byBody.delete(body)
    const { own, offset } = this.probe
    const point = { ...plus(own[0].position, offset), y: this.probe.feet }
    const local = rotated(minus(point, floor.position), inverse(floor.quaternion))
    this.#byBody.set(body, { floor: floor.collider.entity, local, point })
  }

  save(): SavedAnchor[] {
    const { world, colliders } = this.physics
    return world.query(this.physics.definitions.CharacterBody).entities.flatMap((entity): SavedAnchor[] => {
      const anchor = this.#byBody.get(colliders.bodyOf(entity)!)
      return anchor ? [[entity, anchor.floor, anchor.local, anchor.point]] : []
    })
  }

  restore(saved: readonly SavedAnchor[]): void {
    this.#byBody = new WeakMap()
    for (const [character, floor, local, point] of saved) {
      const body = this.physics.colliders.bodyOf(character)
      if (body) this.#byBody.set(body, { floor, local, point })
    }
  }
}
