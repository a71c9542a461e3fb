import type { Texture } from 'three'
import { PlaysetError } from '#core'
import { findTile, type GridTile } from '#core/features/tile-maps/grid-tiles.js'
import type { LoadedMap } from '#core/features/tile-maps/loaded-map.js'
import type { TiledImage } from '#core/formats.js'
import {
  acquireFlatTexture,
  maxTextureSizeOf,
  packImages,
  pageOf,
  PageTexture,
  type ImagePage,
  textureSizeProblem,
  type Image,
  type View,
} from '../../../engine.js'
import { tileImagesOf, type MapImages } from './map-images.js'

/** WebGL promises 16 textures to a draw call, and the shader needs some for its tables. */
const MAX_SHEETS = 12
/** Each texture is a branch in the shader, so more images than this are packed together. */
const MAX_UNPACKED = 4
const MAX_PAGE_SIDE = 4096
const NO_SIZE = { width: 0, height: 0 }

/** Where an image is among the sheets. */
interface SheetPlace {
  readonly sheet: number
  readonly x: number
  readonly y: number
}

/** What a layer of cells needs to know of the textures that it draws from. */
export type TileSource = Pick<TileSheets, 'textures' | 'maxTextureSize' | 'sizeOf' | 'tileOf' | 'placeOf'>

/** All the tiles of a map in a few textures, so that a layer is one draw however its tilesets interleave. */
export class TileSheets {
  readonly textures: Texture[] = []
  /** What is in each texture, those of image layers included. */
  readonly pages = new Map<Texture, ImagePage>()
  /** The longest side of a texture on this device. */
  readonly maxTextureSize: number
  readonly #places = new Map<Image | undefined, SheetPlace>()
  readonly #reported = new Set<string>()
  readonly #releases: (() => void)[] = []

  constructor(
    private readonly view: View,
    private readonly loaded: LoadedMap,
    readonly images: MapImages,
  ) {
    const usable = [...new Set(tileImagesOf(loaded.map).flatMap((source) => this.usable(source) ?? []))]
    this.maxTextureSize = maxTextureSizeOf(view)
    const side = Math.min(MAX_PAGE_SIDE, this.maxTextureSize)
    const pages = usable.length > MAX_UNPACKED ? packImages(usable, side) : usable.map(pageOf)
    if (pages.length > MAX_SHEETS) {
      this.report(`its tiles need over ${MAX_SHEETS} textures of ${side} pixels a side. Remove unused tilesets.`)
    }
    for (const page of pages.slice(0, MAX_SHEETS)) {
      for (const [image, { x, y }] of page.places) this.#places.set(image, { sheet: this.textures.length, x, y })
      const [first] = page.places.keys()
      this.textures.push(page.places.size > 1 ? this.#upload(page) : this.acquireTexture(first))
    }
  }

  /** An image, if it has loaded and this device can draw it. */
  usable(source: TiledImage): Image | undefined {
    const image = this.images.get(source)
    if (!image?.bitmap) return undefined
    const problem = textureSizeProblem(this.view, image.bitmap)
    if (!problem) return image
    this.report(`the image ${source.path} ${problem}`)
    return undefined
  }

  /** An image as a texture of its own, held until `dispose`. */
  acquireTexture(image: Image): Texture {
    const texture = acquireFlatTexture(this.view, image)
    this.pages.set(texture.value, pageOf(image))
    this.#releases.push(() => texture.release())
    return texture.value
  }

  readonly sizeOf = (source: TiledImage): typeof NO_SIZE => this.images.get(source)?.bitmap ?? NO_SIZE

  tileOf(gid: number): GridTile | undefined {
    return findTile(this.loaded.map, gid, this.sizeOf)
  }

  placeOf(source: TiledImage): SheetPlace | undefined {
    return this.#places.get(this.images.get(source))
  }

  dispose(): void {
    for (const release of this.#releases) release()
  }

  #upload(page: ImagePage): Texture {
    const texture = new PageTexture(this.view.renderer, page.size, page.places)
    this.pages.set(texture, page)
    this.#releases.push(() => texture.dispose())
    return texture
  }

  /** Reports each problem with the map's images once. */
  report(problem: string): void {
    const { url } = this.loaded
    if (this.#reported.has(problem)) return
    this.#reported.add(problem)
    this.view.world.report(new PlaysetError('TILED_IMAGE_FAILED', `${url}: ${problem}`, { url }))
  }
}
