import type { Vector3 } from 'three'

/** The way from a point to a camera that looks at it. */
export class Arm {
  /** Radians about +Y; at 0 the camera is on the +Z side. */
  yaw = 0
  /** Radians above the horizontal. */
  pitch = 0
  length = 0

  /** Straight up and down count as a yaw of 0. */
  setFromVector({ x, y, z }: Vector3): this {
    const level = Math.sqrt(x * x + z * z)
    this.length = Math.sqrt(level * level + y * y)
    this.yaw = level > this.length * 1e-9 ? Math.atan2(x, z) : 0
    this.pitch = Math.atan2(y, level)
    return this
  }

  toVector(out: Vector3): Vector3 {
    const level = Math.cos(this.pitch) * this.length
    out.x = Math.sin(this.yaw) * level
    out.y = Math.sin(this.pitch) * this.length
    out.z = Math.cos(this.yaw) * level
    return out
  }
}
