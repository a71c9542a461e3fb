import type { Asset, Shared, World } from '#core'
import { imageAsset, type Image } from '../../engine.js'

export const MAP_NAMES = ['map', 'normalMap', 'roughnessMap', 'emissiveMap'] as const

export type MapName = (typeof MAP_NAMES)[number]

/** The maps that have loaded. */
export type MapImages = Readonly<Partial<Record<MapName, Image>>>

/** The files that a `Material` names, which appear together once each has loaded or failed. */
export class MapSet {
  readonly #leases: (Asset<Image> | undefined)[]

  /** `urls` is in the order of `MAP_NAMES`, with `''` for none. */
  constructor(
    world: World,
    readonly urls: readonly string[],
  ) {
    this.#leases = urls.map((url) => (url ? world.load(imageAsset, url) : undefined))
  }

  get isSettled(): boolean {
    return this.#leases.every(isSettled)
  }

  get images(): MapImages {
    const loaded = MAP_NAMES.map((name, i) => [name, this.#leases[i]?.value] as const)
    return Object.fromEntries(loaded.filter(([, image]) => image?.bitmap))
  }

  dispose(): void {
    for (const lease of this.#leases) lease?.release()
  }
}

function isSettled(lease: Asset<Image> | undefined): boolean {
  return !lease || lease.isSettled
}

/** The maps of one entity. It keeps the last on until the next have loaded. */
export class WornMaps {
  shown: Shared<MapSet> | undefined
  awaited: Shared<MapSet> | undefined

  /** Those that were asked for last. */
  get urls(): readonly string[] | undefined {
    return (this.awaited ?? this.shown)?.value.urls
  }

  askFor(next: Shared<MapSet>): void {
    this.awaited?.release()
    this.awaited = next
  }

  /** Gives whether other maps now show. */
  takeLoaded(): boolean {
    if (!this.awaited?.value.isSettled) return false
    this.shown?.release()
    this.shown = this.awaited
    this.awaited = undefined
    return true
  }

  release(): void {
    this.shown?.release()
    this.awaited?.release()
  }
}
