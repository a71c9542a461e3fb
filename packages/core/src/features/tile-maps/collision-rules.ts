import { excerpt, type PlaysetError } from '../../engine.js'
import type { EditableLayer } from './editable-layer.js'
import type { PlacedMap } from './placed-map.js'
import type { LayerCollision, MapCollision } from './tile-map.js'

/**
 * The rule of each layer that `collide` names. A layer's own entry wins over its group's. Bad entries are reported and
 * left out.
 */
export function collisionRules(
  placed: PlacedMap,
  collide: MapCollision | null,
  report: (error: PlaysetError) => void,
): Map<EditableLayer, LayerCollision> {
  const rules = new Map<EditableLayer, LayerCollision>()
  const refuse = (problem: string): void => report(placed.error('INVALID_MAP_COLLISION', problem))
  if (typeof collide !== 'object' || Array.isArray(collide)) {
    refuse(`"collide" is ${JSON.stringify(collide)}. Give layers by name, such as { Ground: 'solid' }.`)
    return rules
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
    if (named.length === 0) report(placed.unknownLayer(name, 'tile or object', candidates))
    for (const layer of named) {
      const specificity = specificityOf(name, layer)
      if (specificity < (specificities.get(layer) ?? 0)) continue
      specificities.set(layer, specificity)
      rules.set(layer, rule)
    }
  }
  return rules
}

/** How closely a name or path points at a layer: higher for the layer than for its groups, and -1 for not at all. */
function specificityOf(name: string, { data, path }: EditableLayer): number {
  if (name === path) return path.length + 2
  if (name === data.name) return path.length + 1
  const at = `/${path}`.indexOf(`/${name}/`)
  return at < 0 ? -1 : at + name.length
}

function isRule(rule: LayerCollision | null): boolean {
  if (typeof rule !== 'object' || rule === null) return false
  const { layer = '', oneWay = false, shapes = 'cells', ...unknown } = rule
  const isKnown = Object.keys(unknown).length === 0 && (shapes === 'cells' || shapes === 'tiles')
  return isKnown && typeof layer === 'string' && typeof oneWay === 'boolean'
}
