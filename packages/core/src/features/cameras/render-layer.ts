import { DEFAULT_LAYER, defineComponent } from '../../engine.js'

/**
 * Puts an entity and its descendants on a layer, which only cameras that have it among their `layers` see.
 *
 * This one is the data alone. The `RenderLayer` of `playset` also draws.
 */
export const RenderLayer = /* @__PURE__ */ defineComponent('playset/RenderLayer', {
  /** Any name. It has nothing to do with the layers of colliders or of tile maps. */
  name: DEFAULT_LAYER as string,
})
