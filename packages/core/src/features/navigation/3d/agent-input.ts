import {
  MATRIX_SIZE,
  PlaysetError,
  savedRows,
  type Entity,
  type Point,
  type SavedRows,
  type Vec3,
  type World,
} from '../../../engine.js'
import { CharacterBody, getColliders, type ColliderSet } from '../../collision/index.js'
import type { AgentColumns } from '../nav-agent.js'
import type { Agent } from './agent.js'
import { AgentShape } from './agent-shape.js'
import type { PlannerPair } from './planner-pair.js'
import type { Planners } from './planners.js'
import { lengthOf } from './polygon.js'

/** No position, size or speed may be larger. Rapier has no colliders beyond it. */
const LIMIT = 1e9
const SIZES = ['speed', 'radius', 'height', 'stepHeight'] as const

/** Reads agents from their components, and reports those that are invalid. */
export class AgentInput {
  readonly colliders: ColliderSet
  readonly shape: AgentShape
  readonly #bodies: SavedRows
  readonly #matrix = new Float64Array(MATRIX_SIZE)
  /** The problems that have been reported, each for the first agent that had it. */
  readonly #reported = new Map<string, Entity>()

  constructor(
    private readonly world: World,
    private readonly columns: AgentColumns,
    private readonly planners: Planners,
    private readonly isPresentation: boolean,
  ) {
    this.colliders = getColliders(world, { presentation: isPresentation })
    this.shape = new AgentShape(world, this.colliders, columns)
    this.#bodies = isPresentation ? world.store(CharacterBody) : savedRows(world, CharacterBody)
  }

  /** Notes that an entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    for (const [field, first] of this.#reported) if (first === entity) this.#reported.delete(field)
  }

  /** Fills in an agent as if it stood still, and says whether it is valid. */
  read(agent: Agent, index: number, dt: number): boolean {
    const { columns, shape } = this
    agent.index = index
    agent.entity = this.world.entities.at[index]
    agent.hasBody = this.#bodies.has(index)
    agent.planner = undefined
    agent.avoids = agent.arrived = agent.reachable = false
    agent.isResting = true
    agent.stepX = agent.stepZ = agent.distance = agent.maxStep = 0
    this.#locate(index, agent.feet)
    agent.hasGoal = this.#readGoal(agent)
    if (!this.#isValid(agent)) return false
    shape.read(index, agent.hasBody)
    agent.feet.y += shape.bottom
    agent.radius = shape.radius
    agent.height = shape.profile.height
    agent.avoids = columns.avoidOthers[index] !== 0
    agent.maxStep = columns.speed[index] * dt
    agent.lastStepX = columns.velocity.x[index] * dt || 0
    agent.lastStepZ = columns.velocity.z[index] * dt || 0
    return true
  }

  /** Puts the agent that was just read on its mesh, if it has a floor. Gives the planners of its size. */
  findFloor(agent: Agent): PlannerPair {
    const { feet, spot, hasBody, index } = agent
    const { planners } = this
    const { profile } = this.shape
    let pair = planners.for(profile)
    pair.planner.mesh.locate(feet, spot)
    const isOnMesh =
      spot.polygon && lengthOf(spot.x - feet.x, spot.z - feet.z) <= profile.radius && spot.y - feet.y <= profile.radius
    const isFalling = hasBody && this.world.store(CharacterBody).columns.velocity.y[index] !== 0
    if (!isOnMesh && !isFalling && !planners.hasObstacleBelow(feet, profile)) {
      // The ground has no collider. Agents at about one height share a stand-in for it, and step up onto nothing.
      profile.ground = Math.floor(feet.y / profile.radius + 0.25) * profile.radius + 0
      profile.stepHeight = 0
      pair = planners.for(profile)
      pair.planner.mesh.locate(feet, spot)
    }
    const reach = pair.planner.mesh.grid.tileSize
    const isNear = spot.polygon && lengthOf(spot.x - feet.x, spot.z - feet.z) <= reach && spot.y - feet.y <= reach
    if (isNear) agent.planner = pair.planner
    return pair
  }

  #readGoal({ index, goal, feet }: Agent): boolean {
    const { world, columns } = this
    const target = columns.target[index]
    if (target) {
      const entity = world.resolve(target)
      // A presentation-only entity must steer nothing simulated.
      if (entity === undefined || (entity < 0 && !this.isPresentation)) return false
      this.#locate(world.entities.indexOf(entity), goal)
      return true
    }
    const point: Point | null = columns.destination[index]
    if (point === null) return false
    const isList = Array.isArray(point)
    const { x, y, z } = point as Partial<Vec3>
    const second: number | undefined = isList ? point[1] : y
    const third: number | undefined = isList ? point[2] : z
    goal.x = Number(isList ? point[0] : x)
    goal.y = second !== undefined && third !== undefined ? second : feet.y
    goal.z = Number(third ?? second)
    return true
  }

  #locate(index: number, out: Vec3): void {
    const { hierarchy, poses } = this.world
    const matrix = hierarchy.parent(index) < 0 ? undefined : poses.worldMatrix(index, this.#matrix)
    out.x = matrix ? matrix[9] : poses.columns[0][index]
    out.y = matrix ? matrix[10] : poses.columns[1][index]
    out.z = matrix ? matrix[11] : poses.columns[2][index]
  }

  #isValid(agent: Agent): boolean {
    const { index, feet, goal, hasGoal } = agent
    const { columns } = this
    const { x, y, z } = columns.knockback
    if (!isInRange(feet)) return this.#report(agent, 'position', format(feet), 'Look for a division by zero.')
    if (hasGoal && !isInRange(goal)) {
      return this.#report(
        agent,
        'goal',
        format(goal),
        'Give a destination such as [x, y, z], or a target whose position is finite.',
      )
    }
    if (!(Math.abs(x[index]) + Math.abs(z[index]) < LIMIT)) {
      return this.#report(agent, 'knockback', `(${x[index]}, ${y[index]}, ${z[index]})`, 'Look for a division by zero.')
    }
    for (let i = 0; i < SIZES.length; i++) {
      const size = columns[SIZES[i]][index]
      if (!(size >= 0 && size < LIMIT)) return this.#report(agent, SIZES[i], String(size), 'Give a number from 0 up.')
    }
    return true
  }

  #report({ entity }: Agent, field: string, value: string, fix: string): false {
    if (this.#reported.has(field)) return false
    this.#reported.set(field, entity)
    const message = `The NavAgent of ${this.world.describe(entity)} has the ${field} ${value}, so it stands still. ${fix}`
    this.world.reportOrThrow(new PlaysetError('INVALID_NAV_AGENT', message, { entity }), 'playset/navigation')
    return false
  }
}

function isInRange({ x, y, z }: Vec3): boolean {
  return Math.abs(x) + Math.abs(y) + Math.abs(z) < LIMIT
}

function format({ x, y, z }: Vec3): string {
  return `(${x}, ${y}, ${z})`
}
