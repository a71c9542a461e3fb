import { Ball, Capsule, Cuboid, RotationOps, TriMesh, VectorOps } from '@dimforge/rapier3d-deterministic-compat'
import {
  dot,
  inverseTurn,
  lengthOf,
  minus,
  NO_TURN,
  plus,
  rotated,
  scaled,
  turnProduct,
  unit,
  type Quat,
  type Vec3,
} from '../../../engine.js'
import { partOf, rotatedExtent, UP, vector, ZERO } from '../shared/vectors.js'
import type { Geometry3D, RawShape } from './geometry-3d.js'
import { KeptBox, KeptRotation, KeptVector } from './raw-values.js'

/** A geometry with its pose in the world. */
export interface PosedGeometry {
  readonly geometry: Geometry3D
  readonly position: Vec3
  readonly quaternion: Quat
}

/** How a shape meets a target, in world space. */
export interface ContactPoint {
  /** For a contact, the gap, which is negative inside. For a cast, how far the shape got. */
  readonly distance: number
  /** On the target. `normal` points away from the target. */
  readonly point: Vec3
  readonly normal: Vec3
}

/** An axis-aligned box. */
export interface Bounds {
  readonly middle: Vec3
  readonly half: Vec3
}

/** Gaps and overlaps below this are rounding errors. */
export const TOLERANCE = 1e-4

/** A move that goes into a surface by less than this share of its length slides along it. */
const GRAZE = 1e-3

/** A normal on a box is snapped to a face's if the cosine between them is above this. */
const FACE_COSINE = 0.99998

export function boundsOf({ geometry, position, quaternion }: PosedGeometry): Bounds {
  return {
    middle: plus(position, rotated(geometry.middle, quaternion)),
    half: rotatedExtent(geometry.half, quaternion),
  }
}

/** The bounds of all that a box passes on a move, with a margin. */
export function sweptBounds({ middle, half }: Bounds, move: Vec3, margin: number): Bounds {
  const reach = vector(Math.abs(move.x) / 2 + margin, Math.abs(move.y) / 2 + margin, Math.abs(move.z) / 2 + margin)
  return { middle: plus(middle, move, 0.5), half: plus(half, reach) }
}

export function boundsTouch(a: Bounds, b: Bounds): boolean {
  return (
    Math.abs(a.middle.x - b.middle.x) <= a.half.x + b.half.x &&
    Math.abs(a.middle.z - b.middle.z) <= a.half.z + b.half.z &&
    Math.abs(a.middle.y - b.middle.y) <= a.half.y + b.half.y
  )
}

/** The distances between which a moving box overlaps another, if it ever does. */
export function overlapInterval(
  mover: Bounds,
  direction: Vec3,
  distance: number,
  target: Bounds,
): { from: number; to: number } | undefined {
  let from = 0
  let to = distance
  for (let axis = 0; axis < 3; axis++) {
    const offset = partOf(target.middle, axis) - partOf(mover.middle, axis)
    const reach = partOf(target.half, axis) + partOf(mover.half, axis) + TOLERANCE
    const speed = partOf(direction, axis)
    if (speed === 0) {
      if (Math.abs(offset) > reach) return undefined
      continue
    }
    const middle = offset / speed
    const spread = reach / Math.abs(speed)
    from = Math.max(from, middle - spread)
    to = Math.min(to, middle + spread)
  }
  return from <= to ? { from, to } : undefined
}

/**
 * Whether a box, sphere or capsule is wholly over the top of a box, with a gap of about half of `reach`. It is then
 * certain to have a contact within `reach`, without a test by Rapier. False says nothing.
 */
export function hoversOverBox(posed: PosedGeometry, target: PosedGeometry, reach: number): boolean {
  const { rapierShape, half } = posed.geometry
  const isRound = rapierShape instanceof Capsule || rapierShape instanceof Ball
  if (!(target.geometry.rapierShape instanceof Cuboid) || !(isRound || rapierShape instanceof Cuboid)) return false
  const { position, quaternion } = seenFrom(target, posed)
  const box = target.geometry.half
  const size = lengthOf(half)
  if (Math.abs(position.x) + size > box.x || Math.abs(position.z) + size > box.z) return false
  const depth = isRound
    ? half.x + (half.y - half.x) * Math.abs(rotated(UP, quaternion).y)
    : rotatedExtent(half, quaternion).y
  return Math.abs(position.y - depth - box.y - reach / 2) < reach / 4
}

export function shifted({ geometry, position, quaternion }: PosedGeometry, by: Vec3): PosedGeometry {
  return { geometry, position: plus(position, by), quaternion }
}

/**
 * Rapier's tests of two shapes, outside its simulation. With 32-bit numbers they are off by tenths of a unit on a floor
 * 1,000 wide, so each test runs in the target's own frame, and a large box is cropped to the part that is near.
 */
export class NarrowPhase3D {
  readonly #zero = VectorOps.intoRaw(ZERO)
  readonly #unturned = RotationOps.intoRaw(NO_TURN)
  readonly #numbers = new Float32Array(16)
  readonly #position = new KeptVector()
  readonly #direction = new KeptVector()
  readonly #rotation = new KeptRotation()
  readonly #box = new KeptBox()

  /** The nearest or deepest point, if the gap is at most `reach`. */
  contact(posed: PosedGeometry, target: PosedGeometry, reach: number): ContactPoint | undefined {
    const local = seenFrom(target, posed)
    const region = sweptBounds(boundsOf(local), ZERO, reach + TOLERANCE)
    if (!boundsTouch(region, target.geometry)) return undefined
    const near = this.#contact(local, target, reach, region)
    // Deep inside a cropped box, the nearest way out of it need not lead out of the whole box.
    const isDeep = near && near.distance < -TOLERANCE && target.geometry.rapierShape instanceof Cuboid
    return isDeep && near.distance < -lengthOf(region.half) * 0.9 ? this.#contact(local, target, reach) : near
  }

  /** Whether `contact` would give a point. Only a box, which is cropped, needs that point to be read. */
  touches(posed: PosedGeometry, target: PosedGeometry, reach: number): boolean {
    if (target.geometry.rapierShape instanceof Cuboid) return this.contact(posed, target, reach) !== undefined
    const local = seenFrom(target, posed)
    if (!boundsTouch(sweptBounds(boundsOf(local), ZERO, reach + TOLERANCE), target.geometry)) return false
    // A contact tests every triangle near the shape for the deepest one, while this stops at the first that is inside.
    if (target.geometry.rapierShape instanceof TriMesh && this.#intersects(local, target.geometry.raw)) return true
    const found = this.#rawContact(local, target.geometry.raw, ZERO, reach)
    found?.free()
    return found !== undefined
  }

  /** The first touch on a move along a unit direction. Sliding along the target, or leaving it, is none. */
  cast(posed: PosedGeometry, direction: Vec3, distance: number, target: PosedGeometry): ContactPoint | undefined {
    const local = seenFrom(target, posed)
    const along = rotated(direction, inverseTurn(target.quaternion))
    const bounds = boundsOf(local)
    const span = overlapInterval(bounds, along, distance, target.geometry)
    if (!span) return undefined
    const skipped = Math.max(0, span.from - lengthOf(bounds.half))
    const start = shifted(local, scaled(along, skipped))
    const length = span.to - skipped
    const { raw, middle } = this.#cropped(target.geometry, sweptBounds(boundsOf(start), scaled(along, length), 0))
    const position = this.#position.of(minus(start.position, middle))
    const turn = this.#rotation.of(start.quaternion)
    const zero = this.#zero
    const found = raw.castShape(
      zero,
      this.#unturned,
      zero,
      posed.geometry.raw,
      position,
      turn,
      this.#direction.of(along),
      0,
      length,
      false,
    )
    let touch = this.#read(found, target, middle)
    // Where the shapes touch from the start, the normal of Rapier's cast is unreliable.
    if (touch && skipped + touch.distance < TOLERANCE) {
      const contact = this.contact(posed, target, TOLERANCE * 10)
      if (contact) touch = { distance: 0, point: contact.point, normal: contact.normal }
    }
    if (!touch || !(dot(touch.normal, direction) < -GRAZE)) return undefined
    return { distance: skipped + touch.distance, point: touch.point, normal: touch.normal }
  }

  /** A ray that starts inside meets the target at once. */
  ray(origin: Vec3, direction: Vec3, distance: number, target: PosedGeometry): ContactPoint | undefined {
    const back = inverseTurn(target.quaternion)
    const start = rotated(minus(origin, target.position), back)
    const along = rotated(direction, back)
    const span = overlapInterval({ middle: start, half: ZERO }, along, distance, target.geometry)
    if (!span) return undefined
    const skipped = Math.max(0, span.from - 1)
    const from = this.#position.of(plus(start, along, skipped))
    const found = target.geometry.raw.castRayAndGetNormal(
      this.#zero,
      this.#unturned,
      from,
      this.#direction.of(along),
      span.to - skipped,
      true,
    )
    if (!found) return undefined
    const reached = skipped + found.time_of_impact()
    found.normal(this.#numbers)
    found.free()
    const normal = reached > 0 ? unit(rotated(this.#vectorAt(0), target.quaternion)) : scaled(direction, -1)
    return { distance: reached + 0, point: plus(origin, direction, reached), normal }
  }

  free(): void {
    for (const kept of [this.#zero, this.#unturned, this.#position, this.#direction, this.#rotation, this.#box])
      kept.free()
  }

  #contact(local: PosedGeometry, target: PosedGeometry, reach: number, region?: Bounds): ContactPoint | undefined {
    const { raw, middle } = region ? this.#cropped(target.geometry, region) : { raw: target.geometry.raw, middle: ZERO }
    return this.#read(this.#rawContact(local, raw, middle, reach), target, middle)
  }

  #intersects(local: PosedGeometry, raw: RawShape): boolean {
    const [position, turn] = [this.#position.of(local.position), this.#rotation.of(local.quaternion)]
    return raw.intersectsShape(this.#zero, this.#unturned, local.geometry.raw, position, turn)
  }

  /** `middle` is where the origin of `raw` is in the target's frame. */
  #rawContact(local: PosedGeometry, raw: RawShape, middle: Vec3, reach: number): ReturnType<RawShape['contactShape']> {
    const position = this.#position.of(minus(local.position, middle))
    const turn = this.#rotation.of(local.quaternion)
    return raw.contactShape(this.#zero, this.#unturned, local.geometry.raw, position, turn, reach)
  }

  /** Crops a large box to a region plus a margin, and gives the result with its origin. Other shapes stay whole. */
  #cropped(geometry: Geometry3D, region: Bounds): { raw: RawShape; middle: Vec3 } {
    const margin = lengthOf(region.half)
    if (!(geometry.rapierShape instanceof Cuboid) || lengthOf(geometry.half) < margin * 3)
      return { raw: geometry.raw, middle: ZERO }
    const { half } = geometry
    const { middle } = region
    const reach = vector(region.half.x + margin, region.half.y + margin, region.half.z + margin)
    const low = vector(
      Math.max(-half.x, middle.x - reach.x),
      Math.max(-half.y, middle.y - reach.y),
      Math.max(-half.z, middle.z - reach.z),
    )
    const high = vector(
      Math.min(half.x, middle.x + reach.x),
      Math.min(half.y, middle.y + reach.y),
      Math.min(half.z, middle.z + reach.z),
    )
    return {
      raw: this.#box.of(vector((high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2)),
      middle: vector((low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2),
    }
  }

  /** Rapier lays out contacts and casts alike: a distance, two points, two normals. */
  #read(
    found: ReturnType<RawShape['contactShape']>,
    { geometry, position, quaternion }: PosedGeometry,
    middle: Vec3,
  ): ContactPoint | undefined {
    if (!found) return undefined
    found.getComponents(this.#numbers)
    found.free()
    let normal = unit(this.#vectorAt(7))
    if (!(lengthOf(normal) > 0)) normal = UP
    if (geometry.rapierShape instanceof Cuboid) normal = snappedToFace(normal)
    const point = plus(position, rotated(plus(middle, this.#vectorAt(1)), quaternion))
    return { distance: this.#numbers[0], point, normal: plus(ZERO, rotated(normal, quaternion)) }
  }

  #vectorAt(at: number): Vec3 {
    return vector(this.#numbers[at], this.#numbers[at + 1], this.#numbers[at + 2])
  }
}

/** The axis that a normal is within a cosine of, or else the normal. */
export function snappedToFace(normal: Vec3, cosine: number = FACE_COSINE): Vec3 {
  if (Math.abs(normal.x) > cosine) return vector(Math.sign(normal.x), 0, 0)
  if (Math.abs(normal.y) > cosine) return vector(0, Math.sign(normal.y), 0)
  return Math.abs(normal.z) > cosine ? vector(0, 0, Math.sign(normal.z)) : normal
}

export function seenFrom(frame: PosedGeometry, { geometry, position, quaternion }: PosedGeometry): PosedGeometry {
  const back = inverseTurn(frame.quaternion)
  return {
    geometry,
    position: rotated(minus(position, frame.position), back),
    quaternion: turnProduct(back, quaternion),
  }
}
