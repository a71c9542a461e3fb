import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { minus, scaled, unitTurn, type Vec3 } from '../../../engine.js'
import type { FoundEntities } from '../shared/found-entities.js'
import type { Filter, RayHit, ShapeValues, TurnedShape } from '../shared/space.js'
import { MAX_COORDINATE, primitiveGeometry, type Geometry3D } from './geometry-3d.js'
import {
  boundsOf,
  sweptBounds,
  TOLERANCE,
  type Bounds,
  type ContactPoint,
  type NarrowPhase3D,
  type PosedGeometry,
} from './narrow-phase-3d.js'
import { KeptRotation, KeptVector } from './raw-values.js'
import { byIndex, type Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'
import { isZero, vector, ZERO } from '../shared/vectors.js'

/** Leaves out Rapier's own filters of a query: flags, groups, a collider and a body. The callback tests layers. */
const UNFILTERED = [0, undefined, undefined, undefined] as const

/** Rays, casts and overlaps. Rapier's tree finds the candidates, apart from the shapes that are pending. */
export class Queries3D {
  readonly #origin = new KeptVector()
  readonly #direction = new KeptVector()
  readonly #rotation = new KeptRotation()
  /** The geometry of the last query that had one, and the values that it was made of. */
  #last: { readonly values: ShapeValues; readonly geometry: Geometry3D } | undefined

  constructor(
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes3D,
    private readonly narrow: NarrowPhase3D,
  ) {}

  raycast(origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const found = this.#pendingAlong({ middle: origin, half: ZERO }, direction, distance, filter)
    // Rapier shortens the ray to the nearest hit as it goes, so few candidates are listed.
    const list = (handle: number): boolean => this.#list(handle, filter, found)
    const hit = broadPhase.raw.castRay(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#origin.of(origin),
      this.#direction.of(direction),
      Math.min(distance + TOLERANCE, MAX_COORDINATE),
      true,
      ...UNFILTERED,
      list,
    )
    hit?.free()
    return nearest(found, distance, (shape, limit) => this.narrow.ray(origin, direction, limit, shape))
  }

  shapeCast(query: TurnedShape, origin: Vec3, direction: Vec3, distance: number, filter: Filter): RayHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const posed = this.#posed(query, origin)
    const found = this.#pendingAlong(boundsOf(posed), direction, distance, filter)
    // Rejecting each candidate makes Rapier list all that lie along the path, and test none.
    const list = (handle: number): boolean => {
      this.#list(handle, filter, found)
      return false
    }
    broadPhase.raw.castShape(
      narrowPhase.raw,
      bodies.raw,
      colliders.raw,
      this.#origin.of(origin),
      this.#rotation.of(posed.quaternion),
      this.#direction.of(direction),
      posed.geometry.raw,
      TOLERANCE,
      Math.min(distance + TOLERANCE, MAX_COORDINATE),
      true,
      ...UNFILTERED,
      list,
    )
    return nearest(found, distance, (shape, limit) => {
      const start = this.narrow.contact(posed, shape, 0)
      if (start && start.distance < -TOLERANCE * 10)
        return { distance: 0, point: start.point, normal: scaled(direction, -1) }
      return this.narrow.cast(posed, direction, limit, shape)
    })
  }

  overlap(query: TurnedShape, position: Vec3, filter: Filter, entities: FoundEntities): void {
    const posed = this.#posed(query, position)
    const near = this.shapes.near(sweptBounds(boundsOf(posed), ZERO, TOLERANCE), ({ collider }) =>
      filter.accepts(collider),
    )
    for (const shape of near) if (this.narrow.touches(posed, shape, TOLERANCE)) entities.add(shape.collider.entity)
  }

  free(): void {
    for (const kept of [this.#origin, this.#direction, this.#rotation, this.#last?.geometry]) kept?.free()
  }

  #posed(query: TurnedShape, position: Vec3): PosedGeometry {
    if (!this.#last || !isSameShape(this.#last.values, query)) {
      const { shape, size, radius, height } = query
      const geometry = primitiveGeometry(query, vector(1, 1, 1))
      this.#last?.geometry.free()
      this.#last = { values: { shape, size: vector(size.x, size.y, size.z), radius, height, points: [] }, geometry }
    }
    return { geometry: this.#last.geometry, position, quaternion: unitTurn(query.quaternion) }
  }

  #pendingAlong(bounds: Bounds, direction: Vec3, distance: number, filter: Filter): Shape3D[] {
    const found: Shape3D[] = []
    if (this.shapes.pending.size === 0) return found
    this.shapes.pending.findAlong(bounds, direction, distance, found)
    return found.filter(({ collider }) => filter.accepts(collider))
  }

  #list(handle: number, filter: Filter, found: Shape3D[]): boolean {
    const shape = this.shapes.synced(handle)
    if (!shape || !filter.accepts(shape.collider)) return false
    found.push(shape)
    return true
  }
}

function nearest(
  shapes: Shape3D[],
  distance: number,
  meet: (shape: Shape3D, limit: number) => ContactPoint | undefined,
): RayHit | undefined {
  let first: RayHit | undefined
  for (const shape of shapes.sort(byIndex)) {
    const touch = meet(shape.refresh(), first?.distance ?? distance)
    if (!touch || !(touch.distance < (first?.distance ?? Infinity))) continue
    first = { entity: shape.collider.entity, distance: touch.distance, point: touch.point, normal: touch.normal }
  }
  return first
}

function isSameShape(a: ShapeValues, b: ShapeValues): boolean {
  return a.shape === b.shape && a.radius === b.radius && a.height === b.height && isZero(minus(a.size, b.size))
}
