import { getFile, type Target, type World } from '../../engine.js'
import type { GltfOutline } from './gltf-outline.js'
import { MeshRenderer } from './mesh-renderer.js'

const NONE: readonly string[] = /* @__PURE__ */ Object.freeze([])

/**
 * The names that a target's `MeshRenderer` accepts as its `variant`, in the file's order. Empty while the target is absent
 * or its model loads, and if that failed. The array is identical until its model changes.
 *
 * A model loads while the game runs. So that no run depends on when it arrives, the list is always empty within a tick.
 */
export function getVariants(world: World, target: Target | null | undefined): readonly string[] {
  const entity = world.resolve(target)
  if (entity === undefined || world.ticking || !world.has(entity, MeshRenderer)) return NONE
  return getFile<GltfOutline>(world, entity, MeshRenderer)?.variants ?? NONE
}
