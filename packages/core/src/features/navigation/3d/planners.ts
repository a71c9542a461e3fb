import type { Mask } from '../../collision/index.js'
import type { Profile } from './grid.js'
import type { Edits, Level, LevelListener } from './level.js'
import type { LinkReader } from './links.js'
import { Planner } from './planner.js'

/** Beyond this many planners, those that have not been used of late are dropped. */
const KEPT_PLANNERS = 8
/** How many steps count as of late. */
const RECENT = 120

/** Has a planner for each profile in use. */
export class Planners implements LevelListener {
  level!: Level
  #all: Planner[] = []
  /** Goes up whenever the level or the links may have changed. */
  #now = 0

  constructor(private readonly links: LinkReader) {}

  /** Those that have been used of late. */
  get recent(): Planner[] {
    return this.#all.filter(({ usedAt }) => usedAt >= this.#now - RECENT)
  }

  /** Starts a step or a query. */
  begin(): void {
    this.links.update()
    this.#now++
  }

  /** The profile is only lent. */
  for(profile: Readonly<Profile>): Planner {
    let planner: Planner | undefined
    for (let i = 0; i < this.#all.length && !planner; i++)
      if (areAlike(this.#all[i].profile, profile)) planner = this.#all[i]
    if (!planner) {
      if (this.#all.length >= KEPT_PLANNERS) this.#all = this.recent
      planner = new Planner({ ...profile, mask: profile.mask && [...profile.mask] }, this.level)
      this.#all.push(planner)
    }
    if (planner.usedAt !== this.#now) planner.update(this.links.links, this.#now)
    return planner
  }

  advanceRebuilds(): void {
    for (const { mesh } of this.#all) mesh.advanceRebuild()
  }

  willEdit(edits: Edits): void {
    for (const { mesh } of this.#all) mesh.willEdit(edits)
  }

  noteComing(): void {
    for (const { mesh } of this.#all) mesh.forgetRebuild()
  }
}

function areAlike(a: Readonly<Profile>, b: Readonly<Profile>): boolean {
  if (a.radius !== b.radius || a.height !== b.height || a.stepHeight !== b.stepHeight) return false
  return a.maxSlope === b.maxSlope && isSameMask(a.mask, b.mask)
}

function isSameMask(a: Mask, b: Mask): boolean {
  if (!a || !b || a.length !== b.length) return a === b
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}
