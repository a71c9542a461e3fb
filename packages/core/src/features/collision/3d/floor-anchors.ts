import type { Entity, Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { inverse, minus, plus, rotated } from '../shared/vectors.js'
import type { CharacterProbe3D } from './character-probe-3d.js'
import type { Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/** The point at which a character stood on a floor that can move, in the floor's frame and in world space. */
interface FloorAnchor {
  readonly floor: Entity
  readonly local: Vec3
  readonly point: Vec3
}

export type SavedAnchor = [character: Entity, floor: Entity, local: Vec3, point: Vec3]

/** Lets characters ride what they stand on. `ride` and `keep` work on the character in `probe`. */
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

  /** Moves a character along with the point that it stood on. */
  ride(body: Body): void {
    const anchor = this.#byBody.get(body)
    const floor = anchor && this.shapes.of(anchor.floor)?.refresh()
    if (!floor || floor.hasJumped || this.probe.own[0].hasJumped) return
    // A child of the platform has already been moved with it.
    if (this.physics.world.hierarchy.isInSubtree(body.index, floor.collider.body.index)) return
    this.probe.slideWith(minus(plus(floor.position, rotated(anchor.local, floor.quaternion)), anchor.point), floor)
  }

  keep(body: Body, floor: Shape3D | undefined): void {
    if (!floor || floor.kind === 'static') {
      this.#byBody.delete(body)
      return
    }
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
