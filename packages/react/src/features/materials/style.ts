import { Vector3, Vector4, type Material } from 'three'
import type { Material as MaterialData, Values } from '#core'
import type { MapImages } from './map-sets.js'

export type MaterialValues = Values<(typeof MaterialData)['schema']>

type SharedField = 'type' | 'normalScale' | 'repeat' | 'smooth' | 'side' | 'castShadow' | 'receiveShadow'

/** The part of a `Material` that the entities of one draw call must have in common. */
export interface Style extends Readonly<Pick<MaterialValues, SharedField>> {
  /** The same for equal styles, in any view. */
  readonly key: string
  readonly images: MapImages
  /** Whether it blends with what is behind it. */
  readonly isBlended: boolean
  /** Whether the clear parts of its map are cut out. */
  readonly cutsOut: boolean
  /** The material from `defineMaterial`. Where there is one, it is drawn in place of what the other fields describe. */
  readonly customMaterial: Material | undefined
}

/** What `defineMaterial` adds to its component. */
export interface CustomMaterialTag {
  readonly customMaterial: Material
}

/** The part of a `Material`, besides its colour, that may differ between the entities of one draw call. */
export class SurfaceValues {
  /** Emitted red, green and blue, then opacity. */
  readonly glow = new Vector4()
  /** Roughness and metalness, which are below zero to keep the model's, then what multiplies the model's own glow. */
  readonly finish = new Vector3()
}
