import type { IUniform, Material } from 'three'
import { listNames, type Component, type Schema } from '#core'
import { FieldLayout } from '../../engine.js'
import { invalidMaterial, type MaterialOptions } from './material-options.js'

let lastId = 0

/** What `defineMaterial` was given. Its GLSL is renamed, so that it can share a shader with three.js's and other tags'. */
export class MaterialDefinition {
  /** Starts each of its names in GLSL. No other definition has the same, so it also tells their shaders apart. */
  readonly prefix: string
  readonly layout: FieldLayout
  readonly material: Material | undefined
  readonly uniforms: Readonly<Record<string, IUniform>>
  readonly declarations: string
  readonly vertex: string
  readonly fragment: string
  readonly isTransparent: boolean
  /** `undefined` stands for the model's radius. */
  readonly reach: number | undefined

  /** `isBare` says that it was given a three.js material and no options, which draws with nothing added or kept. */
  constructor(
    readonly component: Component,
    options: MaterialOptions<Schema>,
    readonly isBare: boolean,
  ) {
    lastId++
    this.prefix = `tag${lastId}`
    this.layout = new FieldLayout(component, this.prefix)
    this.material = options.material
    this.isTransparent = options.transparent ?? false
    const declared = declaredNames(withoutComments(options.declarations))
    const rename = (name: string): string => (declared.has(name) ? `${this.prefix}_${name}` : name)
    const prepare = (code: string | undefined): string =>
      this.#withFields(withoutComments(code))
        .replace(/(?<![.<])\b\w+/g, rename)
        .trim()
    this.declarations = prepare(options.declarations)
    this.vertex = prepare(options.vertex)
    this.fragment = prepare(options.fragment)
    this.reach = options.reach ?? (this.vertex ? undefined : 0)
    const uniforms = Object.entries(options.uniforms ?? {})
    this.uniforms = Object.fromEntries(uniforms.map(([name, uniform]) => [rename(name), uniform]))
  }

  #withFields(code: string): string {
    const rewritten = this.layout.rewrite(code)
    const unknown = /\bfields\s*\.\s*(\w+)/.exec(rewritten)?.[1]
    if (unknown === undefined) return rewritten
    const known = this.layout.fields.map(({ name }) => name)
    const fix = known.length > 0 ? `Add it to fields, or use ${listNames(known, 12)}.` : 'Add it to fields.'
    throw invalidMaterial(
      this.component.name,
      `reads fields.${unknown}, which is no number, vector, colour or choice. ${fix}`,
    )
  }
}

function withoutComments(code: string = ''): string {
  return code.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ')
}

/** The names of the functions and variables that some GLSL declares at its top level. */
function declaredNames(code: string): Set<string> {
  let depth = 0
  let top = ''
  for (const letter of code.replace(/^\s*#.*|\bprecision\b[^;]*;/gm, '')) {
    if (')}]'.includes(letter)) depth--
    if (depth === 0) top += letter
    if ('({['.includes(letter)) depth++
  }
  return new Set(
    Array.from(top.matchAll(/(?:[\w\]]\s+|,\s*)([A-Za-z_]\w*)(?=\s*(?:[(;=,{]|\[\]\s*[;=,]))/g), (match) => match[1]),
  )
}
