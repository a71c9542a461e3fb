import { Ray, type World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import type { Entity, Vec3 } from '../../../engine.js'
import type { Accepts, PosedShape, RayHit } from '../shared/space.js'
import { MAX_COORDINATE, primitiveForm } from './form.js'
import {
  boundsOf,
  passage,
  sweptBounds,
  TOLERANCE,
  type Bounds,
  type Meeting,
  type NarrowPhase,
  type Solid,
} from './narrow-phase.js'
import { byIndex, type Piece } from './piece.js'
import type { Pieces } from './pieces.js'
import { normalized, scaled, vector, ZERO } from '../shared/vectors.js'

/** Rapier's own filters of a query: flags, groups, a collider and a body. Layers are the callback's to judge. */
const UNFILTERED = [undefined, undefined, undefined, undefined] as const

/** Rays, casts and overlaps. Rapier's tree finds the candidates, apart from those that are ahead of it. */
export class Queries3D {
  constructor(
    private readonly rapier: RapierWorld,
    private readonly pieces: Pieces,
    private readonly narrow: NarrowPhase,
  ) {}

  raycast(origin: Vec3, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    const { broadPhase, narrowPhase, bodies, colliders } = this.rapier
    const found = this.#aheadAlong({ middle: origin, half: ZERO }, direction, distance, accepts)
    const [ray, reach] = [new Ray(origin, direction), Math.min(distance + TOLERANCE, MAX_COORDINATE)]
    // The tree is cut down to the nearest hit as it goes, so few are listed.
    const list = (handle: number): boolean => this.#list(handle, accepts, found)
    broadPhase.castRay(narrowPhase, bodies, colliders, ray, reach, true, ...UNFILTERED, list)
    return nearest(found, distance, (piece, limit) => this.narrow.ray(origin, direction, limit, piece))
  }

  shapeCast(shape: PosedShape, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    return withSolid(shape, (solid) => {
      const found = this.#aheadAlong(boundsOf(solid), direction, distance, accepts)
      const reach = Math.min(distance + TOLERANCE, MAX_COORDINATE)
      // Refusing each makes Rapier list all that lie along the way, and test none.
      const list = ({ handle }: { handle: number }): boolean => {
        this.#list(handle, accepts, found)
        return false
      }
      const { position, quaternion, form } = solid
      this.rapier.castShape(position, quaternion, direction, form.shape, TOLERANCE, reach, true, ...UNFILTERED, list)
      return nearest(found, distance, (piece, limit) => {
        const start = this.narrow.contact(solid, piece, 0)
        if (start && start.distance < -TOLERANCE * 10) return { ...start, distance: 0, normal: scaled(direction, -1) }
        return this.narrow.cast(solid, direction, limit, piece)
      })
    })
  }

  overlap(shape: PosedShape, accepts: Accepts): Entity[] {
    return withSolid(shape, (solid) =>
      this.pieces
        .near(sweptBounds(boundsOf(solid), ZERO, TOLERANCE), ({ collider }) => accepts(collider))
        .filter((piece) => this.narrow.contact(solid, piece, TOLERANCE))
        .map(({ collider }) => collider.entity),
    )
  }

  #aheadAlong(bounds: Bounds, direction: Vec3, distance: number, accepts: Accepts): Piece[] {
    const found: Piece[] = []
    for (const piece of this.pieces.ahead) {
      if (passage(bounds, direction, distance, piece.bounds) && accepts(piece.collider)) found.push(piece)
    }
    return found
  }

  #list(handle: number, accepts: Accepts, found: Piece[]): boolean {
    const piece = this.pieces.settled(handle)
    return piece !== undefined && accepts(piece.collider) && found.push(piece) > 0
  }
}

function nearest(
  pieces: Piece[],
  distance: number,
  meet: (piece: Piece, limit: number) => Meeting | undefined,
): RayHit | undefined {
  let first: RayHit | undefined
  for (const piece of pieces.sort(byIndex)) {
    const meeting = meet(piece.refresh(), first?.distance ?? distance)
    if (meeting && meeting.distance < (first?.distance ?? Infinity))
      first = { entity: piece.collider.entity, ...meeting }
  }
  return first
}

function withSolid<Result>(shape: PosedShape, run: (solid: Solid) => Result): Result {
  const form = primitiveForm(shape, vector(1, 1, 1))
  try {
    return run({ form, position: shape.position, quaternion: normalized(shape.quaternion) })
  } finally {
    form.free()
  }
}
