import type { Vec3 } from '../../../engine.js'
import type { Mask } from '../../collision/index.js'
import type { Profile } from './grid.js'
import type { Edits, Level, LevelListener } from './level.js'
import type { LinkReader } from './links.js'
import { PlannerPair } from './planner-pair.js'

/** Beyond this many pairs, those that have not been used of late are dropped. */
const KEPT_PLANNERS = 8
/** How many steps count as of late. */
const RECENT = 120
/** So many queries count as a step, so that a world with no agents forgets old searches too. */
const QUERIES_PER_STEP = 1024

/** Has a pair of planners for each profile in use. */
export class Planners implements LevelListener {
  level!: Level
  #all: PlannerPair[] = []
  /** The count of steps, by which what is no longer used is told. */
  #now = 0
  #queryCount = 0
  /** Those that have caught up since the level or the links may have changed. */
  readonly #current: PlannerPair[] = []

  constructor(private readonly links: LinkReader) {}

  /** Those that have been used of late. */
  get recent(): PlannerPair[] {
    return this.#all.filter(({ usedAt }) => usedAt >= this.#now - RECENT)
  }

  beginStep(): void {
    this.#queryCount = 0
    this.#now++
    this.beginQuery()
  }

  beginQuery(): void {
    this.links.update()
    this.#current.length = 0
    this.#queryCount++
    if (this.#queryCount % QUERIES_PER_STEP === 0) this.#now++
  }

  /** The profile is only lent. */
  for(profile: Readonly<Profile>): PlannerPair {
    let pair: PlannerPair | undefined
    for (let i = 0; i < this.#all.length && !pair; i++) if (areAlike(this.#all[i].profile, profile)) pair = this.#all[i]
    if (!pair) {
      if (this.#all.length >= KEPT_PLANNERS) this.#all = this.recent
      pair = new PlannerPair({ ...profile, mask: profile.mask && [...profile.mask] }, this.level)
      this.#all.push(pair)
    }
    if (!this.#current.includes(pair)) {
      pair.update(this.links.links, this.#now)
      this.#current.push(pair)
    }
    return pair
  }

  /** Whether the bounds of any obstacle on a profile's layers reach under a point. */
  hasObstacleBelow({ x, y, z }: Vec3, { mask, stepHeight }: Readonly<Profile>): boolean {
    for (const { bounds, layer } of this.level.obstacles.values()) {
      if (x < bounds[0] || x > bounds[3] || z < bounds[2] || z > bounds[5] || bounds[1] > y + stepHeight) continue
      if (mask === null || mask.includes(layer)) return true
    }
    return false
  }

  advanceRebuilds(): void {
    for (const pair of this.#all) pair.advanceRebuild(this.links.links, this.#now)
  }

  willEdit(edits: Edits): void {
    for (const pair of this.#all) pair.willEdit(edits)
  }

  noteComing(): void {
    for (const pair of this.#all) pair.forgetRebuild()
  }
}

function areAlike(a: Readonly<Profile>, b: Readonly<Profile>): boolean {
  if (a.radius !== b.radius || a.height !== b.height || a.stepHeight !== b.stepHeight) return false
  return a.maxSlope === b.maxSlope && a.ground === b.ground && isSameMask(a.mask, b.mask)
}

function isSameMask(a: Mask, b: Mask): boolean {
  if (!a || !b || a.length !== b.length) return a === b
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}
