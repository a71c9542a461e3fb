import { MAX_DEPTH, type Fields } from './fields.js'
import type { TiledProperties, TiledValue } from './tiled-map.js'

/** Merges properties, with later sources winning. The result has no prototype, so `__proto__` is a safe name. */
export function mergeProperties(...sources: (TiledProperties | undefined)[]): TiledProperties {
  return Object.assign(Object.create(null), ...sources)
}

/** The custom properties of a map, tileset, tile, layer or object. */
export function readProperties(owner: Fields, depth = 0): TiledProperties {
  // Before Tiled 1.2, JSON had properties as one object of names and values, not as a list.
  if (!Array.isArray(owner.raw('properties'))) return readMembers(owner.child('properties'), depth)
  const properties = mergeProperties()
  for (const property of owner.list('properties')) properties[property.text('name')] = readValue(property, depth + 1)
  return properties
}

function checkDepth(owner: Fields, depth: number): void {
  if (depth <= MAX_DEPTH) return
  throw owner.error(
    'TILED_TOO_LARGE',
    `properties nest over the limit of ${MAX_DEPTH} deep. Use fewer levels of classes and lists.`,
  )
}

function readValue(property: Fields, depth: number): TiledValue {
  checkDepth(property, depth)
  switch (property.text('type')) {
    case 'int':
    case 'float':
    case 'object':
      return property.number('value', 0)
    case 'bool':
      return property.flag('value')
    case 'color':
      return property.color('value') ?? ''
    case 'file':
      return property.path('value') ?? ''
    case 'list':
      return property.list('value').map((item) => readValue(item, depth + 1))
    case 'class':
      return property.has('value') ? readMembers(property.child('value'), depth) : readProperties(property, depth)
    default:
      return readUntyped(property, 'value', depth)
  }
}

/** Reads the members of a class. Tiled's JSON does not name their types, so each keeps the type that it has in JSON. */
function readMembers(record: Fields, depth: number): TiledProperties {
  checkDepth(record, depth)
  const members = mergeProperties()
  for (const name of record.keys()) members[name] = readUntyped(record, name, depth + 1)
  return members
}

function readUntyped(record: Fields, key: string, depth: number): TiledValue {
  const value = record.raw(key) ?? ''
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value
  if (Array.isArray(value)) return record.list(key).map((item) => readValue(item, depth + 1))
  return readMembers(record.child(key), depth)
}
