import type { Vec3 } from '../../../engine.js'
import { Funnel } from './funnel.js'
import type { Grid, Profile } from './grid.js'
import { Islands, MAINLAND } from './islands.js'
import type { Link } from './links.js'
import { NavMesh } from './nav-mesh.js'
import { distance, lengthOf, Spot, type Polygon } from './polygon.js'
import { PortalField, type Step } from './portal-field.js'
import type { TileSource } from './tile-store.js'
import { Walker } from './walker.js'

/** Beyond this many fields, those that were not used in this tick or the last are dropped. */
const KEPT_FIELDS = 32
/** A goal within this many radii of where an agent can stand counts as reached, as at a wall or in a corner. */
const WITHIN_REACH = 2
/** How many corners of its path an agent may skip, which straightens it on open ground. */
const SHORTCUTS = 3

/** The start of a path, up to the first link. A planner reuses it. */
export class Route {
  /** Where the whole path ends. */
  readonly end = new Spot()
  /** How far that is from the goal. A goal that is above the floor by less than the agent's height is on it. */
  shortfall = 0.5
  /** Whether the path ends at the place that is nearest to the goal. */
  reachesGoal = false
  /** Where to head for, and whether that is the end. */
  readonly corner = { x: 0.5, y: 0.5, z: 0.5 }
  isLast = false
  /** The step onto the link that the funnel's corners lead to, if they do. */
  link: Step | undefined
  length = 0.5
  /** The number of the search that it took, or -1 if the goal was in sight. */
  search = -1
}

/** Finds paths on the mesh of one profile. All that it keeps follows from the mesh. */
export class Planner {
  readonly profile: Readonly<Profile>
  readonly mesh: NavMesh
  readonly walker: Walker
  readonly funnel: Funnel
  readonly islands: Islands
  readonly route = new Route()
  /** The count of the step that last used it. */
  usedAt = -1
  #wasWhole = false
  #searchCount = 0
  readonly #fields = new Map<Polygon, PortalField>()
  /** The last goal, and where it is on the mesh. */
  readonly #goal = new Spot()
  readonly #goalSpot = new Spot()
  /** By island, where those go who cannot get to that goal. */
  readonly #fallbacks = new Map<unknown, Spot>()

  constructor(grid: Grid, source: TileSource) {
    this.profile = grid.profile
    this.mesh = new NavMesh(grid, source)
    this.walker = new Walker(this.mesh)
    this.funnel = new Funnel(this.mesh.grid.cell)
    this.islands = new Islands(this.mesh)
  }

  /** Catches up with the level and the links. */
  update(links: readonly Link[], now: number): void {
    const { mesh } = this
    mesh.update(links)
    const { changed } = mesh
    if (changed) {
      mesh.changed = undefined
      this.#goal.x = NaN
      this.islands.clear()
      for (const [polygon, { range }] of this.#fields) {
        const isApart =
          range.minX > changed.maxX ||
          range.maxX < changed.minX ||
          range.minZ > changed.maxZ ||
          range.maxZ < changed.minZ
        if (!isApart || !this.#wasWhole) this.#fields.delete(polygon)
      }
    }
    if (now !== this.usedAt && this.#fields.size > KEPT_FIELDS) {
      for (const [polygon, field] of this.#fields) if (field.usedAt < this.usedAt) this.#fields.delete(polygon)
    }
    this.usedAt = now
    this.#wasWhole = mesh.isWhole
  }

  /** Whether the last route gets to its goal, for an agent that stops at a distance. */
  isReachable(stopDistance: number): boolean {
    const { reachesGoal, shortfall } = this.route
    return reachesGoal && shortfall <= Math.max(this.profile.radius * WITHIN_REACH, stopDistance)
  }

  /** Fills in `route`. The funnel has the corners within `lookAhead` portals, unless the route `isLast`. */
  plan(from: Spot, goal: Vec3, lookAhead: number): Route {
    const { route } = this
    route.search = -1
    const wanted = this.#locateGoal(goal)
    route.reachesGoal = wanted.polygon !== undefined && this.#planTo(from, wanted, lookAhead)
    if (!route.reachesGoal && !this.#planTo(from, this.#fallbackFor(from, goal), lookAhead)) this.#planTo(from, from, 0)
    const { end } = route
    const above = goal.y - end.y
    const off = Math.max(0, above - this.profile.height, -above - this.profile.height / 2)
    route.shortfall = lengthOf(lengthOf(goal.x - end.x, goal.z - end.z), off)
    return route
  }

  #locateGoal(goal: Vec3): Spot {
    const last = this.#goal
    if (last.x === goal.x && last.y === goal.y && last.z === goal.z) return this.#goalSpot
    last.set(goal, undefined)
    if (this.#fallbacks.size > 0) this.#fallbacks.clear()
    return this.mesh.locate(goal, this.#goalSpot)
  }

  /** The nearest place to a goal on the island of a spot. */
  #fallbackFor(from: Spot, goal: Vec3): Spot {
    const { islands, mesh } = this
    const island = islands.of(from.polygon!)
    let spot = this.#fallbacks.get(island)
    if (!spot) {
      spot =
        island === MAINLAND
          ? mesh.locate(goal, new Spot(), (polygon) => islands.of(polygon) === MAINLAND)
          : mesh.locateAmong(island.polygons, goal, new Spot())
      this.#fallbacks.set(island, spot)
    }
    return spot.polygon ? spot : from
  }

  #planTo(from: Spot, end: Spot, lookAhead: number): boolean {
    const { route, walker, funnel } = this
    route.end.set(end, end.polygon)
    route.link = undefined
    route.isLast = from.polygon === end.polygon || (walker.cast(from, end.x, end.z) && this.#isAt(walker.polygon, end))
    if (route.isLast) {
      route.corner.x = end.x
      route.corner.y = end.y
      route.corner.z = end.z
      route.length = distance(from, end)
      return true
    }
    const field = this.#fieldOf(end.polygon!)
    const exit = field.exitOf(from.polygon!)
    route.search = field.number
    if (!exit) return false

    let step: Step | undefined = exit
    let polygon = from.polygon!
    funnel.start(from)
    for (let left = lookAhead; step && left > 0 && !step.through.link; left--) {
      funnel.addPortal(step.portal, polygon)
      polygon = step.through
      step = step.next
    }
    if (step?.through.link) route.link = step
    funnel.addPoint(step ? step.portal.middle : end)
    funnel.pull()
    this.#chooseCorner(from, field, exit)
    route.length += step ? step.cost * field.unit : 0
    return true
  }

  /** Whether a line that ended in a polygon has got to a spot, which may be on the edge of the next one. */
  #isAt(polygon: Polygon, spot: Spot): boolean {
    return polygon === spot.polygon || Math.abs(polygon.heightAt(spot.x, spot.z) - spot.y) < this.profile.height / 2
  }

  /** Heads for the furthest corner in sight, and measures the path from there. */
  #chooseCorner(from: Spot, field: PortalField, exit: Step): void {
    const { route, walker } = this
    const { corners, count } = this.funnel
    const { corner } = route
    let first = 0
    for (; first < Math.min(SHORTCUTS, count - 1); first++) {
      const at = first * 3 + 3
      if (!walker.cast(from, corners[at], corners[at + 2])) break
      if (Math.abs(walker.polygon.heightAt(corners[at], corners[at + 2]) - corners[at + 1]) > this.profile.height / 2)
        break
      // Each polygon that an agent enters has to be nearer to the goal, or it could go back and forth.
      const next = walker.firstCrossed
      if (next && next !== field.goal && !((field.exitOf(next)?.cost ?? Infinity) < exit.cost)) break
    }
    corner.x = corners[first * 3]
    corner.y = corners[first * 3 + 1]
    corner.z = corners[first * 3 + 2]
    route.length = distance(from, corner)
    for (let at = first * 3 + 3; at < count * 3; at += 3) {
      route.length += lengthOf(
        lengthOf(corners[at] - corners[at - 3], corners[at + 2] - corners[at - 1]),
        corners[at + 1] - corners[at - 2],
      )
    }
  }

  #fieldOf(goal: Polygon): PortalField {
    let field = this.#fields.get(goal)
    if (!field) {
      field = new PortalField(this.mesh, goal, this.#searchCount++, this.#isCutOff)
      this.#fields.set(goal, field)
    }
    field.usedAt = this.usedAt
    return field
  }

  readonly #isCutOff = (from: Polygon, to: Polygon): boolean => {
    // A field over a whole mesh may outlast a change, and so must not answer from what it has not looked at.
    if (this.mesh.isWhole) return false
    const island = this.islands.of(from)
    return !island.hasExit && !island.polygons.includes(to)
  }
}
