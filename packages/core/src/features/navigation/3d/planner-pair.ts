import type { Vec3 } from '../../../engine.js'
import { Grid, type Profile } from './grid.js'
import { REBUILD_TICKS, type Edits, type Level } from './level.js'
import type { Link } from './links.js'
import { Planner } from './planner.js'
import { Spot } from './polygon.js'
import { TileStore } from './tile-store.js'

/** The last ticks of a rebuild are for searches, and those before them for tiles. */
const SEARCH_TICKS = REBUILD_TICKS / 2

/**
 * The planner of one profile, and a spare one. During a rebuild the spare one gets the coming tiles and repeats the
 * agents' searches on them, a few in each tick, and then the two change places. That only saves time in the last tick,
 * and changes no result.
 */
export class PlannerPair {
  /** The count of the step that last used it. */
  usedAt = -1
  #planner: Planner
  #spare: Planner
  readonly #store: TileStore
  /** Whether the spare one has the coming tiles. */
  #isAhead = false
  /** Which share of the searches it repeats in this tick, or -1. */
  #share = -1
  readonly #spot = new Spot()

  constructor(
    readonly profile: Readonly<Profile>,
    private readonly level: Level,
  ) {
    const grid = new Grid(profile)
    this.#store = new TileStore(grid, level)
    this.#planner = new Planner(grid, this.#store.present)
    this.#spare = new Planner(grid, this.#store.present)
  }

  get planner(): Planner {
    return this.#planner
  }

  /** Catches up with the level and the links. */
  update(links: readonly Link[], now: number): void {
    const store = this.#store
    if (!store.isCurrent) {
      store.update()
      for (const { mesh } of this.level.isNew && !this.#isAhead ? [this.#planner, this.#spare] : [this.#planner]) {
        mesh.follow(store.present, store.isWhole)
        if (store.isWhole) mesh.joinAll(store.tiles)
      }
    }
    this.#planner.update(links, now)
    this.usedAt = now
  }

  /** Does this tick's share of a rebuild. */
  advanceRebuild(links: readonly Link[], now: number): void {
    const { ticksLeft } = this.level
    const store = this.#store
    this.#share = -1
    if (ticksLeft === 0 || !store.advanceRebuild(Math.max(1, ticksLeft - SEARCH_TICKS)) || ticksLeft > SEARCH_TICKS)
      return
    this.#share = ticksLeft - 1
    if (this.#isAhead) return
    this.#isAhead = true
    this.#spare.mesh.follow(store.coming, store.isWhole)
    this.#spare.update(links, now)
  }

  /** Call it when the planner has planned for an agent. */
  notePlan(from: Vec3, goal: Vec3): void {
    if (this.#share < 0 || this.#planner.route.search % SEARCH_TICKS !== this.#share) return
    const spot = this.#spare.mesh.locate(from, this.#spot)
    if (spot.polygon) this.#spare.plan(spot, goal, 1)
  }

  willEdit(edits: Edits): void {
    const planner = this.#planner
    if (this.#isAhead) {
      this.#planner = this.#spare
      this.#spare = planner
    }
    this.#store.willEdit(edits)
    this.forgetRebuild()
  }

  forgetRebuild(): void {
    this.#store.forgetRebuild()
    this.#isAhead = false
    this.#share = -1
  }
}
