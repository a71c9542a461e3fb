import { excerpt, fileError } from '../../base/files/file-error.js'
import { COMPONENT_TYPES, ITEM_SIZES, MAX_UNPACKED_BYTES, meshoptRangeOf } from './data-layout.js'
import type { GltfJson } from './gltf-json.js'
import { rootNodesOf } from './scene-nodes.js'

const MAX_NODES = 100_000
const MAX_DEPTH = 500
const MAX_LISTED_EXTENSIONS = 8

/** The extensions that a file may require. */
const SUPPORTED_EXTENSIONS = [
  'EXT_materials_bump',
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_diffuse_roughness',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_texture_basisu',
  'KHR_texture_transform',
]

/** The lists that other parts of a file refer to by index. */
type ListName = 'accessors' | 'buffers' | 'bufferViews' | 'materials' | 'meshes' | 'nodes' | 'skins'

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0

/**
 * Throws unless a file's references, ranges and tree of nodes are valid, so that nothing later hangs or overflows. The
 * JSON is not yet known to fit its type. The caller passes any error, even a `TypeError`, to `damagedGltf`.
 */
export function checkGltf(json: GltfJson, file: string): void {
  checkIsSupported(json, file)
  checkReferences(json)
  const nodeCount = json.nodes?.length ?? 0
  if (nodeCount > MAX_NODES || Math.max(checkBufferViews(json), checkAccessors(json)) > MAX_UNPACKED_BYTES) {
    const problem = `it is over the limit of ${MAX_NODES} nodes or 1 GiB of data. Split it into smaller models.`
    throw fileError('FILE_TOO_LARGE', { file }, problem)
  }
  checkTree(json)
  checkPoses(json)
}

function checkIsSupported(json: GltfJson, file: string): void {
  const version = json?.asset?.version
  if (version === undefined) throw new Error('it has no "asset.version"')
  if (parseInt(version) !== 2) {
    throw fileError('GLTF_UNSUPPORTED', { file }, `this is glTF ${excerpt(String(version))}. Export it as glTF 2.0.`)
  }
  const unsupported = (json.extensionsRequired ?? []).map(String).filter((name) => !SUPPORTED_EXTENSIONS.includes(name))
  if (unsupported.length > 0) {
    const listed = unsupported.slice(0, MAX_LISTED_EXTENSIONS).map(excerpt).join(', ')
    const problem = `it requires ${listed}, which Playset does not read. Export it again with that switched off.`
    throw fileError('GLTF_UNSUPPORTED', { file }, problem)
  }
}

function checkReferences(json: GltfJson): void {
  function checkRequired(list: ListName, index: unknown): void {
    if (isCount(index) && json[list]?.[index]) return
    throw new Error(`its "${list}" have no entry ${excerpt(String(index))}`)
  }

  function checkOptional(list: ListName, index: unknown): void {
    if (index !== undefined) checkRequired(list, index)
  }

  for (const node of (json.scenes ?? []).flatMap((scene) => scene.nodes ?? [])) checkRequired('nodes', node)
  for (const node of json.nodes ?? []) {
    for (const child of node.children ?? []) checkRequired('nodes', child)
    checkOptional('meshes', node.mesh)
    checkOptional('skins', node.skin)
    const instancing = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {}
    for (const accessor of Object.values(instancing)) checkRequired('accessors', accessor)
  }
  for (const skin of json.skins ?? []) {
    for (const joint of skin.joints ?? []) checkRequired('nodes', joint)
    checkOptional('accessors', skin.inverseBindMatrices)
  }
  for (const primitive of (json.meshes ?? []).flatMap((mesh) => mesh.primitives ?? [])) {
    for (const attributes of [primitive.attributes, ...(primitive.targets ?? [])]) {
      for (const accessor of Object.values(attributes)) checkRequired('accessors', accessor)
    }
    checkOptional('accessors', primitive.indices)
    checkOptional('materials', primitive.material)
    const draco = primitive.extensions?.KHR_draco_mesh_compression
    if (draco) checkRequired('bufferViews', draco.bufferView)
  }
  for (const animation of json.animations ?? []) {
    for (const channel of animation.channels ?? []) {
      const sampler = animation.samplers?.[channel.sampler]
      checkRequired('accessors', sampler?.input)
      checkRequired('accessors', sampler?.output)
      checkOptional('nodes', channel.target.node)
    }
  }
  for (const accessor of json.accessors ?? []) checkOptional('bufferViews', accessor.bufferView)
  for (const view of json.bufferViews ?? []) checkRequired('buffers', (meshoptRangeOf(view) ?? view).buffer)
}

/** Gives how many bytes the buffer views unpack to. */
function checkBufferViews({ bufferViews, buffers }: GltfJson): number {
  let totalBytes = 0
  for (const [index, view] of bufferViews?.entries() ?? []) {
    const compressed = meshoptRangeOf(view)
    const { buffer, byteOffset = 0, byteLength } = compressed ?? view
    const unpackedBytes = compressed ? compressed.count * compressed.byteStride : byteLength
    const isInside = byteOffset + byteLength <= buffers![buffer].byteLength
    if (![byteOffset, byteLength, unpackedBytes].every(isCount) || !isInside) {
      throw new Error(`buffer view ${index} lies outside its buffer`)
    }
    totalBytes += unpackedBytes
  }
  return totalBytes
}

/** Gives how many bytes the accessors unpack to. */
function checkAccessors({ accessors, bufferViews }: GltfJson): number {
  let totalBytes = 0
  for (const [index, { type, componentType, count, bufferView, byteOffset }] of accessors?.entries() ?? []) {
    const itemBytes = (ITEM_SIZES.get(type) ?? 0) * (COMPONENT_TYPES.get(componentType)?.bytes ?? 0)
    if (itemBytes === 0 || !isCount(count)) throw new Error(`accessor ${index} has no valid type and count`)
    totalBytes += count * itemBytes
    if (bufferView === undefined) continue
    const view = bufferViews![bufferView]
    const end = (byteOffset ?? 0) + (count - 1) * (view.byteStride || itemBytes) + itemBytes
    if (!(end <= view.byteLength)) throw new Error(`accessor ${index} lies outside its buffer view`)
  }
  return totalBytes
}

function checkPoses({ nodes = [] }: GltfJson): void {
  const isValid = (list: readonly number[] | undefined, length: number): boolean =>
    list == null || (list.length === length && list.every(Number.isFinite))
  for (const [index, { matrix, translation, rotation, scale }] of nodes.entries()) {
    if (isValid(matrix, 16) && isValid(translation, 3) && isValid(rotation, 4) && isValid(scale, 3)) continue
    throw new Error(`node ${index} has no valid transform`)
  }
}

function checkTree(json: GltfJson): void {
  const nodes = json.nodes ?? []
  const parents = new Map<number, number>()
  for (const [index, node] of nodes.entries()) {
    for (const child of node.children ?? []) {
      if (parents.has(child)) throw new Error(`node ${child} has two parents`)
      parents.set(child, index)
    }
  }
  for (const root of rootNodesOf(json)) {
    if (parents.has(root)) throw new Error(`node ${root} is both a root and a child`)
  }
  for (const index of nodes.keys()) {
    let depth = 0
    for (let above = parents.get(index); above !== undefined; above = parents.get(above)) {
      depth++
      if (depth > MAX_DEPTH) throw new Error(`node ${index} is inside itself, or over ${MAX_DEPTH} deep`)
    }
  }
}
