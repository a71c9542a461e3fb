import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat'
import { cross, dot, lengthOf, minus, plus, rotated, scaled, type Vec3 } from '../../../engine.js'
import type { Contact } from '../shared/contacts.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import { isZero, readVector, UP, vector, ZERO } from '../shared/vectors.js'
import { mobilityAt } from './inertia.js'
import type { RigidBodies } from './rigid-bodies.js'
import type { Shape3D } from './shape-3d.js'

/** Points of a contact that are within this many units of its deepest count as touching. */
const LEVEL = 0.005

/** Where two shapes met, and the normal from the second to the first. */
export interface Touch {
  readonly point: Vec3
  readonly normal: Vec3
  /** For a contact that Rapier solved: its impulse, and the point of each shape as it is after the step. */
  readonly solved?: { readonly impulse: number; readonly onA: Vec3; readonly onB: Vec3 }
}

/** Works out where and how hard two 3D shapes met, for their enter events. */
export class Impacts3D {
  /** The length of a tick, in seconds. */
  dt = 1
  /** Whether Rapier has stepped in this tick, so that the components have the velocities after the impact. */
  hasStepped = false
  readonly #scratch = vector(0, 0, 0)

  constructor(
    private readonly physics: PhysicsContext,
    private readonly rapier: RapierWorld,
    private readonly rigids: RigidBodies,
  ) {}

  /** The contact that Rapier's last step had between two shapes, at its deepest. */
  solvedTouch(a: Shape3D, b: Shape3D): Touch {
    const scratch = this.#scratch
    let normal = UP
    let least = Infinity
    let impulse = 0
    let localA = ZERO
    let localB = ZERO
    const { narrowPhase, bodies } = this.rapier
    narrowPhase.contactPair(a.rapierCollider!.handle, b.rapierCollider!.handle, bodies, (manifold, flipped) => {
      const gaps: number[] = []
      for (let i = 0, count = manifold.numContacts(); i < count; i++) {
        gaps.push(manifold.contactDist(i))
        impulse += manifold.contactImpulse(i)
      }
      const gap = Math.min(...gaps)
      if (!(gap < least)) return
      least = gap
      normal = scaled(manifold.normal(scratch), flipped ? 1 : -1)
      let first = ZERO
      let second = ZERO
      let count = 0
      for (let i = 0; i < gaps.length; i++) {
        if (gaps[i] > gap + LEVEL) continue
        first = plus(first, manifold.localContactPoint1(i, scratch)!)
        second = plus(second, manifold.localContactPoint2(i, scratch)!)
        count++
      }
      localA = scaled(flipped ? second : first, 1 / count)
      localB = scaled(flipped ? first : second, 1 / count)
    })
    const onA = pointOf(a, localA)
    const onB = pointOf(b, localB)
    // The step has moved both on from where they met, so the one that moves less tells that place better.
    return { point: this.#speedOf(a) < this.#speedOf(b) ? onA : onB, normal, solved: { impulse, onA, onB } }
  }

  /** Gives a new contact its point, velocity and impulse. */
  describe(contact: Contact, a: Shape3D, b: Shape3D, { point, normal, solved }: Touch): void {
    const onA = solved?.onA ?? point
    const onB = solved?.onB ?? point
    const velocity = minus(this.velocityAt(a, onA), this.velocityAt(b, onB))
    contact.pointX = point.x
    contact.pointY = point.y
    contact.pointZ = point.z
    contact.velocityX = velocity.x
    contact.velocityY = velocity.y
    contact.velocityZ = velocity.z
    const { physics } = this
    if (!(a.rigid || b.rigid) || a.kind === 'area' || b.kind === 'area') return
    if (!a.isStoppedBy(b, physics) || !b.isStoppedBy(a, physics)) return
    if (solved && solved.impulse > 0 && a.kind !== 'character' && b.kind !== 'character') {
      contact.impulse = solved.impulse
      return
    }
    // Rapier has no impulse for a character, for several triangles of a mesh, or for a slow body that has yet to close
    // the gap. This is the one that ends the approach of two free bodies.
    const approach = -dot(velocity, normal)
    const mobility = approach > 0 ? this.#mobilityOf(a, onA, normal) + this.#mobilityOf(b, onB, normal) : 0
    const restitution = Math.max(this.#restitutionOf(a), this.#restitutionOf(b))
    if (mobility > 0) contact.impulse = (approach * (1 + restitution)) / mobility
  }

  /** How fast a point of a shape moved before anything stopped it in this tick. */
  velocityAt(shape: Shape3D, point: Vec3): Vec3 {
    const { rigid, kind, kinematicBody, lastPosition } = shape
    if (kind === 'character') return this.physics.characters.startVelocityOf(shape.collider.body.index)
    if (rigid) {
      const { columns, last, steps } = this.rigids
      const wasRead = this.hasStepped && rigid.movedAt === steps
      const velocity = readVector(wasRead ? last.velocities : columns.velocity, rigid.index)
      const spin = readVector(wasRead ? last.spins : columns.angularVelocity, rigid.index)
      if (isZero(spin) || !rigid.rapierBody) return velocity
      return plus(velocity, cross(spin, minus(point, rigid.rapierBody.worldCom())))
    }
    if (!lastPosition || (shape.hasJumped && kind === 'kinematic')) return ZERO
    // Only Rapier knows how a platform turned.
    if (kinematicBody && this.hasStepped) return kinematicBody.velocityAtPoint(point)
    return scaled(minus(shape.position, lastPosition), 1 / this.dt)
  }

  #speedOf({ rigid, kind }: Shape3D): number {
    if (!rigid) return kind === 'static' ? -2 : -1
    return lengthOf(readVector(this.rigids.columns.velocity, rigid.index))
  }

  #mobilityOf({ rigid, kind, collider }: Shape3D, point: Vec3, normal: Vec3): number {
    if (kind === 'character') return 1 / this.physics.characters.columns.mass[collider.body.index]
    if (!rigid) return 0
    return rigid.rapierBody ? mobilityAt(rigid.rapierBody, point, normal) : 1 / this.rigids.columns.mass[rigid.index]
  }

  #restitutionOf({ rigid, kind, collider }: Shape3D): number {
    if (kind === 'character') return this.physics.characters.columns.restitution[collider.body.index]
    return rigid ? this.rigids.columns.restitution[rigid.index] : 0
  }
}

/** A point of a shape, in world space. */
function pointOf(shape: Shape3D, local: Vec3): Vec3 {
  const { rigid, rapierCollider } = shape
  if (!rigid) return plus(shape.position, rotated(local, shape.quaternion))
  return plus(rapierCollider!.translation(), rotated(local, rapierCollider!.rotation()))
}
