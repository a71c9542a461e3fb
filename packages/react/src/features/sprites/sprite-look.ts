import { Color, MathUtils, Vector2 } from 'three'
import { Sprite, type ComponentStore } from '#core'
import type { FlatCode, View } from '../../engine.js'

/** The `size` of a side that is the frame's own. */
export const OWN_SIZE = -1
/** Past this, a float cannot tell one pixel from the next. */
const MAX_SIZE = 2 ** 24

export const fraction = (value: number): number => Math.max(0, Math.min(1, value)) || 0

const sideOf = (length: number): number => (length === OWN_SIZE ? length : MathUtils.clamp(length, 0, MAX_SIZE) || 0)

/** Those fields of one sprite that a `Material` beside it can change too. One is reused for each sprite in turn. */
export class SpriteLook {
  /** A URL that takes the place of the sprite's image, or ''. */
  map = ''
  normalMap = ''
  normalScale = 1
  emissiveMap = ''
  /** Linear. */
  readonly emissive = new Color()
  /** Red + 256 green + 65536 blue, in sRGB. */
  tint = 0
  opacity = 1
  isSmooth = false
  isLit = true
  isTiled = false
  /** How many times the picture fits into the sprite. 0 repeats it at its own size. */
  readonly repeat = new Vector2()
  readonly size = new Vector2()
  side: 'front' | 'back' | 'double' = 'double'
  code: FlatCode | undefined
  readonly #store: ComponentStore<typeof Sprite.schema>
  #lastColor = ''
  #lastPacked = 0

  constructor(private readonly view: View) {
    this.#store = view.world.store(Sprite)
  }

  /** Takes the values of a `Sprite` that has no `Material`. */
  read(index: number): void {
    const { normalMap, tint, opacity, smooth, lit, blending, tiled, size } = this.#store.columns
    this.map = ''
    this.normalMap = normalMap[index]
    this.normalScale = 1
    this.emissiveMap = ''
    this.emissive.setScalar(0)
    this.tint = this.pack(tint[index])
    this.opacity = fraction(opacity[index])
    this.isSmooth = Boolean(smooth[index])
    this.isLit = Boolean(lit[index]) && blending[index] === 'normal'
    this.isTiled = Boolean(tiled[index])
    this.repeat.setScalar(this.isTiled ? 0 : 1)
    this.size.set(sideOf(size.x[index]), sideOf(size.y[index]))
    this.side = 'double'
    this.code = undefined
  }

  /** A colour as one number. It is in sRGB, as the image's own colours are. */
  pack(color: string): number {
    if (color !== this.#lastColor) {
      this.#lastColor = color
      const hex = this.view.colors.parse(color).getHex()
      this.#lastPacked = (hex >> 16) | (hex & 0xff00) | ((hex & 0xff) << 16)
    }
    return this.#lastPacked
  }
}
