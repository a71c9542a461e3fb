import type { Entity } from '../../../engine.js'
import type { Obstacle } from './obstacle.js'
import type { ObstacleReader } from './obstacle-reader.js'

/** A change to the colliders reaches the meshes after this many ticks, over which its tiles are built. */
export const REBUILD_TICKS = 16
/** How far a collider on a kinematic or rigid body may stray before the meshes follow it, in units. */
const TOLERANCE = 0.05
/** Static colliders that come or go and cover more than this share of the ground are a new level, taken at once. */
const NEW_LEVEL = 0.5

/** By entity, its new obstacle, or `undefined` if it has none any more. */
export type Edits = ReadonlyMap<Entity, Obstacle | undefined>

/** What follows a level. */
export interface LevelListener {
  /** Edits are about to be made. `Level.obstacles` is still without them. */
  willEdit(edits: Edits): void
  /** `Level.coming` is another map. */
  noteComing(): void
}

/**
 * The obstacles that the meshes are made of. They lag behind the colliders: the changes so far are noted, wait for
 * `REBUILD_TICKS`, and are then made all at once. That lag is the only state, and every tile is a cache of it.
 */
export class Level {
  readonly obstacles = new Map<Entity, Obstacle>()
  coming: Edits = new Map()
  ticksLeft = 0
  /** Whether simulated agents walk on it. Otherwise it has no lag, and nothing to save. */
  isRunning = false
  /** Whether it has only just been taken, so that a long tick would go unseen. No result depends on it. */
  isNew = true
  /** The entities whose obstacle is not exactly the present one, but too like it for a rebuild. */
  readonly #strayed = new Set<Entity>()
  /** The sum of the obstacles' areas. */
  #area = 0
  #isRestored = false

  constructor(
    private readonly reader: ObstacleReader,
    private readonly listener: LevelListener,
  ) {}

  /** Takes the colliders exactly as they are now. */
  catchUp(): void {
    const { reader } = this
    this.isNew = true
    reader.update()
    if (reader.changed.size + this.#strayed.size + this.ticksLeft === 0) return
    const entities = [...reader.changed, ...this.#strayed, ...this.coming.keys()]
    reader.changed.clear()
    this.#strayed.clear()
    this.#expect(new Map(), 0)
    this.#edit(this.#editsTo(reader.present, entities))
  }

  step(): void {
    if (!this.isRunning) {
      this.isRunning = true
      return this.catchUp()
    }
    this.reader.update(this.ticksLeft > 0)
    if (this.#isNewLevel()) return this.catchUp()
    this.isNew = this.#isRestored
    this.#isRestored = false
    if (this.ticksLeft === 0) return this.#startRebuild()
    this.ticksLeft--
    if (this.ticksLeft > 0) return
    this.#edit(this.coming)
    this.#expect(new Map(), 0)
  }

  /** Only what differs is edited, so that a rewind keeps the tiles of a level. */
  restore(obstacles: ReadonlyMap<Entity, Obstacle>, coming: Edits, ticksLeft: number): void {
    const { present, changed } = this.reader
    this.#expect(new Map(), 0)
    this.#edit(this.#editsTo(obstacles, [...obstacles.keys(), ...this.obstacles.keys()]))
    this.#expect(coming, ticksLeft)
    this.isRunning = this.#isRestored = true
    for (const entity of [...present.keys(), ...obstacles.keys(), ...coming.keys()]) changed.add(entity)
  }

  #editsTo(wanted: ReadonlyMap<Entity, Obstacle>, entities: readonly Entity[]): Edits {
    const edits = new Map<Entity, Obstacle | undefined>()
    for (const entity of entities) {
      const now = wanted.get(entity)
      if (now ? !now.isLike(this.obstacles.get(entity)) : this.obstacles.has(entity)) edits.set(entity, now)
    }
    return edits
  }

  #isNewLevel(): boolean {
    const { present, changed } = this.reader
    let area = 0
    for (const entity of changed) {
      const now = present.get(entity)
      const known = this.coming.has(entity) ? this.coming.get(entity) : this.obstacles.get(entity)
      if (!!now?.isStatic !== !!known?.isStatic) area += (now?.isStatic ? now : known!).area
    }
    return area > this.#area * NEW_LEVEL
  }

  #startRebuild(): void {
    const { present, changed } = this.reader
    if (changed.size === 0) return
    const edits = new Map<Entity, Obstacle | undefined>()
    for (const entity of changed) {
      const now = present.get(entity)
      const known = this.obstacles.get(entity)
      this.#strayed.delete(entity)
      if (now ? !now.isLike(known, now.isStatic ? 0 : TOLERANCE) : known) edits.set(entity, now)
      else if (now && !now.isStatic) this.#strayed.add(entity)
    }
    changed.clear()
    if (edits.size > 0) this.#expect(edits, REBUILD_TICKS)
  }

  #expect(coming: Edits, ticksLeft: number): void {
    this.coming = coming
    this.ticksLeft = ticksLeft
    this.listener.noteComing()
  }

  #edit(edits: Edits): void {
    if (edits.size === 0) return
    this.listener.willEdit(edits)
    for (const [entity, obstacle] of edits) {
      this.#area += (obstacle?.area ?? 0) - (this.obstacles.get(entity)?.area ?? 0)
      if (obstacle) this.obstacles.set(entity, obstacle)
      else this.obstacles.delete(entity)
    }
  }
}
