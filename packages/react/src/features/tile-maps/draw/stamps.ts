import { DataTexture, FloatType, RGBAFormat } from 'three'
import type { GridTile, TilePlacement } from '#core/features/tile-maps/grid-tiles.js'
import type { TileSheets } from './tile-sheets.js'

export const STAMPS_PER_ROW = 256
/** Three texels: the region of the sheet; a, b, c and d of the placement; its x and y, the sheet and the opacity. */
const STAMP_SIZE = 12
const BLANK = /* @__PURE__ */ new Float32Array(STAMP_SIZE)

interface Animation {
  readonly stamp: number
  readonly frames: Float32Array[]
  /** When each frame ends, in milliseconds. */
  readonly ends: number[]
  shown: number
}

/** The pictures that a layer's quads show: each a tile, placed in some way. Stamp 0 is nothing. */
export class Stamps {
  readonly uniform = { value: textureOf(1) }
  count = 1
  readonly #animations: Animation[] = []
  #time = -1

  constructor(private readonly sheets: TileSheets) {}

  get isAnimated(): boolean {
    return this.#animations.length > 0
  }

  /** Gives the new stamp, or 0 if there is nothing to show. */
  add(gid: number, place: (tile: GridTile) => TilePlacement, opacity: number = 1): number {
    const tile = this.sheets.tileOf(gid)
    if (!tile) return 0
    const animation = tile.data?.animation ?? []
    const tiles = animation.length ? animation.map(({ id }) => this.sheets.tileOf(tile.tileset.firstGid + id)) : [tile]
    const frames = tiles.map((frame) => (frame ? this.#describe(frame, place(frame), opacity) : BLANK))
    if (frames.every((frame) => frame === BLANK)) return 0
    let end = 0
    const ends = animation.map(({ duration }) => (end += Math.max(0, duration)))
    if (frames.length > 1 && end > 0) this.#animations.push({ stamp: this.count, frames, ends, shown: 0 })
    this.#time = -1
    this.#write(this.count, frames[0])
    return this.count++
  }

  /** Changes what the animated stamps show, so that no cell has to change. */
  animate(milliseconds: number): void {
    if (milliseconds === this.#time) return
    this.#time = milliseconds
    for (let i = 0; i < this.#animations.length; i++) {
      const animation = this.#animations[i]
      const { ends } = animation
      const within = milliseconds % ends[ends.length - 1]
      let frame = 0
      while (ends[frame] <= within) frame++
      if (frame !== animation.shown) this.#write(animation.stamp, animation.frames[(animation.shown = frame)])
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
    const [width, height] = [Math.min(tile.width, whole.width - tile.x), Math.min(tile.height, whole.height - tile.y)]
    if (!place || width <= 0 || height <= 0 || tile.x < 0 || tile.y < 0) return BLANK
    return Float32Array.of(place.x + tile.x, place.y + tile.y, width, height, a, b, c, d, x, y, place.sheet, opacity)
  }

  #write(stamp: number, values: Float32Array): void {
    const { uniform } = this
    const { data, height } = uniform.value.image
    if (stamp >= height * STAMPS_PER_ROW) {
      uniform.value.dispose()
      uniform.value = textureOf(height * 2)
      uniform.value.image.data!.set(data!)
    }
    uniform.value.image.data!.set(values, stamp * STAMP_SIZE)
    uniform.value.needsUpdate = true
  }
}

function textureOf(rows: number): DataTexture {
  const data = new Float32Array(rows * STAMPS_PER_ROW * STAMP_SIZE)
  return new DataTexture(data, STAMPS_PER_ROW * 3, rows, RGBAFormat, FloatType)
}
