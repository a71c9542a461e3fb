import type { PhysicsContext } from '../shared/physics-context.js'
import type { CharacterProbe2D } from './character-probe-2d.js'
import type { PlatformMotion } from './platform-motion.js'
import type { Shapes } from './shapes.js'
import type { TouchTest } from './touch-test.js'
import { CHARACTER, KINEMATIC, SOLID, STATIC } from './traits.js'

const MAX_SLIDES = 4
const MAX_PUSHES = 6

/** How far a stuck character looks for open space, in halves of its size. */
const MAX_ESCAPE_STEPS = 256
const ESCAPE_DIRECTIONS = [
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, -1],
]

/**
 * The moves that a character makes before its own: with its platform, away from platforms that run into it, and out of
 * shapes that it overlaps. Each method works on the character in `probe`.
 */
export class ExternalMoves {
  readonly #byAge = (a: number, b: number): number => this.shapes.owners[a] - this.shapes.owners[b]

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly probe: CharacterProbe2D,
    private readonly motion: PlatformMotion,
    private readonly touches: TouchTest,
  ) {}

  /** Moves the character along with the platform that it stands on. */
  carry(): void {
    this.#slideWith(this.motion.platform, this.motion.x, this.motion.y)
    this.#commit()
  }

  /**
   * Lets moving platforms push the character. The test is swept, so that a thin, fast platform cannot pass through it.
   * Gives how far floors have lifted it. One that lifts it by less than its own `rise` does not count as met.
   */
  applyPushes(rise: number, leastFloorY: number): number {
    const { probe, motion } = this
    const { positions, bodies } = this.shapes
    const { body, near } = probe
    const carrier = motion.platform < 0 ? -1 : bodies[motion.platform]
    let pushers: number[] | undefined
    for (let i = 0; i < near.count; i++) {
      const other = near.found[i]
      if (!motion.movesAgainst(other, body) || bodies[other] === carrier) continue
      pushers ??= []
      pushers.push(other)
    }
    if (!pushers) return 0
    let lifted = 0
    for (const pusher of pushers.sort(this.#byAge)) {
      const at = pusher * 4
      const { y } = probe
      const hit = this.#yieldTo(pusher, positions[at] - positions[at + 2], positions[at + 1] - positions[at + 3])
      if (!hit) continue
      const isFloor = hit.normalY >= leastFloorY
      if (isFloor) lifted += probe.y - y
      if (!isFloor || lifted >= rise) this.touches.noteHit(hit.mine, pusher)
    }
    if (probe.x !== 0 || probe.y !== 0) this.#passPushOn(body)
    return lifted
  }

  depenetrate(): void {
    const { probe } = this
    for (let push = 0; probe.findOverlap(); push++) {
      const traits = this.shapes.traits[probe.other]
      if (push < MAX_PUSHES && traits & STATIC && probe.isInFloor()) {
        // No roof may keep a character that has grown down in its floor.
        probe.y += probe.depth / probe.normalY
        continue
      }
      if (push < MAX_PUSHES) {
        this.#slide(probe.normalX * probe.depth, probe.normalY * probe.depth, traits & STATIC ? 0 : STATIC)
        continue
      }
      // In a wall of tiles, or in a crowd, each shape only pushes the character into the next.
      if (traits & STATIC && probe.isBuried()) this.#escape(true)
      else if (traits & CHARACTER && probe.depth > probe.size / 2) this.#escape(false)
      return
    }
  }

  /** Moves the character out of the way of a shape that has made this move. Gives its shape that was hit, if any. */
  #yieldTo(pusher: number, moveX: number, moveY: number): { mine: number; normalY: number } | undefined {
    const { probe } = this
    if (!probe.castAgainstMoved(pusher, moveX, moveY)) return undefined
    const { normalX, normalY, mine } = probe
    const push = (moveX * normalX + moveY * normalY) * (1 - probe.time)
    this.#slideWith(pusher, normalX * push, normalY * push)
    return { mine, normalY }
  }

  /** Passes a push on to the characters in the way of the pushed one, and from them to the next. */
  #passPushOn(first: number): void {
    const { traits, bodies } = this.shapes
    const { probe } = this
    const pushed = new Map([[first, { x: probe.x, y: probe.y }]])
    this.#commit()
    for (const [body, { x, y }] of pushed) {
      probe.begin(body)
      probe.setMove(x, y).findNear()
      const pushers = probe.own.slice(0, probe.ownCount)
      for (const other of probe.near.found.slice(0, probe.near.count).sort(this.#byAge)) {
        if (!(traits[other] & CHARACTER) || pushed.has(bodies[other])) continue
        probe.begin(bodies[other])
        for (const pusher of pushers) this.#yieldTo(pusher, x, y)
        if (probe.x === 0 && probe.y === 0) continue
        pushed.set(probe.body, { x: probe.x, y: probe.y })
        this.#commit()
      }
    }
    probe.begin(first)
  }

  /** Writes the probe's shift to the character's Transform, and tells the space. */
  #commit(): void {
    const { characters, colliders } = this.physics
    const { x, y, body } = this.probe
    const isUpright = this.shapes.upAxis === 1
    characters.translate(body, x, isUpright ? y : 0, isUpright ? 0 : y)
    colliders.noteMoved(body)
  }

  /** Slides the character by a platform's move. Other characters do not block it, since they ride or are pushed too. */
  #slideWith(platform: number, x: number, y: number): void {
    const { probe } = this
    probe.ignored = this.shapes.bodies[platform]
    probe.passesCharacters = true
    this.#slide(x, y, STATIC)
    probe.passesCharacters = false
    probe.ignored = -1
  }

  /** Moves the character, sliding along what is in the way, so that even a crushed character goes through no wall. */
  #slide(x: number, y: number, blockingInside: number): void {
    const { probe } = this
    for (
      let slide = 0;
      slide < MAX_SLIDES && (x !== 0 || y !== 0) && probe.setMove(x, y).advance(blockingInside);
      slide++
    ) {
      const into = x * probe.normalX + y * probe.normalY
      x = (x - probe.normalX * into) * (1 - probe.time)
      y = (y - probe.normalY * into) * (1 - probe.time)
    }
  }

  /**
   * Moves a stuck character to the nearest open space along an axis, then back until it touches what it was stuck in.
   */
  #escape(passesWalls: boolean): void {
    const { probe } = this
    const { x, y } = probe
    const step = probe.size / 2
    const clearances = ESCAPE_DIRECTIONS.map(([directionX, directionY]) =>
      passesWalls ? Infinity : this.#distanceToWall(directionX, directionY, step),
    )
    for (let steps = 1; steps <= MAX_ESCAPE_STEPS; steps++) {
      const distance = steps * step
      for (let direction = 0; direction < ESCAPE_DIRECTIONS.length; direction++) {
        if (distance > clearances[direction]) continue
        const [directionX, directionY] = ESCAPE_DIRECTIONS[direction]
        probe.x = x + directionX * distance
        probe.y = y + directionY * distance
        if (probe.findOverlap()) continue
        probe.setMove(-directionX * distance, -directionY * distance).advance(SOLID)
        return
      }
    }
    probe.x = x
    probe.y = y
  }

  /** How far it is to a wall. */
  #distanceToWall(directionX: number, directionY: number, step: number): number {
    const { probe } = this
    const reach = step * MAX_ESCAPE_STEPS
    probe.passesCharacters = true
    const isBlocked = probe.setMove(directionX * reach, directionY * reach).cast(STATIC | KINEMATIC)
    probe.passesCharacters = false
    probe.forgetNear()
    return isBlocked ? reach * probe.time : reach
  }
}
