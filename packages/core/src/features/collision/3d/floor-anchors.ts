import { inverseTurn, lengthOf, minus, plus, rotated, type Entity, type Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { ZERO } from '../shared/vectors.js'
import { SKIN, type CharacterProbe3D, type Hit } from './character-probe-3d.js'
import type { CharacterWeights, Load } from './character-weights.js'
import type { Shapes3D } from './shapes-3d.js'

/** The point at which a character stood on a floor that can move, in the floor's frame and in world space. */
interface FloorAnchor {
  readonly floor: Entity
  readonly local: Vec3
  readonly point: Vec3
  /** What the character puts on a floor that is a rigid body. */
  readonly load: Load
}

/** Older saves have no `load`. */
export type SavedAnchor = [character: Entity, floor: Entity, local: Vec3, point: Vec3, load?: Load]

/** Lets characters ride what they stand on, and weigh on it. `ride` and `keep` work on the character in `probe`. */
export class FloorAnchors {
  #byBody = new WeakMap<Body, FloorAnchor>()

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes3D,
    private readonly probe: CharacterProbe3D,
    private readonly weights: CharacterWeights,
  ) {}

  floorOf(body: Body): Entity | undefined {
    return this.#byBody.get(body)?.floor
  }

  /** Moves a character along with the point that it stood on, and gives how that point moved. */
  ride(body: Body): Vec3 {
    const anchor = this.#byBody.get(body)
    const floor = anchor && this.shapes.of(anchor.floor)?.refresh()
    if (!floor || floor.hasJumped || this.probe.own[0].hasJumped) return ZERO
    // A child of the platform has already been moved with it.
    if (this.physics.world.hierarchy.isInSubtree(body.index, floor.collider.body.index)) return ZERO
    const move = minus(plus(floor.position, rotated(anchor.local, floor.quaternion)), anchor.point)
    this.probe.slideWith(move, floor)
    return move
  }

  /** `footing` is the character's contact with its floor, if it has one. */
  keep(body: Body, footing: Hit | undefined): void {
    const floor = footing?.other
    if (!floor || floor.kind === 'static') {
      this.#byBody.delete(body)
      return
    }
    const { own, offset } = this.probe
    const point = { ...plus(own[0].position, offset), y: this.probe.feet }
    const local = rotated(minus(point, floor.position), inverseTurn(floor.quaternion))
    const { characters } = this.physics
    const last = this.#byBody.get(body)
    // A character that lands brings the speed of its fall.
    const load = last?.load ?? { impulse: 0, sinking: Math.max(0, -characters.startVelocityOf(body.index).y) }
    const { entity } = floor.collider
    this.#byBody.set(body, { floor: entity, local, point, load: floor.rigid ? load : { impulse: 0, sinking: 0 } })
    const mass = characters.columns.mass[body.index]
    if (!floor.rigid || mass === 0) return
    const hasStepped = last !== undefined && last.floor !== entity
    const hasMoved = last?.floor !== entity || lengthOf(minus(local, last.local)) > SKIN / 10
    // The contact of a flat foot is anywhere under it, so the weight acts below the middle if there is floor there.
    const below = this.probe.pointBelow(floor) ?? footing.point
    this.weights.add({ own, floor, point: below, mass, load, hasStepped, hasMoved })
  }

  save(): SavedAnchor[] {
    const { world, colliders } = this.physics
    return world.query(this.physics.definitions.CharacterBody).entities.flatMap((entity): SavedAnchor[] => {
      const anchor = this.#byBody.get(colliders.bodyOf(entity)!)
      return anchor ? [[entity, anchor.floor, anchor.local, anchor.point, { ...anchor.load }]] : []
    })
  }

  restore(saved: readonly SavedAnchor[]): void {
    this.#byBody = new WeakMap()
    for (const [character, floor, local, point, load] of saved) {
      const body = this.physics.colliders.bodyOf(character)
      if (body) this.#byBody.set(body, { floor, local, point, load: { impulse: 0, sinking: 0, ...load } })
    }
  }
}
