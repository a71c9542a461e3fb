import { PlaysetError, type Entity, type Values, type World } from '../../engine.js'
import { arrayChecksumOf, arrayMap } from './array-map.js'
import { mapAsset, mapKeyOf, type MapFile } from './map-asset.js'
import type { TileMapSchema } from './tile-map.js'

/** One entity's use of a file, or a map that was made from its fields. */
export interface MapSource {
  readonly key: string
  /** Of the file, or of an array's tileset. */
  readonly url: string
  readonly isArray: boolean
  readonly file: { readonly value: MapFile | undefined; readonly isSettled: boolean; release(): void }
  /** What is wrong with the fields. It is yet to be reported. */
  readonly problem?: PlaysetError
}

/** Equal for fields that give the same map, and '' for those that give none. Saves hold it, so it must not change. */
export function sourceKeyOf(values: Values<TileMapSchema>): string {
  if (values.tiles) return `${values.src}#tiles=${arrayChecksumOf(values)}`
  return values.src && mapKeyOf(values.src, values.level)
}

export function openSource(world: World, entity: Entity, values: Values<TileMapSchema>): MapSource {
  const { src, tiles, tileset } = values
  const key = sourceKeyOf(values)
  if (!tiles) return { key, url: src, isArray: false, file: world.load(mapAsset, key, { hold: true }) }
  const made = src
    ? `it has both "src" and "tiles". Leave "src" out, and give the tiles' image as "tileset".`
    : arrayMap(values)
  const value = typeof made === 'string' ? undefined : made
  const source = { key, url: tileset, isArray: true, file: { value, isSettled: true, release() {} } }
  if (typeof made !== 'string') return source
  const message = `The TileMap of ${world.describe(entity)} cannot be made: ${made}`
  return { ...source, problem: new PlaysetError('INVALID_MAP_TILES', message, { entity }) }
}
