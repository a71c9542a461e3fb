import type { TiledPoint } from '../../formats.js'
import type { WorldInternals } from '../../kernel/world/world.js'
import type { Solid } from './solids.js'

/** A point or a size. */
type Pair = readonly [x: number, y: number]

/** The props of a 2D `Collider`, to spread into one. Lengths are the map's pixels. */
export interface MapColliderProps {
  /** The simplest that fits. */
  readonly shape: 'rect' | 'circle' | 'polygon'
  /** The full width and height of a `rect`. */
  readonly size?: Pair
  /** Of a `circle`. */
  readonly radius?: number
  /** The corners of a `polygon`, from its centre. */
  readonly points?: readonly Pair[]
  /** From the object's centre to the shape's, where they differ. */
  readonly offset?: Pair
  /** Set where Tiled gives a `oneWay` property that is true. */
  readonly oneWay?: boolean
}

/** How what a map makes is turned, so that 2D shapes lie in the map on either collision plane. */
export interface MapPlane {
  /** About X. On the ground, it stands a child of the map upright, with its Z down the map. */
  readonly tilt: number
  /** Which way a Collider's y counts Tiled's. */
  readonly down: 1 | -1
}

export function planeOf(world: WorldInternals): MapPlane {
  return world.options.collisionPlane === 'xz' ? { tilt: Math.PI / 2, down: 1 } : { tilt: 0, down: -1 }
}

export const pairOf = ({ x, y }: TiledPoint, { down }: MapPlane): Pair => [x, y * down + 0]

/** One list for all the cells with a shape, which physics then cuts into convex parts only once. */
const converted = /* @__PURE__ */ new WeakMap<object, readonly Pair[]>()

/** For an entity at the centre of the solid's box. */
export function colliderProps(solid: Solid, plane: MapPlane): MapColliderProps {
  const { shape, corners, minX, minY, maxX, maxY } = solid
  const oneWay = solid.oneWay ? { oneWay: true } : undefined
  if (shape === 'circle') return { shape, radius: (maxX - minX) / 2, ...oneWay }
  if (!corners) return { shape, size: [maxX - minX, maxY - minY], ...oneWay }
  const points = converted.get(corners) ?? corners.map((corner) => pairOf(corner, plane))
  converted.set(corners, points)
  return { shape, points, ...oneWay }
}
