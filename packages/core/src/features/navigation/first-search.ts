import type { NavMap } from './nav-map.js'
import { NavMapBuilder } from './nav-map-builder.js'
import type { ObstacleTracker } from './obstacle-tracker.js'
import { sizeOf, type Footprint } from './outline.js'
import { Route } from './route.js'
import { SightCache } from './sight-cache.js'
import { Segment } from './walls.js'

// These numbers decide how a game comes out, so a change to one changes replays.
/** A level with no more obstacles than this is mapped within one tick. */
const SMALL_LEVEL = 1024
/** A larger one takes a tick for each so many obstacles, up to a limit, and then some ticks for the search. */
const OBSTACLES_PER_TICK = 64
const MAX_BUILD_TICKS = 90
const SEARCH_TICKS = 40
/** The least side of a cell, in footprints. A local map has the obstacles of three by three cells. */
const CELL_SIZE = 12
/** Beyond this many footprints, the oldest is forgotten. */
const MAX_FOOTPRINTS = 64

/** A footprint that has been used in a large level, and how many more ticks its agents use local maps. */
export interface SavedSearch extends Footprint {
  ticksLeft: number
}

/** What is asked about an agent. */
export interface Walker {
  readonly footprint: Footprint
  readonly mask: number
  readonly place: Segment
  readonly goal: Segment
  /** How far from it a wall can matter within `dt` seconds: its step, its knock-back and its stop distance. */
  reachIn(dt: number): number
}

interface LocalMap {
  readonly builder: NavMapBuilder
  readonly x: number
  readonly y: number
  readonly cell: number
  readonly obstacleCount: number
}

/**
 * Spreads the mapping of a large level, and the first search in it, over a fixed number of ticks. Meanwhile an agent
 * plans on a local map, of the walls round it, and takes the rest of the level for open ground.
 *
 * Only the count of ticks is state. What an agent does never depends on how far the work has got, and whatever is left
 * at the end is done then. So a restore in mid-search is exact.
 */
export class FirstSearch {
  /** Whether the last map that `navMapFor` gave was a local one, which serves only that agent. */
  isLocal = false
  #searches: SavedSearch[] = []
  /** The searches that agents have used in this tick, and the full maps that have had their share of work. */
  readonly #running = new Set<SavedSearch>()
  readonly #advanced = new Set<NavMapBuilder>()
  #localMaps: LocalMap[] = []
  #levelVersion = 0
  /** How many obstacles the local maps of this tick have in all. */
  #localCount = 0
  #startsAtOnce = false
  /** Whether a search has started in this tick. */
  #hasStarted = false
  #dt = 0.5
  readonly #route = new Route()
  readonly #goal = new Segment()

  constructor(private readonly obstacles: ObstacleTracker) {
    this.#route.sightCache = new SightCache(1)
  }

  save(): SavedSearch[] | undefined {
    return this.#searches.length > 0 ? this.#searches.map((search) => ({ ...search })) : undefined
  }

  restore(saved: readonly SavedSearch[] = []): void {
    this.#searches = saved.map(({ radius, halfX, halfY, ticksLeft }) => ({ radius, halfX, halfY, ticksLeft }))
  }

  /** In a world's first tick nothing has moved yet, so nobody would see a pause, and nothing is spread. */
  startTick(dt: number, isFirst: boolean): void {
    this.#dt = dt
    this.#startsAtOnce = isFirst
    this.#hasStarted = false
    this.#localCount = 0
    if (this.#levelVersion !== this.obstacles.version) this.#localMaps.length = 0
    this.#levelVersion = this.obstacles.version
  }

  /** Says whether a search went on in this tick. */
  endTick(): boolean {
    if (this.#running.size === 0) return false
    for (const search of this.#running) search.ticksLeft = Math.max(0, search.ticksLeft - 1)
    this.#running.clear()
    this.#advanced.clear()
    this.#localMaps = this.#localMaps.filter(({ builder }) => builder.usedAt === this.obstacles.step)
    return true
  }

  navMapFor(walker: Walker, hasGoal: boolean): NavMap {
    const { obstacles } = this
    const search = obstacles.count > SMALL_LEVEL ? this.#searchFor(walker.footprint) : undefined
    const local = search && search.ticksLeft > 0 ? this.#localMapFor(walker) : undefined
    // For a crowd all over the level, local maps would be more work than the full one.
    if (search && local && this.#localCount > obstacles.count / 2) search.ticksLeft = 0
    this.isLocal = search !== undefined && search.ticksLeft > 0
    if (!search || !local || !this.isLocal) return obstacles.navMapFor(walker.footprint, walker.mask)
    this.#running.add(search)
    // The first tick has enough to do with the local maps.
    if (!this.#hasStarted) this.#advance(walker, hasGoal, search.ticksLeft)
    return local.navMapAt(obstacles.step)
  }

  #searchFor({ radius, halfX, halfY }: Footprint): SavedSearch {
    const searches = this.#searches
    for (let i = 0; i < searches.length; i++) {
      if (searches[i].radius === radius && searches[i].halfX === halfX && searches[i].halfY === halfY)
        return searches[i]
    }
    const buildTicks = Math.min(MAX_BUILD_TICKS, Math.ceil(this.obstacles.count / OBSTACLES_PER_TICK))
    const search = { radius, halfX, halfY, ticksLeft: this.#startsAtOnce ? 0 : buildTicks + SEARCH_TICKS }
    this.#hasStarted = true
    if (searches.push(search) > MAX_FOOTPRINTS) searches.shift()
    return search
  }

  #localMapFor(walker: Walker): NavMapBuilder {
    const { footprint, mask, place } = walker
    const reach = walker.reachIn(this.#dt)
    const { obstacles } = this
    let cell = sizeOf(footprint) * CELL_SIZE
    while (cell < 2 * (reach + footprint.radius + footprint.halfX + footprint.halfY) && cell < 1e30) cell *= 2
    const x = Math.floor(place.x / cell)
    const y = Math.floor(place.y / cell)
    let local = this.#localMaps.find(
      (map) => map.x === x && map.y === y && map.cell === cell && map.builder.isFor(footprint, mask),
    )
    if (!local) {
      const builder = new NavMapBuilder(footprint, mask)
      obstacles.addTo(builder, [(x - 1) * cell, (y - 1) * cell, (x + 2) * cell, (y + 2) * cell])
      local = { builder, x, y, cell, obstacleCount: builder.changeCount }
      this.#localMaps.push(local)
    }
    if (local.builder.usedAt !== obstacles.step) this.#localCount += local.obstacleCount
    return local.builder
  }

  /** Does this tick's share of the work on the full map. */
  #advance({ footprint, mask, place, goal }: Walker, hasGoal: boolean, ticksLeft: number): void {
    const builder = this.obstacles.builderFor(footprint, mask)
    const isDue = !this.#advanced.has(builder)
    this.#advanced.add(builder)
    if (ticksLeft > SEARCH_TICKS) {
      if (isDue) builder.advance(1 / (ticksLeft - SEARCH_TICKS), this.obstacles.step)
      return
    }
    const navMap = builder.navMapAt(this.obstacles.step)
    // The search starts gently, since its code is slow until the engine has optimised it.
    if (isDue) navMap.allowSearch(ticksLeft > SEARCH_TICKS - 4 ? 0.001 : 1 / (SEARCH_TICKS - 6))
    if (!hasGoal) return
    this.#route.leg.set(place.x, place.y, place.x, place.y)
    this.#route.sightCache.beginAgent(0, navMap.walls)
    navMap.searchAhead(this.#route, this.#goal.set(goal.x, goal.y, goal.x, goal.y))
  }
}
