import { PlaysetError, type Changes, type Component, type ComponentStore, type Field, type IndexSet } from '#core'
import type { View } from '../view/view.js'
import { FloatTexture } from './float-texture.js'

/** The most texels, of four numbers each, that one entity's fields may take. */
const MAX_TEXELS = 16

/** A field that a shader can read. */
interface ShaderField {
  readonly name: string
  readonly field: Field
  /** Its type in GLSL. */
  readonly type: string
  /** Where it starts among its entity's floats. A field lies within one texel. */
  readonly offset: number
  readonly size: number
}

function typeOf({ kind, axes, options }: Field): string | undefined {
  if (kind === 'f64' || kind === 'f32') return 'float'
  if (kind === 'i32' || options) return 'int'
  if (kind === 'boolean') return 'bool'
  if (kind === 'color') return 'vec3'
  return axes && `vec${axes.length}`
}

/**
 * How a component's fields lie in a `FieldTexture`, and the GLSL that reads them. A number is a `float`, an `i32` an `int`, a
 * boolean a `bool`, a vector a `vec2` to `vec4`, a colour a linear `vec3`, and a `oneOf` its place in the list. Other
 * fields are left out. Throws `INVALID_SCHEMA` for more than 64 numbers.
 */
export class FieldLayout {
  readonly fields: readonly ShaderField[]
  /** How many each entity takes. */
  readonly texels: number
  /** The name of the uniform that has to hold the `FieldTexture`. */
  readonly samplerName: string

  /** `prefix` starts each name in the GLSL, so that one shader can read several components. */
  constructor(
    readonly component: Component,
    private readonly prefix: string,
  ) {
    const fields: ShaderField[] = []
    let offset = 0
    for (const [name, field] of Object.entries(component.fields)) {
      const type = typeOf(field)
      if (!type || !/^\w+$/.test(name)) continue
      const size = type.startsWith('vec') ? Number(type[3]) : 1
      if ((offset % 4) + size > 4) offset += 4 - (offset % 4)
      fields.push({ name, field, type, offset, size })
      offset += size
    }
    this.fields = fields
    this.texels = Math.ceil(offset / 4)
    this.samplerName = `${prefix}FieldTexture`
    if (this.texels <= MAX_TEXELS) return
    const problem = `The fields of ${component.name} take ${offset} numbers, and a shader can read ${MAX_TEXELS * 4}.`
    throw new PlaysetError('INVALID_SCHEMA', `${problem} Make uniforms of those that all entities share.`)
  }

  /** Turns each `fields.name` in some GLSL into the variable that holds it. So a field may have any name, even a keyword. */
  rewrite(code: string): string {
    return code.replace(/\bfields\s*\.\s*(\w+)/g, (whole, name: string) =>
      this.fields.some((field) => field.name === name) ? this.#variableOf(name) : whole,
    )
  }

  /** Declares those variables, and what `read` needs. It goes above the code that uses them. */
  get declarations(): string {
    if (this.texels === 0) return ''
    const { prefix, samplerName, fields } = this
    const reads = fields.map(({ name, type, offset, size }) => {
      const texel = `${prefix}Texel(index * ${this.texels} + ${offset >> 2})`
      return `${this.#variableOf(name)} = ${type}(${texel}.${'xyzw'.slice(offset % 4, (offset % 4) + size)});`
    })
    return /* glsl */ `
      uniform highp sampler2D ${samplerName};
      ${fields.map(({ name, type }) => `${type} ${this.#variableOf(name)};`).join('\n')}
      vec4 ${prefix}Texel(int at) {
        int width = textureSize(${samplerName}, 0).x;
        return texelFetch(${samplerName}, ivec2(at % width, at / width), 0);
      }
      void ${prefix}ReadFields(int index) { ${reads.join('\n')} }\n`
  }

  /** A statement that fills the variables for the entity index that a GLSL expression gives. */
  read(index: string): string {
    return this.texels === 0 ? '' : `${this.prefix}ReadFields(${index});`
  }

  #variableOf(name: string): string {
    return `${this.prefix}Field${name}`
  }
}

/**
 * Keeps a component's fields in a texture, by entity index, for shaders to read. They take no vertex attribute, of which
 * a batch has few to spare.
 */
export class FieldTexture {
  /** The uniform for the layout's `samplerName`. */
  readonly uniform: FloatTexture = new FloatTexture()
  readonly #store: ComponentStore
  readonly #changes: Changes

  constructor(
    private readonly view: View,
    private readonly layout: FieldLayout,
  ) {
    this.#store = view.world.store(layout.component)
    this.#changes = view.world.changes(layout.component)
  }

  /** Call it once in each frame. It gives the rows that were added, written or removed since the last call. */
  update(): IndexSet {
    const rows = this.#changes.take()
    const { texels, fields } = this.layout
    if (rows.size === 0 || texels === 0) return rows
    let first = Infinity
    let last = 0
    for (let i = 0; i < rows.size; i++) {
      first = Math.min(first, rows.items[i])
      last = Math.max(last, rows.items[i])
    }
    this.uniform.reserve((last + 1) * texels * 4)
    for (const field of fields) this.#write(field, rows)
    this.uniform.upload(first * texels * 4, (last + 1) * texels * 4)
    return rows
  }

  dispose(): void {
    this.#changes.dispose()
    this.uniform.dispose()
  }

  #write({ name, field, offset }: ShaderField, rows: IndexSet): void {
    const column: unknown = this.#store.columns[name]
    const { kind, axes, options } = field
    if (axes) {
      const columns = column as Record<string, Float64Array>
      for (let i = 0; i < axes.length; i++) this.#writeNumbers(columns[axes[i]], offset + i, rows)
      return
    }
    if (kind !== 'color' && !options) return this.#writeNumbers(column as Float64Array, offset, rows)
    const { data } = this.uniform
    const stride = this.layout.texels * 4
    for (let i = 0; i < rows.size; i++) {
      const index = rows.items[i]
      if (!this.#store.has(index)) continue
      const value = (column as string[])[index]
      if (options) data[index * stride + offset] = options.indexOf(value)
      else this.view.colors.parse(value).toArray(data, index * stride + offset)
    }
  }

  #writeNumbers(column: ArrayLike<number>, offset: number, { items, size }: IndexSet): void {
    const { data } = this.uniform
    const stride = this.layout.texels * 4
    for (let i = 0; i < size; i++) data[items[i] * stride + offset] = column[items[i]] || 0
  }
}
