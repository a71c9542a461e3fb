import type { PhysicsContext } from '../shared/physics-context.js'
import type { Probe } from './probe.js'
import type { Ride } from './ride.js'
import type { Shapes } from './shapes.js'
import type { TouchTest } from './touch-test.js'
import { CHARACTER, KINEMATIC, SOLID, STATIC } from './traits.js'

const MAX_SLIDES = 4
const MAX_PUSHES = 6

/** How many half sizes away a stuck character looks for open space. */
const MAX_ESCAPE_STEPS = 256
const WAYS_OUT = [
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, -1],
]

/** What moves a character before it moves itself: its platform, platforms that run into it, and what it is inside. */
export class Displacement {
  readonly #byAge = (a: number, b: number): number => this.shapes.owners[a] - this.shapes.owners[b]

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly probe: Probe,
    private readonly ride: Ride,
    private readonly touches: TouchTest,
  ) {}

  /** Moves it by the ride. */
  carry(): void {
    this.#shoveBy(this.ride.platform, this.ride.x, this.ride.y)
    this.#commit()
  }

  /** Swept, so that a thin, fast platform cannot pass through it. */
  getPushed(): void {
    const { probe, ride } = this
    const { positions, bodies } = this.shapes
    const { body, near } = probe
    const carrier = ride.platform < 0 ? -1 : bodies[ride.platform]
    let pushers: number[] | undefined
    for (let i = 0; i < near.count; i++) {
      const other = near.found[i]
      if (ride.movesAgainst(other, body) && bodies[other] !== carrier) (pushers ??= []).push(other)
    }
    if (!pushers) return
    for (const pusher of pushers.sort(this.#byAge)) {
      const at = pusher * 4
      const mine = this.#yieldTo(pusher, positions[at] - positions[at + 2], positions[at + 1] - positions[at + 3])
      if (mine >= 0) this.touches.noteBump(mine, pusher)
    }
    if (probe.x !== 0 || probe.y !== 0) this.#passPushOn(body)
  }

  getOut(): void {
    const { probe } = this
    for (let push = 0; probe.findOverlap(); push++) {
      const traits = this.shapes.traits[probe.other]
      if (push < MAX_PUSHES) {
        this.#shove(probe.normalX * probe.depth, probe.normalY * probe.depth, traits & STATIC ? 0 : STATIC)
        continue
      }
      // In a wall of tiles, or in a crowd, each only pushes it into the next.
      if (traits & STATIC && probe.isBuried()) this.#escape(true)
      else if (traits & CHARACTER && probe.depth > probe.size / 2) this.#escape(false)
      return
    }
  }

  /** Gets out of the way of a collider that has made this move. Gives its own shape that was hit, or -1. */
  #yieldTo(pusher: number, moveX: number, moveY: number): number {
    const { probe } = this
    if (!probe.castAgainstMoved(pusher, moveX, moveY)) return -1
    const { normalX, normalY, mine } = probe
    const push = (moveX * normalX + moveY * normalY) * (1 - probe.time)
    this.#shoveBy(pusher, normalX * push, normalY * push)
    return mine
  }

  /** A character that is pushed pushes those in its way, and they the next. */
  #passPushOn(first: number): void {
    const { traits, bodies } = this.shapes
    const { probe } = this
    const pushed = new Map([[first, [probe.x, probe.y]]])
    this.#commit()
    for (const [body, [x, y]] of pushed) {
      probe.begin(body)
      probe.aim(x, y).lookAround()
      const pushers = probe.own.slice(0, probe.ownCount)
      for (const other of probe.near.found.slice(0, probe.near.count).sort(this.#byAge)) {
        if (!(traits[other] & CHARACTER) || pushed.has(bodies[other])) continue
        probe.begin(bodies[other])
        for (const pusher of pushers) this.#yieldTo(pusher, x, y)
        if (probe.x === 0 && probe.y === 0) continue
        pushed.set(probe.body, [probe.x, probe.y])
        this.#commit()
      }
    }
    probe.begin(first)
  }

  /** Writes the probe's shift to its character, and tells the space. */
  #commit(): void {
    const { characters, colliders } = this.physics
    const { x, y, body } = this.probe
    const isUpright = this.shapes.upAxis === 1
    characters.translate(body, x, isUpright ? y : 0, isUpright ? 0 : y)
    colliders.noteMoved(body)
  }

  /** Other characters do not hold it back: they ride too, or are pushed in their turn. */
  #shoveBy(platform: number, x: number, y: number): void {
    const { probe } = this
    probe.ignored = this.shapes.bodies[platform]
    probe.passesCharacters = true
    this.#shove(x, y, STATIC)
    probe.passesCharacters = false
    probe.ignored = -1
  }

  /** Moves it, sliding along what is in the way. So even a crushed character goes through no wall. */
  #shove(x: number, y: number, firmTraits: number): void {
    const { probe } = this
    for (let slide = 0; slide < MAX_SLIDES && (x !== 0 || y !== 0) && probe.aim(x, y).advance(firmTraits); slide++) {
      const into = x * probe.normalX + y * probe.normalY
      x = (x - probe.normalX * into) * (1 - probe.time)
      y = (y - probe.normalY * into) * (1 - probe.time)
    }
  }

  /** Steps out to the nearest open space along an axis, then back up to what it left. */
  #escape(passesWalls: boolean): void {
    const { probe } = this
    const { x, y } = probe
    const step = probe.size / 2
    const rooms = WAYS_OUT.map(([wayX, wayY]) => (passesWalls ? Infinity : this.#room(wayX, wayY, step)))
    for (let steps = 1; steps <= MAX_ESCAPE_STEPS; steps++) {
      const distance = steps * step
      for (let way = 0; way < WAYS_OUT.length; way++) {
        if (distance > rooms[way]) continue
        const [wayX, wayY] = WAYS_OUT[way]
        probe.x = x + wayX * distance
        probe.y = y + wayY * distance
        if (probe.findOverlap()) continue
        probe.aim(-wayX * distance, -wayY * distance).advance(SOLID)
        return
      }
    }
    probe.x = x
    probe.y = y
  }

  /** How far it is to a wall. */
  #room(wayX: number, wayY: number, step: number): number {
    const { probe } = this
    const reach = step * MAX_ESCAPE_STEPS
    probe.passesCharacters = true
    const isBlocked = probe.aim(wayX * reach, wayY * reach).cast(STATIC | KINEMATIC)
    probe.passesCharacters = false
    probe.forgetSurroundings()
    return isBlocked ? reach * probe.time : reach
  }
}
