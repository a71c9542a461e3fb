import { MeshDepthMaterial, MeshDistanceMaterial, type Material, type WebGLProgramParametersWithUniforms } from 'three'

export type Shader = WebGLProgramParametersWithUniforms

/** The start of a shader's `main`, however it is spaced. */
export const MAIN = /void\s+main\s*\(\s*(?:void)?\s*\)\s*\{/

/** The material of a model that is animated in the vertex shader. Whatever draws in its place must `pose` too. */
export interface PosedMaterial extends Material {
  pose(shader: Shader): void
}

export function isPosed(material: Material): material is PosedMaterial {
  return 'pose' in material
}

/** What a mesh needs to cast its shadow as it is posed. The caller disposes of them. */
export function posedShadows(own: PosedMaterial): Record<'customDepthMaterial' | 'customDistanceMaterial', Material> {
  const posing = {
    onBeforeCompile: (shader: Shader) => own.pose(shader),
    customProgramCacheKey: () => own.customProgramCacheKey(),
  }
  return {
    customDepthMaterial: Object.assign(new MeshDepthMaterial(), posing),
    customDistanceMaterial: Object.assign(new MeshDistanceMaterial(), posing),
  }
}
