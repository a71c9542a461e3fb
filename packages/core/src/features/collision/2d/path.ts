/** A moving box: its bounds at time 0, and how far it moves per unit of time until `end`. */
export interface Path {
  readonly minX: number
  readonly minY: number
  readonly maxX: number
  readonly maxY: number
  readonly moveX: number
  readonly moveY: number
  end: number
}

/** Whether a moving box hits the box at `at`. */
export function crosses(path: Path, boxes: ArrayLike<number>, at: number): boolean {
  let from = 0
  let to = path.end
  for (let axis = 0; axis < 2; axis++) {
    const move = axis === 0 ? path.moveX : path.moveY
    const low = boxes[at + axis] - (axis === 0 ? path.maxX : path.maxY)
    const high = boxes[at + axis + 2] - (axis === 0 ? path.minX : path.minY)
    if (move === 0) {
      if (low > 0 || high < 0) return false
    } else {
      from = Math.max(from, (move > 0 ? low : high) / move)
      to = Math.min(to, (move > 0 ? high : low) / move)
    }
  }
  return from <= to
}
