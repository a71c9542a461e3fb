import { MeshDepthMaterial, MeshDistanceMaterial, type Material, type WebGLProgramParametersWithUniforms } from 'three'

/**
 * The material of a model that is animated in the vertex shader. Whatever draws the model in its place, such as a
 * `Material` component or a shadow pass, calls `deform` on its own shader, and so shows the same pose. Its
 * `customProgramCacheKey` has to differ from that of any material that deforms in another way.
 */
export interface DeformingMaterial extends Material {
  /** Adds the code and uniforms that move the vertices to a shader that is about to be compiled. */
  deform(shader: WebGLProgramParametersWithUniforms): void
  /** For poses that are kept outside the attributes: a number that changes with them, so that a `ContactShadow` follows. */
  poseVersion?(): number
}

/** The materials that a mesh casts its shadows with. It fits the `meshProps` of a `ModelPart`. */
export interface ShadowMaterials {
  /** For directional and spot lights. */
  readonly customDepthMaterial: Material
  /** For point lights. */
  readonly customDistanceMaterial: Material
}

/** Whether a material moves its model's vertices. */
export function isDeformingMaterial(material: Material): material is DeformingMaterial {
  return 'deform' in material
}

/** Makes the materials with which a deformed model casts its shadow in the same pose. The caller disposes of them. */
export function createShadowMaterials(material: DeformingMaterial): ShadowMaterials {
  const hooks = {
    onBeforeCompile: (shader: WebGLProgramParametersWithUniforms) => material.deform(shader),
    customProgramCacheKey: () => material.customProgramCacheKey(),
    poseVersion: () => material.poseVersion?.() ?? 0,
  }
  return {
    customDepthMaterial: Object.assign(new MeshDepthMaterial(), hooks),
    customDistanceMaterial: Object.assign(new MeshDistanceMaterial(), hooks),
  }
}
