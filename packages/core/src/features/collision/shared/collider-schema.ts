import { object, oneOf, vec3, type Columns, type Point, type Values, type Vec3 } from '../../../engine.js'
import { heightsRule, maskRule, pointsRule } from './field-rules.js'
import { isSame } from './is-same.js'
import { readVector, type VectorColumns } from './vectors.js'

/** The names of layers, or `null` for every layer. `[]` is none. A world may have any number of layers. */
export type Mask = readonly string[] | null

export const colliderSchema = {
  /**
   * `rect`, `circle` and `polygon` are 2D; the rest are 3D. `hull` and `mesh` take the entity's model. A hull keeps at
   * most the 1,024 corners that matter most. Default `rect`.
   */
  shape: /* @__PURE__ */ oneOf('rect', 'circle', 'polygon', 'box', 'sphere', 'capsule', 'hull', 'mesh', 'heightfield'),
  /**
   * The full, centred extent of a `rect` (x and y), `box` or `heightfield`, in units. On the `xz` plane, a rect's `[4, 8]` is 4 along
   * x and 8 along z. Default 1.
   */
  size: /* @__PURE__ */ vec3(1),
  /** Of a `circle`, `sphere` or `capsule`, in units. Default 0.5. */
  radius: 0.5,
  /** The full height of a `capsule` along Y, caps included, in units. Default 2. */
  height: 2,
  /**
   * The 3 to 2,048 corners of a `polygon` as `[x, y]`, in order either way round. It may be concave, but has no holes
   * and must not cross itself. Replace the list to change it.
   */
  points: /* @__PURE__ */ object<readonly Point[]>([], pointsRule),
  /**
   * Of a `heightfield`: rows from -Z to +Z, each with its heights from -X to +X. They are spread over the x and z of `size`,
   * and multiplied by its y. From 2 by 2 to 1,025 by 1,025. Replace the list to change it.
   */
  heights: /* @__PURE__ */ object<readonly (readonly number[])[]>([], heightsRule),
  /**
   * For a `hull` or `mesh`: the name of a node of the entity's glTF model, to take in its own space with those below it.
   * Default: what the `MeshRenderer` draws.
   */
  node: '',
  /** From the entity's origin to the shape's. A 2D shape takes x and y, on either plane. Default 0. */
  offset: /* @__PURE__ */ vec3(),
  /** The name that masks know it by. Default `default`. */
  layer: 'default',
  /**
   * The layers that it is told of. They also stop its body, unless that has `blockedBy`. A crowd of n shapes that all
   * overlap and hear of each other makes n² events, so leave a bullet's own layer out of its mask. Default: all.
   */
  mask: /* @__PURE__ */ object<Mask>(null, maskRule),
  /**
   * In 2D, blocks only the characters and rigid bodies that land on it from above, on faces of up to 60 degrees. It can slope, move and
   * be made of tiles. Default false.
   */
  oneWay: false,
  /** False takes it out of the world, as if the entity had no collider. */
  enabled: true,
}

export const colliderHints = {
  size: { min: 0, step: 0.1, unit: 'units' },
  radius: { min: 0, step: 0.05, unit: 'units' },
  height: { min: 0, step: 0.1, unit: 'units' },
  offset: { step: 0.1, unit: 'units' },
}

export type ColliderValues = Values<typeof colliderSchema>
type ColliderColumns = Columns<typeof colliderSchema>

/** A copy of one row. */
export function readCollider(columns: ColliderColumns, index: number): ColliderValues {
  return {
    shape: columns.shape[index],
    size: readVector(columns.size, index),
    radius: columns.radius[index],
    height: columns.height[index],
    points: columns.points[index],
    heights: columns.heights[index],
    node: columns.node[index],
    offset: readVector(columns.offset, index),
    layer: columns.layer[index],
    mask: columns.mask[index],
    oneWay: columns.oneWay[index] !== 0,
    enabled: columns.enabled[index] !== 0,
  }
}

/** Whether a row still has the values that `readCollider` gave. */
export function hasValues(columns: ColliderColumns, index: number, values: Readonly<ColliderValues>): boolean {
  return (
    values.shape === columns.shape[index] &&
    hasVector(columns.size, index, values.size) &&
    Object.is(values.radius, columns.radius[index]) &&
    Object.is(values.height, columns.height[index]) &&
    isSame(values.points, columns.points[index]) &&
    isSame(values.heights, columns.heights[index]) &&
    values.node === columns.node[index] &&
    hasVector(columns.offset, index, values.offset) &&
    values.layer === columns.layer[index] &&
    isSame(values.mask, columns.mask[index]) &&
    values.enabled === (columns.enabled[index] !== 0) &&
    values.oneWay === (columns.oneWay[index] !== 0)
  )
}

function hasVector(columns: VectorColumns, index: number, { x, y, z }: Vec3): boolean {
  return columns.x[index] === x && columns.y[index] === y && columns.z[index] === z
}
