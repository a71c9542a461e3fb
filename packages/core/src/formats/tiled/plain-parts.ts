// The parts of a map with Tiled's defaults, for maps that come from somewhere else.

import { FLAGS_SHIFT, GID_MASK } from './gids.js'
import type {
  TiledAppearance,
  TiledCell,
  TiledChunk,
  TiledLayerBase,
  TiledMap,
  TiledObject,
  TiledObjectLayer,
  TiledProperties,
  TiledTile,
  TiledTileLayer,
  TiledTileset,
} from './tiled-map.js'

export const noProperties = (): TiledProperties => Object.create(null) as TiledProperties

/** A finite, orthogonal map, with Tiled's defaults for what is not given. */
export function plainMap(
  given: Pick<TiledMap, 'width' | 'height' | 'tileWidth' | 'tileHeight'> & Partial<TiledMap>,
): TiledMap {
  return {
    infinite: false,
    orientation: 'orthogonal',
    renderOrder: 'right-down',
    staggerAxis: 'y',
    staggerIndex: 'odd',
    hexSideLength: 0,
    parallaxOrigin: { x: 0, y: 0 },
    backgroundColor: null,
    className: '',
    properties: noProperties(),
    tilesets: [],
    layers: [],
    ...given,
  }
}

/** A tileset with Tiled's defaults for what is not given. Its tile objects are anchored at their top left. */
export function plainTileset(
  given: Pick<TiledTileset, 'name' | 'tileWidth' | 'tileHeight'> & Partial<TiledTileset>,
): TiledTileset {
  return {
    firstGid: 1,
    source: null,
    image: null,
    tileCount: 0,
    columns: 0,
    margin: 0,
    spacing: 0,
    tileOffset: { x: 0, y: 0 },
    objectAlignment: 'topleft',
    tileRenderSize: 'tile',
    fillMode: 'stretch',
    grid: { orientation: 'orthogonal', width: given.tileWidth, height: given.tileHeight },
    className: '',
    properties: noProperties(),
    tiles: new Map(),
    ...given,
  }
}

/** A tile's data, with Tiled's defaults for what is not given. */
export function plainTile(given: Pick<TiledTile, 'id'> & Partial<TiledTile>): TiledTile {
  return { className: '', properties: noProperties(), image: null, region: null, animation: [], shapes: [], ...given }
}

/** A rectangle object, with Tiled's defaults for what is not given. */
export function plainObject(
  given: Pick<TiledObject, 'id' | 'className' | 'x' | 'y' | 'width' | 'height'>,
): TiledObject {
  return {
    shape: 'rectangle',
    name: '',
    rotation: 0,
    visible: true,
    opacity: 1,
    template: null,
    properties: noProperties(),
    ...given,
  }
}

/** What every layer has, for one that is in no group. */
export function plainLayer(name: string, given: Partial<TiledAppearance> = {}): TiledLayerBase {
  const own = {
    visible: true,
    opacity: 1,
    tint: '#ffffffff',
    offset: { x: 0, y: 0 },
    parallax: { x: 1, y: 1 },
    ...given,
  }
  return { id: 0, name, className: '', properties: noProperties(), ...own, combined: own }
}

/** A finite tile layer with these cells, row by row. */
export function plainTileLayer(
  name: string,
  { width, height, cells }: Omit<TiledChunk, 'x' | 'y'>,
  appearance?: Partial<TiledAppearance>,
): TiledTileLayer {
  const chunks = [{ x: 0, y: 0, width, height, cells }]
  return { type: 'tile', ...plainLayer(name, appearance), chunks, tiles: () => cellsOf(chunks) }
}

/** An object layer that draws its objects in their order. */
export function plainObjectLayer(
  name: string,
  objects: TiledObject[],
  appearance?: Partial<TiledAppearance>,
): TiledObjectLayer {
  return { type: 'object', ...plainLayer(name, appearance), drawOrder: 'index', objects }
}

export function* cellsOf(chunks: TiledChunk[]): IterableIterator<TiledCell> {
  for (const { x, y, width, cells } of chunks) {
    for (let index = 0; index < cells.length; index++) {
      const gid = cells[index] & GID_MASK
      if (gid === 0) continue
      yield { x: x + (index % width), y: y + Math.floor(index / width), gid, flags: cells[index] >>> FLAGS_SHIFT }
    }
  }
}
