import { byAge, composeMatrix, cos, MATRIX_SIZE, sin, type Entity, type Vec3 } from '../../../engine.js'
import type { ColliderGeometry, ConvexPart } from '../shared/collider-info.js'
import type { Accepts, PosedShape, RayHit } from '../shared/space.js'
import { Geometry2D, POINT } from './geometry-2d.js'
import { NarrowPhase2D, toleranceAt } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'

const NO_OFFSET = { x: 0, y: 0 }
const RAY = { parts: [POINT], box: [0, 0, 0, 0] }

/** Rays, shape casts and overlaps among the 2D colliders. */
export class Queries2D {
  readonly #narrow = new NarrowPhase2D()
  readonly #box = new Float64Array(4)
  readonly #up: 'y' | 'z'

  constructor(readonly shapes: Shapes) {
    this.#up = shapes.upAxis === 1 ? 'y' : 'z'
  }

  raycast(origin: Vec3, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    // The negative tolerance gives the ray a tiny thickness, or it would slip along the seam between two tiles.
    return this.#cast(RAY, origin, direction, distance, -toleranceAt(origin.x, origin[this.#up]) * 1e-4, accepts)
  }

  shapeCast(shape: PosedShape, direction: Vec3, distance: number, accepts: Accepts): RayHit | undefined {
    const { position } = shape
    const tolerance = toleranceAt(position.x, position[this.#up])
    return this.#cast(this.#geometryOf(shape), position, direction, distance, tolerance, accepts)
  }

  overlap(shape: PosedShape, accepts: Accepts): Entity[] {
    const { at, geometries, positions, staticTree, movingTree } = this.shapes
    const narrow = this.#narrow
    const geometry = this.#geometryOf(shape)
    const x = shape.position.x
    const y = shape.position[this.#up]
    for (let k = 0; k < 4; k++) this.#box[k] = geometry.box[k] + (k & 1 ? y : x)
    const entities: Entity[] = []
    for (const tree of [staticTree, movingTree]) {
      for (let i = 0, count = tree.search(this.#box, 0); i < count; i++) {
        const collider = at[tree.found[i]]!
        if (!accepts(collider)) continue
        narrow.x = x - positions[collider.index * 4]
        narrow.y = y - positions[collider.index * 4 + 1]
        narrow.measureGeometries(geometry, geometries[collider.index]!)
        if (narrow.gap < 0) entities.push(collider.entity)
      }
    }
    return entities
  }

  #geometryOf(shape: PosedShape): Geometry2D {
    const { x, y, z, w } = shape.quaternion
    const m = new Float64Array(MATRIX_SIZE)
    composeMatrix(Float64Array.of(0, 0, 0, x, y, z, w, 1, 1, 1), m, 0)
    const geometry = new Geometry2D(shape, NO_OFFSET)
    geometry.setAxes(m, this.shapes.upAxis)
    return geometry
  }

  #cast(
    { parts, box }: ColliderGeometry,
    origin: Vec3,
    direction: Vec3,
    distance: number,
    tolerance: number,
    accepts: Accepts,
  ): RayHit | undefined {
    const { at, geometries, positions, staticTree, movingTree } = this.shapes
    const narrow = this.#narrow
    const up = this.#up
    const { x, [up]: y } = origin
    const { x: moveX, [up]: moveY } = direction
    const path = { minX: x + box[0], minY: y + box[1], maxX: x + box[2], maxY: y + box[3], moveX, moveY, end: distance }
    narrow.moveX = moveX
    narrow.moveY = moveY
    narrow.tolerance = tolerance
    let hit: RayHit | undefined
    let hitTime = Infinity

    const visit = (index: number): void => {
      const collider = at[index]!
      const geometry = geometries[index]!
      if (!accepts(collider)) return
      narrow.x = x - positions[index * 4]
      narrow.y = y - positions[index * 4 + 1]
      for (let p = 0; p < parts.length; p++) {
        const part = parts[p]
        for (let o = 0; o < geometry.parts.length; o++) {
          const other = geometry.parts[o]
          if (!narrow.sweep(part, other)) continue
          const isInside =
            narrow.time < 0 &&
            (narrow.gap < -Math.abs(tolerance) ||
              (part === POINT && surrounds(geometry, narrow.x, narrow.y, toleranceAt(x, y))))
          const isLeaving = narrow.normalX * moveX + narrow.normalY * moveY >= 0
          narrow.backOff()
          const reached = narrow.touchTime
          if ((narrow.time < 0 && !isInside && isLeaving) || reached > distance) continue
          if (hit && (narrow.time - hitTime || byAge(collider.entity, hit.entity)) >= 0) continue

          const point = {
            x: x + moveX * reached,
            y: origin.y + direction.y * reached,
            z: origin.z + direction.z * reached,
          }
          const normal = { x: narrow.normalX + 0, y: 0, z: 0 }
          normal[up] = narrow.normalY + 0
          if (part === POINT && isInside) {
            // Subtracting from 0 never gives -0.
            normal.x = 0 - direction.x
            normal.y = 0 - direction.y
            normal.z = 0 - direction.z
          }
          if (part !== POINT) {
            const [touchX, touchY] = touchPoint(part, other, narrow, reached)
            point.x += touchX
            point[up] += touchY
          }
          hit = { entity: collider.entity, point, normal, distance: reached }
          hitTime = narrow.time
          path.end = Math.min(distance, Math.max(reached, hitTime))
        }
      }
    }
    staticTree.cast(path, visit)
    movingTree.cast(path, visit)
    return hit
  }
}

/** Whether a geometry lies on every side of a point. This tells the cuts between its parts from its outline. */
function surrounds({ parts }: Geometry2D, x: number, y: number, step: number): boolean {
  if (parts.length < 2) return false
  const narrow = new NarrowPhase2D()
  return [0, 1, 2, 3, 4, 5, 6, 7].every((eighth) => {
    narrow.x = x + cos((eighth * Math.PI) / 4) * step
    narrow.y = y + sin((eighth * Math.PI) / 4) * step
    return parts.some((part) => {
      narrow.measure(POINT, part)
      return narrow.gap < step / 100
    })
  })
}

/** Where two parts touch, relative to the first: the middle of what their nearest sides have in common. */
function touchPoint(a: ConvexPart, b: ConvexPart, narrow: NarrowPhase2D, time: number): [x: number, y: number] {
  const { normalX, normalY } = narrow
  const side = (
    { vertices }: ConvexPart,
    x: number,
    y: number,
    sign: number,
  ): { level: number; from: number; to: number } => {
    const corners = Array.from({ length: vertices.length / 2 }, (_, i) => ({
      level: sign * (normalX * (vertices[i * 2] + x) + normalY * (vertices[i * 2 + 1] + y)),
      along: normalX * (vertices[i * 2 + 1] + y) - normalY * (vertices[i * 2] + x),
    }))
    const level = Math.min(...corners.map((corner) => corner.level))
    const nearest = corners.filter((corner) => corner.level <= level + narrow.tolerance).map(({ along }) => along)
    return { level, from: Math.min(...nearest), to: Math.max(...nearest) }
  }
  const ours = side(a, 0, 0, 1)
  const theirs = side(b, -narrow.x - narrow.moveX * time, -narrow.y - narrow.moveY * time, -1)
  const along = (Math.max(ours.from, theirs.from) + Math.min(ours.to, theirs.to)) / 2
  const level = ours.level - a.radius
  return [normalX * level - normalY * along, normalY * level + normalX * along]
}
