import type { World } from '../../engine.js'
import type { TiledPoint } from '../../formats.js'
import type { Solid } from './solids.js'

/** A point or a size. */
type Pair = readonly [x: number, y: number]

/** The props of a 2D `Collider`, to spread into one. Lengths are the map's pixels. */
export interface MapColliderProps {
  /** The simplest shape that fits the outline. */
  readonly shape: 'rect' | 'circle' | 'polygon'
  /** The full width and height of a `rect`. */
  readonly size?: Pair
  /** The radius of a `circle`. */
  readonly radius?: number
  /** The corners of a `polygon`, from its centre. */
  readonly points?: readonly Pair[]
  /** From the object's centre to the shape's, where they differ. */
  readonly offset?: Pair
  /** Set where Tiled gives a `oneWay` property that is true. */
  readonly oneWay?: boolean
}

/** How a map's colliders and objects are turned, so that their 2D shapes lie in the map on either collision plane. */
export interface MapPlane {
  /** Radians about X. On the xz plane the map lies flat, and this stands its children upright again. */
  readonly tilt: number
  /** The sign of a Collider's y for a step down the map. */
  readonly down: 1 | -1
}

export function planeOf(world: World): MapPlane {
  return world.options.collisionPlane === 'xz' ? { tilt: Math.PI / 2, down: 1 } : { tilt: 0, down: -1 }
}

/** A point of Tiled's as a `Collider` takes it. `+ 0` turns -0 into 0. */
export const pairOf = ({ x, y }: TiledPoint, { down }: MapPlane): Pair => [x, y * down + 0]

/** Cells with the same polygon share one list of points, so that collision cuts it into convex parts only once. */
const converted = /* @__PURE__ */ new WeakMap<object, readonly Pair[]>()

/** The props that give a solid's shape to an entity at the centre of the solid's box. */
export function colliderProps(solid: Solid, plane: MapPlane): MapColliderProps {
  const { shape, corners, minX, minY, maxX, maxY } = solid
  const oneWay = solid.oneWay ? { oneWay: true } : undefined
  if (shape === 'circle') return { shape, radius: (maxX - minX) / 2, ...oneWay }
  if (!corners) return { shape, size: [maxX - minX, maxY - minY], ...oneWay }
  const points = converted.get(corners) ?? corners.map((corner) => pairOf(corner, plane))
  converted.set(corners, points)
  return { shape, points, ...oneWay }
}
