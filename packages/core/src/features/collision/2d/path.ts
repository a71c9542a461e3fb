/** A moving box: its bounds at time 0, and how far it moves per unit of time until its end. */
export class Path {
  minX = 0
  minY = 0
  maxX = 0
  maxY = 0
  moveX = 0
  moveY = 0
  private end = 0
  // The bounds of all that it passes.
  private left = 0
  private bottom = 0
  private right = 0
  private top = 0

  /** Call it after setting the other fields, and again to shorten the path. */
  endAt(end: number): void {
    const { moveX, moveY } = this
    this.end = end
    this.left = moveX < 0 ? this.minX + moveX * end : this.minX
    this.right = moveX > 0 ? this.maxX + moveX * end : this.maxX
    this.bottom = moveY < 0 ? this.minY + moveY * end : this.minY
    this.top = moveY > 0 ? this.maxY + moveY * end : this.maxY
  }

  /** Whether it hits the box at `at`. */
  crosses(boxes: readonly number[], at: number): boolean {
    // One branch for the four tests, since most boxes fail one of them, and which is too random to predict.
    const isNear =
      +(boxes[at] <= this.right) &
      +(boxes[at + 2] >= this.left) &
      +(boxes[at + 1] <= this.top) &
      +(boxes[at + 3] >= this.bottom)
    return isNear === 1 && this.#crossesNear(boxes, at)
  }

  #crossesNear(boxes: readonly number[], at: number): boolean {
    let from = 0
    let to = this.end
    for (let axis = 0; axis < 2; axis++) {
      const move = axis === 0 ? this.moveX : this.moveY
      if (move === 0) continue
      const low = boxes[at + axis] - (axis === 0 ? this.maxX : this.maxY)
      const high = boxes[at + axis + 2] - (axis === 0 ? this.minX : this.minY)
      from = Math.max(from, (move > 0 ? low : high) / move)
      to = Math.min(to, (move > 0 ? high : low) / move)
    }
    return from <= to
  }
}
