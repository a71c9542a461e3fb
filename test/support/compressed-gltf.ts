import { createRequire } from 'node:module'
import { MeshoptEncoder } from 'meshoptimizer'
import { CORNERS, GltfBuilder, SQUARE } from '../../packages/core/test/gltf/build-gltf.js'

function requiring(extension: string): GltfBuilder {
  const file = new GltfBuilder()
  file.json.extensionsUsed = file.json.extensionsRequired = [extension]
  file.add('nodes', { mesh: file.square() })
  return file
}

export async function dracoSquare(): Promise<Uint8Array> {
  const draco = await createRequire(import.meta.url)('draco3d').createEncoderModule()
  const [mesh, builder, packed] = [new draco.Mesh(), new draco.MeshBuilder(), new draco.DracoInt8Array()]
  builder.AddFacesToMesh(mesh, 2, new Uint32Array(CORNERS))
  const POSITION = builder.AddFloatAttributeToMesh(mesh, draco.POSITION, 4, 3, new Float32Array(SQUARE))
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed)
  const file = requiring('KHR_draco_mesh_compression')
  const bufferView = file.view(Uint8Array.from({ length }, (_, i) => packed.GetValue(i)))
  const [primitive] = file.json.meshes[0].primitives
  primitive.extensions = { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION } } }
  // So that there are no triangles but those that the decoder gives.
  delete primitive.indices
  for (const accessor of file.json.accessors) delete accessor.bufferView
  return file.glb()
}

export async function meshoptSquare(): Promise<Uint8Array> {
  await MeshoptEncoder.ready
  const file = requiring('EXT_meshopt_compression')
  const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(new Float32Array(SQUARE).buffer), 4, 12, 'ATTRIBUTES')
  file.view(packed)
  const source = { ...file.json.bufferViews.pop(), count: 4, byteStride: 12, mode: 'ATTRIBUTES' }
  file.json.buffers = [{ byteLength: 48, extensions: { EXT_meshopt_compression: { fallback: true } } }]
  file.json.bufferViews[0] = { buffer: 1, byteLength: 48, extensions: { EXT_meshopt_compression: source } }
  return file.glb()
}
