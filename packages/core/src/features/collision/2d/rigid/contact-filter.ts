import { SolverFlags, type PhysicsHooks } from '@dimforge/rapier2d-deterministic-compat'
import type { PhysicsContext } from '../../shared/physics-context.js'
import { NarrowPhase2D } from '../narrow-phase-2d.js'
import { ONE_WAY_NORMAL } from '../one-way-filter.js'
import type { Shapes } from '../shapes.js'
import { Side } from '../part-side.js'
import { ONE_WAY } from '../traits.js'
import type { SolidPart, SolidShape } from './rapier-state.js'
import { findSeams, isBeforeSeam } from './seams.js'
import type { SolidShapes } from './solid-shapes.js'
import type { SolvedPairs } from './solved-pairs.js'

/** In metres: how far a body may have sunk into a one-way platform and still be on top of it. */
const SINKING = 0.03

/** In metres per second. A body that leaves a one-way platform faster than this is passing up through it. */
const RISING = 0.2

/**
 * Tells Rapier which pairs of parts block each other: by layer, and for one-way platforms, seams and what characters
 * stand on. Rapier calls it in the middle of a step, so it must not call Rapier. It sees the poses before the step.
 */
export class ContactFilter implements PhysicsHooks {
  /** The length of a tick, in seconds. */
  dt = 0
  readonly #narrow = new NarrowPhase2D()
  readonly #lowest = new Side()
  readonly #move = { x: 0.5, y: 0.5 }
  readonly #speedsX: Float64Array
  readonly #speedsY: Float64Array
  readonly #isTopDown: ArrayLike<number>

  constructor(
    private readonly physics: PhysicsContext,
    private readonly shapes: Shapes,
    private readonly solids: SolidShapes,
    private readonly pairs: SolvedPairs,
    /** The length of a metre, in units. */
    private readonly metre: number,
  ) {
    const { world, characters, definitions } = physics
    const { velocity } = world.store(definitions.RigidBody).columns
    this.#speedsX = velocity.x
    this.#speedsY = shapes.upAxis === 1 ? velocity.y : velocity.z
    this.#isTopDown = characters.columns.topDown
  }

  readonly filterContactPair = (first: number, second: number): SolverFlags | null => {
    const p = this.solids.byHandle.get(first)
    const q = this.solids.byHandle.get(second)
    if (!p || !q) return null
    const own = p.shape.rigid ? p : q
    const other = p.shape.rigid ? q : p
    const a = own.shape
    const b = other.shape
    const { joints } = this.physics
    if (!b.rigid && (joints?.separates(a.body, b.body) || joints?.startedInside(a.body, b.entity))) return null
    if (!this.pairs.blocks(a, b) || this.#carries(a, b)) {
      // Rapier halts a fast body at any pair that is kept, for the rest of that step, so keep as few as possible.
      return this.pairs.wantsEvents(a, b) ? SolverFlags.EMPTY : null
    }
    const { traits } = this.shapes
    if (traits[b.index] & ONE_WAY && !this.#landsOn(a, other)) return null
    if (b.rigid) return traits[a.index] & ONE_WAY && !this.#landsOn(b, own) ? null : SolverFlags.COMPUTE_IMPULSE
    return b.kind !== 'character' && this.#isBeforeSeam(own, other) ? null : SolverFlags.COMPUTE_IMPULSE
  }

  readonly filterIntersectionPair = (): boolean => false

  /** Whether a character's collider stands on a rigid one. Its weight holds that down, and Rapier must not. */
  #carries({ index }: SolidShape, other: SolidShape): boolean {
    const { positions, geometries, bodies, upAxis } = this.shapes
    if (other.kind !== 'character' || upAxis !== 1 || this.#isTopDown[bodies[other.index]]) return false
    const narrow = this.#narrow
    narrow.x = positions[other.index * 4] - positions[index * 4]
    narrow.y = positions[other.index * 4 + 1] - positions[index * 4 + 1]
    narrow.measureGeometries(geometries[other.index]!, geometries[index]!)
    return narrow.normalY >= ONE_WAY_NORMAL
  }

  /** Whether a rigid shape rests on a part of a one-way platform, or comes down on it from above. */
  #landsOn(solid: SolidShape, { shape: platform, place }: SolidPart): boolean {
    if (this.pairs.find(solid, platform)) return true
    const { shapes } = this
    const { positions, geometries } = shapes
    const narrow = this.#narrow
    shapes.behind.catchUpAt(solid.index)
    shapes.behind.catchUpAt(platform.index)
    narrow.x = positions[solid.index * 4] - positions[platform.index * 4]
    narrow.y = positions[solid.index * 4 + 1] - positions[platform.index * 4 + 1]
    const { parts } = geometries[solid.index]!
    const { faces, radius } = geometries[platform.index]!.parts[place]
    if (radius > 0) {
      narrow.measureGeometries(geometries[solid.index]!, geometries[platform.index]!)
      return this.#comesDown(solid, platform)
    }
    for (let f = 0; f < faces.length; f += 3) {
      narrow.normalX = faces[f]
      narrow.normalY = faces[f + 1]
      narrow.gap = Infinity
      for (let i = 0; i < parts.length; i++) {
        const { level } = this.#lowest.measure(parts[i], narrow.x, narrow.y, faces[f], faces[f + 1], 1, 0)
        narrow.gap = Math.min(narrow.gap, level - parts[i].radius - faces[f + 2])
      }
      if (this.#comesDown(solid, platform)) return true
    }
    return false
  }

  /** Whether a shape is above the surface in `#narrow`, or was a tick ago, and is not on its way up from it. */
  #comesDown({ rigid }: SolidShape, platform: SolidShape): boolean {
    const { normalX, normalY, gap } = this.#narrow
    if (normalY < ONE_WAY_NORMAL) return false
    const { positions } = this.shapes
    const at = platform.index * 4
    let closing = -(this.#speedsX[rigid!.index] * normalX + this.#speedsY[rigid!.index] * normalY) * this.dt
    if (platform.kind === 'kinematic') {
      closing += (positions[at] - positions[at + 2]) * normalX + (positions[at + 1] - positions[at + 3]) * normalY
    }
    return closing > -RISING * this.metre * this.dt && gap > -SINKING * this.metre - Math.max(0, closing)
  }

  #isBeforeSeam(own: SolidPart, other: SolidPart): boolean {
    const { shapes, metre } = this
    if (other.seamsVersion !== this.solids.levelVersion) {
      const { index } = other.shape
      other.seams = findSeams(shapes, index, shapes.geometries[index]!.parts[other.place], metre)
      other.seamsVersion = this.solids.levelVersion
    }
    const { seams } = other
    if (seams.length === 0) return false
    const { index } = own.shape
    shapes.behind.catchUpAt(index)
    const part = shapes.geometries[index]!.parts[own.place]
    const move = this.#move
    move.x = this.#speedsX[own.shape.rigid!.index] * this.dt
    move.y = this.#speedsY[own.shape.rigid!.index] * this.dt
    for (let i = 0; i < seams.length; i++) {
      const { neighbour, normalY } = seams[i]
      const holds = !(shapes.traits[neighbour] & ONE_WAY) || normalY >= ONE_WAY_NORMAL
      if (
        holds &&
        this.pairs.isStoppedBy(own.shape, neighbour) &&
        isBeforeSeam(shapes, index, part, seams[i], move, metre)
      )
        return true
    }
    return false
  }
}
