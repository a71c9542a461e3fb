import {
  Extents,
  invertMatrix,
  listNames,
  MATRIX_SIZE,
  PlaysetError,
  type Target,
  type Vec2,
  type Vec3,
  type World,
} from '../../engine.js'
import { CELL_LIMIT, FLAGS_SHIFT, GID_MASK, type TiledMap, type TiledProperties } from '../../formats.js'
import type { EditableLayer } from './editable-layer.js'
import { findTile } from './grid-tiles.js'
import type { TileGrid } from './grid.js'
import type { MapLevel } from './map-levels.js'
import type { MapObject } from './map-objects.js'
import type { PlacedMap } from './placed-map.js'
import { TileMap, TileMaps } from './tile-map.js'

/** The tile in a cell. */
export interface MapTile {
  /** Its number among all the map's tiles, from 1: its `id` plus its tileset's `firstGid`. In an IntGrid, its value. */
  readonly gid: number
  /**
   * 8 flips horizontally, 4 vertically and 2 diagonally, which comes first. On hexagons, 2 turns 60° and 1 turns 120°.
   */
  readonly flags: number
  /** The name of its tileset. */
  readonly tileset: string
  /** Its id in that tileset, from 0, as Tiled shows it. */
  readonly id: number
  /** Its class in Tiled, its first enum tag or the name of its IntGrid value in LDtk, its character in a legend, or `''`. */
  readonly className: string
  /**
   * Its custom properties in Tiled, by name. In LDtk each enum tag is `true`, and custom data is `data`, beside its members
   * if it is a JSON object. A value of an IntGrid has `value` and `color`, and the name of its group is `true`.
   */
  readonly properties: Readonly<TiledProperties>
}

/** The file's data, without edits, or `undefined` while the target has no loaded map. It is shared: do not change it. */
export function getMap(world: World, map: Target | null | undefined): TiledMap | undefined {
  return world.service(TileMaps).placedOn(world.resolve(map) ?? 0)?.map
}

/** The objects of every layer, back to front. None while the map loads, or if it failed to. */
export function getMapObjects(world: World, map: Target): readonly MapObject[] {
  return placedOn(world, map)?.objects ?? []
}

const NO_LEVELS: readonly MapLevel[] = []

/**
 * The levels of a map's LDtk project, in the file's order. None for another kind of map, and until the first level has
 * loaded. The list stays while another `level` loads.
 */
export function getLevels(world: World, map: Target | null | undefined): readonly MapLevel[] {
  return world.service(TileMaps).levelsOf(world.resolve(map) ?? 0) ?? NO_LEVELS
}

/** The level of an LDtk project that a map shows. `undefined` while it loads, and for another kind of map. */
export function getLevel(world: World, map: Target | null | undefined): MapLevel | undefined {
  return world.service(TileMaps).placedOn(world.resolve(map) ?? 0)?.file.level
}

/**
 * The tile in column `x` and row `y`, counted down, of a tile layer. `undefined` for an empty cell, outside the map,
 * and with no map loaded.
 */
export function getTile(world: World, map: Target, layer: string, x: number, y: number): MapTile | undefined {
  const placed = placedOn(world, map)
  if (!placed) return undefined
  const cells = placed.tileLayer(layer)
  checkWhole(placed, x, y, cells)
  const cell = isInMap(cells.grid.map, x, y) ? cells.cellAt(x, y) : 0
  return cell & GID_MASK ? (cells.knownTiles.get(cell) ?? describeTile(cells, cell)) : undefined
}

/**
 * Puts a tile in a cell, or empties the cell with 0. `tile` is a gid, or a class in Tiled, which stands for its first
 * tile. `flags` are as in `MapTile`. An infinite map can be edited anywhere, and a finite one within its size.
 *
 * In an IntGrid layer of LDtk, `tile` is a value or its name. Auto-layer rules are not run again: in the layers that they
 * draw, a changed cell looks as most cells with its new value do in that level, and the cells round it stay as they are.
 *
 * Edits are world state and belong to one entity, so another `src`, `level` or `tiles` or a restart of the `<Scene>` forgets them. Queries
 * see an edit at once. It replaces the colliders whose shape changes, all in its own chunk of 32 × 32 cells, and what
 * touched those gets an exit and an enter.
 */
export function setTile(
  world: World,
  map: Target,
  layer: string,
  x: number,
  y: number,
  tile: number | string,
  flags: number = 0,
): void {
  const placed = loadedOn(world, map)
  const cells = placed.tileLayer(layer)
  checkWhole(placed, x, y, cells)
  if (!isInMap(cells.grid.map, x, y)) {
    const { infinite, width, height } = cells.grid.map
    const range = infinite ? `within ±${CELL_LIMIT - 1}` : `from (0, 0) to (${width - 1}, ${height - 1})`
    throw placed.error('INVALID_CELL', `the cell (${x}, ${y}) is outside the map. Give one ${range}.`, cells)
  }
  const gid = typeof tile === 'string' ? gidOfClass(placed, tile, cells) : tile
  if (gid !== 0 && ((gid & GID_MASK) !== gid || !findTile(cells.grid.map, gid))) {
    throw placed.error('INVALID_TILE', unknownGid(cells, gid), cells)
  }
  if ((flags & 15) !== flags) throw placed.error('INVALID_TILE', `the flags are ${flags}. Give 0 to 15.`, cells)
  const cell = gid === 0 ? 0 : (gid | (flags << FLAGS_SHIFT)) >>> 0
  if (placed.write(cells, x, y, cell)) world.service(TileMaps).noteChange(placed.entity)
}

/** The column and row at a point of the world, which may be outside the map. With a `layer`, its offset and grid count. */
export function cellAt(world: World, map: Target, point: Readonly<Vec2 & Partial<Vec3>>, layer?: string): Vec2 {
  const placed = loadedOn(world, map)
  const { x, y, z = 0 } = point ?? {}
  if (!Number.isFinite(x + y + z)) {
    throw placed.error('INVALID_CELL', `cellAt got the point (${x}, ${y}, ${z}). Give { x, y, z } as numbers.`)
  }
  const m = matrixOf(world, placed)
  if (!invertMatrix(m)) {
    throw placed.error('INVALID_CELL', 'its scale is 0 on an axis, so it has no cells. Use 1 there.')
  }
  const offset = offsetOf(placed, layer)
  const across = m[0] * x + m[3] * y + m[6] * z + m[9]
  const up = m[1] * x + m[4] * y + m[7] * z + m[10]
  return gridOf(placed, layer).cellAt(across - offset.x, -up - offset.y)
}

/** The centre of a cell, in the world. With a `layer`, its offset and grid count. */
export function cellCenter(world: World, map: Target, x: number, y: number, layer?: string): Vec3 {
  const placed = loadedOn(world, map)
  checkWhole(placed, x, y)
  const center = gridOf(placed, layer).center(x, y)
  const offset = offsetOf(placed, layer)
  const across = center.x + offset.x
  const up = -center.y - offset.y
  const m = matrixOf(world, placed)
  return {
    x: m[0] * across + m[3] * up + m[9],
    y: m[1] * across + m[4] * up + m[10],
    z: m[2] * across + m[5] * up + m[11],
  }
}

/** The box round a map's cells, in the world. An infinite map reaches as far as its tiles. */
export function getMapBounds(world: World, map: Target): { min: Vec3; max: Vec3 } {
  const placed = loadedOn(world, map)
  const { minX, minY, maxX, maxY } = world.service(Extents).get(placed.entity)!
  const m = matrixOf(world, placed)
  function corner(pick: (a: number, b: number) => number): Vec3 {
    const along = (i: number): number =>
      pick(m[i] * minX, m[i] * maxX) + pick(m[i + 3] * minY, m[i + 3] * maxY) + m[i + 9]
    return { x: along(0), y: along(1), z: along(2) }
  }
  return { min: corner(Math.min), max: corner(Math.max) }
}

function unknownGid({ data, grid }: EditableLayer, gid: number): string {
  if (data.type === 'tile' && data.values) {
    return `the IntGrid has no value ${gid}. Give 0 for none, or one of ${listNames([...data.values.tiles.keys()].map(String), 40)}.`
  }
  const starts = grid.map.tilesets.map(({ name, firstGid }) => `${firstGid} for "${name}"`).join(', ')
  return `no tile has the gid ${gid}. Give 0 for none, or a tile's id plus its tileset's first gid: ${starts}.`
}

/** The gid of the first tile with this class. Throws if there is none. */
function gidOfClass(placed: PlacedMap, name: string, layer: EditableLayer): number {
  const classes = new Set<string>()
  for (const { firstGid, tiles } of layer.grid.map.tilesets) {
    for (const { id, className } of tiles.values()) {
      if (!className) continue
      if (className === name) return firstGid + id
      classes.add(className)
    }
  }
  const known = classes.size > 0 ? `one of ${listNames([...classes], 40)}` : 'a tile a class'
  throw placed.error('INVALID_TILE', `no tile has the class ${JSON.stringify(name)}. Give a gid, or ${known}.`, layer)
}

/** `undefined` while the map loads. Throws if the target has no `TileMap`. */
function placedOn(world: World, target: Target): PlacedMap | undefined {
  const entity = world.resolve(target)
  if (entity !== undefined && world.has(entity, TileMap)) return world.service(TileMaps).placedOn(entity)
  const problem = entity ? `${world.describe(entity)} has no TileMap` : `there is no entity ${JSON.stringify(target)}`
  throw new PlaysetError('NOT_A_MAP', `Cannot find the map: ${problem}. Give the name, ref or entity of a TileMap.`)
}

function loadedOn(world: World, target: Target): PlacedMap {
  const placed = placedOn(world, target)
  if (placed) return placed
  const entity = world.resolve(target)!
  const message = `The map of ${world.describe(entity)} is still loading, or failed to. Check getMap first, or await world.ready().`
  throw new PlaysetError('MAP_NOT_LOADED', message, { entity })
}

function checkWhole(placed: PlacedMap, x: number, y: number, layer?: EditableLayer): void {
  if (Number.isInteger(x) && Number.isInteger(y)) return
  throw placed.error(
    'INVALID_CELL',
    `(${x}, ${y}) is no cell. Give whole numbers: cellAt finds them for a position.`,
    layer,
  )
}

function isInMap({ infinite, width, height }: TiledMap, x: number, y: number): boolean {
  return infinite ? Math.abs(x) < CELL_LIMIT && Math.abs(y) < CELL_LIMIT : x >= 0 && y >= 0 && x < width && y < height
}

function describeTile(layer: EditableLayer, cell: number): MapTile | undefined {
  const gid = cell & GID_MASK
  const found = findTile(layer.grid.map, gid)
  if (!found) return undefined
  const { tileset, id, data } = found
  const properties = data?.properties ?? (Object.create(null) as TiledProperties)
  const tile = {
    gid,
    flags: cell >>> FLAGS_SHIFT,
    tileset: tileset.name,
    id,
    className: data?.className ?? '',
    properties,
  }
  layer.knownTiles.set(cell, Object.freeze(tile))
  return tile
}

const NO_OFFSET: Readonly<Vec2> = { x: 0, y: 0 }

function offsetOf(placed: PlacedMap, layer: string | undefined): Readonly<Vec2> {
  return layer === undefined ? NO_OFFSET : placed.tileLayer(layer).data.combined.offset
}

function gridOf(placed: PlacedMap, layer: string | undefined): TileGrid {
  return layer === undefined ? placed.grid : placed.tileLayer(layer).grid
}

const scratch = /* @__PURE__ */ new Float64Array(MATRIX_SIZE)

/** The map's world matrix, in an array that the next call overwrites. */
function matrixOf(world: World, { entity }: PlacedMap): Float64Array {
  const { poses, entities } = world
  return poses.worldMatrix(entities.indexOf(entity), scratch)
}
