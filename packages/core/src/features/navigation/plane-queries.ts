import { hypot, savedRows, type Changes, type Component, type Vec2, type Vec3, type World } from '../../engine.js'
import { CharacterBody, getColliders, type ColliderSet } from '../collision/index.js'
import { AgentReader, roundUp } from './agent-reader.js'
import type { AgentSchema } from './nav-agent.js'
import type { NavMap } from './nav-map.js'
import { ObstacleTracker } from './obstacle-tracker.js'
import type { Asker, NavPath, NavQueries } from './query-types.js'
import { Route } from './route.js'
import { SightCache } from './sight-cache.js'
import { leaveWalls } from './slide.js'
import { Segment } from './walls.js'

const DEFAULT_RADIUS = 0.5
/** A goal within this many radii of where an agent can stand counts as reached. */
const WITHIN_REACH = 1.6
const MAX_CORNERS = 65_536
/** How many points `random` tries. */
const TRIES = 256

/** Answers the queries among 2D colliders. */
export class PlaneQueries implements NavQueries {
  readonly #colliders: ColliderSet
  readonly #obstacles: ObstacleTracker
  readonly #reader: AgentReader
  readonly #agentChanges: Changes
  readonly #route = new Route()
  /** The radius of whom the running query is for. */
  #radius = DEFAULT_RADIUS

  constructor(
    private readonly world: World,
    component: Component<AgentSchema>,
  ) {
    this.#colliders = getColliders(world)
    this.#obstacles = new ObstacleTracker(world, this.#colliders, savedRows(world, component))
    this.#reader = new AgentReader(world, this.#colliders, world.store(component).columns, false)
    this.#agentChanges = world.changes(component)
    this.#route.sightCache = new SightCache(1)
  }

  dispose(): void {
    this.#obstacles.dispose()
    this.#agentChanges.dispose()
  }

  path(asker: Asker, from: Vec3, to: Vec3): Omit<NavPath, 'length'> {
    const navMap = this.#navMapFor(asker)
    const route = this.#route
    const goal = this.#onPlane(to)
    const corners: Vec2[] = [this.#nearest(navMap, from)]
    do {
      this.#plan(navMap, corners.at(-1)!, goal)
      corners.push({ x: route.leg.toX, y: route.leg.toY })
    } while (!route.isLast && corners.length < MAX_CORNERS)
    const reachable = route.isLast && route.reachesGoal && route.shortfall <= this.#radius * WITHIN_REACH
    return { points: corners.map((corner) => this.#inWorld(corner, from)), reachable }
  }

  nearest(asker: Asker, point: Vec3): Vec3 {
    return this.#inWorld(this.#nearest(this.#navMapFor(asker), point), point)
  }

  random(asker: Asker, centre: Vec3, distance: number, random: () => number): Vec3 {
    const navMap = this.#navMapFor(asker)
    const middle = this.#onPlane(centre)
    const start = this.#nearest(navMap, centre)
    const point = new Segment()
    for (let tries = 0; tries < TRIES; tries++) {
      const [x, y] = [(random() * 2 - 1) * distance, (random() * 2 - 1) * distance]
      point.set(middle.x + x, middle.y + y, middle.x + x, middle.y + y)
      if (hypot(x, y) > distance || !navMap.walls.isClear(point)) continue
      // Planning towards the start lets all the tries share one search.
      this.#plan(navMap, point, start)
      if (this.#route.reachesGoal) return this.#inWorld(point, centre)
    }
    return this.#inWorld(start, centre)
  }

  #navMapFor({ index, radius, blockedBy }: Asker): NavMap {
    const reader = this.#reader
    const changed = this.#agentChanges.take()
    for (let i = 0; i < changed.size; i++) this.#obstacles.noteAgent(changed.items[i])
    this.#obstacles.refresh()
    if (index >= 0) {
      reader.startTick()
      reader.readAgent(index, this.world.store(CharacterBody).has(index))
      this.#radius = reader.radius
      if (reader.radius > 0 && reader.radius < Infinity) return this.#obstacles.navMapFor(reader.footprint, reader.mask)
    }
    this.#radius = radius || DEFAULT_RADIUS
    const footprint = { radius: roundUp(this.#radius), halfX: 0, halfY: 0 }
    return this.#obstacles.navMapFor(footprint, this.#colliders.maskId(blockedBy))
  }

  #plan(navMap: NavMap, from: Vec2, goal: Segment): void {
    const route = this.#route
    route.leg.set(from.x, from.y, from.x, from.y)
    route.sightCache.beginAgent(0, navMap.walls)
    navMap.plan(route, goal)
  }

  #nearest({ walls }: NavMap, point: Vec3): Segment {
    const place = this.#onPlane(point)
    leaveWalls(walls, place)
    return place
  }

  #onPlane({ x, y, z }: Vec3): Segment {
    const up = this.#reader.up === 1 ? y : z
    return new Segment().set(x, up, x, up)
  }

  /** Off the plane, a result is where `like` is. */
  #inWorld({ x, y }: Vec2, like: Vec3): Vec3 {
    return this.#reader.up === 1 ? { x, y, z: like.z } : { x, y: like.y, z: y }
  }
}
