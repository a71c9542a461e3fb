import { isDevelopment, type Component, type Entity, type World } from '../../../engine.js'
import { AgentTurner } from '../agent-turner.js'
import type { AgentColumns, AgentSchema } from '../nav-agent.js'
import { Agent } from './agent.js'
import { AgentInput } from './agent-input.js'
import { AgentOutput } from './agent-output.js'
import { AgentWarnings } from './agent-warnings.js'
import { Avoidance } from './avoidance.js'
import { lengthOfCrossing, placeOnCrossing, type Crossing } from './crossing.js'
import type { Planners } from './planners.js'
import { distance, lengthOf } from './polygon.js'
import type { Step } from './portal-field.js'

/** How many portals of its path an agent pulls tight. */
const LOOK_AHEAD = 16
/** In radii: how near to its goal an agent counts as there, and as resting. */
const THERE = 0.02
const RESTING = 4

/** Moves the simulated agents of a world, or its presentation-only ones. Only `crossings` outlasts a tick. */
export class AgentGroup3D {
  /** By agent. */
  readonly crossings = new Map<Entity, Crossing>()
  readonly input: AgentInput
  readonly #output: AgentOutput
  readonly #turner: AgentTurner
  readonly #avoidance = new Avoidance()
  /** Set in development only. */
  readonly #warnings: AgentWarnings | undefined
  readonly #columns: AgentColumns
  /** Its own agents, of which `#count` are in use, and a list of those followed by the ones that they avoid. */
  readonly #agents: Agent[] = []
  #count = 0
  readonly #crowd: Agent[] = []
  #headings = headingsFor(0)
  readonly #point = { x: 0.5, y: 0.5, z: 0.5 }

  constructor(world: World, component: Component<AgentSchema>, planners: Planners, isPresentation: boolean) {
    const store = world.store(component)
    this.#columns = store.columns
    this.input = new AgentInput(world, store.columns, planners, isPresentation)
    this.#output = new AgentOutput(world, store)
    this.#turner = new AgentTurner(world, store.columns.turnSpeed, 2)
    if (isDevelopment()) this.#warnings = new AgentWarnings(world)
  }

  /** Notes that an entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    this.input.note(entity)
    this.#warnings?.forget(entity)
    this.crossings.delete(entity)
  }

  /**
   * Moves the agents at these entity indices, and says whether it wrote anything. They also keep apart from the agents
   * of `avoided`, a group that has had its step.
   */
  step(dt: number, indices: readonly number[], avoided?: AgentGroup3D): boolean {
    const agents = this.#agents
    const crowd = this.#crowd
    const output = this.#output
    const count = indices.length
    while (agents.length < count) agents.push(new Agent())
    if (count > this.#headings.maxStep.length) this.#headings = headingsFor(count * 2)
    const headings = this.#headings
    this.#count = headings.count = count
    headings.dt = output.dt = dt
    output.hasWritten = false
    crowd.length = 0
    this.input.colliders.sync()
    for (let row = 0; row < count; row++) {
      const agent = agents[row]
      headings.headingX[row] = headings.headingY[row] = 0
      if (!this.input.read(agent, indices[row], dt)) this.crossings.delete(agent.entity)
      else if (!this.#isCrossing(agent)) {
        this.#plan(agent, row)
        this.#warnings?.check(agent, this.input.shape.profile)
      }
      headings.maxStep[row] = agent.maxStep
      crowd.push(agent)
    }
    for (let row = 0; avoided && row < avoided.#count; row++) crowd.push(avoided.#agents[row])
    this.#avoidance.moveAll(crowd, count)
    for (let row = 0; row < count; row++) {
      const crossing = this.crossings.size > 0 ? this.crossings.get(agents[row].entity) : undefined
      if (crossing) this.#cross(agents[row], row, crossing)
      else output.walk(agents[row])
    }
    return this.#turner.turnAll(headings, indices) || output.hasWritten
  }

  /** An agent that the game has put somewhere else is off its link. */
  #isCrossing(agent: Agent): boolean {
    const crossing = this.crossings.size > 0 ? this.crossings.get(agent.entity) : undefined
    if (!crossing) return false
    if (distance(placeOnCrossing(crossing, this.#point), agent.feet) > agent.height + agent.radius) {
      this.crossings.delete(agent.entity)
      return false
    }
    agent.reachable = this.#columns.reachable[agent.index] !== 0
    agent.distance = Math.max(0, this.#columns.remainingDistance[agent.index] - agent.maxStep)
    agent.avoids = false
    return true
  }

  #plan(agent: Agent, row: number): void {
    const pair = this.input.findFloor(agent)
    const { planner, spot, radius, maxStep } = agent
    if (!planner || !agent.hasGoal) return
    const route = planner.plan(spot, agent.goal, LOOK_AHEAD)
    pair.notePlan(spot, agent.goal)
    const stopDistance = this.#columns.stopDistance[agent.index] || 0
    const x = route.corner.x - spot.x
    const z = route.corner.z - spot.z
    const length = lengthOf(x, z)
    const left = route.isLast ? length - Math.max(0, stopDistance - route.shortfall) : Infinity
    const isThere = left <= radius * THERE
    agent.reachable = planner.isReachable(stopDistance)
    agent.arrived = agent.reachable && isThere
    agent.distance = route.length + (agent.reachable ? route.shortfall : 0)
    agent.isResting = left < radius * RESTING
    if (route.link && maxStep > 0 && distance(spot, route.link.portal.middle) <= Math.max(radius / 2, maxStep)) {
      return this.#startCrossing(agent, route.link)
    }
    if (length <= (route.isLast ? radius * THERE : 0)) return
    this.#headings.headingX[row] = x / length
    this.#headings.headingY[row] = z / length
    if (isThere) return
    // A step goes on past a corner, so that the agent is never left on the edge between two polygons.
    const step = Math.min(maxStep, left)
    agent.stepX = (x / length) * step
    agent.stepZ = (z / length) * step
  }

  #startCrossing(agent: Agent, { through, next }: Step): void {
    const { entity, feet, spot, hasBody } = agent
    const { x, y, z } = next!.portal.middle
    // The mesh may be a little below the true floor, and a body must not land in that.
    const above = hasBody ? agent.planner!.mesh.grid.cellHeight : Math.max(0, feet.y - spot.y)
    const { entity: link, isLadder } = through.link!
    this.crossings.set(entity, {
      agent: entity,
      link,
      isLadder,
      from: { ...feet },
      to: { x, y: y + above, z },
      covered: 0,
    })
    agent.planner = undefined
  }

  #cross(agent: Agent, row: number, crossing: Crossing): void {
    const { from, to, isLadder } = crossing
    const length = lengthOfCrossing(crossing)
    crossing.covered = Math.min(length, crossing.covered + agent.maxStep)
    const hasLanded = crossing.covered === length
    if (hasLanded) this.crossings.delete(agent.entity)
    this.#output.carry(agent, placeOnCrossing(crossing, this.#point), hasLanded ? 0 : crossing.link)
    // It faces a ladder on the way down too.
    const across = lengthOf(to.x - from.x, to.z - from.z) * (isLadder && to.y < from.y ? -1 : 1)
    this.#headings.headingX[row] = (to.x - from.x) / across || 0
    this.#headings.headingY[row] = (to.z - from.z) / across || 0
  }
}

function headingsFor(
  capacity: number,
): { count: number; dt: number } & Record<'maxStep' | 'headingX' | 'headingY', Float64Array> {
  const column = (): Float64Array => new Float64Array(capacity)
  return { count: 0, dt: 0.5, maxStep: column(), headingX: column(), headingY: column() }
}
