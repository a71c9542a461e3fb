import { ONLY_POSITION, Transform, type ComponentStore, type World } from '../../engine.js'
import { CharacterBody } from '../collision/index.js'
import { ARRIVED, DEFLECTED, HAS_BODY, KNOCKED, REACHABLE, ROUNDS_CORNER, type AgentTable } from './agent-table.js'
import type { AgentColumns, AgentSchema } from './nav-agent.js'
import { slide } from './slide.js'
import { Segment } from './walls.js'

/** The share of a knock-back that is spent per second. */
const KNOCKBACK_FADE = 8

/** Takes the steps that were planned, and writes the results to the components. */
export class AgentMover {
  readonly #segment = new Segment()
  readonly #step = new Float64Array(3)
  readonly #transforms: ComponentStore
  readonly #bodies: ComponentStore<(typeof CharacterBody)['schema']>
  private readonly columns: AgentColumns

  constructor(
    private readonly world: World,
    private readonly store: ComponentStore<AgentSchema>,
    private readonly up: 1 | 2,
  ) {
    this.columns = store.columns
    this.#transforms = world.store(Transform)
    this.#bodies = world.store(CharacterBody)
  }

  /** Says whether anything was written. */
  moveAll(agents: AgentTable, indices: ArrayLike<number>): boolean {
    this.#takeSteps(agents, indices)
    return this.#report(agents, indices)
  }

  /** Leaves in `stepX` and `stepY` the steps that the walls allowed. */
  #takeSteps(agents: AgentTable, indices: ArrayLike<number>): void {
    const { count, dt, traits, navMaps, nearbyWalls, x, y, stepX, stepY, escapeX, escapeY } = agents
    const { hierarchy, poses } = this.world
    const transforms = this.#transforms
    const segment = this.#segment
    const knockX = this.columns.knockback.x
    const knockY = this.up === 1 ? this.columns.knockback.y : this.columns.knockback.z
    const positionX = poses.columns[0]
    const positionY = poses.columns[this.up]
    for (let row = 0; row < count; row++) {
      const index = indices[row]
      const navMap = navMaps[row]
      if (navMap) {
        const isAtCorner = (traits[row] & (ROUNDS_CORNER | DEFLECTED)) === ROUNDS_CORNER
        segment.x = isAtCorner ? agents.cornerX[row] : x[row]
        segment.y = isAtCorner ? agents.cornerY[row] : y[row]
        segment.toX = x[row] + stepX[row] + knockX[index] * dt
        segment.toY = y[row] + stepY[row] + knockY[index] * dt
        if (nearbyWalls.isClear(row, navMap.walls, segment)) {
          segment.x = segment.toX
          segment.y = segment.toY
        } else if (segment.toX !== segment.x || segment.toY !== segment.y) {
          slide(navMap.walls, segment)
        }
        stepX[row] = segment.x - x[row] + escapeX[row]
        stepY[row] = segment.y - y[row] + escapeY[row]
        if (knockX[index] !== 0 || knockY[index] !== 0) this.#fadeKnockback(agents, row, index)
      }
      if (traits[row] & HAS_BODY || hierarchy.parent(index) >= 0) {
        this.#moveIndirectly(agents, row, index)
      } else if (stepX[row] !== 0 || stepY[row] !== 0) {
        positionX[index] = segment.x
        positionY[index] = segment.y
        transforms.markChanged(index, ONLY_POSITION)
      }
    }
  }

  #fadeKnockback({ traits, radius, dt }: AgentTable, row: number, index: number): void {
    const { x, y, z } = this.columns.knockback
    const upwards = this.up === 1 ? y : z
    const isSpent = Math.abs(x[index]) + Math.abs(upwards[index]) < radius[row] / 16
    const left = isSpent ? 0 : Math.max(0, 1 - KNOCKBACK_FADE * dt)
    x[index] = x[index] * left || 0
    upwards[index] = upwards[index] * left || 0
    traits[row] |= KNOCKED
  }

  /** Moves an agent through the velocity of its `CharacterBody`, or else within its parent's frame. */
  #moveIndirectly({ traits, stepX, stepY, dt }: AgentTable, row: number, index: number): void {
    if (traits[row] & HAS_BODY) {
      const { velocity } = this.#bodies.columns
      const velocityY = this.up === 1 ? velocity.y : velocity.z
      velocity.x[index] = stepX[row] / dt
      velocityY[index] = stepY[row] / dt
      this.#bodies.markChanged(index)
    } else {
      this.#step[0] = stepX[row]
      this.#step[this.up] = stepY[row]
      this.world.poses.translate(index, this.#step)
    }
  }

  #report(agents: AgentTable, indices: ArrayLike<number>): boolean {
    const { count, dt, traits, stepX, stepY, distance } = agents
    const { velocity, arrived, reachable, remainingDistance, passingSince } = this.columns
    const { store } = this
    const velocityX = velocity.x
    const velocityY = this.up === 1 ? velocity.y : velocity.z
    let hasWritten = false
    for (let row = 0; row < count; row++) {
      const index = indices[row]
      const hasArrived = +((traits[row] & ARRIVED) !== 0)
      const isReachable = +((traits[row] & REACHABLE) !== 0)
      const isStill = stepX[row] === 0 && stepY[row] === 0 && !(traits[row] & KNOCKED)
      if (isStill && velocityX[index] === 0 && velocityY[index] === 0 && remainingDistance[index] === distance[row]) {
        const keepsPlace = passingSince[index] === agents.passingSince[row]
        if (keepsPlace && arrived[index] === hasArrived && reachable[index] === isReachable) continue
      }
      velocityX[index] = stepX[row] / dt + 0
      velocityY[index] = stepY[row] / dt + 0
      arrived[index] = hasArrived
      reachable[index] = isReachable
      remainingDistance[index] = distance[row]
      passingSince[index] = agents.passingSince[row]
      store.markChanged(index)
      hasWritten = true
    }
    return hasWritten
  }
}
