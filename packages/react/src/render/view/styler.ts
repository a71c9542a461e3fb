import type { Color, Material } from 'three'
import type { IndexSet, Shared } from '#core'
import type { InstancedModel } from '../instancing/instanced-model.js'
import type { FlatCode } from '../materials/flat-code.js'
import type { ShadowMaterials } from '../materials/deforming-material.js'

/** How `Material` components change the look of what other drawers draw. Indices are entity indices. */
export interface Styler {
  /** The entities whose `Material` came, changed or went, or had a map load. It holds throughout a frame's `draw`s. */
  readonly changed: IndexSet

  /** For an `Instancer`: the same for entities that can share a batch, and `''` for one with no `Material`. */
  batchKeyAt(index: number): string
  /** For an `Instancer`: makes the version of `base` that entities with this one's batch key are drawn as. */
  restyle(base: InstancedModel, index: number): InstancedModel

  /** For objects that are drawn alone: the same for entities that can share a material, and `''` with no `Material`. */
  keyAt(index: number): string
  /** The shared material for an entity's key, with what that leaves open taken from the model's `own`. */
  acquireMaterial(index: number, own: Material): Shared<Material>
  /** The materials that cast the shadow of an acquired `surface`, where three.js's own would not do. */
  createShadows(index: number, own: Material, surface: Material): Shared<ShadowMaterials> | undefined
  /** Disposes of a copy that you made of an acquired material. It keeps the shader, which the next copy may need. */
  disposeCopy(copy: Material): void
  /** What to multiply an object's colour by. It is white with no `Material`. */
  colorAt(index: number): Readonly<Color>
  castsShadowAt(index: number): boolean
  receivesShadowAt(index: number): boolean

  /** For what is flat, such as a sprite: the GLSL of the entity's tags from `defineMaterial`, if it has any. */
  flatCodeAt(index: number): FlatCode | undefined
}
