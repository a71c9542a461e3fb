/** An object of a glTF file. Its keys are read by string, since the build shortens the names of members. */
// oxlint-disable-next-line typescript/no-explicit-any -- `checkGltf` vouches for what is read
export type GltfJson = Record<string, any>

/** One of an object's lists, which is empty where the file leaves it out. */
export function listIn(owner: GltfJson | undefined, key: string): GltfJson[] {
  return owner?.[key] ?? []
}

/** The indices of a node's children. */
export function childrenOf(node: GltfJson): number[] {
  return node['children'] ?? []
}

/** The indices of the top nodes of the scene to show: the file's choice, else its first, else every tree of nodes. */
export function rootNodes(json: GltfJson): number[] {
  const scene = listIn(json, 'scenes')[json['scene'] ?? 0]
  if (scene) return [...new Set<number>(scene['nodes'] ?? [])]
  const nodes = listIn(json, 'nodes')
  const children = new Set(nodes.flatMap(childrenOf))
  return [...nodes.keys()].filter((index) => !children.has(index))
}

/** The name that the file gives each node of that scene, by node index, parents first. */
export function nodeNames(json: GltfJson): Map<number, string> {
  const names = new Map(rootNodes(json).map((index) => [index, '']))
  for (const index of names.keys()) {
    const node = json['nodes'][index]
    names.set(index, String(node['name'] ?? ''))
    for (const child of childrenOf(node)) names.set(child, '')
  }
  return names
}

/** How many numbers an accessor's `type` stands for. */
export const ITEM_SIZES: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ['SCALAR', 1],
  ['VEC2', 2],
  ['VEC3', 3],
  ['VEC4', 4],
  ['MAT2', 4],
  ['MAT3', 9],
  ['MAT4', 16],
])

/** How many bytes an accessor's `componentType` stands for. */
export const COMPONENT_BYTES: ReadonlyMap<number, number> = /* @__PURE__ */ new Map([
  [5120, 1],
  [5121, 1],
  [5122, 2],
  [5123, 2],
  [5125, 4],
  [5126, 4],
])

export const DRACO = 'KHR_draco_mesh_compression'

/** How a buffer view is packed with meshopt, if it is. */
export function meshoptOf(view: GltfJson): GltfJson | undefined {
  return view['extensions']?.['EXT_meshopt_compression'] ?? view['extensions']?.['KHR_meshopt_compression']
}
