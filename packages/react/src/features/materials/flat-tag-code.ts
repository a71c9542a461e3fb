import type { WebGLProgramParametersWithUniforms } from 'three'
import { addToShader, type FlatCode } from '../../engine.js'
import type { CustomShader } from './custom-shader.js'
import type { MaterialDefinition } from './material-definition.js'

const FRAGMENT_INPUTS = 'vec2 uv, vec3 position, vec3 worldPosition, vec3 worldNormal'

const codes = /* @__PURE__ */ new WeakMap<CustomShader, FlatCode>()

/** The same tags' code in the form that sprites take it in. */
export function flatCodeOf(custom: CustomShader): FlatCode {
  const known = codes.get(custom)
  if (known) return known
  const definitions = custom.tags.map(({ definition }) => definition)
  const code: FlatCode = {
    name: definitions.map(({ component }) => component.name).join(' with '),
    programKey: custom.programKey,
    movesVertices: definitions.some(({ vertex }) => vertex),
    hasMaterial: custom.material !== undefined,
    patch(shader: WebGLProgramParametersWithUniforms) {
      custom.addUniforms(shader)
      shader.vertexShader = addToShader(shader.vertexShader, { declarations: vertexCode(definitions) })
      shader.fragmentShader = addToShader(shader.fragmentShader, { declarations: fragmentCode(definitions) })
    },
  }
  codes.set(custom, code)
  return code
}

function vertexCode(all: readonly MaterialDefinition[]): string {
  const definitions = all.filter(({ vertex }) => vertex)
  const functions = definitions.map(
    ({ prefix, layout, declarations, vertex }) => /* glsl */ `${layout.declarations}\n${declarations}
    void ${prefix}Vertex(inout vec3 position, vec3 normal, vec2 uv, float time) {{\n${vertex}\n}}`,
  )
  const calls = definitions.map(
    ({ prefix, layout }) => `${layout.read('entity')} ${prefix}Vertex(position, vec3(0.0, 0.0, 1.0), flatUv, tagTime);`,
  )
  return /* glsl */ `uniform float tagTime;
    ${functions.join('\n')}
    void customVertex(int entity, inout vec3 position) { ${calls.join('\n')} }`
}

function fragmentCode(all: readonly MaterialDefinition[]): string {
  const definitions = all.filter(({ fragment }) => fragment)
  const functions = definitions.map(
    ({ prefix, layout, declarations, fragment }) => /* glsl */ `${layout.declarations}\n${declarations}
    void ${prefix}Fragment(inout vec4 color, inout vec3 emissive, ${FRAGMENT_INPUTS}, vec3 normal, float time) {{\n${fragment}\n}}`,
  )
  const calls = definitions.map(
    ({ prefix, layout }) => /* glsl */ `${layout.read('entity')}
    ${prefix}Fragment(color, emissive, uv, position, worldPosition, worldNormal, vec3(0.0, 0.0, 1.0), tagTime);`,
  )
  return /* glsl */ `uniform float tagTime;
    ${functions.join('\n')}
    void customFragment(int entity, inout vec4 color, inout vec3 emissive, ${FRAGMENT_INPUTS}) { ${calls.join('\n')} }`
}
