import { grown, Sprite, type ComponentStore } from '#core'
import { FloatTexture, type View } from '../../engine.js'
import {
  BORDERS,
  EMISSIVE,
  ENTITY,
  EXTRAS_SIZE,
  FLASH,
  FLASH_COLOR,
  NORMAL_SCALE,
  REPEAT,
  SCROLL_TICK,
  SIZE,
  TILE_OFFSET,
  TILE_SHIFT,
} from './sprite-layout.js'
import { fraction, OWN_SIZE, type SpriteLook } from './sprite-look.js'

/** Ticks are compared in a shader, as floats, so they count round at this number. */
const TICK_CYCLE = 2 ** 24

/**
 * What few sprites use, such as a size or a flash, in a texture with a row for each that does. The instance buffers, which
 * a sort has to move, so stay as small as a plain sprite needs. Row 0 has the defaults.
 */
export class SpriteExtras {
  readonly floats = new FloatTexture(EXTRAS_SIZE)
  /** The uniform that says which rows' `TILE_SHIFT` is of the last tick. */
  readonly tick = { value: 0 }
  /** By entity index. */
  rows: Uint32Array = new Uint32Array(0)
  /** By row: the entity that it was last written for. */
  readonly #entities: number[] = [0]
  readonly #freeRows: number[] = []
  readonly #store: ComponentStore<typeof Sprite.schema>
  #ticksSinceLastFrame = 0
  #firstWritten = Infinity
  #lastWritten = 0

  constructor(private readonly view: View) {
    this.#store = view.world.store(Sprite)
    const { data } = this.floats
    data.fill(OWN_SIZE, SIZE, SIZE + 2).fill(1, REPEAT, REPEAT + 2)
    data[BORDERS] = -1
    data[NORMAL_SCALE] = 1
  }

  makeRoom(size: number): void {
    this.rows = grown(this.rows, size)
  }

  /** Call it in each frame, before any `write`. */
  beginFrame(): void {
    const tick = this.view.world.tick % TICK_CYCLE
    this.#ticksSinceLastFrame = tick - this.tick.value
    this.tick.value = tick
  }

  /** Gives a sprite a row and fills it. */
  write(index: number, look: SpriteLook): void {
    const { borders, flash, flashColor } = this.#store.columns
    const row = this.rows[index] || this.#acquireRow(index)
    const { data } = this.floats
    const at = row * EXTRAS_SIZE
    look.size.toArray(data, at + SIZE)
    data[at + FLASH] = fraction(flash[index])
    if (flash[index] > 0) data[at + FLASH_COLOR] = look.pack(flashColor[index])
    const given = borders[index] ?? -1
    const isUniform = typeof given === 'number'
    data[at + BORDERS] = isUniform ? given : (given.left ?? 0)
    data[at + BORDERS + 1] = isUniform ? given : (given.top ?? 0)
    data[at + BORDERS + 2] = isUniform ? given : (given.right ?? 0)
    data[at + BORDERS + 3] = isUniform ? given : (given.bottom ?? 0)
    this.#writeOffset(index, row, look.isTiled)
    look.repeat.toArray(data, at + REPEAT)
    data[at + NORMAL_SCALE] = look.normalScale
    look.emissive.toArray(data, at + EMISSIVE)
    data[at + ENTITY] = index
    this.#firstWritten = Math.min(this.#firstWritten, row)
    this.#lastWritten = Math.max(this.#lastWritten, row)
  }

  /** Has a sprite read the defaults. */
  release(index: number): void {
    const row = this.rows[index]
    if (row === 0) return
    this.#entities[row] = 0
    this.#freeRows.push(row)
    this.rows[index] = 0
  }

  flush(): void {
    if (this.#lastWritten === 0) return
    this.floats.upload(this.#firstWritten * EXTRAS_SIZE, (this.#lastWritten + 1) * EXTRAS_SIZE)
    this.#firstWritten = Infinity
    this.#lastWritten = 0
  }

  #acquireRow(index: number): number {
    const row = this.#freeRows.pop() ?? this.#entities.push(0) - 1
    this.floats.reserve((row + 1) * EXTRAS_SIZE)
    this.rows[index] = row
    return row
  }

  /** An offset that changed in the one tick since the last frame is blended as poses are, so that scrolling keeps in step. */
  #writeOffset(index: number, row: number, isTiled: boolean): void {
    const { tileOffset } = this.#store.columns
    const { data } = this.floats
    const at = row * EXTRAS_SIZE
    const entity = this.view.world.entities.at[index]
    const x = isTiled ? Math.fround(tileOffset.x[index]) || 0 : 0
    const y = isTiled ? Math.fround(tileOffset.y[index]) || 0 : 0
    const isKnown = this.#entities[row] === entity
    this.#entities[row] = entity
    if (isKnown && x === data[at + TILE_OFFSET] && y === data[at + TILE_OFFSET + 1]) return
    data[at + SCROLL_TICK] = isKnown && this.#ticksSinceLastFrame === 1 ? this.tick.value : -1
    data[at + TILE_SHIFT] = data[at + TILE_OFFSET] - x
    data[at + TILE_SHIFT + 1] = data[at + TILE_OFFSET + 1] - y
    data[at + TILE_OFFSET] = x
    data[at + TILE_OFFSET + 1] = y
  }
}
