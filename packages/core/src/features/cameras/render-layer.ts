import { DEFAULT_LAYER, defineComponent, type Entity, type Target, type World } from '../../engine.js'

/**
 * Puts an entity and its descendants on a layer, which only cameras that have it among their `layers` see.
 *
 * This one is the data alone. The `RenderLayer` of `playset` also draws.
 */
export const RenderLayer = /* @__PURE__ */ defineComponent('playset/RenderLayer', {
  /** Any name. It has nothing to do with the layers of colliders or of tile maps. */
  name: DEFAULT_LAYER as string,
})

/** The layer that an entity is on: its own, or else its nearest ancestor's. `default` if there is none, or no such entity. */
export function renderLayerOf(world: World, target: Target): string {
  if (!world.componentNamed(RenderLayer.name)) return DEFAULT_LAYER
  for (let above: Entity | undefined = world.resolve(target); above; above = world.parent(above)) {
    const layer = world.tryGet(above, RenderLayer)
    if (layer) return layer.name
  }
  return DEFAULT_LAYER
}
