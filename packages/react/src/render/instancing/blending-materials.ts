import { MeshDepthMaterial, MeshDistanceMaterial, type Material, type WebGLProgramParametersWithUniforms } from 'three'
import { addToShader } from '../materials/add-to-shader.js'
import type { ShadowMaterials } from '../materials/deforming-material.js'
import { extendMaterial } from '../materials/extend-material.js'
import { correctInstancedSurface } from '../materials/instanced-surface.js'
import type { Drawer } from '../view/drawer.js'
import type { View } from '../view/view.js'
import type { ModelPart } from './model.js'

/**
 * `InstancePoses.blend` in GLSL. The rest of the shader sees the blended pose under the name `instanceMatrix`.
 */
const blendCode = (hasTurn: boolean): string => /* glsl */ `
#ifdef USE_INSTANCING
  uniform float instanceLag;
  attribute vec4 instanceShift;
  ${hasTurn ? 'attribute vec4 instanceTurn;' : 'const vec4 instanceTurn = vec4(0.0, 0.0, 0.0, 1.0);'}
  attribute vec4 instanceEarlierTurn;
  mat4 blendedInstanceMatrix;

  void blendInstance() {
    vec4 turn = normalize(mix(instanceTurn, instanceEarlierTurn, instanceLag));
    float scale = mix(1.0, instanceShift.w, instanceLag);
    blendedInstanceMatrix = instanceMatrix;
    for (int i = 0; i < 3; i++) {
      vec3 axis = instanceMatrix[i].xyz * scale;
      blendedInstanceMatrix[i].xyz = axis + 2.0 * cross(turn.xyz, cross(turn.xyz, axis) + turn.w * axis);
    }
    blendedInstanceMatrix[3].xyz += instanceShift.xyz * instanceLag;
  }
  #define instanceMatrix blendedInstanceMatrix
#else
  void blendInstance() {}
#endif
`

/** Whether a material's vertex shader is GLSL on three.js's own preamble, to which the blend can be added. */
export function canBlend(material: Material): boolean {
  return !('isRawShaderMaterial' in material || 'isNodeMaterial' in material)
}

/**
 * The materials that one view's batches draw with. Each extends a model's own to blend its instances between two ticks, and
 * lasts as long as that does.
 */
export class BlendingMaterials implements Drawer {
  readonly #lag = { value: 0 }
  readonly #withTurn = new Map<Material, Material>()
  readonly #withoutTurn = new Map<Material, Material>()
  /** By surface. three.js compiles a shadow material for the cut-out of the first surface that uses it, so each has its own. */
  readonly #plainShadows = new Map<Material, ShadowMaterials>()

  constructor(private readonly view: View) {}

  /** The `lag` of the poses that were last drawn. */
  get lag(): number {
    return this.#lag.value
  }

  finish(): void {
    this.#lag.value = this.view.poses.lag
  }

  /** `hasTurn` says whether the shader has room for the attribute `instanceTurn`. */
  extend(material: Material, hasTurn: boolean): Material {
    if (!canBlend(material)) return material
    const extensions = hasTurn ? this.#withTurn : this.#withoutTurn
    let extension = extensions.get(material)
    if (!extension) {
      extension = extendMaterial(material, `playset/blended ${hasTurn}`, (shader) => {
        this.#addBlend(shader, hasTurn)
        correctInstancedSurface(shader, material)
      })
      extensions.set(material, extension)
      material.addEventListener('dispose', this.#free)
    }
    return extension
  }

  shadowsOf({ material, meshProps }: ModelPart, hasTurn: boolean): ShadowMaterials {
    let plain = this.#plainShadows.get(material)
    if (!plain) {
      plain = { customDepthMaterial: new MeshDepthMaterial(), customDistanceMaterial: new MeshDistanceMaterial() }
      this.#plainShadows.set(material, plain)
      material.addEventListener('dispose', this.#free)
    }
    return {
      customDepthMaterial: this.extend(meshProps?.customDepthMaterial ?? plain.customDepthMaterial, hasTurn),
      customDistanceMaterial: this.extend(meshProps?.customDistanceMaterial ?? plain.customDistanceMaterial, hasTurn),
    }
  }

  dispose(): void {
    for (const target of [...this.#plainShadows.keys(), ...this.#withTurn.keys(), ...this.#withoutTurn.keys()])
      this.#free({ target })
  }

  #addBlend(shader: WebGLProgramParametersWithUniforms, hasTurn: boolean): void {
    // The uniforms of a ShaderMaterial are its owner's, who may go on to replace some.
    shader.uniforms = Object.assign(Object.create(shader.uniforms), { instanceLag: this.#lag })
    shader.vertexShader = blendCode(hasTurn) + addToShader(shader.vertexShader, { mainStart: 'blendInstance();' })
  }

  readonly #free = ({ target }: { target: Material }): void => {
    target.removeEventListener('dispose', this.#free)
    for (const extensions of [this.#withTurn, this.#withoutTurn]) {
      extensions.get(target)?.dispose()
      extensions.delete(target)
    }
    for (const shadow of Object.values(this.#plainShadows.get(target) ?? {})) shadow.dispose()
    this.#plainShadows.delete(target)
  }
}

const createBlendingMaterials = (view: View): BlendingMaterials => new BlendingMaterials(view)

export function blendingMaterialsOf(view: View): BlendingMaterials {
  return view.drawer(createBlendingMaterials, 'playset/instances')
}
