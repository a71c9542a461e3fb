import type { Texture, Vector2 } from 'three'
import { baseName, listNames, type Asset } from '#core'
import { imageAsset, PageTexture, type Image, type View } from '../../../engine.js'
import type { TileSheets } from './tile-sheets.js'

/** The `normalMaps` of one map, as textures that are laid out like those of its images. */
export class TileNormals {
  /** By the texture of the colours. `undefined` until every normal map has loaded or failed. */
  textures: ReadonlyMap<Texture, Texture> | undefined
  /** By the name of the image that each belongs to. */
  readonly #files = new Map<string, Asset<Image>>()
  readonly #pages: Texture[] = []

  constructor(
    private readonly view: View,
    readonly urls: Readonly<Record<string, string>>,
  ) {
    for (const [name, url] of Object.entries(urls)) this.#files.set(name, view.world.load(imageAsset, url))
  }

  /** Makes the textures, once the files are there. */
  update(sheets: TileSheets): void {
    if (this.textures) return
    for (const file of this.#files.values()) if (!file.isSettled) return
    const normals = this.#matchImages(sheets)
    const textures = new Map<Texture, Texture>()
    for (const [texture, { places, size }] of sheets.pages) {
      const placed = [...places].flatMap(([image, place]): [Image, Vector2][] => {
        const normal = normals.get(image)
        return normal ? [[normal, place]] : []
      })
      if (placed.length === 0) continue
      const page = new PageTexture(this.view.renderer, size, placed)
      this.#pages.push(page)
      textures.set(texture, page)
    }
    this.textures = textures
  }

  /** The next `update` makes the textures again. */
  freeGpuResources(): void {
    for (const page of this.#pages.splice(0)) page.dispose()
    this.textures = undefined
  }

  dispose(): void {
    this.freeGpuResources()
    for (const file of this.#files.values()) file.release()
  }

  /** The normal map of each image. One that fits no image is reported. */
  #matchImages(sheets: TileSheets): Map<Image, Image> {
    const normals = new Map<Image, Image>()
    for (const [name, { value: normal }] of this.#files) {
      const named = [...sheets.images].filter(
        ([{ path }]) => `/${path}`.endsWith(`/${name}`) || baseName(path) === name,
      )
      if (named.length === 0) {
        const names = listNames([...new Set([...sheets.images.keys()].map(({ path }) => baseName(path)))], 20)
        sheets.report(`"normalMaps" names the image "${name}", which the map does not have. Use one of: ${names}.`)
      }
      for (const [, image] of named) {
        if (!normal?.bitmap || !image.bitmap) continue
        const { width, height } = image.bitmap
        if (normal.bitmap.width === width && normal.bitmap.height === height) normals.set(image, normal)
        else sheets.report(`the normal map of ${name} has another size than it. Make it ${width} by ${height} pixels.`)
      }
    }
    return normals
  }
}
