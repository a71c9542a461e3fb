import { grown } from '../../../engine.js'
import { Heap } from '../heap.js'
import { include, noTiles } from './grid.js'
import { gapTo, type NavMesh } from './nav-mesh.js'
import { distance, type Polygon, type Portal } from './polygon.js'

/** Costs are whole numbers, so that sums do not depend on their order. This many make a cell. */
const COSTS_PER_CELL = 16
/** The longest path, in tiles. */
const MAX_PATH = 256
/** After a search has been turned to this many polygons, it does better to spread evenly. */
const MAX_AIMS = 8
/** After this many portals, a search asks whether it can succeed at all. */
const LONG_SEARCH = 1024
const PAGE_SIZE = 64
const EMPTY_PAGE: (Step | undefined)[] = /* @__PURE__ */ Array.from({ length: PAGE_SIZE }, () => undefined)

/** A portal on the way to a goal. */
export interface Step {
  readonly id: number
  readonly portal: Portal
  /** From the middle of the portal to the middle of the goal's polygon. */
  cost: number
  /** The polygon that the way goes on through, and the step by which it leaves that, unless it is the goal's. */
  through: Polygon
  next: Step | undefined
  isSettled: boolean
}

/**
 * The ways to one polygon, shared by all the agents whose goal is in it. It is an A* search from the goal, which goes on
 * towards whichever polygon is asked about next. The estimate is always below the true cost and ties are settled by
 * place, so no answer depends on what was asked before.
 */
export class PortalField {
  /** The tiles that it has looked at. */
  readonly range = noTiles()
  /** The length that a cost of 1 stands for. */
  readonly unit: number
  usedAt = 0
  readonly #steps: Step[] = []
  /** The steps by the ids of their portals, in pages, so that a small search of a large mesh is small. */
  readonly #pages: ((Step | undefined)[] | undefined)[] = []
  readonly #exits = new Map<Polygon, Step | null>()
  readonly #open = new Heap()
  /** By step, its cost plus the estimate. */
  #keys: Float64Array = new Float64Array(64)
  #aim: Polygon | undefined
  #aims = 0

  /** `isCutOff` says whether a polygon certainly has no way to another. */
  constructor(
    private readonly mesh: NavMesh,
    readonly goal: Polygon,
    readonly number: number,
    private readonly isCutOff: (from: Polygon, to: Polygon) => boolean,
  ) {
    this.unit = mesh.grid.cell / COSTS_PER_CELL
    this.#spread(goal, undefined)
  }

  /** The step by which the way leaves a polygon other than the goal, or `null` if there is no way. */
  exitOf(polygon: Polygon): Step | null {
    let exit = this.#exits.get(polygon)
    if (exit === undefined) {
      exit = this.#search(polygon)
      this.#exits.set(polygon, exit)
    }
    return exit
  }

  #search(polygon: Polygon): Step | null {
    const open = this.#open
    const portals = this.mesh.portalsOf(polygon)
    const limit = (MAX_PATH * this.mesh.grid.tileSize) / this.unit
    this.#note(polygon)
    if (gapTo(this.goal.centre, polygon.minX, polygon.minZ, polygon.maxX, polygon.maxZ) > limit * this.unit) return null
    let best = this.#cheapest(portals)
    if (!portals.every((portal) => this.#stepAt(portal)?.isSettled)) this.#aimAt(polygon)
    else return best && best.cost <= limit ? best : null
    for (let count = 1; open.size > 0 && open.costs[0] <= Math.min(limit, best?.cost ?? limit); count++) {
      if (count === LONG_SEARCH && !best && this.isCutOff(polygon, this.goal)) return null
      const step = this.#steps[open.pop()]
      if (step.isSettled) continue
      step.isSettled = true
      const { a, b } = step.portal
      const behind = step.through === a ? b : a
      if (behind !== this.goal) this.#spread(behind, step)
      if (a === polygon || b === polygon) best = this.#cheapest(portals)
    }
    return best && best.cost <= limit ? best : null
  }

  /** The cheapest of those that are settled. */
  #cheapest(portals: readonly Portal[]): Step | undefined {
    let best: Step | undefined
    for (const portal of portals) {
      const step = this.#stepAt(portal)
      if (!step?.isSettled) continue
      if (!best || step.cost < best.cost || (step.cost === best.cost && portal.precedes(best.portal))) best = step
    }
    return best
  }

  /** Offers the portals of a polygon the way through it to `next`. */
  #spread(through: Polygon, next: Step | undefined): void {
    // The search runs against the way, so it may enter a one-way link only at the end.
    if (through.link?.oneWay && next?.portal === through.portals[0]) return
    const portals = this.mesh.portalsOf(through)
    const to = next ? next.portal.middle : through.centre
    if (through.tile !== next?.through.tile) this.#note(through)
    for (let i = 0; i < portals.length; i++) {
      const portal = portals[i]
      let step = this.#stepAt(portal)
      if (step?.isSettled) continue
      const cost = (next?.cost ?? 0) + Math.ceil(distance(portal.middle, to) / this.unit) + 1
      if (!step) {
        step = { id: this.#steps.length, portal, cost, through, next, isSettled: false }
        this.#add(step)
      } else if (
        cost < step.cost ||
        (cost === step.cost && next && step.next && next.portal.precedes(step.next.portal))
      ) {
        step.cost = cost
        step.through = through
        step.next = next
      } else continue
      this.#enqueue(step)
    }
  }

  #stepAt({ id }: Portal): Step | undefined {
    const page = Math.floor(id / PAGE_SIZE)
    return id >= 0 && page < this.#pages.length ? this.#pages[page]?.[id % PAGE_SIZE] : undefined
  }

  #add(step: Step): void {
    const id = this.mesh.idOf(step.portal)
    const page = Math.floor(id / PAGE_SIZE)
    while (this.#pages.length <= page) this.#pages.push(undefined)
    this.#pages[page] ??= EMPTY_PAGE.slice()
    this.#pages[page][id % PAGE_SIZE] = step
    this.#steps.push(step)
  }

  #aimAt(polygon: Polygon): void {
    const aim = this.#aims++ >= MAX_AIMS && this.mesh.isWhole ? undefined : polygon
    if (aim === this.#aim) return
    this.#aim = aim
    this.#open.size = 0
    for (const step of this.#steps) if (!step.isSettled) this.#enqueue(step)
  }

  #enqueue({ id, cost, portal }: Step): void {
    const aim = this.#aim
    if (id >= this.#keys.length) this.#keys = grown(this.#keys, id + 1)
    this.#keys[id] =
      cost + (aim ? Math.floor(gapTo(portal.middle, aim.minX, aim.minZ, aim.maxX, aim.maxZ) / this.unit) : 0)
    this.#open.push(id, this.#keys)
  }

  #note({ tile: { x, z } }: Polygon): void {
    const { range } = this
    if (x > range.minX && x < range.maxX && z > range.minZ && z < range.maxZ) return
    include(range, { minX: x - 1, minZ: z - 1, maxX: x + 1, maxZ: z + 1 })
  }
}
