type Json = Record<string, any>

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }
const encode = (text: string) => new TextEncoder().encode(text)

/** A square of side 1 round the origin that faces +Z. */
export const SQUARE = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0]
export const CORNERS = [0, 1, 2, 0, 2, 3]

/** Puts a glTF file together. Each method that adds something gives its index. */
export class GltfBuilder {
  readonly json: Json = { asset: { version: '2.0' }, extensionsUsed: ['KHR_materials_unlit'] }
  readonly #bytes: number[] = []

  add(list: string, item: Json): number {
    return (this.json[list] ??= []).push(item) - 1
  }

  view(bytes: Uint8Array): number {
    const byteOffset = this.#bytes.length
    this.#bytes.push(...bytes, ...new Uint8Array(-bytes.length & 3))
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: bytes.length })
  }

  accessor(type: keyof typeof WIDTHS, values: number[], isInteger = false): number {
    const bufferView = this.view(
      new Uint8Array((isInteger ? new Uint16Array(values) : new Float32Array(values)).buffer),
    )
    const axes = Array.from({ length: WIDTHS[type] }, (_, axis) =>
      values.filter((_value, i) => i % WIDTHS[type] === axis),
    )
    const [min, max] = [Math.min, Math.max].map((pick) => axes.map((axis) => pick(...axis)))
    return this.add('accessors', {
      bufferView,
      type,
      componentType: isInteger ? 5123 : 5126,
      count: axes[0].length,
      min,
      max,
    })
  }

  /** An unlit material. */
  paint(red: number, green: number, blue: number, more: Json = {}): number {
    const pbrMetallicRoughness = { baseColorFactor: [red, green, blue, 1], ...more }
    return this.add('materials', { pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } })
  }

  square(material?: number, attributes: Json = {}, more: Json = {}): number {
    const POSITION = this.accessor('VEC3', SQUARE)
    const indices = this.accessor('SCALAR', CORNERS, true)
    return this.add('meshes', { primitives: [{ attributes: { POSITION, ...attributes }, indices, material, ...more }] })
  }

  clip(
    name: string | undefined,
    node: number,
    path: string,
    times: number[],
    values: number[],
    interpolation?: string,
  ) {
    const output = this.accessor(path === 'weights' ? 'SCALAR' : path === 'rotation' ? 'VEC4' : 'VEC3', values)
    const samplers = [{ input: this.accessor('SCALAR', times), output, interpolation }]
    return this.add('animations', { name, samplers, channels: [{ sampler: 0, target: { node, path } }] })
  }

  get bin(): Uint8Array {
    return new Uint8Array(this.#bytes)
  }

  /** By default with its buffer inside it. */
  gltf(
    uri: string | null = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...this.#bytes))}`,
  ): Uint8Array {
    const buffers = [{ uri: uri ?? undefined, byteLength: this.#bytes.length }, ...(this.json.buffers ?? [])]
    return encode(JSON.stringify({ ...this.json, buffers }))
  }

  glb(): Uint8Array {
    const json = this.gltf(null)
    const text = [...json, ...encode(' '.repeat(-json.length & 3))]
    const words = (...values: number[]) => new Uint8Array(new Uint32Array(values).buffer)
    const length = 28 + text.length + this.#bytes.length
    const header = words(0x46546c67, 2, length, text.length, 0x4e4f534a)
    return new Uint8Array([...header, ...text, ...words(this.#bytes.length, 0x004e4942), ...this.#bytes])
  }
}

/** Two white squares, "Left" at x = -1 and the mirrored "Right.001" at x = 1. */
export function pair(): GltfBuilder {
  const file = new GltfBuilder()
  const mesh = file.square(file.paint(1, 1, 1))
  file.add('nodes', { name: 'Left', mesh, translation: [-1, 0, 0] })
  file.add('nodes', { name: 'Right.001', mesh, translation: [1, 0, 0], scale: [-1, 1, 1] })
  return file
}

/** A white square skinned to the bone "hand.r". "Reach" takes it to x = 2 in a second, and "Lift" holds it at y = 1. */
export function puppet(): GltfBuilder {
  const file = new GltfBuilder()
  const each = (values: number[]) => [0, 1, 2, 3].flatMap(() => values)
  const JOINTS_0 = file.accessor('VEC4', each([0, 0, 0, 0]), true)
  const mesh = file.square(file.paint(1, 1, 1), { JOINTS_0, WEIGHTS_0: file.accessor('VEC4', each([1, 0, 0, 0])) })
  const hand = file.add('nodes', { name: 'hand.r' })
  file.add('nodes', { name: 'Body', mesh, skin: file.add('skins', { joints: [hand] }) })
  file.clip('Reach', hand, 'translation', [0, 1], [0, 0, 0, 2, 0, 0])
  file.clip('Lift', hand, 'translation', [0, 0.5], [0, 1, 0, 0, 1, 0])
  return file
}

/**
 * White squares as Blender would export them: "Floor" at y = -1, two linked crates in a group of half size, a door at
 * y = 1 with a handle to its right, and an empty.
 */
export function level(): GltfBuilder {
  const file = new GltfBuilder()
  const mesh = file.square(file.paint(1, 1, 1))
  file.json.meshes[mesh].extras = { weight: 1, wood: true }
  file.add('nodes', { name: 'Floor', mesh, translation: [0, -1, 0] })
  const crates = [
    file.add('nodes', { name: 'Crate', mesh, translation: [-2, 0, 0] }),
    file.add('nodes', { name: 'Crate.001', mesh, translation: [2, 0, 0], extras: { weight: 5 } }),
  ]
  file.add('nodes', { name: 'Props', scale: [0.5, 0.5, 0.5], children: crates })
  const handle = file.add('nodes', { name: 'Handle', mesh, translation: [1, 0, 0] })
  file.add('nodes', { name: 'Door', mesh, translation: [0, 1, 0], children: [handle] })
  file.add('nodes', { name: 'Spawn', translation: [3, 0, 0], rotation: [0, 1, 0, 0] })
  return file
}
