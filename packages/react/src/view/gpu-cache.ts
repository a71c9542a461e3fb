import { claimsOf, type Claims } from '#core'

export type { Claim } from '#core'

/** The geometries, materials and textures of one renderer: made once for all its views, freed after the last user. */
export type GpuCache = Claims

const caches = /* @__PURE__ */ new WeakMap<object, GpuCache>()

export function gpuCacheOf(renderer: object): GpuCache {
  return claimsOf(caches, renderer)
}

/** Makes a renderer that only stands for `owner` use the owner's resources. */
export function shareGpuCache(renderer: object, owner: object): void {
  caches.set(renderer, gpuCacheOf(owner))
}
