// Tests on the boxes at `p` and `q` of a flat array: min x, min y, max x, max y. They give 1 or 0 and never branch,
// because they run on thousands of pairs, and the processor would mispredict the outcomes.

/** `Math.max` without its branches, to within a rounding error. */
export const larger = (a: number, b: number): number => (a + b + Math.abs(a - b)) / 2

/** Whether two boxes overlap or touch. */
export function boxesTouch(boxes: Float64Array, p: number, q: number): number {
  return (
    +(boxes[p] <= boxes[q + 2]) &
    +(boxes[q] <= boxes[p + 2]) &
    +(boxes[p + 1] <= boxes[q + 3]) &
    +(boxes[q + 1] <= boxes[p + 3])
  )
}

/** Whether two shapes overlap. Each is its box or, where `roundP` or `roundQ` is 1, the circle in that box. */
export function simpleShapesOverlap(boxes: Float64Array, p: number, q: number, roundP: number, roundQ: number): number {
  const isNear =
    +(boxes[p] < boxes[q + 2]) &
    +(boxes[q] < boxes[p + 2]) &
    +(boxes[p + 1] < boxes[q + 3]) &
    +(boxes[q + 1] < boxes[p + 3])
  const widthP = boxes[p + 2] - boxes[p]
  const widthQ = boxes[q + 2] - boxes[q]
  // A circle counts as its centre with a radius added. These are twice the gaps between the boxes or centres, and
  // adding the absolute value clamps them at zero.
  const x =
    Math.abs(boxes[p] - boxes[q] + (boxes[p + 2] - boxes[q + 2])) - widthP * (1 - roundP) - widthQ * (1 - roundQ)
  const y =
    Math.abs(boxes[p + 1] - boxes[q + 1] + (boxes[p + 3] - boxes[q + 3])) -
    (boxes[p + 3] - boxes[p + 1]) * (1 - roundP) -
    (boxes[q + 3] - boxes[q + 1]) * (1 - roundQ)
  const gapX = x + Math.abs(x)
  const gapY = y + Math.abs(y)
  const reach = 2 * (widthP * roundP + widthQ * roundQ)
  return isNear & (+(gapX * gapX + gapY * gapY < reach * reach) | (1 ^ (roundP | roundQ)))
}
