import { MathUtils, type Vector2 } from 'three'
import type { SpriteFrame } from '#core/formats.js'
import type { SpriteExtras } from './sprite-extras.js'
import { BORDERS, EXTRAS_SIZE, REPEAT, SIZE, TILE_OFFSET } from './sprite-layout.js'

/** How a frame fills a sprite along one axis, from the left or from the top. Lengths are in pixels. */
class AxisFit {
  size = 0
  whole = 0
  low = 0
  high = 0
  /** How many times what is between the borders fits, or 0 for as often as it does at its own size. */
  repeat = 1
  offset = 0

  /** The place in the untrimmed frame that shows at a share of the sprite's length. */
  toFrame(share: number): number {
    const { size, whole } = this
    const inFrame = Math.min(1, whole / (this.low + this.high))
    const low = this.low * inFrame
    const high = this.high * inFrame
    const fit = Math.min(1, size / (low + high))
    const point = share * size
    if (point < low * fit) return point / fit
    if (point > size - high * fit) return whole - (size - point) / fit
    const inner = Math.max(0.01, whole - low - high)
    const density = this.repeat === 0 ? 1 : (this.repeat * inner) / Math.max(1e-6, size - low - high)
    return low + MathUtils.euclideanModulo((point - low * fit - this.offset) * density, inner)
  }
}

/** How a frame fills a sprite through its size, borders and tiling, worked out as the shaders do. */
export class FrameFit {
  readonly x = new AxisFit()
  readonly y = new AxisFit()

  get hasBorders(): boolean {
    return this.x.low + this.x.high + this.y.low + this.y.high > 0
  }

  read(extras: SpriteExtras, index: number, frame: SpriteFrame): void {
    const { data } = extras.floats
    const at = extras.rows[index] * EXTRAS_SIZE
    const { x, y } = this
    const isGiven = data[at + BORDERS] >= 0
    x.whole = frame.width
    y.whole = frame.height
    x.size = data[at + SIZE] < 0 ? frame.width : data[at + SIZE]
    y.size = data[at + SIZE + 1] < 0 ? frame.height : data[at + SIZE + 1]
    x.low = isGiven ? data[at + BORDERS] : (frame.borders?.left ?? 0)
    y.low = isGiven ? data[at + BORDERS + 1] : (frame.borders?.top ?? 0)
    x.high = isGiven ? data[at + BORDERS + 2] : (frame.borders?.right ?? 0)
    y.high = isGiven ? data[at + BORDERS + 3] : (frame.borders?.bottom ?? 0)
    x.repeat = data[at + REPEAT]
    y.repeat = data[at + REPEAT + 1]
    x.offset = data[at + TILE_OFFSET]
    y.offset = -data[at + TILE_OFFSET + 1]
  }

  /**
   * Turns `point` from shares of the sprite, from its bottom left, into pixels within the frame's region. Says whether it is
   * in there, and not in the trimmed edge.
   */
  toRegion(point: Vector2, { region, rotated, offset }: SpriteFrame): boolean {
    const x = this.x.toFrame(point.x) - offset.x
    const y = this.y.toFrame(1 - point.y) - offset.y
    if (rotated) point.set(region.width - y, x)
    else point.set(x, y)
    return point.x >= 0 && point.x < region.width && point.y >= 0 && point.y < region.height
  }
}
