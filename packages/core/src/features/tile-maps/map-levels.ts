import type { Vec2, Vec3 } from '../../engine.js'
import type { LdtkLevel } from '../../formats.js'

/** A level of an LDtk project, in pixels with Y up. */
export interface MapLevel extends Omit<LdtkLevel, 'x' | 'y' | 'width' | 'height'> {
  /** Its top left corner in its world. A `TileMap` at this position lies beside its neighbours as in the editor. */
  readonly position: Readonly<Vec3>
  /** Its width and height. */
  readonly size: Readonly<Vec2>
}

export function toMapLevel({ x, y, width, height, ...rest }: LdtkLevel): MapLevel {
  return { ...rest, position: { x, y: 0 - y, z: 0 }, size: { x: width, y: height } }
}
