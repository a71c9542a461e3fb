import type { Vec2 } from '../../engine.js'
import { DistanceField } from './distance-field.js'
import { VisibilityGraph } from './visibility-graph.js'
import { nearestPoint, type EdgePoint } from './nearest-point.js'
import type { Region } from './regions.js'
import { boundsOf, type Box, type Sector } from './sectors.js'
import type { Route } from './route.js'
import { Segment, type Walls } from './walls.js'
import type { Waypoint } from './waypoint.js'

/** How many waypoints round a goal have paths to the goal itself. They are searched again whenever it moves. */
const NEAR = 512
/** The most waypoints that the fields of one map hold in total, at 13 bytes each. */
const FIELD_BUDGET = 4_000_000
const MAX_FIELDS = 4096

/** Where the agents of one region go when they cannot stand on a goal. */
interface Fallback extends EdgePoint {
  readonly region: Region | undefined
  readonly reachesGoal: boolean
}

/** Plans paths for the agents of one footprint and mask. All that it caches follows from its walls and a goal. */
export class NavMap {
  /** The last step of navigation that used the map. `NavMapBuilder` sets it. */
  usedAt = 0
  #graph: VisibilityGraph | undefined
  readonly #fields: DistanceField[] = []
  /** By field: the waypoint that is the root of a far field, or `undefined` for a near field, whose root is a goal. */
  readonly #anchors: (Waypoint | undefined)[] = []
  #lastNear: DistanceField | undefined
  readonly #sectors: Sector[] = []
  /** The goal that `#fallbacks` are for. */
  readonly #missed = new Segment()
  readonly #fallbacks: Fallback[] = []
  readonly #end = new Segment()
  /** How many more waypoints `searchAhead` may settle. */
  #allowance = 0

  constructor(public walls: Walls) {}

  /** Takes walls that differ only within `changes`. The graph is repaired there, and so are the far fields in use. */
  update(walls: Walls, changes: readonly Box[]): void {
    this.walls = walls
    this.#fallbacks.length = 0
    this.#lastNear = undefined
    const graph = this.#graph
    if (!graph || boundsOf(walls).some((side, k) => side !== graph.sectors.root.box[k])) {
      this.#graph = undefined
      this.#fields.length = this.#anchors.length = 0
      return
    }
    const change = graph.update(walls, changes)
    this.#fields.forEach((field, at) => {
      const anchor = this.#anchors[at]
      if (anchor && anchor.id >= 0 && field.usedAt === this.usedAt) return field.repair(change, anchor.sectors)
      this.#anchors[at] = undefined
      field.root.x = NaN
      field.usedAt = -1
    })
  }

  /** Fills in a route to a goal. The start of the route's leg must be set, and be outside every wall. */
  plan(route: Route, goal: Segment): void {
    route.shortfall = 0
    route.reachesGoal = true
    if (this.#findPath(route, goal)) return
    const fallback = this.#fallbackFor(route.leg, goal)
    route.shortfall = fallback.gap
    route.reachesGoal = fallback.reachesGoal
    this.#end.x = fallback.x
    this.#end.y = fallback.y
    if (this.#findPath(route, this.#end)) return
    route.reachesGoal = false
    this.#goStraight(route, this.#end)
  }

  /** Makes the graph now, so that later changes to the walls only repair it. */
  buildGraph(): VisibilityGraph {
    this.#graph ??= new VisibilityGraph(this.walls)
    return this.#graph
  }

  /** Lets the next calls of `searchAhead` settle this share of the waypoints between them. */
  allowSearch(share: number): void {
    this.#allowance = Math.ceil(this.buildGraph().waypoints.length * share)
  }

  /** Does some of the search that `plan` would need. It changes no answer. */
  searchAhead(route: Route, goal: Segment): void {
    this.#goStraight(route, goal)
    if (route.sightCache.isClear(route.leg)) return
    if (!this.#fields.some(({ root }) => root.x === goal.x && root.y === goal.y)) {
      if (this.#allowance <= 0) return
      this.#allowance -= NEAR / 4
    }
    const near = this.#nearField(goal)
    if (near.frontier === Infinity || route.follow(near)) return
    near.middle ??= middleOf(near)
    if (this.#allowance <= 0 && !this.#anchors.includes(near.middle)) return
    const far = this.#farField(near.middle)
    if (this.#allowance <= 0 || far.frontier === Infinity || route.follow(far)) return
    far.settle(far.settledCount + this.#allowance)
    this.#allowance = 0
  }

  #goStraight(route: Route, goal: Segment): void {
    const { leg } = route
    route.thenX = leg.toX = goal.x
    route.thenY = leg.toY = goal.y
    const x = goal.x - leg.x
    const y = goal.y - leg.y
    route.length = Math.sqrt(x * x + y * y)
    route.isLast = true
  }

  #findPath(route: Route, goal: Segment): boolean {
    this.#goStraight(route, goal)
    if (route.sightCache.isClear(route.leg)) return true
    const near = this.#nearField(goal)
    if (route.follow(near)) return true
    if (near.frontier === Infinity) return false

    // A distant agent heads for a waypoint near the goal, which stays the same while the goal stays in its sector.
    near.middle ??= middleOf(near)
    const anchor = near.middle
    const rest = near.costs[anchor.id]
    const far = this.#farField(anchor)
    while (!route.follow(far)) {
      if (far.frontier === Infinity) return false
      far.settle(far.settledCount + (far.settledCount >> 2) + NEAR)
    }
    route.length += rest
    return true
  }

  #nearField(goal: Segment): DistanceField {
    const fields = this.#fields
    let field = this.#lastNear
    for (let i = 0; !field || field.root.x !== goal.x || field.root.y !== goal.y; i++) {
      if (i < fields.length) {
        field = this.#anchors[i] ? undefined : fields[i]
        continue
      }
      field = this.#spareField(undefined)
      this.#sectors[0] = field.graph.sectors.at(goal)
      field.reset(goal, this.#sectors)
      field.settle(NEAR)
    }
    field.usedAt = this.usedAt
    this.#lastNear = field
    return this.#lastNear
  }

  #farField(anchor: Waypoint): DistanceField {
    const known = this.#anchors.indexOf(anchor)
    const field = known >= 0 ? this.#fields[known] : this.#spareField(anchor)
    if (known < 0) {
      field.reset(anchor, anchor.sectors)
      field.settle(NEAR)
    }
    field.usedAt = this.usedAt
    return field
  }

  /** A field to reuse: one that was not used in this step or the last, or else a new one, or over budget the newest. */
  #spareField(anchor: Waypoint | undefined): DistanceField {
    const graph = this.buildGraph()
    const fields = this.#fields
    let at = 0
    while (at < fields.length && fields[at].usedAt >= this.usedAt - 1) at++
    if (at === fields.length && at > 1 && (at >= MAX_FIELDS || at * graph.waypoints.length > FIELD_BUDGET)) at--
    if (at === fields.length) fields.push(new DistanceField(graph))
    if (fields[at] === this.#lastNear) this.#lastNear = undefined
    this.#anchors[at] = anchor
    return fields[at]
  }

  #fallbackFor(from: Segment, goal: Segment): Fallback {
    const fallbacks = this.#fallbacks
    if (this.#missed.x !== goal.x || this.#missed.y !== goal.y) fallbacks.length = 0
    this.#missed.x = this.#missed.toX = goal.x
    this.#missed.y = this.#missed.toY = goal.y
    const region = this.#graph!.regions.at(from)
    for (let i = 0; i < fallbacks.length; i++) {
      if (fallbacks[i].region === region && (region || this.#sees(from, fallbacks[i]))) return fallbacks[i]
    }
    return this.#findFallback(from, goal, region)
  }

  #findFallback(from: Segment, goal: Segment, region: Region | undefined): Fallback {
    const { walls } = this
    const graph = this.#graph!
    const isInReach = (point: Vec2): boolean => (region ? graph.regions.at(point) === region : this.#sees(from, point))
    const nearest = nearestPoint(walls, goal, (region ?? graph.sectors.at(from)).box, isInReach)
    if (!nearest) return { x: from.x, y: from.y, gap: Infinity, region, reachesGoal: false }
    const reachesGoal = !walls.isClear(this.#missed) && nearest.gap <= nearestPoint(walls, goal)!.gap + walls.skin * 8
    const fallback = { x: nearest.x, y: nearest.y, gap: nearest.gap, region, reachesGoal }
    this.#fallbacks.push(fallback)
    return fallback
  }

  #sees(from: Vec2, to: Vec2): boolean {
    return this.walls.isClear(this.#end.set(from.x, from.y, to.x, to.y))
  }
}

/** Of the settled waypoints in the sector of a field's root, the one nearest to the sector's centre. */
function middleOf({ graph, root, isSettled }: DistanceField): Waypoint {
  const { box, waypoints } = graph.sectors.at(root)
  let middle = waypoints[0]
  for (let i = 0, least = Infinity; i < waypoints.length; i++) {
    const { id, x, y } = waypoints[i]
    const gap = Math.abs(x * 2 - box[0] - box[2]) + Math.abs(y * 2 - box[1] - box[3])
    if (!isSettled[id] || gap >= least) continue
    least = gap
    middle = waypoints[i]
  }
  return middle
}
