import type { Vec2 } from '../ecs/fields.js'
import { Field } from './field.js'
import { Graph, type Region, type Room, type Waypoint } from './graph.js'
import { nearestPoint, type Beside } from './nearest-point.js'
import type { Route } from './route.js'
import { Segment, type Walls } from './walls.js'

/** So many waypoints round a goal lead to the goal itself, and are searched again whenever it moves. */
const NEAR = 512
/** The most waypoints that the fields of a terrain hold between them, at 13 bytes each. */
const FIELD_BUDGET = 4_000_000
const MAX_FIELDS = 4096

/** Where those of one region go, when they cannot stand on a goal. */
interface StandIn extends Beside {
  readonly region: Region | undefined
  readonly getsThere: boolean
}

/** The level as agents of one footprint and mask see it. All that it keeps follows from its walls and a point. */
export class Terrain {
  /** Counts the steps of navigation. Set by whoever uses the terrain. */
  usedAt = 0
  #graph: Graph | undefined
  readonly #fields: Field[] = []
  /** By field: the waypoint that is its root, if one is. */
  readonly #anchors: (Waypoint | undefined)[] = []
  #lastNear: Field | undefined
  readonly #rooms: Room[] = []
  /** The goal that `#standIns` are for. */
  readonly #missed = new Segment()
  readonly #standIns: StandIn[] = []
  readonly #end = new Segment()

  constructor(readonly walls: Walls) {}

  /** Completes a route whose leg starts in the open. */
  plan(route: Route, goal: Segment): void {
    route.shortfall = 0
    route.getsThere = true
    if (this.#findWay(route, goal)) return
    const standIn = this.#standInFor(route.leg, goal)
    route.shortfall = standIn.gap
    route.getsThere = standIn.getsThere
    if (this.#findWay(route, this.#end.set(standIn.x, standIn.y, 0, 0))) return
    route.getsThere = false
    this.#goStraight(route, this.#end)
  }

  #goStraight(route: Route, goal: Segment): void {
    const { leg } = route
    const x = (route.thenX = leg.toX = goal.x) - leg.x
    const y = (route.thenY = leg.toY = goal.y) - leg.y
    route.length = Math.sqrt(x * x + y * y)
    route.isLast = true
  }

  #findWay(route: Route, goal: Segment): boolean {
    const { walls } = this
    this.#goStraight(route, goal)
    if (route.blocker >= walls.outlines.length) route.blocker = -1
    if (route.blocker < 0 || !walls.clip(route.leg, route.blocker)) route.blocker = walls.search(route.leg, false)
    if (route.blocker < 0) return true
    const near = this.#nearField(goal)
    if (route.follow(near)) return true
    if (near.frontier === Infinity) return false

    // From afar it heads for a waypoint by the goal, which stays the same while the goal stays in its room.
    const { waypoints } = near.graph.roomAt(goal)
    let first = 0
    while (!near.isSettled[waypoints[first].id]) first++
    const anchor = waypoints[first]
    const rest = near.costs[anchor.id]
    const far = this.#farField(anchor)
    while (!route.follow(far)) {
      if (far.frontier === Infinity) return false
      far.settle(far.settledCount + (far.settledCount >> 2) + NEAR)
    }
    route.length += rest
    return true
  }

  #nearField(goal: Segment): Field {
    const fields = this.#fields
    let field = this.#lastNear
    for (let i = 0; !field || field.root.x !== goal.x || field.root.y !== goal.y; i++) {
      if (i < fields.length) {
        field = this.#anchors[i] ? undefined : fields[i]
        continue
      }
      field = this.#spareField(undefined)
      this.#rooms[0] = field.graph.roomAt(goal)
      field.reset(goal, this.#rooms)
      field.settle(NEAR)
    }
    field.usedAt = this.usedAt
    return (this.#lastNear = field)
  }

  #farField(anchor: Waypoint): Field {
    const known = this.#anchors.indexOf(anchor)
    const field = known >= 0 ? this.#fields[known] : this.#spareField(anchor)
    if (known < 0) {
      field.reset(anchor, anchor.rooms)
      field.settle(NEAR)
    }
    field.usedAt = this.usedAt
    return field
  }

  /** One that nobody used in this step or the last; failing that a new one or, with no room left, the newest. */
  #spareField(anchor: Waypoint | undefined): Field {
    const graph = (this.#graph ??= new Graph(this.walls))
    const fields = this.#fields
    let at = 0
    while (at < fields.length && fields[at].usedAt >= this.usedAt - 1) at++
    if (at === fields.length && at > 1 && (at >= MAX_FIELDS || at * graph.waypoints.length > FIELD_BUDGET)) at--
    if (at === fields.length) fields.push(new Field(graph))
    if (fields[at] === this.#lastNear) this.#lastNear = undefined
    this.#anchors[at] = anchor
    return fields[at]
  }

  #standInFor(from: Segment, goal: Segment): StandIn {
    const standIns = this.#standIns
    if (this.#missed.x !== goal.x || this.#missed.y !== goal.y) standIns.length = 0
    this.#missed.set(goal.x, goal.y, goal.x, goal.y)
    const region = this.#graph!.regionAt(from)
    for (let i = 0; i < standIns.length; i++) {
      if (standIns[i].region === region && (region || this.#sees(from, standIns[i]))) return standIns[i]
    }
    return this.#findStandIn(from, goal, region)
  }

  #findStandIn(from: Segment, goal: Segment, region: Region | undefined): StandIn {
    const { walls } = this
    const graph = this.#graph!
    const isInReach = (point: Vec2): boolean => (region ? graph.regionAt(point) === region : this.#sees(from, point))
    const nearest = nearestPoint(walls, goal, (region ?? graph.roomAt(from)).box, isInReach)
    if (!nearest) return { x: from.x, y: from.y, gap: Infinity, region, getsThere: false }
    const getsThere = !walls.isClear(this.#missed) && nearest.gap <= nearestPoint(walls, goal)!.gap + walls.skin * 8
    const standIn = { x: nearest.x, y: nearest.y, gap: nearest.gap, region, getsThere }
    this.#standIns.push(standIn)
    return standIn
  }

  #sees(from: Vec2, to: Vec2): boolean {
    return this.walls.isClear(this.#end.set(from.x, from.y, to.x, to.y))
  }
}
