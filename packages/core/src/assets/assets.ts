import { defineService } from '../ecs/services.js'
import type { PlaysetError } from '../errors/playset-error.js'
import { internalsOf, type WorldInternals } from '../world/world.js'
import { claimAsset, type AssetType, type SharedAsset } from './asset-cache.js'
import { claimsOf, type Claims } from './claims.js'

/** How far the files that a world uses have loaded. */
export interface AssetStatus {
  /** Whether any file in use has yet to load or fail. */
  readonly loading: boolean
  /** Files in use that have loaded or failed. */
  readonly loaded: number
  /** Files in use. */
  readonly total: number
  /** `loaded / total`, or 1 with no files. */
  readonly progress: number
  /** What went wrong with the files in use, each with its `url`. */
  readonly errors: readonly PlaysetError[]
}

/** One user's claim on an asset. */
export interface Lease<Value> {
  /** `undefined` while it loads, and after it failed. */
  readonly value: Value | undefined
  readonly isSettled: boolean
  /** Never rejects: errors go to the world's handlers. */
  readonly settled: Promise<void>
  release(): void
}

interface Use {
  readonly asset: SharedAsset<unknown>
  /** Set while it holds the clock. */
  endHold?: () => void
  dispose(): void
}

/** The assets that one world uses. */
export class WorldAssets {
  readonly #byType = new WeakMap<AssetType<unknown>, Claims<Use>>()
  readonly #uses = new Set<Use>()
  #status: AssetStatus | undefined

  constructor(private readonly world: WorldInternals) {}

  /** The same object until something changes. */
  get status(): AssetStatus {
    const { codeFetches } = this.world
    if (this.#status?.total === this.#uses.size + codeFetches) return this.#status
    const assets = Array.from(this.#uses, (use) => use.asset)
    const settled = assets.filter((asset) => asset.isSettled)
    const [loaded, total] = [settled.length, assets.length + codeFetches]
    const errors = settled.flatMap((asset) => asset.problems)
    return (this.#status = { loading: loaded < total, loaded, total, progress: total ? loaded / total : 1, errors })
  }

  /** Loads a file, or joins those who use it. With `holdsClock`, no tick runs until it has loaded or failed. */
  acquire<Value>(type: AssetType<Value>, url: string, holdsClock: boolean = false): Lease<Value> {
    const { resource: use, release } = claimsOf(this.#byType, type).claim(url, () => this.#startUse(type, url))
    const asset = use.asset as SharedAsset<Value>
    if (holdsClock && !use.endHold && !asset.isSettled) {
      const abandoned = new Promise<void>((resolve) => (use.endHold = resolve))
      this.world.hold(Promise.race([asset.settled, abandoned]), url)
    }
    return {
      get value() {
        return asset.value
      },
      get isSettled() {
        return asset.isSettled
      },
      settled: asset.settled,
      release,
    }
  }

  dispose(): void {
    for (const use of this.#uses) use.dispose()
  }

  #startUse(type: AssetType<unknown>, url: string): Use {
    const { resource: asset, release } = claimAsset(this.world.reader, type, url)
    const use: Use = {
      asset,
      dispose: () => {
        this.#uses.delete(use)
        use.endHold?.()
        // Later, so that a level which restarts in one commit finds its assets still there.
        void asset.settled.then(release)
        this.#changed()
      },
    }
    this.#uses.add(use)
    void asset.settled.then(() => {
      if (!this.#uses.has(use)) return
      this.#changed()
      for (const problem of asset.problems) this.world.faults.announce(problem)
    })
    this.#changed()
    return use
  }

  #changed(): void {
    this.#status = undefined
    this.world.changeCount++
    this.world.wake()
  }
}

export const Assets = /* @__PURE__ */ defineService('playset/Assets', {
  create: (world) => new WorldAssets(internalsOf(world)),
  dispose: (assets) => assets.dispose(),
})
