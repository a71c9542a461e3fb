import { DataTexture, FloatType, RGBAFormat } from 'three'
import type { GridTile, TilePlacement } from '#core/features/tile-maps/grid-tiles.js'
import type { TileSource } from './tile-sheets.js'

export const ENTRIES_PER_ROW = 256
/** An entry's texels are the region of the sheet; a, b, c and d of the placement; and its x and y, sheet and opacity. */
export const TEXELS_PER_ENTRY = 3
/** In floats. */
const ENTRY_SIZE = 12
const BLANK = /* @__PURE__ */ new Float32Array(ENTRY_SIZE)

interface Animation {
  readonly entry: number
  readonly frames: Float32Array[]
  /** When each frame ends, in milliseconds. */
  readonly ends: number[]
  /** The frame that the table holds now. */
  shown: number
}

/**
 * A texture that tells the vertex shader what a layer's quads can show. Each entry is a placed tile; entry 0 is empty.
 */
export class TileTable {
  readonly uniform = { value: textureOf(1) }
  count = 1
  readonly #animations: Animation[] = []
  /** The time, in milliseconds, that the animated entries are up to date for. */
  #time = -1

  constructor(private readonly sheets: TileSource) {}

  get isAnimated(): boolean {
    return this.#animations.length > 0
  }

  /** Adds a tile, and gives its entry, or 0 if there is nothing to show. */
  add(gid: number, place: (tile: GridTile) => TilePlacement, opacity: number = 1): number {
    const tile = this.sheets.tileOf(gid)
    if (!tile) return 0
    const animation = tile.data?.animation ?? []
    const tiles = animation.length ? animation.map(({ id }) => this.sheets.tileOf(tile.tileset.firstGid + id)) : [tile]
    const frames = tiles.map((frame) => (frame ? this.#describe(frame, place(frame), opacity) : BLANK))
    if (frames.every((frame) => frame === BLANK)) return 0
    let end = 0
    const ends: number[] = []
    for (const { duration } of animation) {
      end += Math.max(0, duration)
      ends.push(end)
    }
    if (frames.length > 1 && end > 0) this.#animations.push({ entry: this.count, frames, ends, shown: 0 })
    this.#time = -1
    this.#write(this.count, frames[0])
    return this.count++
  }

  /** Rewrites the entries of animated tiles, so that no cell has to change. */
  animate(milliseconds: number): void {
    if (milliseconds === this.#time) return
    this.#time = milliseconds
    for (let i = 0; i < this.#animations.length; i++) {
      const animation = this.#animations[i]
      const { ends } = animation
      const within = milliseconds % ends[ends.length - 1]
      let frame = 0
      while (ends[frame] <= within) frame++
      if (frame === animation.shown) continue
      animation.shown = frame
      this.#write(animation.entry, animation.frames[frame])
    }
  }

  clear(): void {
    this.count = 1
    this.#animations.length = 0
  }

  dispose(): void {
    this.uniform.value.dispose()
  }

  #describe(tile: GridTile, { a, b, c, d, x, y }: TilePlacement, opacity: number): Float32Array {
    const place = this.sheets.placeOf(tile.image)
    // The image may have shrunk since the tileset was saved.
    const whole = this.sheets.sizeOf(tile.image)
    const width = Math.min(tile.width, whole.width - tile.x)
    const height = Math.min(tile.height, whole.height - tile.y)
    if (!place || width <= 0 || height <= 0 || tile.x < 0 || tile.y < 0) return BLANK
    return Float32Array.of(place.x + tile.x, place.y + tile.y, width, height, a, b, c, d, x, y, place.sheet, opacity)
  }

  #write(entry: number, values: Float32Array): void {
    const { uniform } = this
    const { data, height } = uniform.value.image
    if (entry >= height * ENTRIES_PER_ROW) {
      uniform.value.dispose()
      uniform.value = textureOf(height * 2)
      uniform.value.image.data!.set(data!)
    }
    uniform.value.image.data!.set(values, entry * ENTRY_SIZE)
    uniform.value.needsUpdate = true
  }
}

function textureOf(rows: number): DataTexture {
  const data = new Float32Array(rows * ENTRIES_PER_ROW * ENTRY_SIZE)
  return new DataTexture(data, ENTRIES_PER_ROW * TEXELS_PER_ENTRY, rows, RGBAFormat, FloatType)
}
