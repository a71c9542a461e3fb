import type { Entity } from '../ecs/entities.js'
import { defineService } from '../ecs/services.js'

/** A rectangle on an entity's own XY plane. */
export interface Extent {
  readonly minX: number
  readonly minY: number
  readonly maxX: number
  readonly maxY: number
}

/** How far the entities that have a size of their own reach, such as loaded tile maps. A camera can keep inside one. */
export const Extents = /* @__PURE__ */ defineService('playset/Extents', { create: () => new Map<Entity, Extent>() })
