// These loops run over every pixel of every new glyph, so they work on plain arrays.

/** The numbers of a segment: its start, the way from there to its end, and one over its squared length. */
const SEGMENT_SIZE = 5

/**
 * For each pixel of a picture, the distance in pixels to the edge of its ink: above zero outside, and below zero inside.
 * The edge is traced as short segments, placed within pixels by their alpha. Two sweeps then hand each pixel the nearest
 * segment that its neighbours know.
 */
export function distanceField(rgba: Uint8ClampedArray, width: number, height: number): Float32Array {
  const segments: number[] = []
  const nearest = new Int32Array(width * height).fill(-1)
  const squares = new Float32Array(width * height).fill((width + height) ** 2)

  function offer(x: number, y: number, segment: number): void {
    const pixel = y * width + x
    if (segment < 0 || segment === nearest[pixel]) return
    const dx = x - segments[segment]
    const dy = y - segments[segment + 1]
    const wayX = segments[segment + 2]
    const wayY = segments[segment + 3]
    const along = Math.max(0, Math.min(1, (dx * wayX + dy * wayY) * segments[segment + 4]))
    const offX = dx - along * wayX
    const offY = dy - along * wayY
    const square = offX * offX + offY * offY
    if (square >= squares[pixel]) return
    squares[pixel] = square
    nearest[pixel] = segment
  }

  /** Hands segments on along a row, from the row before it and then from either side. */
  function sweep(y: number, before: number): void {
    for (let x = 0; x < width; x++) {
      offer(x, y, nearest[before * width + x])
      if (x > 0) offer(x, y, nearest[y * width + x - 1])
    }
    for (let x = width - 2; x >= 0; x--) offer(x, y, nearest[y * width + x + 1])
  }

  traceEdge(rgba, width, height, (x, y, [startX, startY, endX, endY]) => {
    const wayX = endX - startX
    const wayY = endY - startY
    const segment = segments.push(startX, startY, wayX, wayY, 1 / (wayX * wayX + wayY * wayY + 1e-12)) - SEGMENT_SIZE
    for (let row = Math.max(0, y - 1); row < Math.min(height, y + 3); row++) {
      for (let column = Math.max(0, x - 1); column < Math.min(width, x + 3); column++) offer(column, row, segment)
    }
  })
  for (let y = 1; y < height; y++) sweep(y, y - 1)
  for (let y = height - 2; y >= 0; y--) sweep(y, y + 1)
  for (let pixel = 0; pixel < squares.length; pixel++) {
    squares[pixel] = Math.sqrt(squares[pixel]) * (rgba[pixel * 4 + 3] > 127 ? -1 : 1)
  }
  return squares
}

/** Marching squares: visits each square of four pixels that the edge crosses, with the two ends of the edge in it. */
function traceEdge(
  rgba: Uint8ClampedArray,
  width: number,
  height: number,
  visit: (x: number, y: number, ends: number[]) => void,
): void {
  const crossings: number[] = []

  /** Between a pixel and the next to the right or below. Their ink adds up to how far the edge is from the inner one. */
  function cross(x: number, y: number, right: number, down: number): void {
    const first = rgba[(y * width + x) * 4 + 3]
    const second = rgba[((y + down) * width + x + right) * 4 + 3]
    if (first > 127 === second > 127) return
    const fromInner = (first + second) / 255 - 0.5
    const share = first > 127 ? fromInner : 1 - fromInner
    crossings.push(x + right * share, y + down * share)
  }

  for (let y = 0; y < height - 1; y++) {
    for (let x = 0; x < width - 1; x++) {
      const at = (y * width + x) * 4 + 3
      const inside =
        (rgba[at] >> 7) + (rgba[at + 4] >> 7) + (rgba[at + width * 4] >> 7) + (rgba[at + width * 4 + 4] >> 7)
      if (inside === 0 || inside === 4) continue
      cross(x, y, 1, 0)
      cross(x + 1, y, 0, 1)
      cross(x, y + 1, 1, 0)
      cross(x, y, 0, 1)
      while (crossings.length > 0) visit(x, y, crossings.splice(0, 4))
    }
  }
}
