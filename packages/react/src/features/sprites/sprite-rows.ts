import { axisOf, getClipFile, grown, SharedCache, Sprite, type ComponentStore, type Shared, type Values } from '#core'
import { isSheetUrl } from '#core/features/sprites/sheet-asset.js'
import type { SpriteSheet } from '#core/formats.js'
import type { View } from '../../engine.js'
import { SpriteArt } from './sprite-art.js'
import { ANCHORED, BILLBOARD, SMOOTH, UPRIGHT } from './sprite-layout.js'

type Fields = Values<(typeof Sprite)['schema']>

/** How many images stay on the GPU after their last sprite. */
const SPARE_ARTS = 64

/** Per sprite: the anchor's x and y, then `paint` as the shader takes it. */
export const TRAITS_SIZE = 6

/** The `Sprite` components of a world, in the form that drawing reads them in. Arrays are by entity index. */
export class SpriteRows {
  readonly store: ComponentStore<typeof Sprite.schema>
  readonly cache = new SharedCache<SpriteArt>({ spare: SPARE_ARTS })
  readonly #references: (Shared<SpriteArt> | undefined)[] = []
  #scope: number
  readonly arts: (SpriteArt | undefined)[] = []
  traits: Float32Array = new Float32Array(0)
  /** The frame that shows while no clip plays. */
  stills: Uint32Array = new Uint32Array(0)
  /** 1 where a frame was given, which then wins over a clip that nobody named. */
  isPinned: Uint8Array = new Uint8Array(0)
  sortsByY: Uint8Array = new Uint8Array(0)
  /** 1 where there is something to draw, if the entity is not hidden. */
  isDrawable: Uint8Array = new Uint8Array(0)
  /** The fields that each art was chosen by, so that a change to another costs no look-up. */
  readonly #chosenBy: unknown[] = []
  #lastTint = ''
  #packedTint = 0

  constructor(private readonly view: View) {
    this.store = view.world.store(Sprite)
    this.#scope = view.world.scope
  }

  /** Frees the art that an earlier scene left. */
  sweep(): void {
    if (this.#scope === this.view.world.scope) return
    this.#scope = this.view.world.scope
    this.cache.freeUnused()
  }

  makeRoom(size: number): void {
    while (this.arts.length < size) {
      this.arts.push(undefined)
      this.#references.push(undefined)
      this.#chosenBy.push(undefined, undefined, undefined)
    }
    this.traits = grown(this.traits, size * TRAITS_SIZE)
    this.stills = grown(this.stills, size)
    this.isPinned = grown(this.isPinned, size)
    this.sortsByY = grown(this.sortsByY, size)
    this.isDrawable = grown(this.isDrawable, size)
  }

  /** Takes in a row that was added, written or removed. */
  update(index: number): void {
    const art = this.#chooseArt(index)
    this.isDrawable[index] = art?.texture && this.#read('visible', index) ? 1 : 0
    if (!art?.texture) return
    const frame = this.#read('frame', index)
    const anchor = this.#read('anchor', index)
    const billboard = this.#read('billboard', index)
    this.stills[index] = frame === null ? 0 : art.numberOf(frame, this.view.world.entities.at[index])
    this.isPinned[index] = frame === null ? 0 : 1
    this.sortsByY[index] = Number(this.#read('sortY', index))
    const { traits } = this
    const at = index * TRAITS_SIZE
    traits[at] = anchor === null ? 0 : Number(axisOf(anchor, 'x', 0) ?? 0.5)
    traits[at + 1] = anchor === null ? 0 : Number(axisOf(anchor, 'y', 1) ?? 0.5)
    traits[at + 2] = this.#pack(this.#read('tint', index))
    traits[at + 3] = Math.max(0, Math.min(1, this.#read('opacity', index))) || 0
    traits[at + 4] =
      (this.#read('smooth', index) ? SMOOTH : 0) |
      (billboard ? BILLBOARD : 0) |
      (billboard === 'upright' ? UPRIGHT : 0) |
      (anchor === null ? 0 : ANCHORED)
    traits[at + 5] = Number(this.#read('flipX', index)) + 2 * Number(this.#read('flipY', index))
  }

  #chooseArt(index: number): SpriteArt | undefined {
    const { view } = this
    const previous = this.arts[index]
    const src = this.store.has(index) ? this.#read('src', index) : ''
    const image = this.#read('image', index)
    const grid = this.#read('grid', index)
    const chosenBy = this.#chosenBy
    const at = index * 3
    if (previous && src === chosenBy[at] && image === chosenBy[at + 1] && grid === chosenBy[at + 2]) return previous
    chosenBy[at] = src
    chosenBy[at + 1] = image
    chosenBy[at + 2] = grid

    const entity = view.world.entities.at[index]
    const sheet = src ? getClipFile<SpriteSheet>(view.world, entity, Sprite) : undefined
    let art: Shared<SpriteArt> | undefined
    if (sheet || (src && !isSheetUrl(src))) {
      const key = `${src}\n${sheet ? image : JSON.stringify(grid)}`
      art = this.cache.acquire(key, () => new SpriteArt(view, { src, image, sheet, grid }, entity))
    }
    this.#references[index]?.release()
    this.#references[index] = art
    this.arts[index] = art?.value
    return art?.value
  }

  /** In sRGB, as the image's own colours are. */
  #pack(tint: string): number {
    if (tint !== this.#lastTint) {
      const hex = this.view.colors.parse((this.#lastTint = tint)).getHex()
      this.#packedTint = (hex >> 16) | (hex & 0xff00) | ((hex & 0xff) << 16)
    }
    return this.#packedTint
  }

  #read<Name extends keyof Fields>(field: Name, index: number): Fields[Name] {
    return this.store.columns[field][index] as Fields[Name]
  }
}
