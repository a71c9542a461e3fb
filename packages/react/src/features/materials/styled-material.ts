import {
  BackSide,
  DoubleSide,
  FrontSide,
  Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NoBlending,
  NormalBlending,
} from 'three'
import { addPbrLook, isDeformingMaterial, PhongMaterial } from '../../engine.js'
import type { Style, SurfaceValues } from './style.js'
import { addSurfaceValues } from './styled-shader.js'

/** What a material is going to draw. */
export interface MaterialUse {
  /** The values of a mesh that is drawn alone. A batch gives none, since each instance has its own. */
  readonly values?: SurfaceValues
  /** Whether it is a built-in shape, and not a model. */
  readonly isShape?: boolean
}

/** Any of three.js's mesh materials. */
type MeshMaterial = Material & Partial<Omit<MeshStandardMaterial, keyof Material>>

const SIDES = { front: FrontSide, back: BackSide, double: DoubleSide }

/** What a model keeps when it gets another type of material, where the new type has the property too. */
const KEPT_PROPERTIES = [
  'color',
  'map',
  'alphaMap',
  'aoMap',
  'emissive',
  'emissiveIntensity',
  'emissiveMap',
  'normalMap',
  'normalScale',
  'flatShading',
]

/** Whether it is the material of a shape or an OBJ model. Their v runs up the image, and that of glTF and MD2 down. */
export function isPlainPhong(own: Material): own is PhongMaterial {
  return own instanceof PhongMaterial && !isDeformingMaterial(own)
}

/** Tells the ways in which models move their vertices apart, in the keys of shaders. */
export const deformationKeyOf = (own: Material): string => (isDeformingMaterial(own) ? own.customProgramCacheKey() : '')

/** Makes a material for a style from `own`, the model's. It still has the model's textures: the caller adds the style's. */
export function buildMaterial(style: Style, own: MeshMaterial, use: MaterialUse): Material {
  const material = copyAsType(style.type, own)
  const { map, normalMap, roughnessMap, emissiveMap } = style.images
  if (style.side !== 'auto') material.side = SIDES[style.side]
  if (!style.cutsOut) material.alphaTest = 0
  else if (map && !own.transparent) material.alphaTest ||= 0.5
  // A character without a skin is grey, which must not darken the map.
  if (map && isDeformingMaterial(own) && own instanceof PhongMaterial) material.color?.setScalar(1)
  if (emissiveMap) material.emissive?.setScalar(0)
  if (roughnessMap && 'roughness' in material) material.roughness = 1
  // A normal map's green points up, against the image's v. The glTF loader has already chosen the sign for its models.
  if (normalMap) material.normalScale?.set(1, own.isMeshStandardMaterial ? Math.sign(own.normalScale!.y) || -1 : -1)
  material.normalScale?.multiplyScalar(style.normalScale || 0)
  material.transparent ||= style.isBlended
  // A fading model writes depth, so that its far limbs stay hidden. A shape writes no depth, so all behind it shows.
  if (style.isBlended && use.isShape) material.depthWrite = false
  // With these two settings, solid and see-through surfaces have the same shader, so that the start of a fade compiles nothing.
  material.blending = material.transparent ? NormalBlending : NoBlending
  material.forceSinglePass = true
  setShaderHooks(material, own, style, use.values)
  return material
}

function copyAsType(type: Style['type'], own: MeshMaterial): MeshMaterial {
  if (type === 'auto' && !(own instanceof PhongMaterial)) return own.clone()
  if (type === 'standard' && own.isMeshStandardMaterial) return own.clone()

  const material = createOfType(type)
  // This copies only what all materials have, since the two may be of different types.
  Material.prototype.copy.call(material, own)
  for (const name of KEPT_PROPERTIES) {
    if (!(name in own && name in material)) continue
    const value = Reflect.get(own, name)
    Reflect.set(material, name, value?.isColor || value?.isVector2 ? value.clone() : value)
  }
  return material as MeshMaterial
}

function createOfType(type: Style['type']): Material {
  if (type === 'unlit') return new MeshBasicMaterial()
  if (type === 'standard') return new MeshStandardMaterial({ roughness: 0.5 })
  return new PhongMaterial()
}

/** Has the material's shader deform the model as `own` does, read the `SurfaceValues`, and run the style's own GLSL. */
function setShaderHooks(
  material: Material,
  own: Material,
  { images, custom }: Style,
  values: SurfaceValues | undefined,
): void {
  const hasGlowMap = images.emissiveMap !== undefined
  addPbrLook(material)
  const addLighting = material.onBeforeCompile.bind(material)
  material.onBeforeCompile = (shader, renderer) => {
    addLighting(shader, renderer)
    custom?.patch(shader, own, values)
    if (isDeformingMaterial(own)) own.deform(shader)
    addSurfaceValues(shader, { values, hasGlowMap, isSolid: !material.transparent })
  }
  const key = `playset/styled ${material instanceof PhongMaterial} ${deformationKeyOf(own)} ${!values} ${hasGlowMap}`
  material.customProgramCacheKey = () => `${key} ${custom?.programKey ?? ''}`
}
