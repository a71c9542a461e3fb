import type { Texture } from 'three'
import { defineAsset, PlaysetError, type Asset, type Cached, type Entity, type Shared, type SpriteGrid } from '#core'
import type { SpriteFrame, SpriteSheet } from '#core/formats.js'
import {
  acquireFlatTexture,
  findImage,
  imageAsset,
  loadImage,
  textureSizeProblem,
  withLowerCaseName,
  type Image,
  type View,
} from '../../engine.js'
import { cutIntoFrames } from './cut-into-frames.js'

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
  readonly image: string
  readonly sheet: SpriteSheet | undefined
  readonly grid: SpriteGrid | null
}

/** One image, and the frames in it. */
export class SpriteAtlas implements Cached {
  /** Empty until the image has loaded. */
  frames: readonly SpriteFrame[] = []
  /** Where its frames start in the `FrameTable`. */
  firstRow = 0
  isSettled = false
  /** For `SpriteBatches`: the serial of the run that last drew it, and which of that run's textures it is. */
  run = -1
  textureSlot = 0
  readonly #image: Asset<Image>
  /** The image that was cut into frames. A camera's picture is replaced when its size changes. */
  #cut: Image | undefined
  #texture: Shared<Texture> | undefined
  /** Frame numbers by name. Of frames with one name, the first counts. */
  #numbers: Map<string, number> | undefined
  #hasReported = false

  constructor(
    private readonly view: View,
    private readonly source: AtlasSource,
    /** The first entity to use it, for errors. */
    private readonly entity: Entity,
  ) {
    const { src, image, sheet } = source
    this.#image =
      sheet && !image
        ? view.world.load(sheetImageAsset, JSON.stringify([src, ...sheet.imagePaths]))
        : loadImage(view, sheet ? image : src)
  }

  get isWorthKeeping(): boolean {
    return !this.#image.isSettled || this.#image.value !== undefined
  }

  get texture(): Texture | undefined {
    return this.#texture?.value
  }

  /** Cuts the image into frames once it has loaded. Says whether it has loaded or failed since the last call. */
  takeLoaded(): boolean {
    const image = this.#image.value
    if ((this.isSettled && image === this.#cut) || !this.#image.isSettled) return false
    this.isSettled = true
    this.#cut = image
    if (!image?.bitmap) return true
    const frames =
      textureSizeProblem(this.view, image.bitmap) ?? cutIntoFrames(image.bitmap, this.source.sheet, this.source.grid)
    if (typeof frames === 'string') {
      this.#report(this.entity, frames)
    } else {
      this.frames = frames
      this.#texture ??= acquireFlatTexture(this.view, image)
    }
    return true
  }

  /** The number of a frame, given as a number or a name. For one that is not there it gives 0, and reports that once. */
  numberOf(frame: unknown, entity: Entity): number {
    const { frames } = this
    const number = typeof frame === 'string' ? this.#numberNamed(frame) : Math.floor(Number(frame))
    if (number >= 0 && number < frames.length) return number
    if (this.#hasReported) return 0
    const names = frames.slice(0, 20).flatMap(({ name }) => name || [])
    const byName = names.length > 0 ? `, or a name such as ${names.join(', ')}` : ''
    this.#report(
      entity,
      `has no frame ${JSON.stringify(frame)}. Give a number from 0 to ${frames.length - 1}${byName}.`,
    )
    return 0
  }

  dispose(): void {
    this.#texture?.release()
    this.#image.release()
  }

  #numberNamed(name: string): number {
    this.#numbers ??= new Map(this.frames.map((frame, i) => [frame.name, i] as const).toReversed())
    return this.#numbers.get(name) ?? -1
  }

  #report(entity: Entity, problem: string): void {
    const { world } = this.view
    this.#hasReported = true
    const message = `On ${world.describe(entity)}, the sprite ${this.source.src.slice(0, 200)} ${problem}`
    world.report(new PlaysetError('INVALID_SPRITE', message, { entity }))
  }
}
