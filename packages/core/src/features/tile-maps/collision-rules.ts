import { excerpt, listNames, type PlaysetError } from '../../engine.js'
import type { TiledProperties } from '../../formats.js'
import type { EditableLayer } from './editable-layer.js'
import { findTile } from './grid-tiles.js'
import type { PlacedMap } from './placed-map.js'
import type { LayerCollision, MapCollision } from './tile-map.js'

/** How the tiles or objects of one layer collide. */
export interface LayerRules {
  /** For those of no listed kind. */
  rest?: LayerCollision
  /** By class, gid, or a property that is true. The first that fits counts. */
  readonly kinds: Map<string, LayerCollision>
}

/** What a rule can tell a tile or an object by. */
export interface Kind {
  readonly gid?: number | undefined
  readonly className?: string | undefined
  readonly properties?: TiledProperties | undefined
}

const isOfKind = (name: string, { gid, className, properties }: Kind): boolean =>
  name === className || name === String(gid) || properties?.[name] === true

/** `undefined` for a tile or an object that does not collide. */
export function ruleFor({ rest, kinds }: LayerRules, kind: Kind): LayerCollision | undefined {
  for (const [name, rule] of kinds) if (isOfKind(name, kind)) return rule
  return rest
}

/**
 * The rules of each layer that `collide` names. A layer's own entry wins over its group's. Bad entries are reported and
 * left out.
 */
export function collisionRules(
  placed: PlacedMap,
  collide: MapCollision | null,
  report: (error: PlaysetError) => void,
): Map<EditableLayer, LayerRules> {
  const rules = new Map<EditableLayer, LayerRules>()
  const refuse = (problem: string): void => report(placed.error('INVALID_MAP_COLLISION', problem))
  if (typeof collide !== 'object' || Array.isArray(collide)) {
    refuse(`"collide" is ${JSON.stringify(collide)}. Give layers by name, such as { Ground: 'solid' }.`)
    return rules
  }
  function rulesOf(layer: EditableLayer): LayerRules {
    if (!rules.has(layer)) rules.set(layer, { kinds: new Map() })
    return rules.get(layer)!
  }
  const candidates = placed.layers.filter(({ data }) => data.type !== 'image')
  const specificities = new Map<EditableLayer, number>()
  for (const [name, given] of Object.entries(collide ?? {})) {
    if (given === undefined) continue
    const rule = typeof given === 'string' ? { layer: given } : given
    if (!isRule(rule)) {
      const fix = `Give the name of a collision layer, or { layer, oneWay, shapes: 'cells' | 'tiles' }.`
      refuse(`"collide" has ${JSON.stringify(given)} for ${excerpt(name)}. ${fix}`)
      continue
    }
    const named = candidates.filter((layer) => specificityOf(name, layer) >= 0)
    for (const layer of named) {
      const specificity = specificityOf(name, layer)
      if (specificity < (specificities.get(layer) ?? 0)) continue
      specificities.set(layer, specificity)
      rulesOf(layer).rest = rule
    }
    if (named.length > 0) continue
    const owners = candidates.filter((layer) => kindIn(name, layer) !== undefined)
    if (owners.length === 0) report(placed.unknownLayer(name, 'tile or object', candidates))
    for (const layer of owners) {
      const kind = kindIn(name, layer)!
      const problem = unknownKind(kind, layer)
      if (problem) report(placed.error('INVALID_MAP_COLLISION', problem, layer))
      else rulesOf(layer).kinds.set(kind, rule)
    }
  }
  return rules
}

/** How closely a name or path points at a layer: higher for the layer than for its groups, and -1 for not at all. */
export function specificityOf(name: string, { data, path }: EditableLayer): number {
  if (name === path) return path.length + 2
  if (name === data.name) return path.length + 1
  const at = `/${path}`.indexOf(`/${name}/`)
  return at < 0 ? -1 : at + name.length
}

/** What follows the layer in a key such as `Ground/water`. */
function kindIn(key: string, { data, path }: EditableLayer): string | undefined {
  const prefix = [path, data.name].find((name) => key.startsWith(`${name}/`))
  return prefix === undefined ? undefined : key.slice(prefix.length + 1)
}

/** Any class will do for objects, since one `collide` serves levels that have different ones. */
function unknownKind(name: string, { data, grid }: EditableLayer): string | undefined {
  if (data.type !== 'tile') return undefined
  const tiles = grid.map.tilesets.flatMap((tileset) => [...tileset.tiles.values()])
  if (tiles.some((tile) => isOfKind(name, tile)) || (/^[1-9]\d*$/.test(name) && findTile(grid.map, Number(name))))
    return undefined
  const classes = [...new Set(tiles.flatMap(({ className }) => (className ? JSON.stringify(className) : [])))]
  const known = classes.length > 0 ? `, or one of ${listNames(classes, 40)}` : ''
  return `"collide" names the tile ${excerpt(name)}, and there is none. Give a tile's number${known}.`
}

function isRule(rule: LayerCollision | null): boolean {
  if (typeof rule !== 'object' || rule === null) return false
  const { layer = '', oneWay = false, shapes = 'cells', ...unknown } = rule
  const isKnown = Object.keys(unknown).length === 0 && (shapes === 'cells' || shapes === 'tiles')
  return isKnown && typeof layer === 'string' && typeof oneWay === 'boolean'
}
