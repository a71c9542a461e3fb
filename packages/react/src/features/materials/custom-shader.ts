// Adds the GLSL of `defineMaterial` tags to a shader. Each tag's statements become a function, so that the names which they
// use hide those of three.js. An instance's entity index comes in `instanceFinish.w`, and leads to its fields in a texture.

import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three'
import { addPbrLook, addToShader, isDeformingMaterial, type FieldTexture } from '../../engine.js'
import type { MaterialDefinition } from './material-definition.js'
import type { SurfaceValues } from './style.js'
import { withFinishAttribute } from './styled-shader.js'

/** A tag from `defineMaterial`, in one view. */
export interface CustomTag {
  readonly definition: MaterialDefinition
  readonly fields: FieldTexture
}

/** What `fragment` can read of the vertices. Each takes a varying only where it is used. */
const INPUTS = [
  { name: 'uv', type: 'vec2', value: 'uv', isUnit: false },
  { name: 'position', type: 'vec3', value: 'position', isUnit: false },
  { name: 'normal', type: 'vec3', value: 'normal', isUnit: true },
  { name: 'worldPosition', type: 'vec3', value: '(toWorld * vec4(position, 1.0)).xyz', isUnit: false },
  { name: 'worldNormal', type: 'vec3', value: 'normalize(normal * inverse(mat3(toWorld)))', isUnit: true },
]

type Input = (typeof INPUTS)[number]

const mentions = (code: string, name: string): boolean => new RegExp(`\\b${name}\\b`).test(code)

let lastId = 0

/** The tags that some entities of one view have, and the shader code that they make together. */
export class CustomShader {
  /** Tells it from all others. Views do not share its materials, since each has the fields of its own world. */
  readonly id: number
  /** The same in any view. */
  readonly programKey: string
  /** The three.js material to shade with: that of the first tag which has one. */
  readonly material: Material | undefined
  readonly keepsTextures: boolean
  /** Whether it is only a three.js material, with nothing added or kept. */
  readonly isBare: boolean
  /** Whether it has statements, which shadows have to run too. */
  readonly hasCode: boolean
  readonly isTransparent: boolean
  readonly usesTime: boolean
  /** Set when its GLSL has failed to compile. */
  isBroken = false
  readonly #definitions: readonly MaterialDefinition[]
  readonly #shading: MaterialDefinition | undefined
  readonly #inputs: readonly Input[]

  constructor(
    readonly tags: readonly CustomTag[],
    private readonly time: IUniform<number>,
    private readonly onCompile: (shader: CustomShader) => void,
  ) {
    const definitions = tags.map(({ definition }) => definition)
    lastId++
    this.id = lastId
    this.#definitions = definitions
    this.#shading = definitions.find(({ material }) => material)
    this.#inputs = INPUTS.filter(({ name }) => definitions.some(({ fragment }) => mentions(fragment, name)))
    this.programKey = `playset/custom(${definitions.map(({ prefix }) => prefix).join()})`
    this.material = this.#shading?.material
    if (this.material) addPbrLook(this.material)
    this.keepsTextures = !this.#shading?.isBare
    this.isBare = definitions.every(({ isBare }) => isBare)
    this.hasCode = definitions.some(({ vertex, fragment }) => vertex || fragment)
    this.isTransparent = definitions.some(({ isTransparent }) => isTransparent)
    this.usesTime = definitions.some(({ vertex, fragment }) => mentions(`${vertex} ${fragment}`, 'time'))
  }

  /** How far it may move the vertices of a model of this radius. */
  reachOf(radius: number): number {
    let reach = 0
    for (let i = 0; i < this.#definitions.length; i++) reach += this.#definitions[i].reach ?? radius
    return reach
  }

  /**
   * Call it before `own`, the model's material, deforms the shader, so that the tags' code runs on posed vertices. `values`
   * are those of a mesh that is drawn alone.
   */
  patch(shader: WebGLProgramParametersWithUniforms, own: Material, values: SurfaceValues | undefined): void {
    this.addUniforms(shader, values)
    const vertex = this.#patchVertex(shader.vertexShader, isDeformingMaterial(own), values !== undefined)
    shader.vertexShader = this.#withFields(vertex)
    shader.fragmentShader = this.#withFields(this.#patchFragment(shader.fragmentShader))
  }

  /** Gives a shader that is about to be compiled with the tags' code the uniforms which that reads. */
  addUniforms(shader: WebGLProgramParametersWithUniforms, values?: SurfaceValues): void {
    // A copy, as those of a ShaderMaterial are its owner's.
    shader.uniforms = { ...shader.uniforms, tagTime: this.time, tagEntity: { value: values?.finish.w ?? 0 } }
    for (const { definition, fields } of this.tags)
      Object.assign(shader.uniforms, definition.uniforms, { [definition.layout.samplerName]: fields.uniform })
    this.onCompile(this)
  }

  #patchVertex(source: string, isPosed: boolean, isAlone: boolean): string {
    const shaping = this.#definitions.filter(({ vertex }) => vertex)
    const functions = shaping.map(
      ({ prefix, declarations, vertex }) => /* glsl */ `${declarations}
      void ${prefix}Vertex(inout vec3 position, inout vec3 normal, float time) {{\n${vertex}\n}}`,
    )
    const declarations = /* glsl */ `
      uniform float tagEntity;
      ${this.#sharedDeclarations}
      ${functions.join('\n')}
      void tagPassOn(vec3 position, vec3 normal) {
        mat4 toWorld = modelMatrix;
        #ifdef USE_INSTANCING
          toWorld *= instanceMatrix;
        #endif
        ${this.#inputs.map(({ name, value }) => `vTag_${name} = ${value};`).join('\n')}
      }`
    // A model that is posed has locals of these names already, which hide the attributes from the rest of main.
    const mainStart = /* glsl */ `
      vTagEntity = ${isAlone ? 'tagEntity' : 'instanceFinish.w'};
      ${this.#readFields}
      ${isPosed || shaping.length === 0 ? '' : 'vec3 position = position;\nvec3 normal = normal;'}
      ${shaping.map(({ prefix }) => `${prefix}Vertex(position, normal, tagTime);`).join('\n')}
      tagPassOn(position, normal);`
    const patched = addToShader(source, { declarations, mainStart })
    // three.js itself skins a mesh that is drawn alone, later in main.
    return isAlone
      ? patched.replace('#include <project_vertex>', 'tagPassOn(transformed, normal);\n$&')
      : withFinishAttribute(patched)
  }

  #patchFragment(source: string): string {
    const coloring = this.#definitions.filter(({ fragment }) => fragment)
    const parameters = this.#inputs.map(({ name, type }) => `, ${type} ${name}`).join('')
    const inputs = this.#inputs.map(({ name, isUnit }) => (isUnit ? `, normalize(vTag_${name})` : `, vTag_${name}`))
    const functions = coloring.map(
      ({ prefix, declarations, fragment }) => /* glsl */ `${declarations}
      void ${prefix}Fragment(inout vec4 color, inout vec3 emissive, float time${parameters}) {{\n${fragment}\n}}`,
    )
    const run = (color: string): string =>
      coloring.map(({ prefix }) => `${prefix}Fragment(${color}, tagGlow, tagTime${inputs.join('')});`).join('\n')
    const hasColor = source.includes('#include <alphatest_fragment>')
    const declarations = `${this.#sharedDeclarations}\n${functions.join('\n')}`
    const mainStart = /* glsl */ `
      ${this.#readFields}
      vec3 tagGlow = vec3(0.0);
      ${hasColor ? '' : `vec4 tagColor = vec4(1.0);\n${run('tagColor')}`}`
    return addToShader(source, { declarations, mainStart })
      .replace('#include <alphatest_fragment>', (chunk) => `${run('diffuseColor')}\n${chunk}`)
      .replace('#include <opaque_fragment>', 'outgoingLight += tagGlow;\n$&')
  }

  get #sharedDeclarations(): string {
    const varyings = this.#inputs.map(({ name, type }) => `varying ${type} vTag_${name};`)
    return ['uniform float tagTime;', 'varying float vTagEntity;', ...varyings].join('\n')
  }

  get #readFields(): string {
    // Interpolation leaves the index a little off.
    return this.#definitions.map(({ layout }) => layout.read('int(vTagEntity + 0.5)')).join('\n')
  }

  /** The fields come first, so that the functions of a material's own GLSL can read them too. */
  #withFields(source: string): string {
    const declarations = this.#definitions.map(({ layout }) => layout.declarations).join('')
    return declarations + (this.#shading?.layout.rewrite(source) ?? source)
  }
}
