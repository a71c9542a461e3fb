import { defineComponent, object, type Component, type NoFields } from '../../engine.js'
import { SHAPE_NAMES } from './mesh-renderer.js'

/** What a `MeshRenderer` draws from some distance on. Give it a `src` or a `shape`. */
export interface LodLevel {
  /** From the camera to the entity's origin, in world units. */
  readonly distance: number
  /** The URL of a simpler model. */
  readonly src?: string
  /** A built-in shape. In place of a model it takes that model's size and main colour. */
  readonly shape?: (typeof SHAPE_NAMES)[number]
}

const MAX_LEVELS = 32
const EXAMPLE = "{ distance: 30, src: 'tree-far.glb' }"

/** What the levels would have to be, if they will not do. It completes "Give ...". */
function unmetByLevels(levels: unknown): string | undefined {
  if (!Array.isArray(levels) || levels.length > MAX_LEVELS)
    return `a list of up to ${MAX_LEVELS} levels, as in [${EXAMPLE}]`
  for (let i = 0; i < levels.length; i++) {
    const level = `levels[${i}]`
    if (typeof levels[i] !== 'object' || levels[i] === null) return `${level} as an object, such as ${EXAMPLE}`
    const { distance, src, shape, ...others } = levels[i] as LodLevel
    const [unknown] = Object.keys(others)
    if (unknown !== undefined) return `${level} no "${unknown}": a level has a distance, and a src or a shape`
    if (typeof distance !== 'number' || !(distance >= 0)) return `${level} a distance of 0 or more`
    if (levels.findIndex((other: LodLevel) => other.distance === distance) < i) return `${level} a distance of its own`
    if ((src === undefined) === (shape === undefined)) return `${level} either a src or a shape`
    if (shape === undefined && (typeof src !== 'string' || src === '')) return `${level} the URL of a model as its src`
    if (shape !== undefined && !SHAPE_NAMES.includes(shape))
      return `${level} one of the shapes ${SHAPE_NAMES.join(' | ')}`
  }
  return undefined
}

const schema = {
  /** What the entity's `MeshRenderer` draws in place of its own model from each distance on. At most 32, in any order. */
  levels: /* @__PURE__ */ object<readonly LodLevel[]>([], {
    accepts: (levels) => unmetByLevels(levels) === undefined,
    expectation: (levels) => unmetByLevels(levels)!,
  }),
  /** Further than this from the camera, the entity and its children are not drawn. */
  maxDistance: Infinity,
}

/**
 * Levels of detail: simpler models by distance, and a distance past which an entity is not drawn.
 *
 * This one is the data alone. The `Lod` of `playset` also draws.
 */
export const Lod: Component<typeof schema, NoFields> = /* @__PURE__ */ defineComponent('playset/Lod', schema, {
  hints: { maxDistance: { min: 0, unit: 'units' } },
})
