import type { Material as MaterialData, Values } from '#core'
import { Vector3, Vector4, type Material } from 'three'
import type { MapImages } from './map-sets.js'

export type MaterialValues = Values<(typeof MaterialData)['schema']>

type SharedField = 'type' | 'normalScale' | 'repeat' | 'smooth' | 'side' | 'castShadow' | 'receiveShadow'

/** What the entities of one draw call have in common. */
export interface Style extends Readonly<Pick<MaterialValues, SharedField>> {
  /** The same for equal styles, in any view. */
  readonly key: string
  readonly images: MapImages
  readonly isBlended: boolean
  readonly cutsOut: boolean
  /** The game's own material, which is drawn in place of all the rest. */
  readonly plugged: Material | undefined
}

/** What `defineMaterial` adds to its component. It is read from the store's definition, which a hot reload replaces. */
export interface PlugTag {
  readonly plugged?: Material
}

/** What each entity of a draw call has for itself, besides its colour. */
export class Amounts {
  /** Emitted red, green and blue, then opacity. */
  readonly glow = new Vector4()
  /** Roughness and metalness, below zero for the material's own, then the strength of the model's own glow. */
  readonly finish = new Vector3()
}
