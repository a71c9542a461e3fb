import type { Vector3 } from 'three'

/** A camera arm: the offset from the point that a camera looks at to the camera, in spherical coordinates. */
export class Arm {
  /** Radians about +Y; at 0 the camera is on the +Z side. */
  yaw = 0
  /** Radians above the horizontal. */
  pitch = 0
  length = 0

  set(yaw: number, pitch: number, length: number): this {
    this.yaw = yaw
    this.pitch = pitch
    this.length = length
    return this
  }

  copy({ yaw, pitch, length }: Arm): this {
    return this.set(yaw, pitch, length)
  }

  /** Straight up and down count as a yaw of 0. */
  setFromVector({ x, y, z }: Vector3): this {
    const horizontal = Math.sqrt(x * x + z * z)
    this.length = Math.sqrt(horizontal * horizontal + y * y)
    this.yaw = horizontal > this.length * 1e-9 ? Math.atan2(x, z) : 0
    this.pitch = Math.atan2(y, horizontal)
    return this
  }

  toVector(out: Vector3): Vector3 {
    const horizontal = Math.cos(this.pitch) * this.length
    out.x = Math.sin(this.yaw) * horizontal
    out.y = Math.sin(this.pitch) * this.length
    out.z = Math.cos(this.yaw) * horizontal
    return out
  }
}
