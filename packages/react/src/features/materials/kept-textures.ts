// Lets a game's three.js material show a model's own textures and colours, which `source` has.

import {
  Color,
  DataTexture,
  Matrix3,
  type Material,
  type MeshStandardMaterial,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from 'three'

/** Each texture, with the properties that go with it. */
const TEXTURES: Readonly<Record<string, readonly string[]>> = {
  map: [],
  alphaMap: [],
  aoMap: ['aoMapIntensity'],
  normalMap: ['normalScale'],
  emissiveMap: ['emissive', 'emissiveIntensity'],
  roughnessMap: [],
  metalnessMap: [],
}

type AnyMaterial = Material & Partial<Omit<MeshStandardMaterial, keyof Material>>

/** Has `extension`, which extends `custom`, take from `source` what `custom` leaves open, also after that has changed. */
export function keepTextures(extension: Material, custom: AnyMaterial, source: AnyMaterial): void {
  function derive(name: string, get: () => unknown): void {
    if (name in custom) Object.defineProperty(extension, name, { get })
  }
  for (const [map, companions] of Object.entries(TEXTURES)) {
    if (!(map in custom) || !Reflect.get(source, map)) continue
    for (const name of [map, ...companions])
      derive(name, () => Reflect.get(Reflect.get(custom, map) ? custom : source, name))
  }
  const color = new Color()
  if (source.color) derive('color', () => color.copy(custom.color!).multiply(source.color!))
  derive('opacity', () => custom.opacity * source.opacity)
  derive('alphaTest', () => custom.alphaTest || source.alphaTest)
  for (const name of ['vertexColors', 'flatShading', 'transparent'] as const)
    derive(name, () => custom[name] || source[name])
}

/** The same for a `ShaderMaterial`, as uniforms. */
export function createMapUniforms({ map }: AnyMaterial): MapUniforms {
  const white = map ? undefined : new DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1)
  if (white) white.needsUpdate = true
  map?.updateMatrix()
  const uniforms = { map: { value: map ?? white }, mapTransform: { value: map?.matrix ?? new Matrix3() } }
  return { uniforms, white }
}

export interface MapUniforms {
  readonly uniforms: WebGLProgramParametersWithUniforms['uniforms']
  /** The stand-in for a missing texture, for the caller to dispose of. */
  readonly white: Texture | undefined
}
