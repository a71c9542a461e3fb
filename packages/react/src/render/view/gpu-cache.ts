import { SharedCache } from '#core'

const caches = /* @__PURE__ */ new WeakMap<object, SharedCache>()

/** The geometries, materials and textures of one renderer: made once for all its views, and freed after the last user. */
export function gpuCacheOf(renderer: object): SharedCache {
  const cache = caches.get(renderer) ?? new SharedCache()
  caches.set(renderer, cache)
  return cache
}

/** Has a renderer that draws through `owner`, as an embed's does, use the owner's resources. */
export function shareGpuCache(renderer: object, owner: object): void {
  caches.set(renderer, gpuCacheOf(owner))
}
