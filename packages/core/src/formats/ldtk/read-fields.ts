import { excerpt } from '../../base/files/file-error.js'
import { resolvePath } from '../../base/files/paths.js'
import type { Fields } from '../tiled/fields.js'
import { noProperties } from '../tiled/plain-parts.js'
import type { TiledPoint, TiledProperties, TiledReference, TiledValue } from '../tiled/tiled-map.js'
import type { Definitions } from './definitions.js'

/** The grid that a `Point` field counts in. */
export interface PointGrid {
  readonly size: number
  readonly offset: TiledPoint
}

/**
 * An entity's `id`: 52 bits of a hash of its `iid`. So it is unique in the project without reading every level, and stays
 * as it is when the level is edited, which saves rely on.
 */
export function objectIdOf(iid: string): number {
  let low = 0x811c9dc5
  let high = 0x9e3779b9
  for (let i = 0; i < iid.length; i++) {
    low = Math.imul(low ^ iid.charCodeAt(i), 0x01000193)
    high = Math.imul(high ^ (high >>> 15) ^ iid.charCodeAt(i), 0x5bd1e995)
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1
}

/** The custom fields of an entity or a level. Those that are null are left out, also from lists. */
export function readFields(
  owner: Fields,
  definitions: Definitions,
  grid: PointGrid,
): { properties: TiledProperties; references: TiledReference[] } {
  const properties = noProperties()
  const references: TiledReference[] = []
  for (const record of owner.list('fieldInstances')) {
    const name = record.text('__identifier')
    const field = record.at(`${owner.where}, field ${excerpt(name)}`)
    const type = field.text('__type').replace(/^Array<(.*)>$/, '$1')
    const convert = (value: unknown): TiledValue => {
      if (type === 'Point') return readPoint(field.nested(value), grid)
      if (type === 'Tile') return readTile(field.nested(value), definitions)
      if (type === 'EntityRef') {
        const target = field.nested(value)
        const id = objectIdOf(target.text('entityIid'))
        references.push({ field: name, id, level: definitions.levelNames.get(target.text('levelIid')) ?? '' })
        return id
      }
      if (type === 'FilePath' && typeof value === 'string') return value && resolvePath(definitions.file, value)
      if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value
      throw field.wrongValue('__value', `of the type ${excerpt(type)}`)
    }
    const value = field.raw('__value')
    if (Array.isArray(value)) properties[name] = value.filter((item) => item !== null).map(convert)
    else if (value !== undefined) properties[name] = convert(value)
  }
  return { properties, references }
}

/** A cell, and its centre with Y up, which is how a map object's position is given. */
function readPoint(point: Fields, { size, offset }: PointGrid): TiledProperties {
  const { x: cx, y: cy } = point.point('cx', 'cy')
  return { x: (cx + 0.5) * size + offset.x, y: 0 - (cy + 0.5) * size - offset.y, cx, cy }
}

/** The props of a `Sprite` that shows it. */
function readTile(rectangle: Fields, { tilesets }: Definitions): TiledProperties {
  const { x: left, y: top } = rectangle.point('x', 'y')
  const { x: width, y: height } = rectangle.point('w', 'h')
  const src = tilesets.get(rectangle.integer('tilesetUid'))?.image?.path ?? ''
  return { src, grid: { left, top, width, height, columns: 1, rows: 1 } }
}
