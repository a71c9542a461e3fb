import { axisOf, grown, Sprite, type ComponentStore } from '#core'
import type { FlatCode, View } from '../../engine.js'
import { AtlasChoice } from './atlas-choice.js'
import type { SpriteAtlas } from './sprite-atlas.js'
import { SpriteExtras } from './sprite-extras.js'
import {
  ADDITIVE,
  ANCHORED,
  BACK_ONLY,
  BILLBOARD,
  CODE_SHIFT,
  EMISSIVE_MAPS,
  FRONT_ONLY,
  FULL,
  MULTIPLY,
  SCREEN,
  SMOOTH,
  TILED,
  UNLIT,
  UPRIGHT,
} from './sprite-layout.js'
import { OWN_SIZE, SpriteLook } from './sprite-look.js'
import { SpriteStyling } from './sprite-styling.js'

/** The floats for each sprite in `packedFields`: anchor x, anchor y, tint, opacity, style and flips. */
export const PACKED_SIZE = 6

/** The `Sprite` components of a world, in the form that drawing reads them in. Arrays are by entity index. */
export class SpriteRows {
  readonly store: ComponentStore<typeof Sprite.schema>
  readonly atlasChoice: AtlasChoice
  readonly styling: SpriteStyling
  readonly extras: SpriteExtras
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
  /** What each sprite needs of its draw call, as in sprite-layout.ts. It is 0 for a plain one. */
  kinds: Uint32Array = new Uint32Array(0)
  /** How many of `kinds` are not 0. */
  kindCount = 0
  /** The game's own shader code, by its number in a kind. */
  readonly codes: (FlatCode | undefined)[] = [undefined]
  readonly #look: SpriteLook

  constructor(private readonly view: View) {
    this.store = view.world.store(Sprite)
    this.atlasChoice = new AtlasChoice(view)
    this.styling = new SpriteStyling(view)
    this.extras = new SpriteExtras(view)
    this.#look = new SpriteLook(view)
  }

  makeRoom(size: number): void {
    while (this.atlases.length < size) this.atlases.push(undefined)
    this.atlasChoice.makeRoom(size)
    this.extras.makeRoom(size)
    this.packedFields = grown(this.packedFields, size * PACKED_SIZE)
    this.restingFrames = grown(this.restingFrames, size)
    this.hasOwnFrame = grown(this.hasOwnFrame, size)
    this.sortsByY = grown(this.sortsByY, size)
    this.isDrawable = grown(this.isDrawable, size)
    this.kinds = grown(this.kinds, size)
  }

  /** Takes in a row that was added, written or removed. */
  update(index: number): void {
    const { visible, sortY, frame } = this.store.columns
    const atlas = this.#chooseAtlas(index)
    this.atlases[index] = atlas
    this.isDrawable[index] = atlas?.texture && visible[index] ? 1 : 0
    this.sortsByY[index] = this.isDrawable[index] !== 0 && sortY[index] ? 1 : 0
    const kind = atlas?.texture ? this.#kindOf(index, atlas) : 0
    this.kindCount += Number(kind !== 0) - Number(this.kinds[index] !== 0)
    this.kinds[index] = kind
    if (atlas?.texture && this.#hasExtras(index, kind)) this.extras.write(index, this.#look)
    else this.extras.release(index)
    if (!atlas?.texture) return
    const entity = this.view.world.entities.at[index]
    this.restingFrames[index] = frame[index] === null ? 0 : atlas.numberOf(frame[index], entity)
    this.hasOwnFrame[index] = frame[index] === null ? 0 : 1
    this.#packFields(index)
  }

  dispose(): void {
    this.atlasChoice.cache.dispose()
    this.styling.dispose()
    this.extras.floats.dispose()
  }

  /** Also reads the sprite's `#look`, which the atlas depends on. */
  #chooseAtlas(index: number): SpriteAtlas | undefined {
    if (!this.store.has(index)) {
      this.atlasChoice.release(index)
      return undefined
    }
    this.#look.read(index)
    this.styling.apply(index, this.#look)
    return this.atlasChoice.choose(index, this.#look)
  }

  get #isSized(): boolean {
    const { size } = this.#look
    return size.x !== OWN_SIZE || size.y !== OWN_SIZE
  }

  #kindOf(index: number, atlas: SpriteAtlas): number {
    const { isTiled, emissive, side, code } = this.#look
    const { borders, blending } = this.store.columns
    const isSliced = this.#isSized && (borders[index] === null ? atlas.hasBorders : borders[index] !== 0)
    const glows = emissive.r + emissive.g + emissive.b > 0
    if (code && !this.codes.includes(code)) this.codes.push(code)
    return (
      (isSliced || isTiled || glows || side !== 'double' || code ? FULL : 0) |
      (atlas.emissiveTexture ? EMISSIVE_MAPS : 0) |
      (blending[index] === 'multiply' ? MULTIPLY : 0) |
      (blending[index] === 'screen' ? SCREEN : 0) |
      (code ? this.codes.indexOf(code) << CODE_SHIFT : 0)
    )
  }

  #hasExtras(index: number, kind: number): boolean {
    return (kind & FULL) !== 0 || this.#isSized || this.store.columns.flash[index] > 0 || this.#look.normalScale !== 1
  }

  #packFields(index: number): void {
    const { columns } = this.store
    const look = this.#look
    const anchor = columns.anchor[index]
    const billboard = columns.billboard[index]
    const { packedFields } = this
    const at = index * PACKED_SIZE
    packedFields[at] = anchor === null ? 0 : Number(axisOf(anchor, 'x', 0) ?? 0.5)
    packedFields[at + 1] = anchor === null ? 0 : Number(axisOf(anchor, 'y', 1) ?? 0.5)
    packedFields[at + 2] = look.tint
    packedFields[at + 3] = look.opacity
    packedFields[at + 4] =
      (look.isSmooth ? SMOOTH : 0) |
      (billboard ? BILLBOARD : 0) |
      (billboard === 'upright' ? UPRIGHT : 0) |
      (anchor === null ? 0 : ANCHORED) |
      (columns.blending[index] === 'additive' ? ADDITIVE : 0) |
      (look.isLit ? 0 : UNLIT) |
      (look.isTiled ? TILED : 0) |
      (look.side === 'front' ? FRONT_ONLY : 0) |
      (look.side === 'back' ? BACK_ONLY : 0)
    packedFields[at + 5] = Number(columns.flipX[index]) + 2 * Number(columns.flipY[index]) + 4 * this.extras.rows[index]
  }
}
