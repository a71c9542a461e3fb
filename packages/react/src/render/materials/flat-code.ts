import type { WebGLProgramParametersWithUniforms } from 'three'

/** The GLSL of an entity's tags from `defineMaterial`, for a `FlatMaterial`. Entities with the same tags share one. */
export interface FlatCode {
  /** The names of the tags, for messages. */
  readonly name: string
  /** What the material's `customProgramCacheKey` has to give. */
  readonly programKey: string
  readonly movesVertices: boolean
  /** Whether a tag has a three.js material, which nothing flat can be drawn with. */
  readonly hasMaterial: boolean
  /**
   * Call it in `onBeforeCompile`. Just above each `main` it declares a function for that to call, in which `entity` is the
   * entity's index and colours are linear:
   *
   * - `void customVertex(int entity, inout vec3 position)`, which reads a `vec2 flatUv` that the shader has to declare;
   * - `void customFragment(int entity, inout vec4 color, inout vec3 emissive, vec2 uv, vec3 position, vec3 worldPosition,
   *   vec3 worldNormal)`.
   */
  patch(shader: WebGLProgramParametersWithUniforms): void
}
