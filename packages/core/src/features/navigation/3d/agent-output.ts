import type { ComponentStore, Entity, Vec3, World } from '../../../engine.js'
import { CharacterBody } from '../../collision/index.js'
import type { AgentSchema } from '../nav-agent.js'
import type { Agent } from './agent.js'
import { lengthOf } from './polygon.js'

/** The share of a knock-back that is spent per second. */
const KNOCKBACK_FADE = 8
/** An agent with no body that is within this many radii of the floor stands on it. */
const ON_FLOOR = 0.45

/** Takes the steps that were planned, and writes the results to the components. */
export class AgentOutput {
  /** Whether anything was written since it was last cleared. */
  hasWritten = false
  dt = 0.5
  /** The move of the agent in hand: x, y and z. */
  readonly #move = new Float64Array(3)

  constructor(
    private readonly world: World,
    private readonly store: ComponentStore<AgentSchema>,
  ) {}

  /** Moves an agent to its `next`, and on by its knock-back. */
  walk(agent: Agent): void {
    const { feet, spot, next, planner } = agent
    const move = this.#move.fill(0)
    if (planner) {
      const isKnocked = this.#knockBack(agent)
      const isStill = next.x === spot.x && next.z === spot.z
      // Physics keeps a body out of the walls, so one that stands beside the mesh may stay there.
      if (!agent.hasBody || !isStill) {
        move[0] = next.x - feet.x
        move[2] = next.z - feet.z
      }
      const length = lengthOf(move[0], move[2])
      if (agent.hasBody && !isKnocked && length > agent.maxStep) {
        move[0] *= agent.maxStep / length
        move[2] *= agent.maxStep / length
      } else if (!agent.hasBody && length < agent.radius * 1e-9) move.fill(0)
      else if (!agent.hasBody && planner.profile.ground === undefined) {
        // It keeps its height above the floor, so its origin may be at its feet or in its middle.
        const above = feet.y - spot.y
        move[1] = next.y - feet.y + (above > agent.radius * ON_FLOOR && above <= agent.height ? above : 0)
      }
    }
    if (agent.hasBody) this.#drive(agent.index, move[0] / this.dt, move[2] / this.dt, false)
    else if (move[0] !== 0 || move[1] !== 0 || move[2] !== 0) this.world.poses.translate(agent.index, move)
    this.#report(agent, 0)
  }

  /** Puts an agent's feet at a point of a link. A body is held there, whatever its gravity. */
  carry(agent: Agent, point: Vec3, link: Entity): void {
    const move = this.#move
    move[0] = point.x - agent.feet.x
    move[1] = point.y - agent.feet.y
    move[2] = point.z - agent.feet.z
    this.world.poses.translate(agent.index, move)
    if (agent.hasBody) this.#drive(agent.index, 0, 0, true)
    this.#report(agent, link)
  }

  #knockBack({ index, next, planner, radius }: Agent): boolean {
    const { x, z } = this.store.columns.knockback
    if (x[index] === 0 && z[index] === 0) return false
    planner!.walker.slide(next, next.x + x[index] * this.dt, next.z + z[index] * this.dt)
    const isSpent = Math.abs(x[index]) + Math.abs(z[index]) < radius / 16
    const left = isSpent ? 0 : Math.max(0, 1 - KNOCKBACK_FADE * this.dt)
    x[index] = x[index] * left || 0
    z[index] = z[index] * left || 0
    this.store.markChanged(index)
    this.hasWritten = true
    return true
  }

  #drive(index: number, x: number, z: number, isCarried: boolean): void {
    const bodies = this.world.store(CharacterBody)
    const { velocity, onFloor } = bodies.columns
    velocity.x[index] = x
    velocity.z[index] = z
    if (isCarried) velocity.y[index] = onFloor[index] = 0
    bodies.markChanged(index)
  }

  #report({ index, arrived, reachable, distance }: Agent, link: Entity): void {
    const { columns } = this.store
    const { x, y, z } = columns.velocity
    const move = this.#move
    const isStill =
      move[0] === 0 && move[1] === 0 && move[2] === 0 && x[index] === 0 && y[index] === 0 && z[index] === 0
    const isSame = columns.arrived[index] === +arrived && columns.reachable[index] === +reachable
    if (isStill && isSame && columns.remainingDistance[index] === distance && columns.link[index] === link) return
    x[index] = move[0] / this.dt + 0
    y[index] = move[1] / this.dt + 0
    z[index] = move[2] / this.dt + 0
    columns.arrived[index] = +arrived
    columns.reachable[index] = +reachable
    columns.remainingDistance[index] = distance
    columns.link[index] = link
    this.store.markChanged(index)
    this.hasWritten = true
  }
}
