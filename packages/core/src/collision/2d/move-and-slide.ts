import type { Vec3 } from '../../ecs/fields.js'
import type { WorldPhysics } from '../physics.js'
import type { Body } from '../space.js'
import { Displacement } from './displacement.js'
import { Probe } from './probe.js'
import type { Shapes } from './shapes.js'
import type { TouchTest } from './touch-test.js'

const MAX_SLIDES = 8

/** In radians. A ramp drawn at exactly the steepest slope must not fail by a rounding error. */
const SLOPE_MARGIN = 0.001

/** Snapping reaches no further than a slope of about 80 degrees calls for. */
const MAX_GRADIENT = 6

/** What is left of a move, or of a velocity, as surfaces cut it down. */
class Motion {
  x = 0
  y = 0

  /** Takes away what goes into a surface. */
  slideAlong(normalX: number, normalY: number): void {
    const into = Math.min(0, this.x * normalX + this.y * normalY)
    this.x -= normalX * into
    this.y -= normalY * into
  }

  /** Like `slideAlong`, but running at a slope that is too steep does not climb it. */
  slideAlongWall(normalX: number, normalY: number): void {
    const { y } = this
    this.slideAlong(normalX, normalY)
    if (normalY <= 0 || this.y <= Math.max(0, y)) return
    this.x = 0
    this.y = y
  }
}

/** Moves 2D characters by their velocity. Every move is swept, and ends exactly on the surface that stops it. */
export class CharacterMover {
  readonly #probe: Probe
  readonly #displacement: Displacement
  readonly #move = new Motion()
  readonly #velocity = new Motion()
  // Of the character in hand.
  #index = 0
  /** The least upward part of a floor's normal. Above 1 where there are only walls. */
  #floorNormal = 0

  constructor(
    private readonly physics: WorldPhysics,
    private readonly shapes: Shapes,
    private readonly touches: TouchTest,
  ) {
    this.#probe = new Probe(shapes, physics.colliders.layers, physics.characters)
    this.#displacement = new Displacement(physics.world, shapes, this.#probe, touches)
  }

  move(body: Body, dt: number): void {
    const probe = this.#probe
    if (!probe.begin(body)) return
    const { characters } = this.physics
    const { velocity, topDown, maxSlope, floor, dropThrough, snapToFloor, onFloor } = characters.columns
    const index = (this.#index = body.index)
    const isUpright = this.shapes.upAxis === 1
    const hasFloors = isUpright && topDown[index] === 0
    const upwards = isUpright ? velocity.y : velocity.z
    const stoodOn = floor[index]
    const floorNormal = (this.#floorNormal = hasFloors ? Math.cos(maxSlope[index] + SLOPE_MARGIN) : 2)
    probe.passesOneWay = dropThrough[index] !== 0
    characters.clearContacts(index)
    for (let i = 0; i < probe.ownCount; i++) this.touches.clearBumps(probe.own[i].collider.index)

    const moveX = (this.#move.x = (this.#velocity.x = velocity.x[index]) * dt)
    const moveY = (this.#move.y = (this.#velocity.y = upwards[index]) * dt)
    // Over a crest it has to come down what it went on climbing, and the slope beyond.
    const gradient = hasFloors ? Math.min(MAX_GRADIENT, Math.sqrt(1 - floorNormal ** 2) / Math.abs(floorNormal)) : 0
    const snaps = stoodOn !== 0 && snapToFloor[index] !== 0
    const snap = probe.tolerance * 4 + (snaps ? Math.abs(moveX) * gradient * 2 : 0)
    const reach = Math.abs(moveX) + Math.abs(moveY)
    probe.lookAround(reach, reach + snap)

    this.#displacement.apply(stoodOn)
    const endsOnFloor = this.#slide()
    if (hasFloors && !endsOnFloor && (moveY <= 0 || onFloor[index] !== 0)) this.#findFloor(snap)

    velocity.x[index] = this.#velocity.x + 0
    upwards[index] = this.#velocity.y + 0
    if (isUpright) characters.translate(index, probe.x, probe.y, velocity.z[index] * dt)
    else characters.translate(index, probe.x, velocity.y[index] * dt, probe.y)
  }

  /** Gives true if it came to rest on a floor. */
  #slide(): boolean {
    const probe = this.#probe
    const move = this.#move
    const velocity = this.#velocity
    let lastX = 0
    let lastY = 0
    for (let slide = 0; slide < MAX_SLIDES && (move.x !== 0 || move.y !== 0); slide++) {
      const isBlocked = probe.cast(move.x, move.y, true)
      const free = isBlocked ? probe.time : 1
      probe.x += move.x * free
      probe.y += move.y * free
      if (!isBlocked) break
      move.x *= 1 - free
      move.y *= 1 - free
      const { normalX, normalY } = probe
      this.#noteContact()
      if (normalY >= this.#floorNormal) {
        // It keeps its pace along the ground, and gravity does not slide it down a slope.
        move.y = (-move.x * normalX) / normalY
        velocity.y = Math.max(0, velocity.y)
        if (move.x === 0) return true
      } else if (this.#floorNormal > 1) {
        move.slideAlong(normalX, normalY)
        velocity.slideAlong(normalX, normalY)
      } else {
        move.slideAlongWall(normalX, normalY)
        velocity.slideAlongWall(normalX, normalY)
      }
      // Wedged: sliding along this surface leads back into the last.
      const isNewSurface = normalX * lastX + normalY * lastY < 1 - 1e-9
      const isStill = move.x === 0 && normalY > 0 && normalY < this.#floorNormal
      if (isNewSurface && !isStill && move.x * lastX + move.y * lastY < -probe.tolerance * 1e-3) {
        move.x = move.y = velocity.x = velocity.y = 0
      }
      lastX = normalX
      lastY = normalY
    }
    return false
  }

  /** Settles on a floor within reach below. With none, it has left the one that it may have touched on its way. */
  #findFloor(reach: number): void {
    const probe = this.#probe
    const { onFloor, floor, floorNormal } = this.physics.characters.columns
    const index = this.#index
    if (probe.cast(0, -reach, true) && probe.normalY >= this.#floorNormal) {
      probe.y -= reach * probe.time
      this.#velocity.y = Math.max(0, this.#velocity.y)
      this.#noteContact()
    } else {
      onFloor[index] = floor[index] = floorNormal.x[index] = floorNormal.y[index] = 0
    }
  }

  #noteContact(): void {
    const { normalY, mine, other } = this.#probe
    const { columns } = this.physics.characters
    const index = this.#index
    this.touches.noteBump(mine.collider.index, other.collider.index)
    if (normalY >= this.#floorNormal) {
      columns.floor[index] = other.collider.entity
      this.#writeContact(columns.onFloor, columns.floorNormal)
    } else if (-normalY >= this.#floorNormal) {
      this.#writeContact(columns.onCeiling, columns.ceilingNormal)
    } else {
      this.#writeContact(columns.onWall, columns.wallNormal)
    }
  }

  #writeContact(flag: Uint8Array, normal: Record<keyof Vec3, Float64Array>): void {
    const index = this.#index
    flag[index] = 1
    normal.x[index] = this.#probe.normalX + 0
    ;(this.shapes.upAxis === 1 ? normal.y : normal.z)[index] = this.#probe.normalY + 0
  }
}
