import { Material, type ShaderMaterial, type WebGLRenderer } from 'three'
import { isPosed, MAIN } from '../../engine.js'
import type { Shader } from '../../render/materials/posed-material.js'

// Locals that hide three's uniforms, so that a shader written for one mesh places each instance.
const INSTANCE_MATRICES = /* glsl */ `$&
#ifdef USE_INSTANCING
  mat4 modelMatrix = modelMatrix * instanceMatrix;
  mat4 modelViewMatrix = modelViewMatrix * instanceMatrix;
  mat3 normalMatrix = normalMatrix * transpose(inverse(mat3(instanceMatrix)));
#endif
`

/** three writes these as it draws. On the heir, they would hide the game's later changes. */
const WRITTEN_BY_RENDERER = ['side', 'version', 'uniformsNeedUpdate']

function ignoresInstances(material: Material): boolean {
  const { isShaderMaterial, vertexShader } = material as ShaderMaterial
  return (
    isShaderMaterial && !('isRawShaderMaterial' in material) && !/instanceMatrix|<project_vertex>/.test(vertexShader)
  )
}

/** Whether the game's material must be adapted to draw a batch in place of `own`. */
export function needsAdapting(plugged: Material, own: Material): boolean {
  return isPosed(own) || ignoresInstances(plugged)
}

/** A material that inherits from the game's, so that it follows every change, and has a vertex shader of its own. */
export function adapted(plugged: Material, own: Material): Material {
  const { id, uuid } = new Material() as Material & { id: number }
  const passedOn = WRITTEN_BY_RENDERER.map((name) => [
    name,
    { get: () => Reflect.get(plugged, name), set: (value: unknown) => Reflect.set(plugged, name, value) },
  ])
  return Object.assign(Object.create(plugged, { id: { value: id }, ...Object.fromEntries(passedOn) }) as Material, {
    uuid,
    // Or disposing of this would tell the renderer to free the game's material too.
    ['_listeners']: undefined,
    onBeforeCompile(shader: Shader, renderer: WebGLRenderer) {
      plugged.onBeforeCompile(shader, renderer)
      if (ignoresInstances(plugged)) shader.vertexShader = shader.vertexShader.replace(MAIN, INSTANCE_MATRICES)
      if (isPosed(own)) own.pose(shader)
    },
    customProgramCacheKey: () => `${plugged.customProgramCacheKey()} playset/adapted ${isPosed(own)}`,
  })
}
