import type { Texture } from 'three'
import { PlaysetError, type Asset, type AssetType, type Cached, type Entity, type Shared, type SpriteGrid } from '#core'
import type { SpriteFrame, SpriteSheet } from '#core/formats.js'
import { findImage, imageAsset, withLowerCaseName, type Image, type View } from '../../engine.js'
import { claimFlatTexture, sizeProblemOf } from '../../render/flat/flat-texture.js'
import { cutIntoFrames } from './cut-into-frames.js'

/** The first of a sheet's possible images that loads. In place of a URL it takes the sheet's and theirs, as JSON. */
const sheetImageAsset: AssetType<Image> = {
  name: 'image',
  async load(key, context) {
    const [url, ...paths] = JSON.parse(key) as string[]
    const { image, damage } = await findImage([...paths, ...paths.map(withLowerCaseName)], context)
    if (image) return image
    const message = `The image of ${url.slice(0, 200)} is not at ${paths.join(' or ') || 'any known path'}. Put it there, or give the Sprite an "image".`
    throw damage ?? new PlaysetError('ASSET_FAILED', message, { url })
  },
  dispose: (image) => imageAsset.dispose!(image),
}

/** What a sprite's pictures come from. */
export interface ArtSource {
  readonly src: string
  readonly image: string
  readonly sheet: SpriteSheet | undefined
  readonly grid: SpriteGrid | null
}

/** One image, and the frames in it. */
export class SpriteArt implements Cached {
  /** Empty until the image has loaded. */
  frames: readonly SpriteFrame[] = []
  /** Where its frames start in the `FrameTable`. */
  firstRow = 0
  isSettled = false
  /** For `SpriteRuns`: the run that last drew it, and which of that run's textures it is. */
  run = -1
  textureSlot = 0
  readonly #image: Asset<Image>
  #texture: Shared<Texture> | undefined
  #numbers: Map<string, number> | undefined
  #hasComplained = false

  constructor(
    private readonly view: View,

    private readonly source: ArtSource,
    /** Its first user, for errors. */
    private readonly entity: Entity,
  ) {
    const { src, image, sheet } = source
    this.#image =
      sheet && !image
        ? view.world.load(sheetImageAsset, JSON.stringify([src, ...sheet.imagePaths]))
        : view.world.load(imageAsset, sheet ? image : src)
  }

  get isWorthKeeping(): boolean {
    return !this.#image.isSettled || this.#image.value !== undefined
  }

  get texture(): Texture | undefined {
    return this.#texture?.value
  }

  /** Says whether the image has just loaded or failed. */
  takeLoaded(): boolean {
    if (this.isSettled || !this.#image.isSettled) return false
    this.isSettled = true
    const image = this.#image.value
    if (!image?.bitmap) return true
    const frames =
      sizeProblemOf(this.view, image.bitmap) ?? cutIntoFrames(image.bitmap, this.source.sheet, this.source.grid)
    if (typeof frames === 'string') {
      this.#complain(this.entity, frames)
    } else {
      this.frames = frames
      this.#texture = claimFlatTexture(this.view, image)
    }
    return true
  }

  /** The number of a frame. One that is not there is reported, once, and the first stands in. */
  numberOf(frame: unknown, entity: Entity): number {
    const { frames } = this
    if (typeof frame === 'string')
      this.#numbers ??= new Map(frames.map(({ name }, i) => [name, i] as const).toReversed())
    const number = typeof frame === 'string' ? this.#numbers!.get(frame) : Math.floor(Number(frame))
    if (number! >= 0 && number! < frames.length) return number!
    if (this.#hasComplained) return 0
    const names = frames.slice(0, 20).flatMap(({ name }) => name || [])
    const byName = names.length > 0 ? `, or a name such as ${names.join(', ')}` : ''
    this.#complain(
      entity,
      `has no frame ${JSON.stringify(frame)}. Give a number from 0 to ${frames.length - 1}${byName}.`,
    )
    return 0
  }

  dispose(): void {
    this.#texture?.release()
    this.#image.release()
  }

  #complain(entity: Entity, problem: string): void {
    const { world } = this.view
    this.#hasComplained = true
    const message = `On ${world.describe(entity)}, the sprite ${this.source.src.slice(0, 200)} ${problem}`
    world.report(new PlaysetError('INVALID_SPRITE', message, { entity }))
  }
}
