import { cos, cross, dot, lengthOf, minus, plus, scaled, unit, type Vec3 } from '../../../engine.js'
import { PUSH_FORCE, UPWARDS } from '../shared/characters.js'
import type { PhysicsContext } from '../shared/physics-context.js'
import type { Body } from '../shared/space.js'
import { DOWN, horizontal, isZero, readVector, slideAlong, UP, vector, writeVector, ZERO } from '../shared/vectors.js'
import { CharacterProbe3D, MAX_SLIDES, SKIN, type Hit } from './character-probe-3d.js'
import type { CharacterWeights } from './character-weights.js'
import { depenetrate } from './depenetrate.js'
import type { Impacts3D } from './impacts-3d.js'
import { settleInWedge } from './wedges.js'
import { FloorAnchors } from './floor-anchors.js'
import { boundsTouch, shifted, sweptBounds, TOLERANCE, type NarrowPhase3D } from './narrow-phase-3d.js'
import type { Pairs3D } from './pairs-3d.js'
import type { RigidBodies } from './rigid-bodies.js'
import { byIndex, type Shape3D } from './shape-3d.js'
import type { Shapes3D } from './shapes-3d.js'

/** In radians. A ramp at exactly the steepest slope must not fail by a rounding error. */
const SLOPE_MARGIN = 0.005

/** Limits snapping to the floor to what a slope of about 80 degrees needs. */
const MAX_GRADIENT = 6

/** Where the y of a normal is less than this, the character only brushes past an edge. */
const MIN_EDGE_NORMAL = 0.05

/**
 * Moves 3D characters by their velocity, with Rapier's shape casts. Rapier's own controller is not used: it takes one
 * collider, misses what was spawned in this tick, stalls now and then on level ground, and fails a capsule on steps.
 */
export class CharacterMover3D {
  readonly floorAnchors: FloorAnchors
  readonly #probe: CharacterProbe3D
  /** The kinematic shapes that moved in this tick. */
  #platforms: Shape3D[] = []
  #dt = 0
  // The fields below are about the character that is being moved.
  #index = 0
  #velocity = ZERO
  /** The least y of a floor's normal. */
  #floorNormal = 0
  /** Its contact with its floor. */
  #floor: Hit | undefined
  #wasAirborne = false
  #hasLeftFloor = false

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes3D,
    private readonly rigids: RigidBodies,
    private readonly pairs: Pairs3D,
    private readonly narrow: NarrowPhase3D,
    private readonly impacts: Impacts3D,
    weights: CharacterWeights,
  ) {
    this.#probe = new CharacterProbe3D(physics, shapes, narrow)
    this.floorAnchors = new FloorAnchors(physics, shapes, this.#probe, weights)
  }

  moveAll(dt: number): void {
    const { world, colliders } = this.physics
    const { entities } = world.query(this.physics.definitions.CharacterBody)
    if (entities.length === 0) return
    this.#dt = dt
    this.#platforms = [...this.shapes.moved].filter(({ kind }) => kind === 'kinematic').sort(byIndex)
    for (let i = 0; i < entities.length; i++) {
      const body = colliders.bodyOf(entities[i])
      if (body?.kind === 'character' && this.#probe.begin(body)) this.#move(body)
    }
  }

  #move(body: Body): void {
    const probe = this.#probe
    const { characters, colliders } = this.physics
    const { velocity, maxSlope, onFloor, snapToFloor, stepHeight } = characters.columns
    const index = body.index
    this.#index = index
    const slope = Math.min(maxSlope[index] + SLOPE_MARGIN, Math.PI / 2 - SLOPE_MARGIN)
    const floorNormal = cos(slope)
    this.#floorNormal = floorNormal
    this.#velocity = readVector(velocity, index)
    let move = scaled(this.#velocity, this.#dt)
    const wasStanding = onFloor[index] !== 0 && !probe.own[0].hasJumped
    const walks = wasStanding && move.y <= 0
    this.#wasAirborne = characters.isAirborne(index)
    characters.clearContacts(index)
    this.#floor = undefined
    this.#hasLeftFloor = false

    const carried = this.floorAnchors.ride(body)
    for (const platform of this.#platforms) move = this.#applyPush(platform, move)
    depenetrate(probe, floorNormal, wasStanding)
    this.#slide(walks ? horizontal(move) : move, walks)
    if (!this.#hasLeftFloor && (move.y <= 0 || this.#floor)) {
      // Over a crest, the character has to come down both by what it went on climbing and by the slope beyond.
      const gradient = Math.min(MAX_GRADIENT, Math.sqrt(1 - floorNormal * floorNormal) / floorNormal)
      const snaps = (walks || this.#floor) && snapToFloor[index] !== 0
      const snap = snaps ? Math.max(stepHeight[index] || 0, lengthOf(horizontal(move)) * gradient * 2) : 0
      if (!this.#settle(snap + SKIN / 2) && walks) this.#slide(vector(0, move.y, 0), false)
    }

    // A character that leaves a lift inherits its rise, or the lift would undo a jump.
    if (!this.#floor && this.#velocity.y > 0 && carried.y > 0)
      this.#velocity = plus(this.#velocity, UP, carried.y / this.#dt)
    writeVector(velocity, index, this.#velocity)
    this.floorAnchors.keep(body, this.#floor)
    // A character that the game has put somewhere did not run there, so it must not fling the bodies that it touches.
    for (const shape of probe.own)
      shape.hasJumped ||= lengthOf(minus(shape.position, shape.lastPosition ?? ZERO)) > SKIN
    if (isZero(probe.offset)) return
    characters.translate(index, probe.offset.x, probe.offset.y, probe.offset.z)
    // Report the move at once, so that the next character is blocked by where this one now is.
    colliders.noteMoved(index)
  }

  /**
   * Lets a platform push the character, and gives what is left of the character's own move. The test is swept, so that a
   * thin or fast platform does not pass through.
   */
  #applyPush(platform: Shape3D, move: Vec3): Vec3 {
    const probe = this.#probe
    if (!platform.lastPosition) return move
    const back = minus(platform.lastPosition, platform.position)
    const length = lengthOf(back)
    if (length === 0) return move
    for (const mine of probe.own) {
      const passed = sweptBounds(platform.bounds, back, lengthOf(probe.offset))
      if (!boundsTouch(passed, mine.bounds) || !probe.isBlockedBy(mine, platform)) continue
      if (this.floorAnchors.floorOf(mine.collider.body) === platform.collider.entity) continue
      const direction = scaled(back, 1 / length)
      const hit = this.narrow.cast(shifted(mine, minus(probe.offset, back)), direction, length, platform)
      if (!hit) continue
      const push = scaled(hit.normal, (hit.distance - length) * dot(direction, hit.normal) + SKIN)
      probe.slideWith(push, platform)
      if (move.y > 0 && hit.normal.y >= this.#floorNormal) {
        // A lift moves first, so it also catches a character that rises faster. That push is then part of the rise.
        const outruns = move.y > push.y
        move = vector(move.x, outruns ? move.y - push.y : 0, move.z)
        if (outruns) continue
        // From here on the lift carries it.
        this.#velocity = horizontal(this.#velocity)
      }
      this.#noteContact({ ...hit, mine, other: platform }, hit.normal)
    }
    return move
  }

  #slide(move: Vec3, walks: boolean): void {
    const probe = this.#probe
    let lastWall = ZERO
    for (let slide = 0; slide < MAX_SLIDES && lengthOf(move) > 1e-9; slide++) {
      const length = lengthOf(move)
      const direction = unit(move)
      const hit = probe.cast(direction, length)
      probe.offset = plus(probe.offset, direction, hit?.distance ?? length)
      if (!hit) return
      move = scaled(direction, length - hit.distance)
      const { normal } = hit
      const bounced = this.#bounce(hit, move, walks)
      if (bounced) {
        move = bounced
        continue
      }
      if (normal.y >= this.#floorNormal) {
        // The character keeps its speed along the ground, and gravity does not slide it down a slope.
        this.#standOn(hit, normal)
        move = vector(move.x, -dot(horizontal(move), normal) / normal.y, move.z)
        walks = this.#velocity.y === 0
        continue
      }
      const ledge = !walks && direction.y < 0 && this.#floorAt(hit)
      if (ledge) {
        this.#standOn(hit, ledge)
        move = horizontal(move)
        walks = true
        continue
      }
      if (walks && this.#stepUp(horizontal(move))) return
      const turned = walks && this.#bounce({ ...hit, normal: unit(horizontal(normal)) }, move, false)
      if (turned) {
        move = turned
        continue
      }
      this.#noteContact(hit, normal)
      const wall = walks && !isZero(horizontal(normal)) ? unit(horizontal(normal)) : normal
      const matched = this.#push(hit)
      move = slideAlongWall(walks ? horizontal(move) : move, wall)
      // A steep slope does not slow a fall. Games set the horizontal velocity anew in each tick, so taking it from the
      // vertical one would leave only a crawl.
      const brake = wall.y > 0 && this.#velocity.y < 0 ? unit(horizontal(wall)) : wall
      this.#velocity = plus(slideAlongWall(minus(this.#velocity, matched), brake), matched)
      // Sliding along this wall leads back into the last one, so follow the crease between them.
      if (dot(move, lastWall) < -1e-9 && dot(wall, lastWall) < 0.9999) {
        const crease = unit(cross(wall, lastWall))
        move = scaled(crease, dot(move, crease))
        this.#velocity = scaled(crease, dot(this.#velocity, crease))
      }
      lastWall = wall
    }
  }

  /** Bounces the character off a hit, unless it walks or rests on that. Gives what becomes of the rest of its move. */
  #bounce(hit: Hit, move: Vec3, walks: boolean): Vec3 | undefined {
    const restitution = this.physics.characters.columns.restitution[this.#index]
    const { normal, other, point } = hit
    const facesUp = normal.y > UPWARDS
    if (restitution === 0 || walks || (facesUp && !this.#wasAirborne)) return undefined
    const surface = other.kind === 'kinematic' ? this.impacts.velocityAt(other, point) : ZERO
    const closing = dot(minus(surface, this.#velocity), normal)
    if (!(closing > 0)) return undefined
    this.#noteContact(hit, normal)
    this.#push(hit)
    this.#hasLeftFloor ||= normal.y >= this.#floorNormal
    this.#velocity = plus(this.#velocity, normal, closing * (1 + restitution))
    // Rising for the rest of the tick can give back more than a small bounce loses, and the bounces would never end.
    const kept = facesUp && restitution < 1 ? 0 : restitution
    return plus(move, normal, -dot(move, normal) * (1 + kept))
  }

  /** Tries the rest of a move from a step's height, and says whether that ended on a higher floor. */
  #stepUp(move: Vec3): boolean {
    const probe = this.#probe
    const height = this.physics.characters.columns.stepHeight[this.#index]
    if (!(height > 0) || isZero(move)) return false
    const { offset: start, feet } = probe
    const rise = probe.cast(UP, height)?.distance ?? height
    probe.offset = plus(start, UP, rise)
    // Go at least far enough to get past the skin and over the edge.
    const length = Math.max(lengthOf(move), SKIN * 3)
    const direction = unit(move)
    const ahead = probe.cast(direction, length)?.distance ?? length
    probe.offset = plus(probe.offset, direction, ahead)
    const hit = ahead > SKIN ? probe.cast(DOWN, rise + SKIN) : undefined
    const normal = hit && hit.point.y - feet <= height && hit.point.y > feet && this.#floorAt(hit)
    probe.offset = normal ? plus(probe.offset, DOWN, hit.distance) : start
    if (normal) this.#standOn(hit, normal)
    return Boolean(normal)
  }

  /** Puts the character on a floor within reach. If there is none, it clears any floor touched on the way. */
  #settle(reach: number): boolean {
    const probe = this.#probe
    const first = probe.cast(DOWN, reach, ({ normal }) => normal.y > MIN_EDGE_NORMAL)
    // At the foot of a steep slope, the slope is hit first, although the floor is within a skin.
    const isFloor = (hit: Hit): boolean => this.#floorAt(hit) !== undefined
    const hit =
      !first || isFloor(first)
        ? first
        : probe.cast(DOWN, Math.min(reach, first.distance + SKIN / first.normal.y), isFloor)
    if (hit) {
      // Rounding must not move a character that is at rest.
      if (hit.distance > TOLERANCE * 5) probe.offset = plus(probe.offset, DOWN, hit.distance)
      this.#standOn(hit, this.#floorAt(hit)!)
      return true
    }
    const wedge = first && settleInWedge(probe, first, this.#floorNormal)
    if (wedge) {
      this.#standOn(first, wedge)
      return true
    }
    const { onFloor, floor, floorNormal } = this.physics.characters.columns
    onFloor[this.#index] = floor[this.#index] = 0
    writeVector(floorNormal, this.#index, ZERO)
    this.#floor = undefined
    return false
  }

  /** The normal of the floor that a hit is on, if it is one. The edge of a floor counts. */
  #floorAt(hit: Hit): Vec3 | undefined {
    if (hit.normal.y >= this.#floorNormal) return hit.normal
    const face = hit.normal.y > MIN_EDGE_NORMAL ? this.#probe.faceBehind(hit) : undefined
    return face && face.y >= this.#floorNormal ? face : undefined
  }

  /**
   * Speeds a rigid body up towards the character's velocity. Gives the part of that velocity which the body already
   * had.
   */
  #push({ other, normal }: Hit): Vec3 {
    if (!other.rigid) return ZERO
    const { columns, store } = this.rigids
    const { index } = other.rigid
    const direction = scaled(unit(horizontal(normal)), -1)
    const velocity = readVector(columns.velocity, index)
    const wanted = dot(this.#velocity, direction)
    const speed = dot(velocity, direction)
    const force = PUSH_FORCE * (this.physics.world.options.unitsPerMeter ?? 1)
    const gain = Math.min(wanted - speed, (force * this.#dt) / columns.mass[index])
    if (!(gain > 0 && wanted > 0) || Math.abs(normal.y) >= this.#floorNormal) return ZERO
    writeVector(columns.velocity, index, plus(velocity, direction, gain))
    store.markChanged(index)
    return scaled(direction, Math.max(0, speed))
  }

  #standOn(hit: Hit, normal: Vec3): void {
    this.#velocity = vector(this.#velocity.x, Math.max(0, this.#velocity.y), this.#velocity.z)
    this.#noteContact(hit, normal)
  }

  #noteContact(hit: Hit, normal: Vec3): void {
    const { mine, other, point } = hit
    const { columns } = this.physics.characters
    const index = this.#index
    this.pairs.noteTouch(mine, other, { point, normal })
    if (normal.y >= this.#floorNormal) {
      this.#floor = hit
      columns.floor[index] = other.collider.entity
      columns.onFloor[index] = 1
      writeVector(columns.floorNormal, index, normal)
    } else if (-normal.y >= this.#floorNormal) {
      columns.onCeiling[index] = 1
      writeVector(columns.ceilingNormal, index, normal)
    } else {
      columns.onWall[index] = 1
      writeVector(columns.wallNormal, index, normal)
    }
  }
}

/** Like `slideAlong`, but running at a slope that is too steep does not climb it. */
function slideAlongWall(motion: Vec3, normal: Vec3): Vec3 {
  const slid = slideAlong(motion, normal)
  if (normal.y <= 0 || slid.y <= Math.max(0, motion.y)) return slid
  return slideAlong(slideAlong(motion, unit(horizontal(normal))), normal)
}
