import { MATRIX_SIZE } from '../../../engine.js'
import type { ConvexPart } from '../shared/collider-info.js'
import type { Contact } from '../shared/contacts.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Bounce } from './bounces.js'
import { TYPE_CIRCLE } from './geometry-2d.js'
import { NarrowPhase2D } from './narrow-phase-2d.js'
import type { Shapes } from './shapes.js'
import { CHARACTER, KINEMATIC, STATIC } from './traits.js'

/** Corners whose heights along a normal differ by less than this share of their distance make a face. */
const LEVEL = 1e-3

/**
 * Works out where two 2D shapes met, and how fast. Shapes are entity indices. It runs for every enter in a crowd, so
 * results are fields and it makes no objects.
 */
export class Impacts2D {
  /** The length of a tick, in seconds. */
  dt = 0.5
  /** The result of `findPoint` and `measureVelocity`, on the collision plane. */
  x = 0
  y = 0
  /** Input to `findPoint`: the normal from `b` to `a`. */
  normalX = 0
  normalY = 0
  readonly #narrow = new NarrowPhase2D()
  /** For a part of `a`, then one of `b`: its reach along the normal, and where that face starts and ends across it. */
  readonly #faces = new Float64Array(6)
  readonly #matrix = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
  ) {}

  /** Gives a new contact its point and velocity. */
  describe(contact: Contact, a: number, b: number, bounce: Bounce | undefined): void {
    const { shapes } = this
    const isUpright = shapes.upAxis === 1
    this.normalX = contact.normalX
    this.normalY = isUpright ? contact.normalY : contact.normalZ
    this.findPoint(a, b, contact.time > 0 ? 1 - contact.time : 0, bounce)
    const { x, y } = this
    const depth = this.depthOf(shapes.traits[a] & STATIC ? b : a)
    contact.pointX = x
    contact.pointY = isUpright ? y : depth
    contact.pointZ = isUpright ? depth : y
    this.measureVelocity(a)
    const ownX = this.x
    const ownY = this.y
    this.x = x
    this.y = y
    this.measureVelocity(b)
    contact.velocityX = ownX - this.x
    if (isUpright) contact.velocityY = ownY - this.y
    else contact.velocityZ = ownY - this.y
  }

  /**
   * Finds the middle of where two shapes touch, with each taken back along its move of this tick by the share `back`.
   * A shape that bounced is where it did so. Where they overlap, the point is on the one with the smaller face.
   */
  findPoint(a: number, b: number, back: number, bounce?: Bounce): void {
    const { positions, extents, traits, geometries } = this.shapes
    const { normalX, normalY } = this
    const p = a * 4
    const q = b * 4
    const ax = bounce?.mine === a ? bounce.x : positions[p] + (positions[p + 2] - positions[p]) * back
    const ay = bounce?.mine === a ? bounce.y : positions[p + 1] + (positions[p + 3] - positions[p + 1]) * back
    const bx = bounce?.mine === b ? bounce.x : positions[q] + (positions[q + 2] - positions[q]) * back
    const by = bounce?.mine === b ? bounce.y : positions[q + 1] + (positions[q + 3] - positions[q + 1]) * back
    if (traits[a] & traits[b] & TYPE_CIRCLE) {
      // Two circles are measured from their boxes, which avoids a cache miss on each geometry in a crowd.
      const isOnA = extents[p + 2] - extents[p] <= extents[q + 2] - extents[q]
      const at = isOnA ? p : q
      const reach = (extents[at + 2] - extents[at]) / (isOnA ? -2 : 2)
      this.x = (isOnA ? ax : bx) + (extents[at] + extents[at + 2]) / 2 + normalX * reach
      this.y = (isOnA ? ay : by) + (extents[at + 1] + extents[at + 3]) / 2 + normalY * reach
      return
    }
    const narrow = this.#narrow
    narrow.x = ax - bx
    narrow.y = ay - by
    const ours = geometries[a]!.parts
    const theirs = geometries[b]!.parts
    let least = Infinity
    for (let i = 0; i < ours.length; i++) {
      for (let j = 0; j < theirs.length; j++) {
        if (ours.length + theirs.length > 2) narrow.measure(ours[i], theirs[j])
        else narrow.gap = 0
        if (narrow.gap >= least) continue
        least = narrow.gap
        this.#findFace(ours[i], -1, 0)
        this.#findFace(theirs[j], 1, 3)
      }
    }
    // From here on, everything is relative to `b`.
    const faces = this.#faces
    const across = narrow.y * normalX - narrow.x * normalY
    const lowA = faces[1] + across
    const highA = faces[2] + across
    const isOnA = faces[2] - faces[1] <= faces[5] - faces[4]
    const middle = (Math.max(lowA, faces[4]) + Math.min(highA, faces[5])) / 2
    const side = isOnA ? Math.max(lowA, Math.min(highA, middle)) : Math.max(faces[4], Math.min(faces[5], middle))
    const height = isOnA ? narrow.x * normalX + narrow.y * normalY - faces[0] : faces[3]
    this.x = bx + normalX * height - normalY * side
    this.y = by + normalY * height + normalX * side
  }

  /** Replaces the point in `x` and `y` with how fast a shape moved there before anything stopped it in this tick. */
  measureVelocity(index: number): void {
    const { positions, traits, bodies, geometries, lastAxes, upAxis } = this.shapes
    const at = index * 4
    if (traits[index] & CHARACTER) {
      const { startVelocities } = this.physics.characters
      this.x = startVelocities[bodies[index] * 3]
      this.y = startVelocities[bodies[index] * 3 + upAxis]
      return
    }
    let moveX = positions[at] - positions[at + 2]
    let moveY = positions[at + 1] - positions[at + 3]
    if (traits[index] & KINEMATIC) {
      const { axes } = geometries[index]!
      const x = this.x - positions[at]
      const y = this.y - positions[at + 1]
      const area = axes[0] * axes[3] - axes[1] * axes[2] || Infinity
      const localX = (x * axes[3] - y * axes[2]) / area
      const localY = (y * axes[0] - x * axes[1]) / area
      moveX += (axes[0] - lastAxes[at]) * localX + (axes[2] - lastAxes[at + 2]) * localY
      moveY += (axes[1] - lastAxes[at + 1]) * localX + (axes[3] - lastAxes[at + 3]) * localY
    }
    this.x = moveX / this.dt
    this.y = moveY / this.dt
  }

  /** Finds the face or the corner of a part that is furthest along the normal, or with a `side` of -1 against it. */
  #findFace({ vertices, radius }: ConvexPart, side: number, at: number): void {
    const { normalX, normalY } = this
    const faces = this.#faces
    let most = -Infinity
    let corner = 0
    for (let v = 0; v < vertices.length; v += 2) {
      const height = (vertices[v] * normalX + vertices[v + 1] * normalY) * side
      if (height <= most) continue
      most = height
      corner = vertices[v + 1] * normalX - vertices[v] * normalY
    }
    faces[at] = most + radius
    faces[at + 1] = faces[at + 2] = corner
    for (let v = 0; v < vertices.length; v += 2) {
      const across = vertices[v + 1] * normalX - vertices[v] * normalY
      if (most - (vertices[v] * normalX + vertices[v + 1] * normalY) * side > Math.abs(across - corner) * LEVEL)
        continue
      faces[at + 1] = Math.min(faces[at + 1], across)
      faces[at + 2] = Math.max(faces[at + 2], across)
    }
  }

  /** Where a shape's entity is on the axis that leaves the collision plane. */
  depthOf(index: number): number {
    const { poses, hierarchy } = this.physics.world
    const axis = 3 - this.shapes.upAxis
    if (hierarchy.parent(index) < 0) return poses.columns[axis][index]
    return poses.worldMatrix(index, this.#matrix)[9 + axis]
  }
}
