import { axisOf, getFile, grown, SharedCache, Sprite, type ComponentStore, type Shared, type Values } from '#core'
import { isSheetUrl } from '#core/features/sprites/sheet-asset.js'
import type { SpriteSheet } from '#core/formats.js'
import type { View } from '../../engine.js'
import { SpriteAtlas } from './sprite-atlas.js'
import { ANCHORED, BILLBOARD, SMOOTH, UPRIGHT } from './sprite-layout.js'

type Fields = Values<(typeof Sprite)['schema']>

/** How many images stay on the GPU after their last sprite. */
const SPARE_ATLASES = 64

/** The floats for each sprite in `packedFields`: anchor x, anchor y, tint, opacity, style and flips. */
export const PACKED_SIZE = 6

/** The `Sprite` components of a world, in the form that drawing reads them in. Arrays are by entity index. */
export class SpriteRows {
  readonly store: ComponentStore<typeof Sprite.schema>
  readonly cache = new SharedCache<SpriteAtlas>({ spare: SPARE_ATLASES })
  readonly #references: (Shared<SpriteAtlas> | undefined)[] = []
  #scope: number
  readonly atlases: (SpriteAtlas | undefined)[] = []
  /** The fields that the shader needs, encoded as in sprite-layout.ts. */
  packedFields: Float32Array = new Float32Array(0)
  /** The frame that shows while no clip plays. */
  restingFrames: Uint32Array = new Uint32Array(0)
  /** 1 where the sprite has a `frame`, which shows unless the `Animator` names a clip. */
  hasOwnFrame: Uint8Array = new Uint8Array(0)
  sortsByY: Uint8Array = new Uint8Array(0)
  /** 1 where there is something to draw, if the entity is not hidden. */
  isDrawable: Uint8Array = new Uint8Array(0)
  /** Three items each: the `src`, `image` and `grid` that its atlas was chosen by. Other changes then cost no look-up. */
  readonly #chosenBy: unknown[] = []
  #lastTint = ''
  #packedTint = 0

  constructor(private readonly view: View) {
    this.store = view.world.store(Sprite)
    this.#scope = view.world.scope
  }

  /** Frees the atlases that no sprite uses, once the scene has changed. */
  freeUnusedAtlases(): void {
    if (this.#scope === this.view.world.scope) return
    this.#scope = this.view.world.scope
    this.cache.freeUnused()
  }

  makeRoom(size: number): void {
    while (this.atlases.length < size) {
      this.atlases.push(undefined)
      this.#references.push(undefined)
      this.#chosenBy.push(undefined, undefined, undefined)
    }
    this.packedFields = grown(this.packedFields, size * PACKED_SIZE)
    this.restingFrames = grown(this.restingFrames, size)
    this.hasOwnFrame = grown(this.hasOwnFrame, size)
    this.sortsByY = grown(this.sortsByY, size)
    this.isDrawable = grown(this.isDrawable, size)
  }

  /** Takes in a row that was added, written or removed. */
  update(index: number): void {
    const atlas = this.#chooseAtlas(index)
    this.isDrawable[index] = atlas?.texture && this.#read('visible', index) ? 1 : 0
    this.sortsByY[index] = Number(this.isDrawable[index] !== 0 && this.#read('sortY', index))
    if (!atlas?.texture) return
    const frame = this.#read('frame', index)
    const anchor = this.#read('anchor', index)
    const billboard = this.#read('billboard', index)
    this.restingFrames[index] = frame === null ? 0 : atlas.numberOf(frame, this.view.world.entities.at[index])
    this.hasOwnFrame[index] = frame === null ? 0 : 1
    const { packedFields } = this
    const at = index * PACKED_SIZE
    packedFields[at] = anchor === null ? 0 : Number(axisOf(anchor, 'x', 0) ?? 0.5)
    packedFields[at + 1] = anchor === null ? 0 : Number(axisOf(anchor, 'y', 1) ?? 0.5)
    packedFields[at + 2] = this.#pack(this.#read('tint', index))
    packedFields[at + 3] = Math.max(0, Math.min(1, this.#read('opacity', index))) || 0
    packedFields[at + 4] =
      (this.#read('smooth', index) ? SMOOTH : 0) |
      (billboard ? BILLBOARD : 0) |
      (billboard === 'upright' ? UPRIGHT : 0) |
      (anchor === null ? 0 : ANCHORED)
    packedFields[at + 5] = Number(this.#read('flipX', index)) + 2 * Number(this.#read('flipY', index))
  }

  #chooseAtlas(index: number): SpriteAtlas | undefined {
    const { view } = this
    const previous = this.atlases[index]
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
    const sheet = src ? getFile<SpriteSheet>(view.world, entity, Sprite) : undefined
    let atlas: Shared<SpriteAtlas> | undefined
    if (sheet || (src && !isSheetUrl(src))) {
      const key = `${src}\n${sheet ? image : JSON.stringify(grid)}`
      atlas = this.cache.acquire(key, () => new SpriteAtlas(view, { src, image, sheet, grid }, entity))
    }
    this.#references[index]?.release()
    this.#references[index] = atlas
    this.atlases[index] = atlas?.value
    return atlas?.value
  }

  /** A tint as one number. It is in sRGB, as the image's own colours are. */
  #pack(tint: string): number {
    if (tint !== this.#lastTint) {
      this.#lastTint = tint
      const hex = this.view.colors.parse(tint).getHex()
      this.#packedTint = (hex >> 16) | (hex & 0xff00) | ((hex & 0xff) << 16)
    }
    return this.#packedTint
  }

  #read<Name extends keyof Fields>(field: Name, index: number): Fields[Name] {
    return this.store.columns[field][index] as Fields[Name]
  }
}
