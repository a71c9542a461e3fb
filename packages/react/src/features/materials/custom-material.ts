// Makes a game's own three.js material, from `defineMaterial`, fit to draw a batch.

import type { Material, ShaderMaterial } from 'three'
import { addToShader, extendMaterial, isDeformingMaterial } from '../../engine.js'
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

/** Extends the game's material with a vertex shader that places instances, and deforms them as `own` does. */
export function adaptCustomMaterial(custom: Material, own: Material): Material {
  return extendMaterial(custom, `playset/adapted ${deformationKeyOf(own)}`, (shader) => {
    if (ignoresInstances(custom))
      shader.vertexShader = addToShader(shader.vertexShader, { mainStart: INSTANCE_MATRICES })
    if (isDeformingMaterial(own)) own.deform(shader)
  })
}
