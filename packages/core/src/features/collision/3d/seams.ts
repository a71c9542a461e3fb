import { Ball, Capsule, ConvexPolyhedron, Cuboid } from '@dimforge/rapier3d-deterministic-compat'
import { dot, inverseTurn, lengthOf, minus, rotated, scaled, unit, type Vec3 } from '../../../engine.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { readVector, slideAlong, vector, ZERO } from '../shared/vectors.js'
import { gapOfBox, gapOfCapsule, type Gap } from './box-gaps.js'
import type { Geometry3D } from './geometry-3d.js'
import {
  boundsTouch,
  seenFrom,
  shifted,
  snappedToFace,
  sweptBounds,
  type NarrowPhase3D,
  type PosedGeometry,
} from './narrow-phase-3d.js'
import { ObstacleTree } from './obstacle-tree.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { RigidBodyState } from './rigid-body-state.js'
import { byIndex, type Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'
import type { SkippedPairs } from './skipped-pairs.js'

/** The gap within which Rapier makes a contact, in units. */
const CONTACT_GAP = 0.02

/** Two surfaces within this many units of each other are flush. Rapier lets bodies sink as far. */
const FLUSH = 0.005

/**
 * The cosines above which two normals count as the same. A round shape meets an edge at any small angle. A flat one
 * meets it from the side, and may be tilted a little where it does rest on both shapes.
 */
const SAME_FOR_ROUND = 0.99995
const SAME_FOR_FLAT = 0.995

/** A normal on a box stands for a face's if the cosine between them is above this. */
const NEAR_FACE = 0.998

/** Rapier sweeps a body that moves by half of its least half extent in a step. This leaves a margin. */
const FAST = 0.4

/** A shape near a body, where Rapier has it at the start of the step, and how the body meets it. */
interface Neighbour extends Gap {
  readonly shape: Shape3D
  readonly posed: PosedGeometry
}

/**
 * Lets rigid bodies slide over shapes that lie flush as over one. Rapier tests each pair alone, so a body that has sunk
 * a hair into one tile runs into the side of the next. But a contact holds a body in front of a plane for the whole
 * step. So a shape that only reaches up to that plane, and would push another way, is left out of the step.
 */
export class Seams {
  /** Made when it is first needed. */
  #tree: ObstacleTree | undefined
  readonly #middle = vector(0, 0, 0)

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes3D,
    private readonly rigids: RigidBodies,
    private readonly narrow: NarrowPhase3D,
    private readonly skipped: SkippedPairs,
  ) {}

  /** Call it when the shapes were placed without counting as moved, as in a restore. */
  forgetShapes(): void {
    this.#tree = undefined
  }

  /** Call it once Rapier has every change, just before it steps. */
  hide(dt: number): void {
    const { shapes, rigids } = this
    if (rigids.byEntity.size === 0 || !this.#mayHaveSeams()) return this.forgetShapes()
    this.#tree?.update(shapes.moved)
    this.#tree ??= new ObstacleTree(shapes)
    for (const rigid of rigids.awake) for (const shape of rigid.shapes) this.#hideFrom(shape, rigid, dt)
    // The bodies that the game has just woken.
    const woken = new Set(rigids.written.flatMap((rigid) => rigid.shapes))
    for (const shape of shapes.moved) if (shape.rigid) woken.add(shape)
    for (const shape of [...woken].sort(byIndex)) {
      if (rigids.steps === 0 || shape.rigid!.movedAt !== rigids.steps) this.#hideFrom(shape, shape.rigid!, dt)
    }
  }

  #mayHaveSeams(): boolean {
    const { obstacles } = this.shapes
    return obstacles.size > 1 || [...obstacles].some(({ geometry }) => hasInnerEdges(geometry))
  }

  /** It runs for every awake body, and most are near one shape at most, so up to there it makes no objects. */
  #hideFrom(shape: Shape3D, { index }: RigidBodyState, dt: number): void {
    const { x, y, z } = this.rigids.columns.velocity
    const { leastHalf, reach } = shape.geometry
    const travel = Math.sqrt(x[index] * x[index] + y[index] * y[index] + z[index] * z[index]) * dt
    const isFast = travel > leastHalf * FAST
    const tree = this.#tree!
    tree.search(this.#originOf(shape, index), reach + CONTACT_GAP * 2 + (isFast ? travel : 0))
    const { found } = tree
    if (found.length === 0 || (found.length === 1 && !(isFast && hasInnerEdges(found[0].geometry)))) return
    const move = isFast ? scaled(readVector(this.rigids.columns.velocity, index), dt) : ZERO
    const reached = sweptBounds(this.#current(shape).bounds, move, CONTACT_GAP * 2)
    const near = found.filter(
      (other) =>
        !isRound(other.geometry) && boundsTouch(reached, other.bounds) && shape.isStoppedBy(other, this.physics),
    )
    if (near.length > 1 || isFast) this.#hideAmong(shape, near, move)
  }

  #hideAmong(shape: Shape3D, near: readonly Shape3D[], move: Vec3): void {
    const neighbours = near.map((other) => this.#measure(shape, other))
    neighbours.sort((a, b) => a.distance - b.distance || byIndex(a.shape, b.shape))
    const same = isRound(shape.geometry) ? SAME_FOR_ROUND : SAME_FOR_FLAT
    const holders: { normal: Vec3; height: number }[] = []
    for (const neighbour of neighbours) {
      const { posed, distance } = neighbour
      const touches = distance < CONTACT_GAP
      const isHidden = holders.some(({ normal, height }) => {
        if (touches && dot(neighbour.normal, normal) > same) return false
        return Math.abs(extentAlong(posed, normal) - height) <= FLUSH
      })
      if (isHidden) this.skipped.skip(shape, neighbour.shape)
      if (isHidden || !touches) continue
      const normal = faceNormal(neighbour)
      const isMesh = hasInnerEdges(posed.geometry)
      const height = isMesh ? -extentAlong(shape, scaled(normal, -1)) - distance : extentAlong(posed, normal)
      holders.push({ normal, height })
      if (isMesh && move !== ZERO && this.#glides(shape, neighbour, move))
        this.skipped.skipSweep(shape, neighbour.shape)
    }
  }

  /** Whether a fast shape only slides along a mesh. Rapier's sweep would halt it at the next triangle. */
  #glides(shape: Shape3D, { posed, normal, distance }: Neighbour, move: Vec3): boolean {
    const lifted = shifted(shape, scaled(normal, CONTACT_GAP - distance))
    const along = slideAlong(move, normal)
    const length = lengthOf(along)
    return length > lengthOf(move) / 2 && !this.narrow.cast(lifted, unit(along), length * 1.5, posed)
  }

  #measure(shape: Shape3D, other: Shape3D): Neighbour {
    const { lastPosition, position, kind, hasJumped } = other
    // Rapier moves a kinematic shape during the step.
    const posed =
      kind === 'kinematic' && lastPosition && !hasJumped ? shifted(other, minus(lastPosition, position)) : other
    const quick = other.geometry.rapierShape instanceof Cuboid ? gapFromBox(shape, posed) : undefined
    const gap = quick ?? this.narrow.contact(shape, posed, CONTACT_GAP)
    return { shape: other, posed, distance: gap?.distance ?? Number.MAX_VALUE, normal: gap?.normal ?? ZERO }
  }

  /** Where a shape of the body at an index is. The result is lent until the next call. */
  #originOf(shape: Shape3D, index: number): Vec3 {
    const { poses, hierarchy } = this.physics.world
    if (!shape.isAtOrigin || hierarchy.parent(index) >= 0) return this.#current(shape).position
    const middle = this.#middle
    middle.x = poses.columns[0][index]
    middle.y = poses.columns[1][index]
    middle.z = poses.columns[2][index]
    return middle
  }

  /** Rapier's colliders follow a body that the game has moved only in the step, so such a shape is not refreshed. */
  #current(shape: Shape3D): Shape3D {
    return this.shapes.moved.has(shape) ? shape : shape.refresh()
  }
}

function isRound({ rapierShape }: Geometry3D): boolean {
  return rapierShape instanceof Ball || rapierShape instanceof Capsule
}

function hasInnerEdges(geometry: Geometry3D): boolean {
  const { rapierShape } = geometry
  return !(rapierShape instanceof Cuboid || rapierShape instanceof ConvexPolyhedron || isRound(geometry))
}

/** `undefined` where Rapier has to be asked. */
function gapFromBox(posed: PosedGeometry, box: PosedGeometry): Gap | undefined {
  const { geometry, position, quaternion } = seenFrom(box, posed)
  const measure = geometry.rapierShape instanceof Cuboid ? gapOfBox : isRound(geometry) ? gapOfCapsule : undefined
  const gap = measure?.(geometry.half, position, quaternion, box.geometry.half)
  return gap && { distance: gap.distance, normal: rotated(gap.normal, box.quaternion) }
}

/** The normal of the face of a neighbour's bounds that its contact is on, or else that of the contact. */
function faceNormal({ posed: { quaternion }, normal }: Neighbour): Vec3 {
  return rotated(snappedToFace(rotated(normal, inverseTurn(quaternion)), NEAR_FACE), quaternion)
}

/** How far a shape reaches along a unit direction, from the world's origin. A mesh counts as its bounds. */
function extentAlong({ geometry, position, quaternion }: PosedGeometry, direction: Vec3): number {
  const { rapierShape, half, middle } = geometry
  const { x, y, z } = rotated(direction, inverseTurn(quaternion))
  const start = dot(position, direction)
  if (isRound(geometry)) return start + half.x + (half.y - half.x) * Math.abs(y)
  if (!(rapierShape instanceof ConvexPolyhedron)) {
    return start + dot(middle, vector(x, y, z)) + Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z
  }
  const { vertices } = rapierShape
  let most = -Infinity
  for (let at = 0; at < vertices.length; at += 3) {
    most = Math.max(most, vertices[at] * x + vertices[at + 1] * y + vertices[at + 2] * z)
  }
  return start + most
}
