import { excerpt, PlaysetError, SharedCache, Text } from '#core'
import type { Asset, Cached, ComponentStore, IndexSet, Shared } from '#core'
import type { View } from '../../engine.js'
import { AutomaticSize } from './automatic-size.js'
import { bitmapFontAsset, type LoadedFont } from './fonts/bitmap-font-asset.js'
import type { FontSet } from './fonts/font-set.js'
import { MAX_OUTLINE, type Font } from './fonts/font.js'
import type { GlyphUse, GlyphUser } from './glyph-cache.js'
import { TextLayout, type LayoutSettings } from './layout/text-layout.js'

const MAX_LENGTH = 16_384
/** How many bitmap fonts stay loaded after their last text. */
const SPARE_FONTS = 8
const FILE_NAME = /\.(ttf|otf|woff2?|fnt|xml|json)$/i
const CSS_SIZE = /(^|\s)[\d.]+(px|pt|r?em)[\s/]/

/** A bitmap font that is loading or has loaded. */
class FontFile implements Cached {
  hasBeenTaken = false

  constructor(readonly asset: Asset<LoadedFont>) {}

  get isWorthKeeping(): boolean {
    return !this.asset.isSettled || this.asset.value !== undefined
  }

  dispose(): void {
    this.asset.release()
  }
}

/** One text, in the form that drawing reads it in. */
export class TextRow implements GlyphUse {
  /** `undefined` while its bitmap font loads. */
  font: Font | undefined
  readonly layout = new TextLayout()
  isLarge = false
  /** In units. */
  size = 0
  /** In ems. */
  outline = 0
  file: Shared<FontFile> | undefined
  /** What the font was chosen by, and the layout made from. A change to any other field costs neither. */
  readonly chosenBy = { src: '', image: '', families: '', weight: NaN, italic: 0, version: -1 }
  text: unknown
  readonly settings: LayoutSettings = {
    maxWidth: 0,
    lineHeight: 0,
    letterSpacing: 0,
    anchorX: 0,
    anchorY: 0,
    align: 'auto',
  }
}

/** The `Text` components of a world, laid out. */
export class TextRows implements GlyphUser {
  /** By entity index. */
  readonly rows: (TextRow | undefined)[] = []
  readonly store: ComponentStore<typeof Text.schema>
  readonly #files = new SharedCache<FontFile>({ spare: SPARE_FONTS })
  readonly #automaticSize: AutomaticSize
  readonly #reported = new Set<string>()
  #fontsVersion = 0
  #hasNewFile = false

  constructor(
    private readonly view: View,
    private readonly fonts: FontSet,
  ) {
    this.store = view.world.store(Text)
    this.#automaticSize = new AutomaticSize(view)
  }

  wake(): void {
    this.view.world.wake()
  }

  /** Adds every text to `changed` if the camera, the page's fonts or the arrival of a bitmap font may have changed some. */
  addStale(changed: IndexSet): void {
    this.fonts.poll()
    this.#hasNewFile = false
    this.#files.forEach(this.#takeFile)
    if (!this.#automaticSize.update() && !this.#hasNewFile && this.#fontsVersion === this.fonts.version) return
    this.#fontsVersion = this.fonts.version
    for (let index = 0; index < this.rows.length; index++) if (this.rows[index]) changed.add(index)
  }

  /** Takes in a row that was added, written or removed. */
  update(index: number): TextRow | undefined {
    const { rows, store } = this
    const { columns } = store
    while (rows.length <= index) rows.push(undefined)
    if (!store.has(index)) {
      rows[index]?.file?.release()
      rows[index] = undefined
      return undefined
    }
    const row = rows[index] ?? new TextRow()
    rows[index] = row
    const before = row.font
    this.#chooseFont(row, index)
    const size = columns.size[index]
    const hasShrunkAway = size <= 0 && size !== -1 && size > -Infinity
    if (!row.font || !columns.visible[index] || hasShrunkAway) {
      row.layout.count = 0
      row.text = undefined
      return row
    }
    row.size = (size !== -1 && this.#number('size', index, 0)) || this.#automaticSize.of(row.font.pixelsPerEm)
    row.outline = Math.min(MAX_OUTLINE, this.#number('outlineWidth', index, 0) / row.size)
    if (this.#readSettings(row, index) || row.font !== before || !Object.is(row.text, columns.text[index])) {
      row.text = columns.text[index]
      row.layout.set(this.#withinLimit(String(columns.text[index] ?? ''), index), row.font, row.settings)
    }
    return row
  }

  /** Reports a problem once for each `subject`, however many texts have it. */
  report(subject: string, index: number, problem: string): void {
    if (this.#reported.has(subject)) return
    this.#reported.add(subject)
    const { world } = this.view
    const entity = world.entities.at[index]
    world.report(new PlaysetError('INVALID_TEXT', `On ${world.describe(entity)}, the Text ${problem}`, { entity }))
  }

  dispose(): void {
    this.#files.dispose()
  }

  readonly #takeFile = (file: FontFile): void => {
    if (file.hasBeenTaken || !file.asset.isSettled) return
    file.hasBeenTaken = true
    this.#hasNewFile = true
  }

  /** A text whose bitmap font has failed is drawn with its page font, so that the player can still read it. */
  #chooseFont(row: TextRow, index: number): void {
    const { columns } = this.store
    const { chosenBy } = row
    const src = columns.src[index]
    const image = columns.image[index]
    if (src !== chosenBy.src || image !== chosenBy.image) {
      const previous = row.file
      row.file = src ? this.#acquireFile(image ? `${src}\n${image}` : src) : undefined
      previous?.release()
      row.font = undefined
      chosenBy.src = src
      chosenBy.image = image
    }
    const families = columns.font[index]
    const weight = Math.min(1000, Math.round(this.#number('weight', index, 1))) || 400
    const italic = columns.italic[index]
    const isSameStyle = families === chosenBy.families && weight === chosenBy.weight && italic === chosenBy.italic
    if (row.font && isSameStyle && chosenBy.version === this.fonts.version) return
    const asset = row.file?.value.asset
    if (asset && !asset.isSettled) return
    this.#checkFamilies(families, index)
    row.font = this.fonts.get(families, weight, italic !== 0, asset?.value)
    chosenBy.families = families
    chosenBy.weight = weight
    chosenBy.italic = italic
    chosenBy.version = this.fonts.version
  }

  #acquireFile(key: string): Shared<FontFile> {
    return this.#files.acquire(key, () => new FontFile(this.view.world.load(bitmapFontAsset, key)))
  }

  #checkFamilies(families: string, index: number): void {
    if (!FILE_NAME.test(families) && !CSS_SIZE.test(families)) return
    const fix = FILE_NAME.test(families)
      ? 'Give a bitmap font as "src". Load any other with @font-face, and give its family.'
      : 'Give only the family, and the rest as "size", "weight" and "italic".'
    this.report('font', index, `has the font ${excerpt(families)}, which is no font family. ${fix}`)
  }

  /** Says whether any has changed. */
  #readSettings({ settings, size }: TextRow, index: number): boolean {
    const { anchor, align } = this.store.columns
    const maxWidth = this.#number('maxWidth', index, 0) / size || Infinity
    const lineHeight = this.#number('lineHeight', index, 0)
    const letterSpacing = this.#number('letterSpacing', index, -Infinity) / size
    const isAnchored = Number.isFinite(anchor.x[index] + anchor.y[index])
    if (!isAnchored) this.report('anchor', index, 'has an anchor that is not finite. Give numbers such as [0.5, 0].')
    const anchorX = isAnchored ? anchor.x[index] : 0.5
    const anchorY = isAnchored ? anchor.y[index] : 0.5
    const isSameFlow =
      maxWidth === settings.maxWidth && lineHeight === settings.lineHeight && letterSpacing === settings.letterSpacing
    if (isSameFlow && anchorX === settings.anchorX && anchorY === settings.anchorY && align[index] === settings.align) {
      return false
    }
    Object.assign(settings, { maxWidth, lineHeight, letterSpacing, anchorX, anchorY, align: align[index] })
    return true
  }

  /** A field's value, or 0 if that is not finite or is below `min`. An infinite `maxWidth` plainly means none. */
  #number(
    field: 'size' | 'weight' | 'outlineWidth' | 'maxWidth' | 'lineHeight' | 'letterSpacing',
    index: number,
    min: number,
  ): number {
    const value = this.store.columns[field][index]
    if (value >= min && (Number.isFinite(value) || field === 'maxWidth')) return value
    this.report(field, index, `has the ${field} ${value}. Give a finite number${min < 0 ? '' : ` from ${min} up`}.`)
    return 0
  }

  #withinLimit(text: string, index: number): string {
    if (text.length <= MAX_LENGTH) return text
    this.report('text', index, `has ${text.length} characters, of which only ${MAX_LENGTH} are drawn. Split it up.`)
    return text.slice(0, MAX_LENGTH)
  }
}
