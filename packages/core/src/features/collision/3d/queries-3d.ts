import { Ray, type World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity, Vec3 } from '../../../engine.js'
import type { Accepts, PosedShape, RayHit } from '../shared/space.js'
import { MAX_COORDINATE, primitiveGeometry } from './geometry-3d.js'
import {
  boundsOf,
  overlapInterval,
  sweptBounds,
  TOLERANCE,
  type Bounds,
  type ContactPoint,
  type NarrowPhase3D,
  type PosedGeometry,
} from './narrow-phase-3d.js'
import { byIndex, type Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'
import { normalized, scaled, vector, ZERO } from '../shared/vectors.js'

/** Leaves out Rapier's own filters of a query: flags, groups, a collider and a body. The callback tests layers. */
const UNFILTERED = [undefined, undefined, undefined, undefined] as const

/** Rays, casts and overlaps. Rapier's tree finds the candidates, and the pending shapes are checked one by one. */
export class Queries3D {
  constructor(
    private readonly rapier: RapierWorld,
    private readonly shapes: Shapes3D,
    private readonly narrow: NarrowPhase3D,
  ) {}

  raycast(origin: Vec3, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const found = this.#pendingAlong({ middle: origin, half: ZERO }, direction, distance, accepts)
    const ray = new Ray(origin, direction)
    const reach = Math.min(distance + TOLERANCE, MAX_COORDINATE)
    // Rapier shortens the ray to the nearest hit as it goes, so few candidates are listed.
    const list = (handle: number): boolean => this.#list(handle, accepts, found)
    broadPhase.castRay(narrowPhase, bodies, colliders, ray, reach, true, ...UNFILTERED, list)
    return nearest(found, distance, (shape, limit) => this.narrow.ray(origin, direction, limit, shape))
  }

  shapeCast(query: PosedShape, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    return withGeometry(query, (posed) => {
      const found = this.#pendingAlong(boundsOf(posed), direction, distance, accepts)
      const reach = Math.min(distance + TOLERANCE, MAX_COORDINATE)
      // Rejecting each candidate makes Rapier list all that lie along the path, and test none.
      const list = ({ handle }: { handle: number }): boolean => {
        this.#list(handle, accepts, found)
        return false
      }
      const { position, quaternion, geometry } = posed
      this.rapier.castShape(
        position,
        quaternion,
        direction,
        geometry.rapierShape,
        TOLERANCE,
        reach,
        true,
        ...UNFILTERED,
        list,
      )
      return nearest(found, distance, (shape, limit) => {
        const start = this.narrow.contact(posed, shape, 0)
        if (start && start.distance < -TOLERANCE * 10) return { ...start, distance: 0, normal: scaled(direction, -1) }
        return this.narrow.cast(posed, direction, limit, shape)
      })
    })
  }

  overlap(query: PosedShape, accepts: Accepts): Entity[] {
    return withGeometry(query, (posed) =>
      this.shapes
        .near(sweptBounds(boundsOf(posed), ZERO, TOLERANCE), ({ collider }) => accepts(collider))
        .filter((shape) => this.narrow.contact(posed, shape, TOLERANCE))
        .map(({ collider }) => collider.entity),
    )
  }

  #pendingAlong(bounds: Bounds, direction: Vec3, distance: number, accepts: Accepts): Shape3D[] {
    const found: Shape3D[] = []
    for (const shape of this.shapes.pending) {
      if (overlapInterval(bounds, direction, distance, shape.bounds) && accepts(shape.collider)) found.push(shape)
    }
    return found
  }

  #list(handle: number, accepts: Accepts, found: Shape3D[]): boolean {
    const shape = this.shapes.synced(handle)
    if (!shape || !accepts(shape.collider)) return false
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
    if (touch && touch.distance < (first?.distance ?? Infinity)) first = { entity: shape.collider.entity, ...touch }
  }
  return first
}

function withGeometry<Result>(query: PosedShape, run: (posed: PosedGeometry) => Result): Result {
  const geometry = primitiveGeometry(query, vector(1, 1, 1))
  try {
    return run({ geometry, position: query.position, quaternion: normalized(query.quaternion) })
  } finally {
    geometry.free()
  }
}
