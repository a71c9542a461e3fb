import { ActiveHooks } from '@dimforge/rapier3d-deterministic-compat'
import type { Shape3D } from './shape-3d.js'

/**
 * The pairs that Rapier is to leave out of one step. Its filter costs a call for each pair, so a shape has it only for
 * the step in which it has something to skip. Nothing is left between two steps, so nothing is saved.
 */
export class SkippedPairs {
  /** By the shape of a rigid body: the other shapes, each with how many of Rapier's questions are still answered yes. */
  readonly #others = new Map<Shape3D, Map<Shape3D, number>>()
  readonly #hooked: Shape3D[] = []

  /** The two neither touch nor stop each other. */
  skip(moving: Shape3D, other: Shape3D): void {
    this.#othersOf(moving).set(other, 0)
  }

  /**
   * Two shapes that touch go on doing so, but the first is not swept against the second. Rapier asks about such a pair
   * once for its contacts, and then again for the sweep.
   */
  skipSweep(moving: Shape3D, other: Shape3D): void {
    this.#othersOf(moving).set(other, 1)
  }

  /** Answers one question of Rapier's filter. */
  isSkipped(a: Shape3D, b: Shape3D): boolean {
    return this.#others.size > 0 && (this.#take(a, b) || this.#take(b, a))
  }

  endStep(): void {
    if (this.#others.size === 0) return
    for (const { rapierCollider } of this.#hooked) rapierCollider!.setActiveHooks(ActiveHooks.NONE)
    this.#hooked.length = 0
    this.#others.clear()
  }

  #take(moving: Shape3D, other: Shape3D): boolean {
    const others = this.#others.get(moving)
    const left = others?.get(other)
    if (left) others!.set(other, left - 1)
    return left === 0
  }

  #othersOf(moving: Shape3D): Map<Shape3D, number> {
    let others = this.#others.get(moving)
    if (others) return others
    others = new Map()
    this.#others.set(moving, others)
    if (moving.rapierCollider!.activeHooks() === ActiveHooks.NONE) {
      moving.rapierCollider!.setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS)
      this.#hooked.push(moving)
    }
    return others
  }
}
