import { cos, tan } from '../../../engine.js'
import type { Mask } from '../../collision/index.js'
import type { Bounds } from './obstacle.js'

/** The side of a tile, in cells. */
export const TILE_CELLS = 48
const CELLS_PER_RADIUS = 4
/** In units. Smaller cells would make too many tiles of a level in metres. */
const MIN_CELL = 1 / 32
/** In radians. A ramp at exactly the steepest slope must not fail by a rounding error. */
const SLOPE_MARGIN = 0.005
/** In radians. On steeper slopes, a wall could not be told from the rise between two cells. */
const MAX_SLOPE = 1.2

/** What decides where an agent can go. Agents that agree in it share a mesh. */
export interface Profile {
  radius: number
  height: number
  stepHeight: number
  maxSlope: number
  mask: Mask
  /** The height of an endless floor, for agents that have no collider below them. */
  ground: number | undefined
}

/** A range of tiles, with both ends included. */
export interface TileRange {
  minX: number
  minZ: number
  maxX: number
  maxZ: number
}

/** The voxels that a profile's mesh is made from. They are laid from the world's origin, whatever the level. */
export class Grid {
  /** The width and the height of a cell, and the side of a tile, in units. */
  readonly cell: number
  readonly cellHeight: number
  readonly tileSize: number
  /** In cells: how far the mesh keeps from edges, and how far beyond its sides a tile looks. */
  readonly erosion: number
  readonly border: number
  /** In cell heights: the headroom, the rise from a cell to the next, and that across a cell between its neighbours. */
  readonly headroom: number
  readonly climb: number
  readonly climbAcross: number
  /** The least y of a floor's normal. */
  readonly floorNormal: number

  constructor(readonly profile: Readonly<Profile>) {
    const { radius, height, stepHeight, maxSlope } = profile
    const slope = Math.min(MAX_SLOPE, Math.max(0, maxSlope || 0) + SLOPE_MARGIN)
    this.cell = Math.max(MIN_CELL, radius / CELLS_PER_RADIUS)
    // The library counts headroom up to 255.
    this.cellHeight = Math.max(this.cell / 4, height / 250)
    this.tileSize = this.cell * TILE_CELLS
    this.erosion = Math.ceil(radius / this.cell)
    this.border = this.erosion + 3
    this.headroom = Math.max(3, Math.floor(height / this.cellHeight))
    // A slope along the diagonal rises by more within a cell.
    const rise = (this.cell * tan(slope)) / this.cellHeight
    this.climb = Math.max(Math.floor(stepHeight / this.cellHeight + 1e-6), Math.ceil(rise))
    this.climbAcross = Math.max(this.climb, Math.ceil(rise * 2))
    this.floorNormal = cos(slope)
  }

  /** The tiles that something with these bounds bears on. */
  tilesUnder(bounds: Bounds): TileRange {
    const margin = this.border * this.cell
    return {
      minX: Math.floor((bounds[0] - margin) / this.tileSize),
      minZ: Math.floor((bounds[2] - margin) / this.tileSize),
      maxX: Math.floor((bounds[3] + margin) / this.tileSize),
      maxZ: Math.floor((bounds[5] + margin) / this.tileSize),
    }
  }

  bearsOn(bounds: Bounds, x: number, z: number): boolean {
    const { tileSize } = this
    const margin = this.border * this.cell
    if (Math.floor((bounds[0] - margin) / tileSize) > x || Math.floor((bounds[3] + margin) / tileSize) < x) return false
    return Math.floor((bounds[2] - margin) / tileSize) <= z && Math.floor((bounds[5] + margin) / tileSize) >= z
  }
}

export function tileCount({ minX, minZ, maxX, maxZ }: TileRange): number {
  return Math.max(0, maxX - minX + 1) * Math.max(0, maxZ - minZ + 1)
}

/** Widens a range to take in another. */
export function include(range: TileRange, other: TileRange): TileRange {
  range.minX = Math.min(range.minX, other.minX)
  range.minZ = Math.min(range.minZ, other.minZ)
  range.maxX = Math.max(range.maxX, other.maxX)
  range.maxZ = Math.max(range.maxZ, other.maxZ)
  return range
}

export function noTiles(): TileRange {
  return { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity }
}
