// Makes a game's own three.js material, from `defineMaterial`, fit to draw a batch, and makes the shadows of styled surfaces.

import { MeshDepthMaterial, MeshDistanceMaterial, type Material, type ShaderMaterial } from 'three'
import {
  addToShader,
  extendMaterial,
  isDeformingMaterial,
  type DeformingMaterial,
  type ShadowMaterials,
} from '../../engine.js'
import type { CustomShader } from './custom-shader.js'
import { createMapUniforms, keepTextures } from './kept-textures.js'
import type { SurfaceValues } from './style.js'
import { deformationKeyOf } from './styled-material.js'

/** These locals hide three.js's uniforms of the same names, so that a shader written for one mesh places each instance. */
const INSTANCE_MATRICES = /* glsl */ `
#ifdef USE_INSTANCING
  mat4 modelMatrix = modelMatrix * instanceMatrix;
  mat4 modelViewMatrix = modelViewMatrix * instanceMatrix;
  mat3 normalMatrix = normalMatrix * transpose(inverse(mat3(instanceMatrix)));
#endif`

function ignoresInstances(material: Material): boolean {
  const { isShaderMaterial, vertexShader } = material as ShaderMaterial
  if (!isShaderMaterial || 'isRawShaderMaterial' in material) return false
  return !/instanceMatrix|<project_vertex>/.test(vertexShader)
}

/** Whether the game's material must be adapted to draw a batch in place of `own`, which is the model's material. */
export function needsAdapting(custom: Material, own: Material): boolean {
  return isDeformingMaterial(own) || ignoresInstances(custom)
}

/** What a game's material is adapted to. */
interface Adaptation {
  /** The model's material. */
  readonly own: Material
  /** Has the textures and colours to keep, if any are kept. */
  readonly textured: Material | undefined
  /** Those of a mesh that is drawn alone. */
  readonly values: SurfaceValues | undefined
}

/** Extends the game's material with a shader that places instances, deforms them as `own` does, and runs the tags' code. */
export function adaptCustomMaterial(custom: CustomShader, { own, textured, values }: Adaptation): Material {
  const material = custom.material!
  const maps = textured && 'isShaderMaterial' in material ? createMapUniforms(textured) : undefined
  const adapted = extendMaterial(material, `playset/adapted ${programKeyOf(custom, own, values)}`, (shader) => {
    if (maps) shader.uniforms = { ...maps.uniforms, ...shader.uniforms }
    if (!custom.isBare) custom.patch(shader, own, values)
    if (ignoresInstances(material))
      shader.vertexShader = addToShader(shader.vertexShader, { mainStart: INSTANCE_MATRICES })
    if (isDeformingMaterial(own)) own.deform(shader)
  })
  if (textured) keepTextures(adapted, material, textured)
  else if (custom.isTransparent) adapted.transparent = true
  adapted.addEventListener('dispose', () => maps?.white?.dispose())
  return adapted
}

/** Makes the materials that cast a shadow which is posed as `own` is, and moved and cut as the tags' code says. */
export function createCustomShadows(
  custom: CustomShader,
  own: Material,
  values: SurfaceValues | undefined,
): ShadowMaterials {
  const hooks: Pick<DeformingMaterial, 'onBeforeCompile' | 'customProgramCacheKey' | 'poseVersion'> = {
    onBeforeCompile(shader) {
      custom.patch(shader, own, values)
      if (isDeformingMaterial(own)) own.deform(shader)
    },
    customProgramCacheKey: () => programKeyOf(custom, own, values),
    poseVersion: () => (isDeformingMaterial(own) ? (own.poseVersion?.() ?? 0) : 0),
  }
  return {
    customDepthMaterial: Object.assign(new MeshDepthMaterial(), hooks),
    customDistanceMaterial: Object.assign(new MeshDistanceMaterial(), hooks),
  }
}

function programKeyOf(custom: CustomShader, own: Material, values: SurfaceValues | undefined): string {
  return `${custom.programKey} ${deformationKeyOf(own)} ${!values}`
}
