import { PlaysetError, savedRows, type Component, type Entity, type SavedRows, type World } from '../../engine.js'
import { CharacterBody, getColliders } from '../collision/index.js'
import { AgentMover } from './agent-mover.js'
import { LIMIT, problemWith } from './agent-problems.js'
import { AgentReader } from './agent-reader.js'
import {
  AgentTable,
  ARRIVED,
  AT_END,
  AVOIDS,
  CONTENDS,
  HAS_BODY,
  HAS_GOAL,
  REACHABLE,
  ROUNDS_CORNER,
  SOLID,
} from './agent-table.js'
import { AgentTurner } from './agent-turner.js'
import { Crowd } from './crowd.js'
import { FirstSearch } from './first-search.js'
import type { AgentSchema } from './nav-agent.js'
import type { NavMap } from './nav-map.js'
import { ObstacleTracker } from './obstacle-tracker.js'
import { RightOfWay } from './right-of-way.js'
import { Route } from './route.js'
import { SightCache } from './sight-cache.js'
import { leaveWalls } from './slide.js'

/** A goal within this many radii of where an agent can stand counts as reached, as at a wall or in a corner. */
const WITHIN_REACH = 1.6

/**
 * Moves the simulated agents of a world, or its presentation-only ones. A tick follows from the components and from what
 * `firstSearch` saves. All else that it holds is a cache.
 */
export class AgentGroup {
  readonly firstSearch: FirstSearch
  readonly #obstacles: ObstacleTracker
  readonly #reader: AgentReader
  readonly #mover: AgentMover
  readonly #turner: AgentTurner
  readonly #route = new Route()
  readonly #crowd = new Crowd()
  readonly #rightOfWay = new RightOfWay()
  #agents = new AgentTable(0)
  readonly #reported = new Set<Entity>()
  readonly #bodies: SavedRows

  constructor(
    private readonly world: World,
    component: Component<AgentSchema>,
    isPresentation: boolean,
  ) {
    const colliders = getColliders(world, { presentation: isPresentation })
    const store = world.store(component)
    this.#bodies = isPresentation ? world.store(CharacterBody) : savedRows(world, CharacterBody)
    this.#obstacles = new ObstacleTracker(world, colliders, isPresentation ? store : savedRows(world, component))
    this.firstSearch = new FirstSearch(this.#obstacles)
    this.#reader = new AgentReader(world, colliders, store.columns, isPresentation)
    this.#mover = new AgentMover(world, store, this.#reader.up)
    this.#turner = new AgentTurner(world, store.columns.turnSpeed, this.#reader.up)
  }

  /** Notes that an entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    this.#reported.delete(entity)
    this.#obstacles.noteAgent(this.world.entities.indexOf(entity))
  }

  /** A restore adds and removes agents without running the hooks that call `note`. */
  restore(): void {
    this.#obstacles.recheckAgents()
  }

  dispose(): void {
    this.#obstacles.dispose()
  }

  /**
   * Moves the agents at these entity indices, and says whether it wrote anything. They also keep apart from the agents
   * of `avoided`, a group that has had its step.
   */
  step(dt: number, indices: ArrayLike<number>, avoided?: AgentGroup): boolean {
    const count = indices.length
    const others = avoided ? avoided.#agents : undefined
    const agents = this.#tableFor(count + (others?.count ?? 0))
    agents.dt = dt
    agents.tick = this.world.tick
    agents.reset(count)
    if (count === 0) return false
    this.#obstacles.refresh()
    this.firstSearch.startTick(dt, this.world.tick === 0)
    this.#readAll(indices, false)
    const isSearching = this.firstSearch.endTick()
    for (let row = 0; row < count; row++) if (agents.traits[row] & HAS_GOAL) this.#plan(row, indices[row])
    if (others) agents.addStanding(others)
    this.#crowd.adjustSteps(agents)
    this.#rightOfWay.adjustSteps(agents)
    agents.count = count
    const hasMoved = this.#mover.moveAll(agents, indices)
    const hasTurned = this.#turner.turnAll(agents, indices)
    return hasMoved || hasTurned || isSearching
  }

  /** Maps the level and searches it for these agents, so that a tick need not. It writes nothing to the world. */
  prepare(indices: ArrayLike<number>): void {
    const agents = this.#tableFor(indices.length)
    agents.reset(indices.length)
    this.#obstacles.refresh()
    this.#readAll(indices, true)
    for (let row = 0; row < indices.length; row++) if (agents.traits[row] & HAS_GOAL) this.#plan(row, indices[row])
  }

  #tableFor(rowCount: number): AgentTable {
    if (rowCount > this.#agents.capacity) {
      this.#agents = new AgentTable(rowCount * 2)
      this.#route.sightCache = new SightCache(rowCount * 2)
    }
    return this.#agents
  }

  /** Fills each agent's row as if it stood still. */
  #readAll(indices: ArrayLike<number>, isPreparing: boolean): void {
    const { firstSearch } = this
    const reader = this.#reader
    const { columns, place, goal } = reader
    const { speed, knockback, velocity, avoidOthers } = columns
    const { x: knockX, y: knockY, z: knockZ } = knockback
    const velocityX = velocity.x
    const velocityY = reader.up === 1 ? velocity.y : velocity.z
    const { count, dt, traits, navMaps, nearbyWalls, x, y, escapeX, escapeY, radius, maxStep } = this.#agents
    const { lastStepX, lastStepY, goalX, goalY, passingSince } = this.#agents
    const bodies = this.#bodies
    let navMap: NavMap | undefined
    reader.startTick()
    for (let row = 0; row < count; row++) {
      const index = indices[row]
      const hasBody = bodies.has(index)
      const hasGoal = reader.readGoal(index)
      passingSince[row] = avoidOthers[index] ? columns.passingSince[index] || 0 : 0
      if (!reader.readAgent(index, hasBody)) navMap = undefined
      const fromX = place.x
      const fromY = place.y
      const knock = knockX[index] + knockY[index] + knockZ[index]
      // A quick test that every valid agent passes, unless its values are near the limit.
      const sum = Math.abs(fromX) + Math.abs(fromY) + Math.abs(knock) + reader.radius + speed[index]
      const isValid =
        sum + (hasGoal ? Math.abs(goal.x) + Math.abs(goal.y) : 0) < LIMIT && reader.radius > 0 && speed[index] >= 0
      const problem = isValid ? undefined : problemWith(reader, index, hasGoal)
      if (problem) {
        if (!isPreparing) this.#report(index, problem)
        traits[row] = hasBody ? HAS_BODY : 0
        navMaps[row] = undefined
        continue
      }
      if (isPreparing) navMap = this.#obstacles.navMapFor(reader.footprint, reader.mask)
      else if (!navMap || firstSearch.isLocal) navMap = firstSearch.navMapFor(reader, hasGoal)
      navMaps[row] = navMap
      const { walls } = navMap
      place.toX = fromX
      place.toY = fromY
      if (!nearbyWalls.isClear(row, walls, place)) leaveWalls(walls, place)
      x[row] = place.x
      y[row] = place.y
      escapeX[row] = place.x - fromX
      escapeY[row] = place.y - fromY
      radius[row] = reader.radius
      maxStep[row] = speed[index] * dt
      lastStepX[row] = velocityX[index] * dt || 0
      lastStepY[row] = velocityY[index] * dt || 0
      // This is no conditional expression, because a choice between a number and `NaN` boxes the number.
      goalX[row] = goal.x
      goalY[row] = goal.y
      if (!hasGoal) goalX[row] = goalY[row] = NaN
      traits[row] = (hasBody ? HAS_BODY : 0) | (avoidOthers[index] ? AVOIDS : 0) | (hasGoal ? HAS_GOAL : 0)
      if (reader.isSolid) this.#noteBody(row)
      if (avoidOthers[index] && (reader.isSolid || passingSince[row] !== 0)) traits[row] |= CONTENDS
    }
  }

  /** Copies the shape of the solid agent that was just read. */
  #noteBody(row: number): void {
    const agents = this.#agents
    const { body, offset } = this.#reader
    agents.traits[row] |= SOLID
    agents.halfX[row] = body.halfX
    agents.halfY[row] = body.halfY
    agents.rounding[row] = body.radius
    agents.offsetX[row] = offset.x
    agents.offsetY[row] = offset.y
  }

  #plan(row: number, index: number): void {
    const agents = this.#agents
    const route = this.#route
    const { goal, columns } = this.#reader
    const { leg } = route
    const navMap = agents.navMaps[row]!
    const radius = agents.radius[row]
    leg.x = agents.x[row]
    leg.y = agents.y[row]
    goal.x = agents.goalX[row]
    goal.y = agents.goalY[row]
    if (agents.traits[row] & SOLID) {
      goal.x += agents.offsetX[row]
      goal.y += agents.offsetY[row]
    }
    route.sightCache.beginAgent(row, navMap.walls)
    navMap.plan(route, goal)

    const stopDistance = columns.stopDistance[index] || 0
    const isReachable = route.reachesGoal && route.shortfall <= Math.max(stopDistance, radius * WITHIN_REACH)
    const x = leg.toX - leg.x
    const y = leg.toY - leg.y
    const length = Math.sqrt(x * x + y * y)
    const left = route.isLast ? length - Math.max(0, stopDistance - route.shortfall) : Infinity
    const isThere = left <= navMap.walls.skin
    agents.distance[row] = route.length + (isReachable ? route.shortfall : 0)
    if (isReachable) agents.traits[row] |= REACHABLE | (isThere ? ARRIVED : 0)
    if (length > navMap.walls.skin) {
      agents.headingX[row] = x / length
      agents.headingY[row] = y / length
    }
    if (isThere) {
      agents.traits[row] |= AT_END
      return
    }
    const step = Math.min(agents.maxStep[row], left)
    if (step < length || route.isLast) {
      agents.stepX[row] = (x / length) * step
      agents.stepY[row] = (y / length) * step
      return
    }
    const onX = route.thenX - leg.toX
    const onY = route.thenY - leg.toY
    const share = Math.min(1, (step - length) / Math.sqrt(onX * onX + onY * onY)) || 0
    agents.cornerX[row] = leg.toX
    agents.cornerY[row] = leg.toY
    agents.stepX[row] = x + onX * share
    agents.stepY[row] = y + onY * share
    agents.traits[row] |= ROUNDS_CORNER
  }

  /** Reports an agent once. It stands still until the value is fixed. */
  #report(index: number, problem: string): void {
    const { world } = this
    const entity = world.entities.at[index]
    if (this.#reported.has(entity)) return
    this.#reported.add(entity)
    const message = `The NavAgent of ${world.describe(entity)} has ${problem}`
    world.reportOrThrow(new PlaysetError('INVALID_NAV_AGENT', message, { entity }), 'playset/navigation')
  }
}
