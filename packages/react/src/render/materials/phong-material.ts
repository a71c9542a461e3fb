import { MeshPhongMaterial, type MeshPhongMaterialParameters, type WebGLProgramParametersWithUniforms } from 'three'

// three.js measures a highlight from the half vector, as Blinn does. This measures it from the reflected ray, as Phong does.
const PHONG_LIGHTING = /* glsl */ `
#include <lights_phong_pars_fragment>
void RE_Direct_Phong(const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 toEye,
    const in vec3 clearcoatNormal, const in BlinnPhongMaterial material, inout ReflectedLight reflected) {
  float facing = dot(normal, light.direction);
  if (facing <= 0.0) return;
  float highlight = pow(max(dot(reflect(-light.direction, normal), toEye), 0.0), material.specularShininess);
  reflected.directDiffuse += light.color * facing * BRDF_Lambert(material.diffuseColor);
  reflected.directSpecular += light.color * RECIPROCAL_PI * material.specularColor * material.specularStrength * highlight;
}
#undef RE_Direct
#define RE_Direct RE_Direct_Phong`

// three.js gets an instance's normals wrong under shear, which a turned child of a stretched parent has. The cofactor
// matrix gives the right ones.
const EXACT_NORMALS = /* glsl */ `
#include <defaultnormal_vertex>
#ifdef USE_INSTANCING
  mat3 axes = mat3(instanceMatrix);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  transformedNormal = normalMatrix * (cofactors * objectNormal);
  #ifdef FLIP_SIDED
    transformedNormal = -transformedNormal;
  #endif
#endif`

/**
 * The material of shapes, OBJ models and MD2 characters: Lambert diffuse, and a white highlight of 0.5 with exponent 32,
 * for each fragment. A subclass that overrides `onBeforeCompile` calls this one's, and has its own `customProgramCacheKey`.
 */
export class PhongMaterial extends MeshPhongMaterial {
  constructor(parameters: MeshPhongMaterialParameters = {}) {
    super({ shininess: 32, ...parameters })
    if (parameters.specular === undefined) this.specular.setScalar(0.5)
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    shader.vertexShader = shader.vertexShader.replace('#include <defaultnormal_vertex>', EXACT_NORMALS)
    shader.fragmentShader = shader.fragmentShader.replace('#include <lights_phong_pars_fragment>', PHONG_LIGHTING)
  }

  override customProgramCacheKey(): string {
    return 'playset/phong'
  }
}
