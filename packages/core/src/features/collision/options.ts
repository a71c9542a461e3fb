import { axisOf, checkOption, type Vec3, type WorldOptions } from '../../engine.js'

/** A plane that 2D colliders can live on. */
export type CollisionPlane = 'xy' | 'xz'

declare module '../../engine.js' {
  interface WorldOptions {
    /**
     * The plane that 2D colliders live on. On `'xz'`, the ground of a 3D game, the x and y of a collider's `size`,
     * `points` and `offset` run along x and z. Default `'xy'`.
     */
    readonly collisionPlane?: CollisionPlane | undefined
    /**
     * The scale of the game for rigid bodies, such as 50 for one in pixels. The default `gravity` follows it, as do the
     * gap at which bodies touch, the speed at which they sleep and how hard characters push. It is not saved.
     *
     * The default is 1, but 50 for a 2D game that seems to be in pixels. That is one with a `gravity` of 100 or more or,
     * where it gives none, one whose level starts with rigid bodies that are mostly 6 units thick or more.
     */
    readonly unitsPerMeter?: number | undefined
    /**
     * What pulls on rigid bodies, in units per second squared. 2D ones feel the part of it that lies in their plane. It
     * is not saved. Default: 9.81 metres along -y.
     */
    readonly gravity?: readonly number[] | Readonly<Partial<Vec3>> | undefined
  }
}

/** Gives those that a save depends on, or throws for an unknown plane. `gravity` is checked when Rapier starts. */
export function checkCollisionOptions({ collisionPlane = 'xy', unitsPerMeter = 1 }: WorldOptions): {
  collisionPlane: CollisionPlane
} {
  checkOption('collisionPlane', collisionPlane, collisionPlane === 'xy' || collisionPlane === 'xz', '"xy" or "xz"')
  const isScale = typeof unitsPerMeter === 'number' && unitsPerMeter >= 1e-3 && unitsPerMeter <= 1e6
  checkOption('unitsPerMeter', unitsPerMeter, isScale, 'a number from 0.001 to 1,000,000, such as 50 for pixels')
  return { collisionPlane }
}

/** Throws for a `gravity` that is no vector. */
export function gravityOf({ gravity }: WorldOptions, unitsPerMeter: number): Vec3 {
  if (gravity === undefined) return { x: 0, y: -9.81 * unitsPerMeter, z: 0 }
  const isObject = typeof gravity === 'object' && gravity !== null
  const [x, y, z] = ['x', 'y', 'z'].map((axis, i) => (isObject ? (axisOf(gravity, axis, i) ?? 0) : NaN)) as number[]
  checkOption('gravity', JSON.stringify(gravity), [x, y, z].every(Number.isFinite), 'a vector, such as [0, -9.81, 0]')
  return { x, y, z }
}
