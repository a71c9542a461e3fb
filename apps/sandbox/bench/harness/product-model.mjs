import { encode } from 'fast-png'
import { TorusKnotGeometry } from 'three'

const TEXTURE_SIZE = 1024

function stripes() {
  const data = new Uint8Array(TEXTURE_SIZE * TEXTURE_SIZE * 3)
  for (let i = 0; i < TEXTURE_SIZE * TEXTURE_SIZE; i++) data.set([220, i % 64 < 32 ? 40 : 90, 30], i * 3)
  return encode({ width: TEXTURE_SIZE, height: TEXTURE_SIZE, channels: 3, data })
}

/** A .glb like a small product: a red knot of 8,192 triangles, with a PBR material and a texture. */
export function productModel() {
  const knot = new TorusKnotGeometry(1, 0.35, 128, 32)
  knot.computeBoundingBox()
  const { position, normal, uv } = knot.attributes
  const arrays = [position.array, normal.array, uv.array, knot.index.array, stripes()]
  const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)])
  const parts = arrays.map(({ buffer, byteOffset, byteLength }) =>
    padded(Buffer.from(buffer, byteOffset, byteLength), 0),
  )
  const binary = Buffer.concat(parts)
  const floats = (bufferView, type) => ({ bufferView, type, componentType: 5126, count: position.count })
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3, material: 0 }] }],
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0.3, roughnessFactor: 0.3 } },
    ],
    textures: [{ source: 0 }],
    images: [{ bufferView: 4, mimeType: 'image/png' }],
    accessors: [
      { ...floats(0, 'VEC3'), min: knot.boundingBox.min.toArray(), max: knot.boundingBox.max.toArray() },
      floats(1, 'VEC3'),
      floats(2, 'VEC2'),
      { bufferView: 3, type: 'SCALAR', componentType: 5123, count: knot.index.count },
    ],
    bufferViews: arrays.map(({ byteLength }, i) => {
      return { buffer: 0, byteLength, byteOffset: Buffer.concat(parts.slice(0, i)).length }
    }),
    buffers: [{ byteLength: binary.length }],
  }
  const text = padded(Buffer.from(JSON.stringify(json)), ' ')
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)
  const header = words(0x46546c67, 2, 28 + text.length + binary.length)
  return Buffer.concat([header, words(text.length, 0x4e4f534a), text, words(binary.length, 0x004e4942), binary])
}
