import { excerpt, fileError } from '../../base/files/file-error.js'
import {
  childrenOf,
  COMPONENT_BYTES,
  DRACO,
  ITEM_SIZES,
  listIn,
  meshoptOf,
  rootNodes,
  type GltfJson,
} from './gltf-json.js'

const MAX_NODES = 100_000
const MAX_DEPTH = 500
const MAX_UNPACKED_BYTES = 2 ** 30

const SUPPORTED_EXTENSION = new RegExp(
  `^(${DRACO}|(EXT|KHR)_meshopt_compression|KHR_(mesh_quantization|texture_transform|lights_punctual)|` +
    'EXT_(texture_(webp|avif)|mesh_gpu_instancing|materials_bump)|KHR_materials_(anisotropy|clearcoat|' +
    'diffuse_roughness|dispersion|emissive_strength|ior|iridescence|sheen|specular|transmission|unlit|volume))$',
)

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0

/** Throws unless a file's references, ranges and tree of nodes are sound, so that nothing later hangs or overflows. */
export function checkGltf(json: GltfJson, file: string): void {
  const version = json?.['asset']?.['version']
  if (version === undefined) throw new Error('it has no "asset.version"')
  if (parseInt(version) !== 2) {
    throw fileError('GLTF_UNSUPPORTED', { file }, `this is glTF ${excerpt(String(version))}. Export it as glTF 2.0.`)
  }
  const unknown = listIn(json, 'extensionsRequired')
    .map(String)
    .filter((name) => !SUPPORTED_EXTENSION.test(name))
  if (unknown.length > 0) {
    const problem = `it requires ${unknown.slice(0, 8).map(excerpt).join(', ')}, which Playset does not read. Export it without.`
    throw fileError('GLTF_UNSUPPORTED', { file }, problem)
  }
  checkReferences(json)
  if (listIn(json, 'nodes').length > MAX_NODES || checkRanges(json) > MAX_UNPACKED_BYTES) {
    throw fileError(
      'FILE_TOO_LARGE',
      { file },
      `it is over the limit of ${MAX_NODES} nodes or 1 GiB of data. Split it up.`,
    )
  }
  checkTree(json)
}

function checkReferences(json: GltfJson): void {
  const need = (list: string, index: unknown): void => {
    if (!isCount(index) || !listIn(json, list)[index])
      throw new Error(`its "${list}" have no entry ${excerpt(String(index))}`)
  }
  const allow = (list: string, index: unknown): void => {
    if (index !== undefined) need(list, index)
  }
  for (const scene of listIn(json, 'scenes')) for (const node of listIn(scene, 'nodes')) need('nodes', node)
  for (const node of listIn(json, 'nodes')) {
    for (const child of childrenOf(node)) need('nodes', child)
    allow('meshes', node['mesh'])
    allow('skins', node['skin'])
  }
  for (const skin of listIn(json, 'skins')) {
    for (const joint of listIn(skin, 'joints')) need('nodes', joint)
    allow('accessors', skin['inverseBindMatrices'])
  }
  for (const primitive of listIn(json, 'meshes').flatMap((mesh) => listIn(mesh, 'primitives'))) {
    for (const attributes of [primitive['attributes'], ...listIn(primitive, 'targets')]) {
      for (const accessor of Object.values(attributes)) need('accessors', accessor)
    }
    allow('accessors', primitive['indices'])
    allow('materials', primitive['material'])
  }
  for (const animation of listIn(json, 'animations')) {
    for (const channel of listIn(animation, 'channels')) {
      const sampler = listIn(animation, 'samplers')[channel['sampler']]
      need('accessors', sampler?.['input'])
      need('accessors', sampler?.['output'])
      allow('nodes', channel['target']['node'])
    }
  }
  for (const accessor of listIn(json, 'accessors')) allow('bufferViews', accessor['bufferView'])
  for (const view of listIn(json, 'bufferViews')) need('buffers', (meshoptOf(view) ?? view)['buffer'])
}

/** Gives how many bytes the data unpacks to. */
function checkRanges(json: GltfJson): number {
  let [accessorBytes, viewBytes] = [0, 0]
  listIn(json, 'bufferViews').forEach((view, index) => {
    const packed = meshoptOf(view)
    const { ['byteOffset']: start = 0, ['byteLength']: length, ['buffer']: buffer } = packed ?? view
    const unpacked = packed ? packed['count'] * packed['byteStride'] : length
    if (![start, length, unpacked].every(isCount) || !(start + length <= json['buffers'][buffer]['byteLength'])) {
      throw new Error(`buffer view ${index} lies outside its buffer`)
    }
    viewBytes += unpacked
  })
  listIn(json, 'accessors').forEach((accessor, index) => {
    const itemBytes = ITEM_SIZES.get(accessor['type'])! * COMPONENT_BYTES.get(accessor['componentType'])!
    const count = accessor['count']
    if (!itemBytes || !isCount(count)) throw new Error(`accessor ${index} has no valid type and count`)
    accessorBytes += count * itemBytes
    const view = listIn(json, 'bufferViews')[accessor['bufferView']]
    const end = (accessor['byteOffset'] ?? 0) + (count - 1) * (view?.['byteStride'] || itemBytes) + itemBytes
    if (view && !(end <= view['byteLength'])) throw new Error(`accessor ${index} lies outside its buffer view`)
  })
  return Math.max(accessorBytes, viewBytes)
}

function checkTree(json: GltfJson): void {
  const nodes = listIn(json, 'nodes')
  const parents = new Map<number, number>()
  nodes.forEach((node, index) => {
    for (const child of childrenOf(node)) {
      if (parents.has(child)) throw new Error(`node ${child} has two parents`)
      parents.set(child, index)
    }
  })
  for (const root of rootNodes(json)) if (parents.has(root)) throw new Error(`node ${root} is both a root and a child`)
  for (const index of nodes.keys()) {
    for (let above = parents.get(index), depth = 0; above !== undefined; above = parents.get(above)) {
      if (++depth > MAX_DEPTH) throw new Error(`node ${index} is inside itself, or over ${MAX_DEPTH} deep`)
    }
  }
}
