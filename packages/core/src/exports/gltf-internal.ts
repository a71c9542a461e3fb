export type { GltfClip } from '../gltf/gltf-clips.js'
export { GltfData } from '../gltf/gltf-data.js'
export { DRACO, listIn, meshoptOf, nodeNames, rootNodes, type GltfJson } from '../gltf/gltf-json.js'
export { damagedGltf, isGltf, parseGltf } from '../gltf/parse-gltf.js'
