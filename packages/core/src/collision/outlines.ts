// Collision as lines, for the inspector. These only read: even a `sync` would make a watched game differ from another.

import type { Entity } from '../ecs/entities.js'
import { MATRIX_SIZE } from '../scene/matrix.js'
import type { WorldInternals } from '../world/world.js'
import type { Piece } from './2d/figure.js'
import { Meeting, toleranceAt } from './2d/meeting.js'
import type { Cell } from './2d/cell.js'
import type { Space2D } from './2d/space-2d.js'
import type { Space3D } from './3d/space-3d.js'
import type { ColliderValues } from './collider.js'
import { Physics, type WorldPhysics } from './physics.js'
import { is2D, type BodyKind, type DrawLine } from './space.js'

/** Marks where two colliders touch, with the normal there, in world space. */
export type DrawContact = (x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number) => void

/** A circle gets fewer sides where there are more colliders than this. */
const CROWD = 1000

/** A world's physics, without starting any where no collider or body has been used. */
export function runningPhysics(world: WorldInternals): WorldPhysics | undefined {
  return world.schedule.systems.some(({ name }) => name === 'playset/physics') ? world.service(Physics) : undefined
}

/** Outlines each collider but hulls and meshes. `matrices` has a world matrix per entity index: where it is drawn. */
export function outlineColliders(
  { world, colliders }: WorldPhysics,
  matrices: Float64Array,
  pens: Readonly<Record<BodyKind, DrawLine>>,
): void {
  const count = colliders.placed.reduce((total, collider) => total + (collider ? 1 : 0), 0)
  const tracer = new Tracer(count > CROWD ? 12 : 32, world.givenOptions.collisionPlane === 'xz' ? 2 : 1)
  for (const collider of colliders.placed) {
    if (!collider?.space || !world.isAlive(collider.entity)) continue
    tracer.trace(collider.values, matrices, collider.index * MATRIX_SIZE, pens[collider.body.kind])
  }
}

/** Draws the hulls and meshes, which only Rapier can outline, where it had them in the last tick. */
export function outlineModels({ colliders, space3D }: WorldPhysics, draw: DrawLine): void {
  const shapes = colliders.placed.map((collider) => collider?.values.shape)
  if (!space3D || !(shapes.includes('hull') || shapes.includes('mesh'))) return
  const ends = (space3D as Space3D).debugLines()
  for (let i = 0; i < ends.length; i += 6)
    draw(ends[i], ends[i + 1], ends[i + 2], ends[i + 3], ends[i + 4], ends[i + 5])
}

/** Marks what touched at the end of the last tick. A 2D mark moves with its colliders to where `matrices` has them. */
export function markContacts(
  { world, space2D, space3D }: WorldPhysics,
  matrices: Float64Array,
  mark: DrawContact,
): void {
  if (space2D) markContacts2D(space2D, (entity) => world.isAlive(entity), matrices, mark)
  for (const { contact, point } of (space3D as Space3D | undefined)?.debugContacts() ?? []) {
    mark(point.x, point.y, point.z, contact.normalX, contact.normalY, contact.normalZ)
  }
}

/** Outlines the cells of the 2D quadtrees, that of static colliders and that of the rest, on the collision plane. */
export function outlineCells({ space2D }: WorldPhysics, drawStatic: DrawLine, drawMoving: DrawLine): void {
  if (!space2D) return
  const { staticTree, movingTree, upAxis } = space2D.shapes
  function outline(cell: Cell | undefined, draw: DrawLine): void {
    if (!cell) return
    const { x, y, half, parent, quarters } = cell
    const line = (x1: number, y1: number, x2: number, y2: number): void =>
      upAxis === 1 ? draw(x1, y1, 0, x2, y2, 0) : draw(x1, 0, y1, x2, 0, y2)
    // A cell draws the cross that parts its quarters, so that no line is drawn twice.
    for (const side of [...(parent ? [] : [-half, half]), ...(quarters ? [0] : [])]) {
      line(x - half, y + side, x + half, y + side)
      line(x + side, y - half, x + side, y + half)
    }
    quarters?.forEach((quarter) => outline(quarter, draw))
  }
  outline(staticTree.root, drawStatic)
  outline(movingTree.root, drawMoving)
}

/** Draws shapes under a matrix, as a pen that moves from point to point. */
class Tracer {
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  readonly #pen = new Float64Array(3)
  readonly #cos: number[]
  readonly #sin: number[]
  #draw!: DrawLine

  constructor(
    private readonly sides: number,
    private readonly upAxis: number,
  ) {
    const angles = Array.from({ length: sides + 1 }, (_, i) => (i / sides) * Math.PI * 2)
    this.#cos = angles.map(Math.cos)
    this.#sin = angles.map(Math.sin)
  }

  trace(values: Readonly<ColliderValues>, matrices: Float64Array, at: number, draw: DrawLine): void {
    const { shape, size, radius, height, points } = values
    this.#draw = draw
    this.#place(values, matrices, at)
    if (shape === 'circle') {
      for (let i = 0; i <= this.sides; i++) this.#to(i, this.#cos[i] * radius, this.#sin[i] * radius, 0)
    } else if (shape === 'polygon') {
      for (let i = 0; i <= points.length; i++) {
        const point = points[i % points.length]
        if ('x' in point) this.#to(i, point.x, point.y, 0)
        else this.#to(i, point[0], point[1], 0)
      }
    } else if (shape === 'rect') {
      this.#rectangle(size.x / 2, size.y / 2, 0)
    } else if (shape === 'box') {
      this.#box(size.x / 2, size.y / 2, size.z / 2)
    } else if (shape === 'sphere' || shape === 'capsule') {
      // They stay round, and take the greatest scale across them.
      const [x, y, z] = this.#takeScale()
      const across = radius * Math.max(x, z, shape === 'sphere' ? y : 0)
      this.#capsule(across, shape === 'sphere' ? 0 : Math.max(0, (height * y) / 2 - across))
    }
  }

  #place({ shape, offset }: Readonly<ColliderValues>, matrices: Float64Array, at: number): void {
    const m = this.#matrix
    for (let i = 0; i < MATRIX_SIZE; i++) m[i] = matrices[at + i]
    if (is2D(shape)) {
      // Its y runs up the plane, and it lies flat however its entity is tilted.
      const across = 3 - this.upAxis
      m.copyWithin(3, this.upAxis * 3, this.upAxis * 3 + 3)
      m[across] = m[3 + across] = m[6] = m[7] = m[8] = 0
    }
    for (let i = 0; i < 3; i++) m[9 + i] += m[i] * offset.x + m[3 + i] * offset.y + m[6 + i] * offset.z
  }

  /** Leaves the matrix unscaled, and gives the scale that it had. */
  #takeScale(): number[] {
    const m = this.#matrix
    return [0, 3, 6].map((at) => {
      const length = Math.hypot(m[at], m[at + 1], m[at + 2])
      for (let i = at; i < at + 3; i++) m[i] /= length || 1
      return length
    })
  }

  #rectangle(x: number, y: number, z: number): void {
    for (let i = 0; i <= 4; i++) this.#to(i, (i + 1) & 2 ? x : -x, i & 2 ? y : -y, z)
  }

  #box(x: number, y: number, z: number): void {
    this.#rectangle(x, y, -z)
    this.#rectangle(x, y, z)
    for (let i = 0; i < 8; i++) this.#to(i & 1, i & 2 ? x : -x, i & 4 ? y : -y, i & 1 ? z : -z)
  }

  /** `reach` is from the middle to the centre of each cap. */
  #capsule(radius: number, reach: number): void {
    const { sides } = this
    const [cos, sin] = [this.#cos, this.#sin]
    for (const y of reach > 0 ? [-reach, reach] : [0]) {
      for (let i = 0; i <= sides; i++) this.#to(i, cos[i] * radius, y, sin[i] * radius)
    }
    for (const x of [0, 1]) {
      for (let i = 0; i <= sides + 2; i++) {
        const isTop = i <= sides / 2 || i === sides + 2
        const k = i <= sides / 2 ? i : (i - 1) % (sides + 1)
        this.#to(i, cos[k] * radius * x, sin[k] * radius + (isTop ? reach : -reach), cos[k] * radius * (1 - x))
      }
    }
  }

  /** Moves the pen to a point of the shape, drawing unless `step` is 0. */
  #to(step: number, x: number, y: number, z: number): void {
    const m = this.#matrix
    const pen = this.#pen
    const toX = m[0] * x + m[3] * y + m[6] * z + m[9]
    const toY = m[1] * x + m[4] * y + m[7] * z + m[10]
    const toZ = m[2] * x + m[5] * y + m[8] * z + m[11]
    if (step > 0) this.#draw(pen[0], pen[1], pen[2], toX, toY, toZ)
    pen[0] = toX
    pen[1] = toY
    pen[2] = toZ
  }
}

function markContacts2D(
  { pairs, shapes }: Space2D,
  isAlive: (entity: Entity) => boolean,
  matrices: Float64Array,
  mark: DrawContact,
): void {
  const { at, positions, upAxis } = shapes
  const meeting = new Meeting()
  for (let pair = 0; pair < pairs.count; pair++) {
    const contact = pairs.contacts[pair]
    if (!contact || !isAlive(contact.a) || !isAlive(contact.b)) continue
    const [a, b] = [pairs.sides[pair * 2], pairs.sides[pair * 2 + 1]]
    meeting.x = positions[a * 4] - positions[b * 4]
    meeting.y = positions[a * 4 + 1] - positions[b * 4 + 1]
    const nearest = at[a] && at[b] && nearestPieces(at[a].figure.pieces, at[b].figure.pieces, meeting)
    if (!nearest) continue
    meeting.measure(...nearest)
    const [x, y] = touchPoint(...nearest, meeting, toleranceAt(positions[a * 4], positions[a * 4 + 1]) * 8)
    const origin = a * MATRIX_SIZE + 9
    const { normalX, normalY } = meeting
    if (upAxis === 1) mark(matrices[origin] + x, matrices[origin + 1] + y, matrices[origin + 2], normalX, normalY, 0)
    else mark(matrices[origin] + x, matrices[origin + 1], matrices[origin + 2] + y, normalX, 0, normalY)
  }
}

function nearestPieces(ours: readonly Piece[], theirs: readonly Piece[], meeting: Meeting): [Piece, Piece] | undefined {
  let nearest: [Piece, Piece] | undefined
  let gap = Infinity
  for (const a of ours) {
    for (const b of theirs) {
      meeting.measure(a, b)
      if (meeting.gap >= gap) continue
      gap = meeting.gap
      nearest = [a, b]
    }
  }
  return nearest
}

/** Relative to `a`: a circle's deepest point, or else the middle of the corners that either has in the other. */
function touchPoint(a: Piece, b: Piece, { x, y, normalX, normalY }: Meeting, margin: number): [x: number, y: number] {
  if (a.radius > 0) return [a.vertices[0] - normalX * a.radius, a.vertices[1] - normalY * a.radius]
  if (b.radius > 0) return [b.vertices[0] - x + normalX * b.radius, b.vertices[1] - y + normalY * b.radius]
  const ours = cornersOf(a, 0, 0)
  const inside = [
    ...ours.filter(([px, py]) => holds(b, px + x, py + y, margin)),
    ...cornersOf(b, -x, -y).filter(([px, py]) => holds(a, px, py, margin)),
  ]
  // Bars that cross have none.
  const corners = inside.length > 0 ? inside : ours
  const mean = (axis: number): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length
  return [mean(0), mean(1)]
}

function cornersOf({ vertices }: Piece, x: number, y: number): number[][] {
  const corners = []
  for (let v = 0; v < vertices.length; v += 2) corners.push([vertices[v] + x, vertices[v + 1] + y])
  return corners
}

function holds({ faces }: Piece, x: number, y: number, margin: number): boolean {
  for (let f = 0; f < faces.length; f += 3) if (faces[f] * x + faces[f + 1] * y > faces[f + 2] + margin) return false
  return true
}
