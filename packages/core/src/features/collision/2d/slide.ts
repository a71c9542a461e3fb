/**
 * Turns the velocity that a character wants into a course along the surface that it met. Each surface starts from what
 * it wants, not from the last course, so a corner holds it still instead of passing it from side to side.
 */
export class Slide {
  /** What floors and walls have left of its velocity. */
  wantedX = 0
  wantedY = 0
  /** The velocity that it moves at. */
  courseX = 0
  courseY = 0
  /** The velocity that the game gets back. The rise and fall of the ground are no part of it. */
  velocityX = 0
  velocityY = 0
  /** Input: the surface. */
  normalX = 0
  normalY = 0

  /** Sets out as it wishes. */
  start(): void {
    this.courseX = this.velocityX = this.wantedX
    this.courseY = this.velocityY = this.wantedY
  }

  stop(): void {
    this.wantedX = this.wantedY = 0
    this.start()
  }

  /** It keeps its horizontal speed, and gravity does not slide it down. */
  alongFloor(): void {
    this.wantedY = Math.max(0, this.wantedY)
    this.start()
    const rise = (-this.wantedX * this.normalX) / this.normalY
    this.courseY = this.wantedY > 0 ? Math.max(rise, this.wantedY) : rise
  }

  /** Of a wall, or of a slope that is too steep. Running at it neither climbs it nor slows a fall. */
  alongSteep(): void {
    const { normalX, normalY } = this
    const maxSpeedX = (Math.max(0, this.wantedY) * normalY) / Math.abs(normalX)
    if (this.wantedX * normalX < 0 && Math.abs(this.wantedX) > maxSpeedX)
      this.wantedX = Math.sign(this.wantedX) * maxSpeedX
    this.start()
    this.#project()
  }

  /** Of a ceiling, or of anything seen from above. */
  alongSmooth(): void {
    this.#project()
    this.velocityX = this.courseX
    this.velocityY = this.courseY
  }

  #project(): void {
    const into = Math.min(0, this.wantedX * this.normalX + this.wantedY * this.normalY)
    this.courseX = this.wantedX - this.normalX * into
    this.courseY = this.wantedY - this.normalY * into
  }
}
