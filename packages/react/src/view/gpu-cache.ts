import { claimsOf, type Claims } from '#core'

export type { Claim } from '#core'

/** The geometries, materials and textures of one renderer: made once for all its views, freed after the last user. */
export type GpuCache = Claims

const caches = /* @__PURE__ */ new WeakMap<object, GpuCache>()

export function gpuCacheOf(renderer: object): GpuCache {
  return claimsOf(caches, renderer)
}
