import { Physics, type WorldPhysics } from '../collision/physics.js'
import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'
import { PlaysetError } from '../errors/playset-error.js'
import { AgentMover } from './agent-mover.js'
import { AgentReader } from './agent-reader.js'
import { Crowd } from './crowd.js'
import { Level } from './level.js'
import { NavAgent } from './nav-agent.js'
import { Route } from './route.js'
import { Sights } from './sights.js'
import { leaveWalls } from './slide.js'
import { ARRIVED, AVOIDS, HAS_BODY, HAS_GOAL, REACHABLE, ROUNDS_CORNER, Walkers } from './walkers.js'

/** No position, size or speed may be larger. */
const LIMIT = 1e15
/** A goal within so many radii of where an agent can stand counts as reached there, as at a wall or in a corner. */
const WITHIN_REACH = 1.6

/** Moves the agents of one world. It holds only caches: a tick follows from the components alone. */
export class WorldNavigation {
  readonly #level: Level
  readonly #reader: AgentReader
  readonly #mover: AgentMover
  readonly #route = new Route()
  readonly #crowd = new Crowd()
  #walkers = new Walkers(0)
  readonly #reported = new Set<Entity>()
  /** The systems that were last told when they may rest. */
  #schedule: unknown
  /** The world's revision after a step that changed nothing. */
  #restedAt = -1

  constructor(private readonly physics: WorldPhysics) {
    const store = physics.world.registry.store(NavAgent)
    this.#level = new Level(physics, store)
    this.#reader = new AgentReader(physics, store)
    this.#mover = new AgentMover(physics, store, this.#reader.columns, this.#reader.up)
  }

  /** An entity has become an agent, or is about to stop being one. */
  note(entity: Entity): void {
    this.#reported.delete(entity)
    this.#level.noteAgent(this.physics.world.entities.indexOf(entity))
  }

  /** There is nothing to save, but agents have come and gone without a `note`. */
  restore(): void {
    this.#level.recheckAgents()
    this.#restedAt = -1
  }

  step(dt: number): void {
    const { world } = this.physics
    const mover = this.#mover
    if (this.#schedule !== world.schedule.added) this.#reportIdleness()
    const { indices } = world.query(NavAgent)
    const count = indices.length
    if (count > this.#walkers.capacity) {
      this.#walkers = new Walkers(count * 2)
      this.#route.sights = new Sights(count * 2)
    }
    const walkers = this.#walkers
    walkers.count = count
    mover.dt = dt
    mover.hasWritten = false
    if (count > 0) {
      this.#level.refresh()
      this.#reader.startTick()
      for (let row = 0; row < count; row++) if (this.#read(row, indices[row])) this.#plan(row, indices[row])
      this.#crowd.adjustSteps(walkers)
      for (let row = 0; row < count; row++) mover.move(walkers, row, indices[row])
    }
    this.#restedAt = mover.hasWritten || count === 0 ? -1 : world.revision
  }

  /** Fills an agent's row as if it stood still. Says whether it has somewhere to go. */
  #read(row: number, index: number): boolean {
    const walkers = this.#walkers
    const reader = this.#reader
    const { columns, place, goal } = reader
    const { dt } = this.#mover
    walkers.stepX[row] = walkers.stepY[row] = walkers.headingX[row] = walkers.headingY[row] = 0
    walkers.distance[row] = walkers.stride[row] = 0
    walkers.traits[row] = this.physics.characters.store.has(index) ? HAS_BODY : 0
    walkers.terrains[row] = undefined
    const hasGoal = reader.readGoal(index)
    reader.readAgent(index)
    const { x, y } = place
    const { knockback, velocity } = columns
    const knock = knockback.x[index] + knockback.y[index] + knockback.z[index]
    if (!(Math.abs(x) + Math.abs(y) < LIMIT)) return this.#refuse(index, 'position', 'Look for a division by zero')
    if (!(Math.abs(knock) < LIMIT)) return this.#refuse(index, 'knockback', 'Look for a division by zero')
    if (!(reader.radius > 0 && reader.radius < LIMIT)) return this.#refuse(index, 'radius', 'Give 0 or more')
    if (!(columns.speed[index] >= 0 && columns.speed[index] < LIMIT))
      return this.#refuse(index, 'speed', 'Give 0 or more')
    if (hasGoal && !(Math.abs(goal.x) + Math.abs(goal.y) < LIMIT)) {
      return this.#refuse(index, 'goal', 'Give a destination such as [x, y, z], or a target whose position is numbers')
    }
    const terrain = (walkers.terrains[row] = this.#level.terrainFor(reader.footprint, reader.mask))
    place.toX = x
    place.toY = y
    if (!walkers.clearings.hold(row, terrain.walls, place)) leaveWalls(terrain.walls, place)
    walkers.escapeX[row] = (walkers.x[row] = place.x) - x
    walkers.escapeY[row] = (walkers.y[row] = place.y) - y
    walkers.radius[row] = reader.radius
    walkers.stride[row] = columns.speed[index] * dt
    walkers.lastStepX[row] = velocity.x[index] * dt || 0
    walkers.lastStepY[row] = (reader.up === 1 ? velocity.y : velocity.z)[index] * dt || 0
    // Not one expression: a choice between a number and `NaN` boxes the number.
    walkers.goalX[row] = goal.x
    walkers.goalY[row] = goal.y
    if (!hasGoal) walkers.goalX[row] = walkers.goalY[row] = NaN
    walkers.traits[row] |= (columns.avoidOthers[index] ? AVOIDS : 0) | (hasGoal ? HAS_GOAL : 0)
    return hasGoal
  }

  #plan(row: number, index: number): void {
    const walkers = this.#walkers
    const route = this.#route
    const { place, goal, columns, radius } = this.#reader
    const { leg } = route
    const terrain = walkers.terrains[row]!
    leg.x = place.x
    leg.y = place.y
    route.sights.turnTo(row, terrain.walls)
    terrain.plan(route, goal)

    const stopDistance = columns.stopDistance[index] || 0
    const isReachable = route.getsThere && route.shortfall <= Math.max(stopDistance, radius * WITHIN_REACH)
    const x = leg.toX - leg.x
    const y = leg.toY - leg.y
    const length = Math.sqrt(x * x + y * y)
    const left = route.isLast ? length - Math.max(0, stopDistance - route.shortfall) : Infinity
    const isThere = left <= terrain.walls.skin
    walkers.distance[row] = route.length + (isReachable ? route.shortfall : 0)
    if (isReachable) walkers.traits[row] |= REACHABLE | (isThere ? ARRIVED : 0)
    if (length > terrain.walls.skin) {
      walkers.headingX[row] = x / length
      walkers.headingY[row] = y / length
    }
    if (isThere) return
    const step = Math.min(walkers.stride[row], left)
    if (step < length || route.isLast) {
      walkers.stepX[row] = (x / length) * step
      walkers.stepY[row] = (y / length) * step
      return
    }
    const onX = route.thenX - leg.toX
    const onY = route.thenY - leg.toY
    const share = Math.min(1, (step - length) / Math.sqrt(onX * onX + onY * onY)) || 0
    walkers.cornerX[row] = leg.toX
    walkers.cornerY[row] = leg.toY
    walkers.stepX[row] = x + onX * share
    walkers.stepY[row] = y + onY * share
    walkers.traits[row] |= ROUNDS_CORNER
  }

  /** The agent stands until it is put right, and the game is told once. */
  #refuse(index: number, what: string, fix: string): false {
    const { world } = this.physics
    const entity = world.entities.at[index]
    if (this.#reported.has(entity)) return false
    this.#reported.add(entity)
    const message = `The NavAgent of ${world.describe(entity)} has a ${what} that it cannot use, and stands still. ${fix}.`
    const error = new PlaysetError('INVALID_NAV_AGENT', message, { entity })
    if (world.faults.handlers.size === 0) world.faults.record(error, 'playset/navigation', entity)
    else world.faults.announce(error)
    return false
  }

  /** Lets a host sleep while every agent stands and nothing else has changed. */
  #reportIdleness(): void {
    const { world } = this.physics
    const isIdle = (): boolean => world.query(NavAgent).count === 0 || this.#restedAt === world.revision
    for (const system of world.schedule.added) if (system.name === 'playset/navigation') system.isIdle = isIdle
    this.#schedule = world.schedule.added
  }
}

export const Navigation = /* @__PURE__ */ defineService('playset/Navigation', {
  create: (world) => new WorldNavigation(world.service(Physics)),
  restore: (navigation) => navigation.restore(),
})
