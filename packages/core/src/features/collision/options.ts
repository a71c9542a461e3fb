import { checkOption, type Vec3, type WorldOptions } from '../../engine.js'

/** A plane that 2D colliders can live on. */
export type CollisionPlane = 'xy' | 'xz'

declare module '../../engine.js' {
  interface WorldOptions {
    /**
     * The plane that 2D colliders live on. On `'xz'`, the ground of a 3D game, the x and y of a collider's `size`,
     * `points` and `offset` run along x and z. Default `'xy'`.
     */
    readonly collisionPlane?: CollisionPlane | undefined
    /** What pulls on rigid bodies, in units per second squared. It is not saved. Default `[0, -9.81, 0]`. */
    readonly gravity?: readonly number[] | Readonly<Partial<Vec3>> | undefined
  }
}

/** Gives those that a save depends on, or throws for an unknown plane. `gravity` is checked when 3D physics starts. */
export function checkCollisionOptions({ collisionPlane = 'xy' }: WorldOptions): { collisionPlane: CollisionPlane } {
  checkOption('collisionPlane', collisionPlane, collisionPlane === 'xy' || collisionPlane === 'xz', '"xy" or "xz"')
  return { collisionPlane }
}
