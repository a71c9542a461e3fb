import { Vector4 } from 'three'
import type { Material as MaterialData, Values } from '#core'
import type { CustomShader } from './custom-shader.js'
import type { MapImages } from './map-sets.js'

export type MaterialValues = Values<(typeof MaterialData)['schema']>

type SharedField = 'type' | 'normalScale' | 'repeat' | 'smooth' | 'side' | 'castShadow' | 'receiveShadow'

/** The part of a `Material` that the entities of one draw call must have in common. */
export interface Style extends Readonly<Pick<MaterialValues, SharedField>> {
  /** The same for equal styles, and in any view unless `custom` adds code. */
  readonly key: string
  readonly images: MapImages
  /** Whether it blends with what is behind it. */
  readonly isBlended: boolean
  /** Whether the clear parts of its map are cut out. */
  readonly cutsOut: boolean
  /** The entity's tags from `defineMaterial`. */
  readonly custom: CustomShader | undefined
}

/** The part of a `Material`, besides its colour, that may differ between the entities of one draw call. */
export class SurfaceValues {
  /** Emitted red, green and blue, then opacity. */
  readonly glow = new Vector4()
  /**
   * Roughness and metalness, which are below zero to keep the model's, and what multiplies the model's own glow. Last is
   * the index of an entity with tags from `defineMaterial`, by which their shader finds its fields.
   */
  readonly finish = new Vector4()
}
