import type { Texture } from 'three'
import {
  defineAsset,
  PlaysetError,
  type Asset,
  type Cached,
  type Entity,
  type Shared,
  type SpriteGrid,
  type SpriteImage,
} from '#core'
import { nameOfImages, urlOfImage } from '#core/features/sprites/sprite-images.js'
import type { SpriteFrame, SpriteSheet } from '#core/formats.js'
import {
  acquireFlatTexture,
  findImage,
  imageAsset,
  loadImage,
  sizeOfImage,
  textureSizeProblem,
  withLowerCaseName,
  type Image,
  type View,
} from '../../engine.js'
import { cutIntoFrames } from './cut-into-frames.js'
import { packImageList } from './image-list.js'

/**
 * The first of a sheet's possible images that loads. What it takes as a URL is a JSON list: the sheet's URL, then the
 * paths to try.
 */
const sheetImageAsset = /* @__PURE__ */ defineAsset<Image>({
  name: 'image',
  async load(key, context) {
    const [url, ...paths] = JSON.parse(key) as string[]
    const { image, damage } = await findImage([...paths, ...paths.map(withLowerCaseName)], context)
    if (image) return image
    const message = `The image of ${url.slice(0, 200)} is not at ${paths.join(' or ') || 'any known path'}. Put it there, or give the Sprite an "image".`
    throw damage ?? new PlaysetError('ASSET_FAILED', message, { url })
  },
  dispose: (image) => imageAsset.dispose!(image),
})

/** What a sprite's pictures come from. */
export interface AtlasSource {
  readonly src: string
  /** The URL of the image. It is empty for a sheet that is to find its own, and where the frames are `images`. */
  readonly image: string
  readonly sheet: SpriteSheet | undefined
  readonly grid: SpriteGrid | null
  readonly images: readonly SpriteImage[]
  readonly normalMap: string
  readonly emissiveMap: string
}

const normalMapOf = (image: SpriteImage): string => (typeof image === 'string' ? '' : (image.normalMap ?? ''))

/** One texture and the frames in it, with any normal map and emissive map of the same layout. */
export class SpriteAtlas implements Cached {
  /** Empty until the images have loaded. A sheet's slices follow its frames. */
  frames: readonly SpriteFrame[] = []
  hasBorders = false
  /** Where its frames start in the `FrameTable`. */
  firstRow = 0
  isSettled = false
  texture: Texture | undefined
  normalTexture: Texture | undefined
  emissiveTexture: Texture | undefined
  /** For `SpriteBatches`: the serial of the run that last drew it, and its `TEXTURE_BITS` in that run. */
  run = -1
  textureBits = 0
  /** By URL. The image that a sheet finds for itself is under ''. */
  readonly #files = new Map<string, Asset<Image>>()
  /** The files that had not loaded or failed when they were last asked. */
  readonly #pending: Asset<Image>[]
  readonly #textures: Shared<Texture>[] = []
  readonly #isList: boolean
  /** The image that was cut into frames. A camera's picture is replaced when its size changes. */
  #cut: Image | undefined
  /** Frame numbers by name. Of frames with one name, the first counts. */
  #numbers: Map<string, number> | undefined
  #hasReportedFrame = false

  constructor(
    private readonly view: View,
    private readonly source: AtlasSource,
    /** The first entity to use it, for errors. */
    private readonly entity: Entity,
  ) {
    const { src, image, sheet, images, normalMap, emissiveMap } = source
    this.#isList = src === '' && images.length > 0
    if (sheet && !image)
      this.#files.set('', view.world.load(sheetImageAsset, JSON.stringify([src, ...sheet.imagePaths])))
    const urls = this.#isList
      ? [...images.map(urlOfImage), ...images.map(normalMapOf)]
      : [image, normalMap, emissiveMap]
    for (const url of new Set(urls))
      if (url) this.#files.set(url, this.#isList ? view.world.load(imageAsset, url) : loadImage(view, url))
    this.#pending = [...this.#files.values()]
    if (src && images.length > 0) this.#report(entity, 'has both "src" and "images", and shows "src". Remove one.')
    if (this.#isList && (image || normalMap || emissiveMap || source.grid)) {
      const fix = 'Remove it. Give normal maps in the list, as { src, normalMap }.'
      this.#report(
        entity,
        `is made of separate images, which one grid, map, normalMap or emissiveMap cannot fit. ${fix}`,
      )
    }
  }

  get isWorthKeeping(): boolean {
    return [...this.#files.values()].every(({ isSettled, value }) => !isSettled || value !== undefined)
  }

  get showsCamera(): boolean {
    return this.#cut?.createTexture !== undefined
  }

  /** Makes the frames and textures once every file has loaded or failed. Says whether that is so since the last call. */
  takeLoaded(): boolean {
    if (this.isSettled && (!this.showsCamera || this.#imageAt(this.source.image) === this.#cut)) return false
    while (this.#pending.at(-1)?.isSettled) this.#pending.pop()
    if (this.#pending.length > 0) return false
    this.isSettled = true
    if (this.#isList) this.#takeList()
    else this.#takeImage()
    this.hasBorders = this.frames.some(({ borders }) => borders)
    return true
  }

  /** The image that holds a frame, and where in it the frame's region starts. */
  pixelsOf({ name, region }: SpriteFrame): { image: Image; x: number; y: number } {
    if (this.#isList) return { image: this.#imageAt(name)!, x: 0, y: 0 }
    return { image: this.#cut!, x: region.x, y: region.y }
  }

  /** The number of a frame, given as a number or a name. For one that is not there it gives 0, and reports that once. */
  numberOf(frame: unknown, entity: Entity): number {
    const { frames } = this
    const number = typeof frame === 'string' ? this.#numberNamed(frame) : Math.floor(Number(frame))
    const count = this.source.sheet?.frames.length ?? frames.length
    if (number >= 0 && (number < count || typeof frame === 'string')) return number
    if (this.#hasReportedFrame) return 0
    this.#hasReportedFrame = true
    const names = frames.slice(0, 20).flatMap(({ name }) => name || [])
    const byName = names.length > 0 ? `, or a name such as ${names.join(', ')}` : ''
    this.#reportMisfit(entity, `has no frame ${JSON.stringify(frame)}. Give a number from 0 to ${count - 1}${byName}.`)
    return 0
  }

  dispose(): void {
    for (const texture of this.#textures) texture.release()
    for (const file of this.#files.values()) file.release()
  }

  #takeImage(): void {
    const { view, source } = this
    const image = this.#imageAt(source.image)
    this.#cut = image
    const size = sizeOfImage(image)
    if (!size) return
    const frames = textureSizeProblem(view, size) ?? cutIntoFrames(size, source.sheet, source.grid)
    if (typeof frames === 'string') return this.#reportMisfit(this.entity, frames)
    const textureOf = (map: Image | undefined): Texture | undefined => this.#hold(map && acquireFlatTexture(view, map))
    this.frames = frames
    this.texture ??= textureOf(image)
    this.normalTexture ??= textureOf(this.#mapFor(image, source.normalMap))
    this.emissiveTexture ??= textureOf(this.#mapFor(image, source.emissiveMap))
  }

  #takeList(): void {
    const listed = this.source.images.map((entry) => {
      const url = urlOfImage(entry)
      const image = this.#imageAt(url)
      return { url, image, normalMap: this.#mapFor(image, normalMapOf(entry)) }
    })
    if (!listed.some(({ image }) => sizeOfImage(image))) return
    const packed = packImageList(this.view, listed)
    if (typeof packed === 'string') return this.#report(this.entity, packed)
    this.frames = packed.frames
    this.texture = this.#hold(packed.texture)
    this.normalTexture = this.#hold(packed.normalTexture)
  }

  #imageAt(url: string): Image | undefined {
    return this.#files.get(url)?.value
  }

  /** The normal map or emissive map at a URL, if it has loaded. One of another size than its image is reported. */
  #mapFor(image: Image | undefined, url: string): Image | undefined {
    const map = url ? this.#imageAt(url) : undefined
    if (!map?.bitmap || !image?.bitmap) return undefined
    const { width, height } = image.bitmap
    if (map.bitmap.width === width && map.bitmap.height === height) return map
    const fix = `Make it ${width} by ${height} pixels, with the same layout.`
    this.#report(this.entity, `has the map ${url.slice(0, 200)}, which is of another size than its image. ${fix}`)
    return undefined
  }

  #hold(texture: Shared<Texture> | undefined): Texture | undefined {
    if (texture) this.#textures.push(texture)
    return texture?.value
  }

  #numberNamed(name: string): number {
    this.#numbers ??= new Map(this.frames.map((frame, i) => [frame.name, i] as const).toReversed())
    return this.#numbers.get(name) ?? -1
  }

  /** A test in Node may serve one small picture in place of all images, so frames need not fit there. */
  #reportMisfit(entity: Entity, problem: string): void {
    if ([...this.#files.values()].some(({ value }) => value?.bitmap)) this.#report(entity, problem)
  }

  #report(entity: Entity, problem: string): void {
    const { world } = this.view
    const { src, image, images } = this.source
    const name = this.#isList ? nameOfImages(images) : (src || image).slice(0, 200)
    const message = `On ${world.describe(entity)}, the sprite ${name} ${problem}`
    world.report(new PlaysetError('INVALID_SPRITE', message, { entity }))
  }
}
