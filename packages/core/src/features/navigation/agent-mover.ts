import { ONLY_POSITION, Transform, type ComponentStore, type World } from '../../engine.js'
import { CharacterBody } from '../collision/index.js'
import type { AgentColumns, AgentSchema } from './nav-agent.js'
import { slide } from './slide.js'
import { ARRIVED, HAS_BODY, JOSTLED, KNOCKED, REACHABLE, ROUNDS_CORNER, type Walkers } from './walkers.js'
import { Segment } from './walls.js'

/** The share of a knock-back that is spent per second. */
const KNOCKBACK_FADE = 8

/** Takes the steps that were planned, and writes what came of them to the components. */
export class AgentMover {
  readonly #way = new Segment()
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
  moveAll(walkers: Walkers, indices: ArrayLike<number>): boolean {
    this.#takeSteps(walkers, indices)
    return this.#report(walkers, indices)
  }

  /** Leaves in `stepX` and `stepY` the steps that the walls allowed. */
  #takeSteps(walkers: Walkers, indices: ArrayLike<number>): void {
    const { count, dt, traits, terrains, clearings, x, y, stepX, stepY, escapeX, escapeY } = walkers
    const { hierarchy, poses } = this.world
    const transforms = this.#transforms
    const way = this.#way
    const knockX = this.columns.knockback.x
    const knockY = this.up === 1 ? this.columns.knockback.y : this.columns.knockback.z
    const positionX = poses.columns[0]
    const positionY = poses.columns[this.up]
    for (let row = 0; row < count; row++) {
      const index = indices[row]
      const terrain = terrains[row]
      if (terrain) {
        const isAtCorner = (traits[row] & (ROUNDS_CORNER | JOSTLED)) === ROUNDS_CORNER
        way.x = isAtCorner ? walkers.cornerX[row] : x[row]
        way.y = isAtCorner ? walkers.cornerY[row] : y[row]
        way.toX = x[row] + stepX[row] + knockX[index] * dt
        way.toY = y[row] + stepY[row] + knockY[index] * dt
        if (clearings.hold(row, terrain.walls, way)) {
          way.x = way.toX
          way.y = way.toY
        } else if (way.toX !== way.x || way.toY !== way.y) {
          slide(terrain.walls, way)
        }
        stepX[row] = way.x - x[row] + escapeX[row]
        stepY[row] = way.y - y[row] + escapeY[row]
        if (knockX[index] !== 0 || knockY[index] !== 0) this.#fadeKnockback(walkers, row, index)
      }
      if (traits[row] & HAS_BODY || hierarchy.parent(index) >= 0) {
        this.#handOn(walkers, row, index)
      } else if (stepX[row] !== 0 || stepY[row] !== 0) {
        positionX[index] = way.x
        positionY[index] = way.y
        transforms.markChanged(index, ONLY_POSITION)
      }
    }
  }

  #fadeKnockback({ traits, radius, dt }: Walkers, row: number, index: number): void {
    const { x, y, z } = this.columns.knockback
    const upwards = this.up === 1 ? y : z
    const isSpent = Math.abs(x[index]) + Math.abs(upwards[index]) < radius[row] / 16
    const left = isSpent ? 0 : Math.max(0, 1 - KNOCKBACK_FADE * dt)
    x[index] = x[index] * left || 0
    upwards[index] = upwards[index] * left || 0
    traits[row] |= KNOCKED
  }

  /** Gives the step to the agent's body, or takes it under a parent. */
  #handOn({ traits, stepX, stepY, dt }: Walkers, row: number, index: number): void {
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

  #report({ count, dt, traits, stepX, stepY, distance }: Walkers, indices: ArrayLike<number>): boolean {
    const { velocity, arrived, reachable, remainingDistance } = this.columns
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
        if (arrived[index] === hasArrived && reachable[index] === isReachable) continue
      }
      velocityX[index] = stepX[row] / dt + 0
      velocityY[index] = stepY[row] / dt + 0
      arrived[index] = hasArrived
      reachable[index] = isReachable
      remainingDistance[index] = distance[row]
      store.markChanged(index)
      hasWritten = true
    }
    return hasWritten
  }
}
