import type { Color, Material } from 'three'
import type { IndexSet } from '#core'
import type { Batch } from '../batching/batch.js'
import type { Look } from '../batching/look.js'
import type { Claim } from './gpu-cache.js'

/** What the drawers of solid things need of `Material` components, which bring it. Indices are entity indices. */
export interface Restyler {
  /** The entities whose `Material` came, changed or went, or had a map load. Current throughout a frame's `draw`s. */
  readonly changed: IndexSet
  /** The same for entities that can share a draw call, and `''` for one with no `Material`. */
  keyAt(index: number): string
  /** What to multiply an instance's colour by; white with no `Material`. */
  colorAt(index: number): Readonly<Color>
  /** The shared material for an entity's key, with what that leaves open taken from the model's `own`. */
  claim(index: number, own: Material): Claim<Material>
  castsShadowAt(index: number): boolean
  receivesShadowAt(index: number): boolean
  /** For batches, in place of all the above but `changed`: the look to draw an entity in, given its unstyled one. */
  restyle<B extends Batch>(index: number, base: Look<B> | undefined): Look<B> | undefined
}
