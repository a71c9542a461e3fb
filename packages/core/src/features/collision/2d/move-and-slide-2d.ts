import { sineAndCosine, type Vec3 } from '../../../engine.js'
import { UPWARDS } from '../shared/characters.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Dynamics2DApi } from './dynamics-api.js'
import { ExternalMoves } from './external-moves.js'
import type { Impacts2D } from './impacts-2d.js'
import { ONE_WAY_NORMAL } from './one-way-filter.js'
import { CharacterProbe2D } from './character-probe-2d.js'
import { PlatformMotion } from './platform-motion.js'
import type { Shapes } from './shapes.js'
import { Slide } from './slide.js'
import { TOUCH, type TouchTest } from './touch-test.js'
import { KINEMATIC, ONE_WAY, RIGID, SOLID } from './traits.js'

const MAX_SLIDES = 12

/** In radians. A ramp drawn at exactly the steepest slope must not fail by a rounding error. */
const SLOPE_MARGIN = 0.001

/** In radians. Whatever `maxSlope` says, a vertical face is a wall. */
const STEEPEST_FLOOR = 1.55

/** Limits snapping to the floor to what a slope of about 80 degrees needs. */
const MAX_GRADIENT = 6

/** Moves 2D characters by their velocity. Every move is swept, and ends exactly on the surface that stops it. */
export class CharacterMover2D {
  /** The length of a tick, in seconds. */
  dt = 0.5
  /** Set once the world has rigid bodies. */
  dynamics: Dynamics2DApi | undefined
  readonly #probe: CharacterProbe2D
  readonly #motion: PlatformMotion
  readonly #externalMoves: ExternalMoves
  readonly #slide = new Slide()
  readonly #step = new Float64Array(3)
  /** The sine and cosine of the last `maxSlope`, then that `maxSlope` itself. */
  readonly #slope = new Float64Array([0, 0, NaN])
  // The fields below are about the character that is being moved.
  #index = 0
  #hasFloors = false
  #wasAirborne = false
  #hasLeftFloor = false
  /** The least y of a floor's normal, or above 1 where there are only walls. It is no `#` field, which V8 would box. */
  private leastFloorY = 0
  /** The velocity that it shares with a rigid body that it pushes, and so keeps although that stopped it. */
  private keptX = 0
  private keptY = 0

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly touches: TouchTest,
    private readonly impacts: Impacts2D,
  ) {
    this.#probe = new CharacterProbe2D(shapes, physics)
    this.#motion = new PlatformMotion(physics, shapes)
    this.#externalMoves = new ExternalMoves(physics, shapes, this.#probe, this.#motion, touches)
  }

  /**
   * Moves characters with their platforms. All are carried before any moves by itself, so that those on one platform do
   * not block each other. `trait` says which bodies have just moved.
   */
  carryRiders(indices: ArrayLike<number>, trait: number): void {
    this.#motion.trait = trait
    const { floor } = this.physics.characters.columns
    const probe = this.#probe
    for (let i = 0; i < indices.length; i++) {
      const index = indices[i]
      if (floor[index] === 0 || !this.#motion.find(index) || !probe.begin(index)) continue
      this.#index = index
      this.#readSlope()
      this.#motion.measureAt(probe.own[0])
      this.#externalMoves.carry()
    }
    this.#motion.trait = KINEMATIC
  }

  /** Moves the entity at an index. Gives false, and does nothing, unless it is a character with a 2D collider. */
  move(index: number): boolean {
    const probe = this.#probe
    const slide = this.#slide
    const motion = this.#motion
    if (!probe.begin(index)) return false
    const { dt } = this
    const { characters } = this.physics
    const { velocity, floor, dropThrough, snapToFloor } = characters.columns
    this.#index = index
    const isUpright = this.shapes.upAxis === 1
    const upwards = isUpright ? velocity.y : velocity.z
    const snaps = floor[index] !== 0 && snapToFloor[index] !== 0
    this.#readSlope()
    if (motion.find(index)) motion.measureAt(probe.own[0])
    slide.wantedX = velocity.x[index]
    slide.wantedY = upwards[index]
    const drops = dropThrough[index] !== 0
    const sinking = drops ? this.#sinkingOfOneWay() : 0
    const lift = slide.wantedY > 0 && this.dynamics ? this.#riseOfRigidFloor() : 0
    this.keptX = this.keptY = 0
    for (let i = 0; i < probe.ownCount; i++) this.touches.clearHits(probe.own[i])

    const reach = (Math.abs(slide.wantedX) + Math.abs(slide.wantedY)) * dt
    probe.moveX = reach
    probe.moveY = snaps ? reach * 2 : reach
    probe.findNear()
    // The speed that a lift has already given the character in this tick.
    let lifted = 0
    if (probe.near.count > 0) {
      if (probe.near.traits & KINEMATIC) lifted = this.#yieldToPlatforms()
      probe.floor = this.#hasFloors ? motion.shapeOf(floor[index]) : -1
      this.#externalMoves.depenetrate()
    }
    const rises = slide.wantedY > 0
    this.#wasAirborne = characters.isAirborne(index)
    this.#hasLeftFloor = false
    characters.clearContacts(index)
    const { x, y } = probe
    slide.wantedY += sinking
    const isResting = this.#travel()
    if (this.#hasFloors && !isResting && !this.#hasLeftFloor && (!rises || floor[index] !== 0 || probe.isCramped)) {
      // Look as far down as the steepest floor could have led from where the character started.
      const gradient = Math.min(MAX_GRADIENT, this.#slope[0] / this.#slope[1])
      const drop = snaps && !rises ? Math.abs(probe.x - x) * gradient + probe.y - y + motion.turn * probe.size * 2 : 0
      probe.moveX = 0
      probe.moveY = -Math.max(0, drop) - probe.tolerance * TOUCH
      this.#findFloor()
    }
    if (slide.velocityY > 0) slide.velocityY += lifted
    // A character that leaves a platform inherits its rise or fall, or the platform would undo a jump or a drop.
    if (floor[index] === 0 && slide.velocityY > 0 && motion.y > 0) slide.velocityY += motion.y / dt
    else if (floor[index] === 0 && slide.velocityY > 0 && lift > 0) slide.velocityY += lift
    else if (floor[index] === 0 && drops && motion.y < 0) slide.velocityY += motion.y / dt

    velocity.x[index] = slide.velocityX + this.keptX + 0
    upwards[index] = slide.velocityY + this.keptY + 0
    const step = this.#step
    const up = this.shapes.upAxis
    step[0] = probe.x
    step[up] = probe.y
    step[3 - up] = (isUpright ? velocity.z : velocity.y)[index] * dt
    this.physics.world.poses.translate(index, step)
    return true
  }

  /**
   * Lets platforms push the character. A lift moves first, so it also catches a character that rises faster. That push
   * is then part of the rise, and this gives its speed. A character that rises slower has landed, and is carried on.
   */
  #yieldToPlatforms(): number {
    const slide = this.#slide
    const rise = this.#hasFloors ? slide.wantedY * this.dt : 0
    const lifted = this.#externalMoves.applyPushes(rise, this.leastFloorY)
    if (rise <= 0 || lifted === 0) return 0
    slide.wantedY = Math.max(0, rise - lifted) / this.dt
    return slide.wantedY > 0 ? lifted / this.dt : 0
  }

  #readSlope(): void {
    const { maxSlope, topDown } = this.physics.characters.columns
    const slope = this.#slope
    const index = this.#index
    if (slope[2] !== maxSlope[index]) {
      slope[2] = maxSlope[index]
      slope[0] = Math.min(STEEPEST_FLOOR, (slope[2] > 0 ? slope[2] : 0) + SLOPE_MARGIN)
      sineAndCosine(slope, 0)
    }
    this.#hasFloors = this.shapes.upAxis === 1 && topDown[index] === 0
    this.leastFloorY = this.#hasFloors ? slope[1] : 2
    this.#probe.leastFloorY = this.leastFloorY
    this.#probe.oneWays.cornerNormal = this.#hasFloors ? Math.max(ONE_WAY_NORMAL, slope[1]) : ONE_WAY_NORMAL
  }

  /** The vertical speed of walking down the one-way slope under the character, which it must exceed to drop through. */
  #sinkingOfOneWay(): number {
    const { floor, floorNormal } = this.physics.characters.columns
    const index = this.#index
    const below = this.#motion.shapeOf(floor[index])
    if (below < 0 || !(this.shapes.traits[below] & ONE_WAY) || !(floorNormal.y[index] > 0)) return 0
    return Math.min(0, (-this.#slide.wantedX * floorNormal.x[index]) / floorNormal.y[index])
  }

  #riseOfRigidFloor(): number {
    const { world, characters, definitions } = this.physics
    const below = this.#motion.shapeOf(characters.columns.floor[this.#index])
    if (below < 0 || !(this.shapes.traits[below] & RIGID)) return 0
    return world.store(definitions.RigidBody).columns.velocity.y[this.shapes.bodies[below]]
  }

  /** Pushes the rigid body that the character has run into. On foot, it pushes a wall level. */
  #push(): void {
    const { normalX, normalY, other } = this.#probe
    const { wantedX, wantedY } = this.#slide
    const isLevel = this.#hasFloors && normalY > -1e-9
    const x = isLevel ? -Math.sign(normalX) : -normalX
    const y = isLevel ? 0 : -normalY
    const wanted = wantedX * x + wantedY * y
    if (!(wanted > 0) || !this.dynamics) return
    const kept = Math.max(0, Math.min(wanted, this.dynamics.push(this.shapes.bodies[other], x, y, wanted, this.dt)))
    this.keptX = x * kept
    this.keptY = y * kept
  }

  /** Moves the character by its velocity, sliding along what it hits. Gives true if it came to rest on a floor. */
  #travel(): boolean {
    const probe = this.#probe
    const slide = this.#slide
    let isOnFloor = false
    let lastX = 0
    let lastY = 0
    const bounces = this.physics.characters.columns.restitution[this.#index] > 0
    slide.start()
    for (let count = 0, left = this.dt; count < MAX_SLIDES && (slide.courseX !== 0 || slide.courseY !== 0); count++) {
      const moveX = slide.courseX * left
      probe.moveX = moveX
      const moveY = slide.courseY * left
      probe.moveY = moveY
      if (!probe.advance(SOLID)) return false
      left *= 1 - probe.time
      const hasMoved = (Math.abs(moveX) + Math.abs(moveY)) * probe.time > probe.tolerance * TOUCH
      const normalX = probe.normalX
      slide.normalX = normalX
      const normalY = probe.normalY
      slide.normalY = normalY
      const isFloor = normalY >= this.leastFloorY
      isOnFloor = isFloor || (isOnFloor && !hasMoved)
      this.#noteContact()
      if (!isFloor && this.shapes.traits[probe.other] & RIGID) this.#push()
      if (bounces && this.#bounce()) {
        this.#hasLeftFloor ||= isFloor
        if (left === 0) break
        continue
      }
      if (isFloor) slide.alongFloor()
      else if (this.#hasFloors && normalY > -1e-9) slide.alongSteep()
      else slide.alongSmooth()

      const speed = Math.abs(slide.courseX) + Math.abs(slide.courseY)
      const isWedged = !hasMoved && slide.courseX * lastX + slide.courseY * lastY < -speed * 1e-9
      if (isWedged) {
        // Two slopes that are each too steep count as a floor between them, or the character could never jump out.
        if (this.#hasFloors && !isOnFloor && slide.wantedY < 0 && normalY + lastY > 0) {
          probe.normalX = 0
          probe.normalY = 1
          this.#noteContact()
          isOnFloor = true
        }
        slide.stop()
      }
      if (left === 0) break
      lastX = normalX
      lastY = normalY
    }
    return isOnFloor
  }

  /** Bounces the character off what the probe has hit, unless it rests on that. */
  #bounce(): boolean {
    const { impacts, shapes } = this
    const { normalX, normalY, mine, other } = this.#probe
    const facesUp = this.#hasFloors && normalY > UPWARDS
    if (facesUp && !this.#wasAirborne) return false
    const restitution = this.physics.characters.columns.restitution[this.#index]
    const x = shapes.positions[mine * 4] + this.#probe.x
    const y = shapes.positions[mine * 4 + 1] + this.#probe.y
    let surfaceSpeed = 0
    if (shapes.traits[other] & KINEMATIC) {
      impacts.x = x
      impacts.y = y
      impacts.measureVelocity(other)
      surfaceSpeed = impacts.x * normalX + impacts.y * normalY
    }
    if (!this.#slide.bounce(restitution, surfaceSpeed)) return false
    this.touches.bounces.add({ mine, other, x, y, normalX, normalY })
    // Rising for the rest of the tick can give back more than a small bounce loses, and the bounces would never end.
    if (facesUp && restitution < 1) this.#slide.holdToSurface()
    return true
  }

  /**
   * Puts the character on a floor within the probe's move. If there is none, it clears any floor touched on the way.
   */
  #findFloor(): void {
    const probe = this.#probe
    const { onFloor, floor, floorNormal } = this.physics.characters.columns
    const index = this.#index
    if (probe.cast(SOLID) && probe.normalY >= this.leastFloorY) {
      probe.y += probe.moveY * probe.time
      this.#slide.velocityY = Math.max(0, this.#slide.velocityY)
      this.#noteContact()
    } else {
      onFloor[index] = floor[index] = floorNormal.x[index] = floorNormal.y[index] = 0
    }
  }

  #noteContact(): void {
    const { normalY, mine, other } = this.#probe
    const { columns } = this.physics.characters
    const index = this.#index
    this.touches.noteHit(mine, other)
    if (normalY >= this.leastFloorY) {
      columns.floor[index] = this.shapes.owners[other]
      this.#writeContact(columns.onFloor, columns.floorNormal)
    } else if (-normalY >= this.leastFloorY) {
      this.#writeContact(columns.onCeiling, columns.ceilingNormal)
    } else {
      this.#writeContact(columns.onWall, columns.wallNormal)
    }
  }

  #writeContact(flag: Uint8Array, normal: Record<keyof Vec3, Float64Array>): void {
    const index = this.#index
    flag[index] = 1
    normal.x[index] = this.#probe.normalX + 0
    const upwards = this.shapes.upAxis === 1 ? normal.y : normal.z
    upwards[index] = this.#probe.normalY + 0
  }
}
