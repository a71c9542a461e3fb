import { defineComponent, object, type Component, type NoFields } from '../../engine.js'
import { SHAPE_NAMES } from './mesh-renderer.js'

/** What a `MeshRenderer` draws from some distance on. Give it a `src` or a `shape`. */
export interface LodLevel {
  /** From the camera to the entity's origin, in world units. */
  readonly distance: number
  /** The URL of a simpler model. */
  readonly src?: string
  /** A built-in shape. */
  readonly shape?: (typeof SHAPE_NAMES)[number]
}

const MAX_LEVELS = 32

function isLevel(level: unknown): boolean {
  if (typeof level !== 'object' || level === null) return false
  const { distance, src, shape, ...unknown } = level as LodLevel
  if (typeof distance !== 'number' || !(distance >= 0) || Object.keys(unknown).length > 0) return false
  return shape === undefined ? typeof src === 'string' && src !== '' : src === undefined && SHAPE_NAMES.includes(shape)
}

const schema = {
  /** What the entity's `MeshRenderer` draws in place of its own model from each distance on. At most 32, in any order. */
  levels: /* @__PURE__ */ object<readonly LodLevel[]>([], {
    accepts: (levels) => Array.isArray(levels) && levels.length <= MAX_LEVELS && levels.every(isLevel),
    expectation:
      "up to 32 levels, each with a distance of 0 or more and either a src or a shape, as in [{ distance: 30, src: '/tree-far.glb' }, { distance: 90, shape: 'cone' }]",
  }),
  /** Further than this from the camera, the entity and its children are not drawn. */
  maxDistance: Infinity,
}

/**
 * Levels of detail: simpler models by distance, and a distance past which an entity is not drawn.
 *
 * This one is the data alone. The `Lod` of `playset` also draws.
 */
export const Lod: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Lod', schema, {
  hints: { maxDistance: { min: 0, unit: 'units' } },
})
