import {
  BackSide,
  DoubleSide,
  FrontSide,
  Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NoBlending,
  NormalBlending,
  type Color,
  type Texture,
  type Vector2,
} from 'three'
import { isPosed, PhongMaterial } from '../../engine.js'
import { lightMetal } from '../../render/materials/metal-light.js'
import type { Amounts, Style } from './style.js'
import { addAmounts } from './styled-shader.js'

/** What a material is for. */
export interface Use {
  /** Given for a mesh that is drawn alone. A batch has them for each instance. */
  readonly amounts?: Amounts
  readonly isShape?: boolean
}

/** Any of three's mesh materials. */
type Surface = Material & Partial<Omit<MeshStandardMaterial, keyof Material>>

const SIDES = { front: FrontSide, back: BackSide, double: DoubleSide }

/** What a model keeps when it is shaded another way, as far as that way has it. */
const KEPT = 'color map alphaMap aoMap emissive emissiveIntensity emissiveMap normalMap normalScale flatShading'

/** The material of a shape or an OBJ model, whose v runs up the image. That of glTF and MD2 runs down. */
export function isPlainPhong(own: Material): own is PhongMaterial {
  return own instanceof PhongMaterial && !isPosed(own)
}

/** A new material for a style, with the model's textures. Those of the style are put in afterwards. */
export function buildMaterial(style: Style, own: Surface, use: Use): Material {
  const material = shadedAs(style.type, own)
  const { map, normalMap, roughnessMap, emissiveMap } = style.images
  if (style.side !== 'auto') material.side = SIDES[style.side]
  if (!style.cutsOut) material.alphaTest = 0
  else if (map && !own.transparent) material.alphaTest ||= 0.5
  // The colour of a character without a skin only stands in for one.
  if (map && isPosed(own)) material.color?.setScalar(1)
  if (emissiveMap) material.emissive?.setScalar(0)
  if (roughnessMap && 'roughness' in material) material.roughness = 1
  // Green points up, against the v of the image. three's glTF loader has allowed for that, and for stored tangents.
  if (normalMap) material.normalScale?.set(1, own.isMeshStandardMaterial ? Math.sign(own.normalScale!.y) || -1 : -1)
  material.normalScale?.multiplyScalar(style.normalScale || 0)
  material.transparent ||= style.isBlended
  // A model goes on hiding its own far limbs as it fades. A shape has none, and so need hide nothing.
  if (style.isBlended && use.isShape) material.depthWrite = false
  // These two give solid and see-through surfaces one shader, so that the start of a fade compiles nothing.
  material.blending = material.transparent ? NormalBlending : NoBlending
  material.forceSinglePass = true
  return withAmounts(material, own, use.amounts, emissiveMap !== undefined)
}

function shadedAs(type: Style['type'], own: Surface): Surface {
  const isPhong = type === 'phong' || (type === 'auto' && own instanceof PhongMaterial)
  const keepsShading = type === 'auto' ? !isPhong : type === 'standard' && own.isMeshStandardMaterial
  if (keepsShading) return own.clone()
  const material = isPhong
    ? new PhongMaterial()
    : type === 'unlit'
      ? new MeshBasicMaterial()
      : new MeshStandardMaterial({ roughness: 0.5 })
  Material.prototype.copy.call(material, own)
  const from = own as unknown as Record<string, Color & Vector2 & Texture>
  const to = material as unknown as typeof from
  for (const name of KEPT.split(' ')) {
    if (!(name in from && name in to)) continue
    to[name] = from[name]?.isColor || from[name]?.isVector2 ? (from[name].clone() as (typeof to)[string]) : from[name]
  }
  return material as Surface
}

function withAmounts(material: Material, own: Material, amounts: Amounts | undefined, mapsGlow: boolean): Material {
  const inherited = Object.getPrototypeOf(material) as Material
  lightMetal(material)
  const shade = material.onBeforeCompile.bind(material)
  material.onBeforeCompile = (shader, renderer) => {
    shade(shader, renderer)
    if (isPosed(own)) own.pose(shader)
    addAmounts(shader, { amounts, mapsGlow, isSolid: !material.transparent })
  }
  const key = `playset/styled ${material instanceof PhongMaterial} ${isPosed(own)} ${!amounts} ${mapsGlow}`
  material.customProgramCacheKey = () => key
  // three's own `clone` leaves the shader's changes behind.
  material.clone = () => withAmounts(inherited.clone.call(material), own, amounts, mapsGlow)
  return material
}
