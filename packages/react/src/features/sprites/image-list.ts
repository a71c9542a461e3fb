import { Vector2, type Texture } from 'three'
import type { Shared } from '#core'
import type { SpriteFrame } from '#core/formats.js'
import {
  maxTextureSizeOf,
  packImages,
  PageTexture,
  sizeOfImage,
  type Image,
  type ImagePage,
  type View,
} from '../../engine.js'
import { plainFrame } from './cut-into-frames.js'

/** A texture of this many pixels a side takes 256 MB. */
const MAX_SIDE = 8192

/** One file of a sprite's `images`. It has no bitmap if it failed to load. */
export interface ListedImage {
  readonly url: string
  readonly image: Image | undefined
  readonly normalMap: Image | undefined
}

/** Separate images as the frames of one texture, so that they are played and batched as a sheet's are. */
export interface PackedImages {
  readonly frames: SpriteFrame[]
  readonly texture: Shared<Texture>
  readonly normalTexture: Shared<Texture> | undefined
}

const ids = /* @__PURE__ */ new WeakMap<Image, number>()
let lastId = 0

/** Gives the problem, worded to follow the sprite's name, if the images do not fit into a texture. */
export function packImageList(view: View, listed: readonly ListedImage[]): PackedImages | string {
  const limit = Math.min(MAX_SIDE, maxTextureSizeOf(view))
  const page = smallestPage(
    [...new Set(listed.flatMap(({ image }) => (image && sizeOfImage(image) ? image : [])))],
    limit,
  )
  if (!page) return `has images that do not fit into ${limit} by ${limit} pixels together. Use fewer or smaller ones.`
  const frames = listed.map(({ url, image }) => {
    const { x, y } = (image && page.places.get(image)) ?? new Vector2()
    const { width = 0, height = 0 } = sizeOfImage(image) ?? {}
    return plainFrame(url, { x, y, width, height })
  })
  const normalPlaces = listed.flatMap(({ image, normalMap }): [Image, Vector2][] =>
    image?.bitmap && normalMap?.bitmap ? [[normalMap, page.places.get(image)!]] : [],
  )
  return {
    frames,
    texture: acquirePage(view, page.size, [...page.places]),
    normalTexture: normalPlaces.length > 0 ? acquirePage(view, page.size, normalPlaces) : undefined,
  }
}

/** Tries sides from that of a square of the images' area upwards. */
function smallestPage(images: readonly Image[], limit: number): ImagePage | undefined {
  const area = images.reduce((sum, image) => sum + sizeOfImage(image)!.width * sizeOfImage(image)!.height, 0)
  let side = Math.sqrt(area)
  do {
    side = Math.min(limit, Math.ceil(side * 1.25))
    const [page, ...others] = packImages(images, side)
    if (others.length === 0 && Math.max(page.size.x, page.size.y) <= limit) return page
  } while (side < limit)
  return undefined
}

/** The views of one renderer share a page. */
function acquirePage(view: View, size: Vector2, places: readonly [Image, Vector2][]): Shared<Texture> {
  const key = `sprite images ${size.x} ${size.y} ${places.map(([image, { x, y }]) => [idOf(image), x, y]).join()}`
  return view.gpu.acquire(key, () => new PageTexture(view.renderer, size, places))
}

function idOf(image: Image): number {
  if (!ids.has(image)) {
    lastId++
    ids.set(image, lastId)
  }
  return ids.get(image)!
}
