interface Disposable {
  dispose(): void
}

/** A claim on a shared GPU resource. */
export interface Claim<Resource> {
  readonly resource: Resource
  release(): void
}

const caches = /* @__PURE__ */ new WeakMap<object, GpuCache>()

/** The geometries, materials and textures of one renderer: made once for all its views, freed after the last user. */
export class GpuCache {
  readonly #entries = new Map<unknown, { resource: Disposable; users: number }>()

  static for(renderer: object): GpuCache {
    let cache = caches.get(renderer)
    if (!cache) caches.set(renderer, (cache = new GpuCache()))
    return cache
  }

  claim<Resource extends Disposable>(key: unknown, create: () => Resource): Claim<Resource> {
    const entry = this.#entries.get(key) ?? { resource: create(), users: 0 }
    this.#entries.set(key, entry)
    entry.users++
    return {
      resource: entry.resource as Resource,
      release: () => {
        if (--entry.users > 0) return
        this.#entries.delete(key)
        entry.resource.dispose()
      },
    }
  }
}
