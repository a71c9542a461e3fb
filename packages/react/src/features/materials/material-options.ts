import type { IUniform, Material } from 'three'
import { PlaysetError, type ComponentOptions, type NoFields, type Schema } from '#core'

/** A material of your own. Everything is optional, and the options of `defineComponent` are taken too. */
export interface MaterialOptions<S extends Schema = NoFields> extends Omit<ComponentOptions<keyof S>, 'listeners'> {
  /**
   * The component's schema. GLSL reads an entity's values as `fields.name`: a number as a `float`, an `i32` as an `int`, a
   * boolean as a `bool`, a vector as a `vec2` to `vec4`, a colour as a linear `vec3`, and a `oneOf` as its place in the
   * list. They may take 64 numbers in all. A field of another kind is for your systems alone.
   */
  readonly fields?: S | undefined
  /** What all entities share, as for a `ShaderMaterial`. Declare each in `declarations`. Write to its `value` at any time. */
  readonly uniforms?: Readonly<Record<string, IUniform>> | undefined
  /** GLSL uniforms, varyings and functions, for `vertex` and `fragment`. Their names clash with no other tag's. */
  readonly declarations?: string | undefined
  /**
   * GLSL statements for each vertex, once it is posed. They may change `position` and `normal`, which are in the entity's
   * own space, and can read `uv` and `time`, the world's age in seconds. Picking does not follow what they move.
   */
  readonly vertex?: string | undefined
  /**
   * GLSL statements for each fragment, before it is lit. They may `discard` it, change the `vec4 color`, which has the
   * textures and tints in it, and add to the `vec3 emissive`. Colours are linear. They can read `uv`, `position`,
   * `normal`, `worldPosition`, `worldNormal` and `time`.
   */
  readonly fragment?: string | undefined
  /** Blends the surface by its `color.a`. Default `false`. */
  readonly transparent?: boolean | undefined
  /** How far `vertex` may move a vertex, so that it is not culled while in sight. Default: the model's radius. */
  readonly reach?: number | undefined
  /**
   * A three.js material to shade with, in place of the model's. It takes the model's colour, cut-outs and each texture that
   * it has none of its own for, or those of a `Material` beside it. Its own GLSL can read `fields.name`.
   *
   * A `ShaderMaterial` gets the colour texture by declaring `uniform sampler2D map` and `uniform mat3 mapTransform`. What
   * `fragment` writes does not reach it, but a `discard` there cuts both it and its shadow.
   */
  readonly material?: Material | undefined
}

const OWN_OPTIONS = ['fields', 'uniforms', 'declarations', 'vertex', 'fragment', 'transparent', 'reach', 'material']
const COMPONENT_OPTIONS = [
  'hints',
  'version',
  'migrate',
  'presentation',
  'requires',
  'systems',
  'services',
  'onAdd',
  'onRemove',
  'onChange',
]

/** Those of the options that are for `defineComponent`. */
export function componentOptionsOf(options: MaterialOptions<Schema>): object {
  return Object.fromEntries(Object.entries(options).filter(([key]) => COMPONENT_OPTIONS.includes(key)))
}

export function invalidMaterial(name: string, problem: string): PlaysetError {
  return new PlaysetError('INVALID_VALUE', `defineMaterial("${name}") ${problem}`)
}

/** Throws unless these are options that can be drawn with. */
export function checkOptions(name: string, options: MaterialOptions<Schema>): void {
  const problem = problemWith(options)
  if (problem) throw invalidMaterial(name, problem)
}

function problemWith(options: MaterialOptions<Schema>): string | undefined {
  if (typeof options !== 'object' || options === null) {
    return 'got no three.js material and no options. Give one after the name, such as new MeshToonMaterial() or { fragment }.'
  }
  const unknown = Object.keys(options).find((key) => !OWN_OPTIONS.includes(key) && !COMPONENT_OPTIONS.includes(key))
  if (unknown) return `has no option "${unknown}". Give any of ${OWN_OPTIONS.join(', ')}.`
  const { material, reach = 0, uniforms = {} } = options
  if (material !== undefined && !material?.isMaterial) {
    return 'got a material that is none of three.js. Give one such as new MeshToonMaterial().'
  }
  if (material && ('isRawShaderMaterial' in material || 'isNodeMaterial' in material)) {
    return `cannot add GLSL to a ${material.type}. Give a ShaderMaterial, or one of three.js's mesh materials.`
  }
  if (!(reach >= 0 && reach < Infinity)) return `has the reach ${reach}. Give a finite number, 0 or more.`
  const bare = Object.keys(uniforms).find((key) => !('value' in Object(uniforms[key])))
  if (bare) return `has a uniform "${bare}" with no value. Give it as { ${bare}: { value } }.`
  for (const part of ['declarations', 'vertex', 'fragment'] as const) {
    const code = options[part] ?? ''
    if (typeof code !== 'string') return `has a ${part} that is no string. Give GLSL.`
    if (/\bvoid\s+main\s*\(/.test(code))
      return `has a main function in its ${part}. Give only the statements inside it.`
  }
  return undefined
}
