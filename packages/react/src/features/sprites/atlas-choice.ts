import { getFile, SharedCache, Sprite, type ComponentStore, type Shared, type SpriteImage } from '#core'
import { asSheet, isSheetUrl } from '#core/features/sprites/sprite-file.js'
import { listImages } from '#core/features/sprites/sprite-images.js'
import type { View } from '../../engine.js'
import { SpriteAtlas } from './sprite-atlas.js'
import type { SpriteLook } from './sprite-look.js'

/** How many images stay on the GPU after their last sprite. */
const SPARE_ATLASES = 64

const NO_IMAGES: readonly SpriteImage[] = []

/** The values that an atlas was chosen by. While they stay the same, other changes cost no look-up. */
interface Choice {
  readonly src: string
  readonly image: string
  readonly grid: unknown
  readonly images: unknown
  readonly clips: unknown
  readonly map: string
  readonly normalMap: string
  readonly emissiveMap: string
  readonly key: string
}

/** Finds the atlas of each sprite, and holds it for as long as the sprite shows it. Indices are entity indices. */
export class AtlasChoice {
  readonly cache = new SharedCache<SpriteAtlas>({ spare: SPARE_ATLASES })
  readonly #store: ComponentStore<typeof Sprite.schema>
  readonly #references: (Shared<SpriteAtlas> | undefined)[] = []
  readonly #choices: (Choice | undefined)[] = []
  /** A crowd shares its choice, so that only the first of it makes a key. */
  #latest: Choice | undefined
  #scope: number

  constructor(private readonly view: View) {
    this.#store = view.world.store(Sprite)
    this.#scope = view.world.scope
  }

  makeRoom(size: number): void {
    while (this.#references.length < size) {
      this.#references.push(undefined)
      this.#choices.push(undefined)
    }
  }

  /** Frees the atlases that no sprite uses, once the scene has changed. */
  freeUnused(): void {
    if (this.#scope === this.view.world.scope) return
    this.#scope = this.view.world.scope
    this.cache.freeUnused()
  }

  /** `undefined` while the sprite's sheet loads, if that failed, and if it names no picture. */
  choose(index: number, look: SpriteLook): SpriteAtlas | undefined {
    const previous = this.#references[index]
    if (previous && this.#fits(this.#choices[index], index, look)) return previous.value
    if (!this.#fits(this.#latest, index, look)) this.#latest = this.#newChoice(index, look)
    const choice = this.#latest!
    this.#choices[index] = choice
    this.#references[index] = this.#acquire(index, choice)
    previous?.release()
    return this.#references[index]?.value
  }

  release(index: number): void {
    this.#references[index]?.release()
    this.#references[index] = undefined
  }

  #fits(choice: Choice | undefined, index: number, { map, normalMap, emissiveMap }: SpriteLook): boolean {
    const { src, image, grid, images, clips } = this.#store.columns
    if (choice?.src !== src[index] || choice.image !== image[index] || choice.grid !== grid[index]) return false
    if (choice.images !== images[index] || (choice.src === '' && choice.clips !== clips[index])) return false
    return choice.map === map && choice.normalMap === normalMap && choice.emissiveMap === emissiveMap
  }

  #newChoice(index: number, { map, normalMap, emissiveMap }: SpriteLook): Choice {
    const { src, image, grid, images, clips } = this.#store.at(index)
    const cut = isSheetUrl(src) ? image : grid
    const key = src + JSON.stringify([cut, this.#imagesAt(index), map, normalMap, emissiveMap])
    return { src, image, grid, images, clips, map, normalMap, emissiveMap, key }
  }

  #acquire(index: number, { src, image, map, normalMap, emissiveMap, key }: Choice): Shared<SpriteAtlas> | undefined {
    const { view } = this
    const entity = view.world.entities.at[index]
    const sheet = asSheet(getFile(view.world, entity, Sprite))
    const isKnown = this.cache.get(key) !== undefined
    const images = isKnown ? NO_IMAGES : this.#imagesAt(index)
    const hasPicture = isSheetUrl(src) ? sheet !== undefined : isKnown || Boolean(src || map || images.length)
    if (!hasPicture) return undefined
    const grid = this.#store.columns.grid[index]
    return this.cache.acquire(key, () => {
      const source = { src, image: map || (sheet ? image : src), sheet, grid, images, normalMap, emissiveMap }
      return new SpriteAtlas(view, source, entity)
    })
  }

  #imagesAt(index: number): readonly SpriteImage[] {
    const { src, images, clips } = this.#store.columns
    return src[index] === '' ? listImages(images[index], clips[index]) : images[index]
  }
}
