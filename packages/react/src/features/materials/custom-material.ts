// Makes a game's own three.js material, from `defineMaterial`, fit to draw a batch.

import { Material, type ShaderMaterial, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three'
import { addToShader, isDeformingMaterial } from '../../engine.js'

/** These locals hide three.js's uniforms of the same names, so that a shader written for one mesh places each instance. */
const INSTANCE_MATRICES = /* glsl */ `
#ifdef USE_INSTANCING
  mat4 modelMatrix = modelMatrix * instanceMatrix;
  mat4 modelViewMatrix = modelViewMatrix * instanceMatrix;
  mat3 normalMatrix = normalMatrix * transpose(inverse(mat3(instanceMatrix)));
#endif`

/** three.js writes these as it draws. If they were written on the adapter, they would hide the game's later changes. */
const WRITTEN_BY_RENDERER = ['side', 'version', 'uniformsNeedUpdate']

function ignoresInstances(material: Material): boolean {
  const { isShaderMaterial, vertexShader } = material as ShaderMaterial
  if (!isShaderMaterial || 'isRawShaderMaterial' in material) return false
  return !/instanceMatrix|<project_vertex>/.test(vertexShader)
}

/** Whether the game's material must be adapted to draw a batch in place of `own`, which is the model's material. */
export function needsAdapting(custom: Material, own: Material): boolean {
  return isDeformingMaterial(own) || ignoresInstances(custom)
}

/**
 * Makes an adapter with a vertex shader of its own. The game's material is its prototype, so it follows every change
 * that the game makes, and the game's material stays untouched.
 */
export function adaptCustomMaterial(custom: Material, own: Material): Material {
  const adapter = Object.create(custom) as Material
  // The renderer tells materials apart by `id`, which only the constructor gives out.
  const { id, uuid } = new Material() as Material & { id: number }
  Object.defineProperty(adapter, 'id', { value: id })
  for (const name of WRITTEN_BY_RENDERER) {
    Object.defineProperty(adapter, name, {
      get: () => Reflect.get(custom, name),
      set(value: unknown) {
        Reflect.set(custom, name, value)
      },
    })
  }
  return Object.assign(adapter, {
    uuid,
    // With the inherited listeners and `dispose`, disposing of the adapter would free the game's material too.
    _listeners: undefined,
    dispose: () => Material.prototype.dispose.call(adapter),
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms, renderer: WebGLRenderer) {
      custom.onBeforeCompile(shader, renderer)
      if (ignoresInstances(custom)) {
        shader.vertexShader = addToShader(shader.vertexShader, { mainStart: INSTANCE_MATRICES })
      }
      if (isDeformingMaterial(own)) own.deform(shader)
    },
    customProgramCacheKey: () => `${custom.customProgramCacheKey()} playset/adapted ${isDeformingMaterial(own)}`,
  })
}
