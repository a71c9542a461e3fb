/**
 * Turns the velocity that a character wants into a course along the surface that it hit. Each surface starts from the
 * wanted velocity, not from the last course, so a corner holds the character still instead of bouncing it from side to
 * side.
 */
export class Slide {
  /** The character's velocity, less what floors and walls have taken from it. */
  wantedX = 0
  wantedY = 0
  /** The velocity that the character moves at. */
  courseX = 0
  courseY = 0
  /** The velocity that is written back to the component. It leaves out the rise and fall of the ground. */
  velocityX = 0
  velocityY = 0
  /** Input: the normal of the surface. */
  normalX = 0
  normalY = 0

  /** Sets the course to the wanted velocity. */
  start(): void {
    this.courseX = this.velocityX = this.wantedX
    this.courseY = this.velocityY = this.wantedY
  }

  stop(): void {
    this.wantedX = this.wantedY = 0
    this.start()
  }

  /**
   * Turns the wanted velocity away from a surface that moves at `surfaceSpeed` along its normal. Gives false, and does
   * nothing, unless the character is closing on it.
   */
  bounce(restitution: number, surfaceSpeed: number): boolean {
    const { normalX, normalY } = this
    const closing = surfaceSpeed - (this.wantedX * normalX + this.wantedY * normalY)
    if (!(closing > 0)) return false
    this.wantedX += normalX * closing * (1 + restitution)
    this.wantedY += normalY * closing * (1 + restitution)
    this.start()
    return true
  }

  /** Keeps the velocity of a bounce, but stays on the surface for the rest of the tick. */
  holdToSurface(): void {
    const away = this.courseX * this.normalX + this.courseY * this.normalY
    this.courseX -= this.normalX * away
    this.courseY -= this.normalY * away
  }

  /** Along a floor, the character keeps its horizontal speed, and gravity does not slide it down. */
  alongFloor(): void {
    this.wantedY = Math.max(0, this.wantedY)
    this.start()
    const rise = (-this.wantedX * this.normalX) / this.normalY
    this.courseY = this.wantedY > 0 ? Math.max(rise, this.wantedY) : rise
  }

  /** Along a wall or a slope that is too steep. Running at one neither climbs it nor slows a fall. */
  alongSteep(): void {
    const { normalX, normalY } = this
    const maxSpeedX = (Math.max(0, this.wantedY) * normalY) / Math.abs(normalX)
    if (this.wantedX * normalX < 0 && Math.abs(this.wantedX) > maxSpeedX)
      this.wantedX = Math.sign(this.wantedX) * maxSpeedX
    this.start()
    this.#project()
  }

  /** Along a ceiling, or any surface in a top-down game. */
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
