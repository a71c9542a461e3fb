/**
 * Turns the velocity that a character wants into a course along the surface that it met. Each surface starts from what
 * it wants, not from the last course, so a corner holds it still instead of passing it from side to side.
 */
export class Slide {
  /** What floors and walls have left of its velocity. */
  wishX = 0
  wishY = 0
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
    this.courseX = this.velocityX = this.wishX
    this.courseY = this.velocityY = this.wishY
  }

  stop(): void {
    this.wishX = this.wishY = 0
    this.start()
  }

  /** It keeps its horizontal speed, and gravity does not slide it down. */
  alongFloor(): void {
    this.wishY = Math.max(0, this.wishY)
    this.start()
    const rise = (-this.wishX * this.normalX) / this.normalY
    this.courseY = this.wishY > 0 ? Math.max(rise, this.wishY) : rise
  }

  /** Of a wall, or of a slope that is too steep. Running at it neither climbs it nor slows a fall. */
  alongSteep(): void {
    const { normalX, normalY } = this
    const leeway = (Math.max(0, this.wishY) * normalY) / Math.abs(normalX)
    if (this.wishX * normalX < 0 && Math.abs(this.wishX) > leeway) this.wishX = Math.sign(this.wishX) * leeway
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
    const into = Math.min(0, this.wishX * this.normalX + this.wishY * this.normalY)
    this.courseX = this.wishX - this.normalX * into
    this.courseY = this.wishY - this.normalY * into
  }
}
