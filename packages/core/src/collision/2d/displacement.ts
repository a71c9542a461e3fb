import type { Entity } from '../../ecs/entities.js'
import type { WorldInternals } from '../../world/world.js'
import { POINT } from './figure.js'
import { Meeting } from './meeting.js'
import type { Probe } from './probe.js'
import { KINEMATIC, STATIC, type Shape, type Shapes } from './shapes.js'
import type { TouchTest } from './touch-test.js'

const MAX_SLIDES = 4
const MAX_PUSHES = 6

/** How many half sizes away a buried character looks for open space. */
const MAX_ESCAPE_STEPS = 256
const WAYS_OUT = [
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, -1],
]

/** What moves a character before it moves itself: its platform, platforms that run into it, and what it is inside. */
export class Displacement {
  readonly #meeting = new Meeting()

  constructor(
    private readonly world: WorldInternals,
    private readonly shapes: Shapes,
    private readonly probe: Probe,
    private readonly touches: TouchTest,
  ) {}

  apply(floor: Entity): void {
    const index = floor === 0 ? -1 : this.world.entities.indexOf(floor)
    const platform = index >= 0 && index < this.shapes.at.length ? this.shapes.at[index] : undefined
    const isCarried = platform !== undefined && this.#carries(platform)
    if (isCarried) this.#ride(platform)
    this.#getPushed(isCarried ? platform : undefined)
    this.#getOut()
  }

  /** Whether it is a kinematic body that moved, and that has not already taken the character along as its child. */
  #carries({ collider: { index, body } }: Shape): boolean {
    if (!(this.shapes.traits[index] & KINEMATIC) || !this.shapes.moved.has(index)) return false
    let above = this.probe.own[0].collider.body.index
    while (above >= 0 && above !== body.index) above = this.world.hierarchy.parent(above)
    return above < 0
  }

  /** Follows the point of the platform that is under its feet, so that one which turns carries it round. */
  #ride({ collider, figure: { axes }, lastAxes }: Shape): void {
    const { probe } = this
    const { positions, tightBoxes } = this.shapes
    const at = collider.index * 4
    const own = probe.own[0].collider.index * 4
    const x = (tightBoxes[own] + tightBoxes[own + 2]) / 2 - positions[at + 2]
    const y = tightBoxes[own + 1] - positions[at + 3]
    const area = lastAxes[0] * lastAxes[3] - lastAxes[1] * lastAxes[2] || Infinity
    const localX = (x * lastAxes[3] - y * lastAxes[2]) / area
    const localY = (y * lastAxes[0] - x * lastAxes[1]) / area
    probe.ignored = collider.body
    this.#shove(
      positions[at] - positions[at + 2] + (axes[0] - lastAxes[0]) * localX + (axes[2] - lastAxes[2]) * localY,
      positions[at + 1] - positions[at + 3] + (axes[1] - lastAxes[1]) * localX + (axes[3] - lastAxes[3]) * localY,
    )
    probe.ignored = undefined
  }

  /** Swept, so that a thin, fast platform cannot pass through it. */
  #getPushed(ridden: Shape | undefined): void {
    const { probe } = this
    const { positions } = this.shapes
    probe.lookAround(0, 0)
    let pushers: Shape[] | undefined
    for (let i = 0; i < probe.nearCount; i++) {
      const other = probe.near[i]
      if (other.collider.body !== ridden?.collider.body && this.#carries(other)) (pushers ??= []).push(other)
    }
    if (!pushers) return
    for (const pusher of pushers.sort((a, b) => a.collider.entity - b.collider.entity)) {
      const at = pusher.collider.index * 4
      const moveX = positions[at] - positions[at + 2]
      const moveY = positions[at + 1] - positions[at + 3]
      if (!probe.castAgainstMoved(pusher, moveX, moveY)) continue
      const { normalX, normalY } = probe
      const push = (moveX * normalX + moveY * normalY) * (1 - probe.time)
      this.touches.noteBump(probe.mine.collider.index, pusher.collider.index)
      probe.ignored = pusher.collider.body
      this.#shove(normalX * push, normalY * push)
      probe.ignored = undefined
    }
  }

  #getOut(): void {
    const { probe } = this
    for (let push = 0; probe.findOverlap(); push++) {
      if (push === MAX_PUSHES) return this.#isBuried() ? this.#escape() : undefined
      this.#shove(probe.normalX * probe.depth, probe.normalY * probe.depth)
    }
  }

  /** Moves it, sliding along what it is not yet inside. So even a crushed character goes through no wall. */
  #shove(x: number, y: number): void {
    const { probe } = this
    for (let slide = 0; slide < MAX_SLIDES && (x !== 0 || y !== 0); slide++) {
      const isBlocked = probe.cast(x, y, false)
      const free = isBlocked ? probe.time : 1
      probe.x += x * free
      probe.y += y * free
      if (!isBlocked) return
      const into = x * probe.normalX + y * probe.normalY
      x = (x - probe.normalX * into) * (1 - free)
      y = (y - probe.normalY * into) * (1 - free)
    }
  }

  /** Whether its middle is in a static collider, as after a spawn inside a wall of tiles, each of which pushes it into the next. */
  #isBuried(): boolean {
    const { probe } = this
    const { positions, tightBoxes, traits } = this.shapes
    const own = probe.own[0].collider.index * 4
    const meeting = this.#meeting
    if (!(traits[probe.other.collider.index] & STATIC)) return false
    return probe.near.slice(0, probe.nearCount).some(({ collider: { index, values }, figure }) => {
      meeting.x = (tightBoxes[own] + tightBoxes[own + 2]) / 2 + probe.x - positions[index * 4]
      meeting.y = (tightBoxes[own + 1] + tightBoxes[own + 3]) / 2 + probe.y - positions[index * 4 + 1]
      if (!(traits[index] & STATIC) || values.oneWay) return false
      return figure.pieces.some((piece) => (meeting.measure(POINT, piece), meeting.gap <= probe.tolerance))
    })
  }

  /** Steps out to the nearest open space along an axis, then back up to the wall. */
  #escape(): void {
    const { probe } = this
    const { x, y } = probe
    for (let steps = 1; steps <= MAX_ESCAPE_STEPS; steps++) {
      const distance = (steps * probe.size) / 2
      for (const [wayX, wayY] of WAYS_OUT) {
        probe.x = x + wayX * distance
        probe.y = y + wayY * distance
        if (probe.findOverlap()) continue
        const back = probe.cast(-wayX * distance, -wayY * distance, true) ? probe.time * distance : 0
        probe.x -= wayX * back
        probe.y -= wayY * back
        return
      }
    }
    probe.x = x
    probe.y = y
  }
}
