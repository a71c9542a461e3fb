import { defineService } from '../ecs/services.js'
import type { WorldInternals } from '../world/world.js'

/** The scopes of the mounted scenes, in order. What is spawned belongs to the last. */
class ScopeList {
  readonly #ranks = new Map<number, number>()
  /** In order. A closed scope stays until it is the last, so that closing one costs the same however many are open. */
  #stack: number[] = []
  #open: readonly number[] | undefined
  #isSorted = true
  #lastIssued = 0

  /** Replaced, never mutated. */
  get open(): readonly number[] {
    this.#open ??= this.#stack.filter((scope) => this.#ranks.has(scope))
    return this.#open
  }

  /** 0 if none is open. */
  get last(): number {
    return this.#stack.at(-1) ?? 0
  }

  /** Opens a scope as the last, and gives its number. */
  add(): number {
    this.#lastIssued++
    this.#ranks.set(this.#lastIssued, Number.MAX_SAFE_INTEGER)
    this.#stack.push(this.#lastIssued)
    this.#open = undefined
    return this.#lastIssued
  }

  delete(scope: number): void {
    this.#ranks.delete(scope)
    while (this.#stack.length > 0 && !this.#ranks.has(this.last)) this.#stack.pop()
    this.#open = undefined
  }

  /** It takes effect at the next `sort`. */
  setRank(scope: number, rank: number): void {
    if (!this.#ranks.has(scope) || this.#ranks.get(scope) === rank) return
    this.#ranks.set(scope, rank)
    this.#isSorted = false
  }

  /** Says whether any rank had changed. */
  sort(): boolean {
    if (this.#isSorted) return false
    this.#stack = this.open.toSorted((a, b) => this.#ranks.get(a)! - this.#ranks.get(b)!)
    this.#open = undefined
    this.#isSorted = true
    return true
  }
}

export const OpenScopes = /* @__PURE__ */ defineService('playset/Scenes', { create: () => new ScopeList() })

/** Destroys the entities of a scope, cancels its delayed events, and has features end what they keep for it. */
export function destroyScope(world: WorldInternals, scope: number): void {
  for (const entity of world.scopeMembers.of(scope)) world.destroy(entity)
  world.eventLog.delayed.cancelScope(scope)
  world.observers.tell('sceneEnded', scope)
}
