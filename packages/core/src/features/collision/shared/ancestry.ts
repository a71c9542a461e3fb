import { applyParent, MATRIX_SIZE, type EntityTree, type World } from '../../../engine.js'
import { InheritedValues } from './inherited-values.js'

/**
 * What colliders take from their ancestors, by entity index. The answers are cached, so call `reset` before asking
 * about a world that may have changed.
 */
export class Ancestry {
  readonly hierarchy: EntityTree
  version = 0
  /** While it is set, every move counts as a teleport. */
  everythingJumps = false
  readonly #worldMatrices: InheritedValues
  readonly #bodies: InheritedValues
  readonly #jumps: InheritedValues
  readonly #local = new Float64Array(MATRIX_SIZE)

  constructor(
    private readonly world: World,
    readonly hasBody: (index: number) => boolean,
  ) {
    this.hierarchy = world.hierarchy
    this.#worldMatrices = this.matrices(() => false)
    this.#bodies = new InheritedValues(this, 1, (index, values, at, above) => {
      if (hasBody(index)) values[at] = index
      else values[at] = above < 0 ? -1 : values[above]
    })
    this.#jumps = this.flags((index) => world.teleported.flags[index])
  }

  reset(): void {
    this.version++
  }

  /** Makes a cache of the bits that an entity or any of its ancestors has. */
  flags(flagsOf: (index: number) => number): InheritedValues {
    return new InheritedValues(this, 1, (index, values, at, above) => {
      values[at] = flagsOf(index) | (above < 0 ? 0 : values[above])
    })
  }

  /** Makes a cache of each entity's matrix relative to its nearest ancestor that `isFrame`, or else to the world. */
  matrices(isFrame: (index: number) => boolean): InheritedValues {
    return new InheritedValues(this, MATRIX_SIZE, (index, values, at, above) => {
      values.set(this.world.poses.localMatrix(index, this.#local), at)
      if (above >= 0 && !isFrame(this.hierarchy.parent(index))) applyParent(values, above, values, at)
    })
  }

  /** It multiplies from the root down, so its last digits may differ from those of `world.poses.worldMatrix`. */
  worldMatrix(index: number, out: Float64Array): Float64Array {
    this.world.poses.localMatrix(index, out)
    const parent = this.hierarchy.parent(index)
    if (parent < 0) return out
    const above = this.#worldMatrices.offsetOf(parent)
    applyParent(this.#worldMatrices.values, above, out, 0)
    return out
  }

  /** The nearest entity at or above `index` with a body component, or else `index` itself. */
  bodyOf(index: number): number {
    const above = this.hasBody(index) ? index : this.#bodies.above(index, -1)
    return above < 0 ? index : above
  }

  /** Whether an entity is on a bone of a model that is at or below `owner`. */
  isOnBoneOf(index: number, owner: number): boolean {
    let isOnBone = false
    for (let above = index; above >= 0; above = this.hierarchy.parent(above)) {
      if (above === owner) return isOnBone
      isOnBone ||= this.world.poses.hasParentOffset(above)
    }
    return false
  }

  /** Whether `hasJumped` is true of any entity. */
  get hasJumps(): boolean {
    return this.everythingJumps || this.world.teleported.size > 0
  }

  /** Whether an entity or one of its ancestors was teleported. */
  hasJumped(index: number): boolean {
    if (!this.hasJumps) return false
    return this.everythingJumps || this.world.teleported.has(index) || this.#jumps.above(index, 0) !== 0
  }
}
