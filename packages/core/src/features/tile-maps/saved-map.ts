// A placed map as a save holds it, and how that is fitted to a file which has changed since.

import { GID_MASK, type TiledMap } from '../../formats.js'
import { findTile } from './grid-tiles.js'
import type { MapLayer } from './loaded-map.js'

/** `layer` is a position in the map's layers, and `cell` a gid with its flags. */
export type SavedEdit = [layer: number, x: number, y: number, cell: number]

/** For each chunk of a layer, its entities by a description of their shape. A chunk's id starts with its layer's position. */
export type SavedColliders = [chunk: string, [shape: string, entity: number][]][]

/** What the numbers of a saved map referred to. A hash leaves it out, and version 1 lacks it. */
export type SavedSource = [
  checksum: number,
  collide: string,
  layers: [path: string, offsetX: number, offsetY: number][],
  tilesets: [name: string, firstGid: number][],
  /** The cells that play has written, and that are as in the file all the same. */
  rewritten: SavedEdit[],
]

/** Only an infinite map has an extent. Version 1 listed the objects that JSX had made entities of in `unused`. */
export type SavedMap = [
  edits: SavedEdit[],
  colliders: SavedColliders,
  unused: never[],
  extent?: number[] | undefined,
  source?: SavedSource,
]

const nameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** By saved layer: the position of the present one that it is, or -1. A layer goes by its path, or else by its name. */
function matchLayers(saved: SavedSource[2], layers: readonly MapLayer[]): number[] {
  const positions = saved.map(() => -1)
  function matchBy(isSame: (path: string, layer: MapLayer, savedAt: number, at: number) => boolean): void {
    saved.forEach(([path], savedAt) => {
      if (positions[savedAt] >= 0) return
      positions[savedAt] = layers.findIndex((layer, at) => !positions.includes(at) && isSame(path, layer, savedAt, at))
    })
  }
  matchBy((path, layer) => path === layer.path)
  matchBy((path, layer) => nameIn(path) === nameIn(layer.path))
  // It was renamed.
  if (saved.length === layers.length) matchBy((_, __, savedAt, at) => savedAt === at)
  return positions
}

/** A saved cell by the tilesets' present numbers, or `undefined` if its tile is gone. */
function fitCell(cell: number, saved: SavedSource[3], map: TiledMap): number | undefined {
  const gid = cell & GID_MASK
  if (gid === 0) return cell
  const position = saved.findLastIndex(([, firstGid]) => firstGid <= gid)
  const [name, firstGid] = saved[position] ?? []
  const wasRenamed = (at: number): boolean =>
    at === position && !saved.some(([other]) => other === map.tilesets[at].name)
  const named =
    map.tilesets[position]?.name === name ? map.tilesets[position] : map.tilesets.find((each) => each.name === name)
  const tileset = named ?? map.tilesets.find((_, at) => wasRenamed(at))
  if (!tileset) return undefined
  const moved = gid - firstGid + tileset.firstGid
  return findTile(map, moved)?.tileset === tileset ? cell - gid + moved : undefined
}

/** The edits and colliders of a saved map in terms of a changed file. Edits that have no place in it are left out. */
export function fitToFile(
  [edits, colliders]: SavedMap,
  [, , savedLayers, tilesets, rewritten]: SavedSource,
  layers: readonly MapLayer[],
): { edits: SavedEdit[]; colliders: SavedColliders } {
  const positions = matchLayers(savedLayers, layers)
  const fitted = [...edits, ...rewritten].flatMap(([layer, x, y, savedCell]): SavedEdit[] => {
    const present = layers[positions[layer]]
    if (present?.data.type !== 'tile') return []
    const { map } = present.grid
    // The value of an IntGrid is the same in every version of its file.
    const value = savedCell === 0 || findTile(map, savedCell & GID_MASK) ? savedCell : undefined
    const cell = present.data.values ? value : fitCell(savedCell, tilesets, map)
    const isInside = map.infinite || (x >= 0 && y >= 0 && x < map.width && y < map.height)
    return cell !== undefined && isInside ? [[positions[layer], x, y, cell]] : []
  })
  const moved = colliders.map(([id, made]): SavedColliders[number] => {
    const [layer, chunk] = id.split(' ').map(Number)
    const offset = layers[positions[layer]]?.data.combined.offset
    const [, offsetX, offsetY] = savedLayers[layer]
    // An id that no layer has makes the next build drop the chunk.
    return [offset?.x === offsetX && offset.y === offsetY ? `${positions[layer]} ${chunk}` : `gone ${id}`, made]
  })
  return { edits: fitted, colliders: moved }
}
