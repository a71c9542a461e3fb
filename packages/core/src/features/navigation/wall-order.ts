import type { Outline } from './outline.js'

/** Whether the highest bit of `a` is below that of `b`. */
const isFiner = (a: number, b: number): boolean => Math.clz32(a) > Math.clz32(b)

/**
 * Orders outlines along a Z-order curve, so that a tree can be built over them without sorting again. Ties between
 * equal paths go by this order, so it must not depend on the order in which the level was built.
 */
export function alongCurve(a: Outline, b: Outline): number {
  const byColumn = isFiner(a.row ^ b.row, a.column ^ b.column)
  if (byColumn) return a.column - b.column
  if (a.row !== b.row) return a.row - b.row
  for (let i = 0; i < a.corners.length && i < b.corners.length; i++) {
    if (a.corners[i] !== b.corners[i]) return a.corners[i] - b.corners[i]
  }
  return a.corners.length - b.corners.length
}

/**
 * Where the curve makes its longest jump, between `first` and `end`. `cells` has the column and row of each outline.
 */
export function splitOf(cells: Int32Array, first: number, end: number): number {
  const columns = cells[first * 2] ^ cells[end * 2 - 2]
  const lines = cells[first * 2 + 1] ^ cells[end * 2 - 1]
  if ((columns | lines) === 0) return (first + end) >> 1
  const axis = isFiner(lines, columns) ? 0 : 1
  const bit = 1 << (31 - Math.clz32(columns | lines))
  let low = first
  let high = end - 1
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (cells[middle * 2 + axis] & bit) high = middle
    else low = middle
  }
  return high
}
