import type { Entity } from '../../../engine.js'
import type { Mask } from './collider-schema.js'
import type { Layers } from './layers.js'
import type { Filter, PlacedCollider } from './space.js'

/** Says which colliders a query may find. Call `reset` before each query. */
export class ColliderFilter implements Filter {
  #layers!: Layers
  #maskId = 0
  #findsAreas = true
  /** The entities to leave out, up to `#excludedCount`. */
  readonly #excluded: Entity[] = []
  #excludedCount = 0

  reset(layers: Layers, mask: Mask | undefined, findsAreas: boolean): void {
    this.#layers = layers
    this.#maskId = layers.maskId(mask)
    this.#findsAreas = findsAreas
    this.#excludedCount = 0
  }

  /** Leaves out an entity's collider and, where it is a body, all its colliders. */
  exclude(entity: Entity | undefined): void {
    if (entity !== undefined) this.#excluded[this.#excludedCount++] = entity
  }

  accepts(collider: PlacedCollider): boolean {
    if (collider.isMirrored || !this.#layers.covers(this.#maskId, collider.layerId)) return false
    for (let i = 0; i < this.#excludedCount; i++) {
      if (this.#excluded[i] === collider.entity || this.#excluded[i] === collider.body.entity) return false
    }
    return this.#findsAreas || collider.body.kind !== 'area'
  }
}
