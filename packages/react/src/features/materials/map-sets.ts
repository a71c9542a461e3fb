import type { Asset, Shared } from '#core'
import { loadImage, type Image, type View } from '../../engine.js'

export const MAP_NAMES = ['map', 'normalMap', 'roughnessMap', 'emissiveMap'] as const

export type MapName = (typeof MAP_NAMES)[number]

/** The maps that have loaded. */
export type MapImages = Readonly<Partial<Record<MapName, Image>>>

/** The image files that a `Material` names. They are shown together, once each has loaded or failed. */
export class MapSet {
  readonly #files: (Asset<Image> | undefined)[]

  /** `urls` is in the order of `MAP_NAMES`, with `''` for none. */
  constructor(
    view: View,
    readonly urls: readonly string[],
  ) {
    this.#files = urls.map((url) => (url ? loadImage(view, url) : undefined))
  }

  get isSettled(): boolean {
    return this.#files.every(isSettled)
  }

  get images(): MapImages {
    const loaded = MAP_NAMES.map((name, i) => [name, this.#files[i]?.value] as const)
    return Object.fromEntries(loaded.filter(([, image]) => image?.bitmap))
  }

  dispose(): void {
    for (const file of this.#files) file?.release()
  }
}

function isSettled(file: Asset<Image> | undefined): boolean {
  return !file || file.isSettled
}

/** The maps of one entity. It goes on showing the old ones until the new ones have loaded. */
export class EntityMaps {
  shown: Shared<MapSet> | undefined
  awaited: Shared<MapSet> | undefined

  /** The URLs that were requested last. */
  get urls(): readonly string[] | undefined {
    return (this.awaited ?? this.shown)?.value.urls
  }

  request(next: Shared<MapSet>): void {
    this.awaited?.release()
    this.awaited = next
  }

  /** Switches to the awaited maps if they are ready, and says whether it did. */
  showIfLoaded(): boolean {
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
