import { Vector3, type Material, type WebGLProgramParametersWithUniforms } from 'three'
import { addToShader } from './add-to-shader.js'

// An instance's colour has an alpha of 1. Interpolated across a triangle that is not always exactly 1, which would cut
// specks out of a surface whose alpha equals its cutoff.
const EXACT_ALPHA = /* glsl */ `
  float untintedAlpha = diffuseColor.a;
  $&
  diffuseColor.a = untintedAlpha;`

// three.js scales the thickness of glass by `modelMatrix`, which in a batch has neither the instance's scale nor the node's.
const MEASURE_SCALE = /* glsl */ `$&
  mat3 volumeAxes = mat3(modelMatrix * instanceMatrix);
  #ifdef POSED_AXES
    volumeAxes *= POSED_AXES;
  #endif
  vVolumeScale = vec3(length(volumeAxes[0]), length(volumeAxes[1]), length(volumeAxes[2])) * bakedScale;`

const USE_SCALE = /* glsl */ `
  mat4 modelMatrix = mat4(mat3(vVolumeScale.x, 0.0, 0.0, 0.0, vVolumeScale.y, 0.0, 0.0, 0.0, vVolumeScale.z));
  $&`

/**
 * Makes one of three.js's shaders shade an instance as it would a mesh of its own. A material's `userData.bakedScale` is the
 * scale that was baked into its vertices, and a shader that poses vertices defines `POSED_AXES` as the `mat3` that it applies.
 */
export function correctInstancedSurface(shader: WebGLProgramParametersWithUniforms, material: Material): void {
  if (!shader.instancing) return
  if (!shader.vertexAlphas)
    shader.fragmentShader = shader.fragmentShader.replace('#include <color_fragment>', EXACT_ALPHA)
  if (!shader.transmission) return
  const declarations = 'varying vec3 vVolumeScale;'
  shader.uniforms.bakedScale = { value: new Vector3().fromArray(material.userData.bakedScale ?? [1, 1, 1]) }
  shader.vertexShader = addToShader(shader.vertexShader, {
    declarations: `uniform vec3 bakedScale;\n${declarations}`,
  }).replace('#include <project_vertex>', MEASURE_SCALE)
  shader.fragmentShader = addToShader(shader.fragmentShader, { declarations }).replace(
    '#include <transmission_fragment>',
    USE_SCALE,
  )
}
