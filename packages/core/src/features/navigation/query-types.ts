import type { Target, Vec3 } from '../../engine.js'
import type { Mask } from '../collision/index.js'

/** Whom a query is for. By default that is an agent with no collider and the default fields. */
export interface NavQueryOptions {
  /** A `NavAgent` to take the size and layers from, in place of those below. Default: the first place, if it is one. */
  readonly agent?: Target | undefined
  /** As for a `NavAgent`, in world units. Default 0.5. */
  readonly radius?: number | undefined
  /** In 3D, as for a `NavAgent`. Default 3.6 radii. */
  readonly height?: number | undefined
  /** In 3D, as for a `NavAgent`. Default: the radius. */
  readonly stepHeight?: number | undefined
  /** The layers of the colliders that count. Default: all. */
  readonly blockedBy?: Mask | undefined
}

/** The options of `randomNavPoint`. */
export interface RandomNavPointOptions extends NavQueryOptions {
  /** Gives numbers from 0 up to 1. The default is `world.random`, so give another for what is only for show. */
  readonly random?: (() => number) | undefined
}

/** What `findPath` gives. */
export interface NavPath {
  /** Its start, its corners and its end, in world space. In 3D they are on the floor, which may bend between them. */
  points: Vec3[]
  /** The sum of the distances between its points. */
  length: number
  /** Whether it gets to the goal, or beside a goal that is against a wall. Otherwise it ends as near as it can. */
  reachable: boolean
}

/** Whom a query is for, checked: the entity index of an agent, or else -1 and the fields, in which 0 is the default. */
export interface Asker {
  readonly index: number
  readonly radius: number
  readonly height: number
  readonly stepHeight: number
  readonly blockedBy: Mask
}

/** The queries, as the 2D and the 3D side each answer them. */
export interface NavQueries {
  path(asker: Asker, from: Vec3, to: Vec3): Omit<NavPath, 'length'> | undefined
  nearest(asker: Asker, point: Vec3): Vec3 | undefined
  random(asker: Asker, centre: Vec3, distance: number, random: () => number): Vec3 | undefined
}
