// glTF 2.0 models, as `.gltf` or `.glb`. `parseGltf` reads only the JSON, and checks its references, ranges and tree of
// nodes, so that later code can trust them. `GltfData` fetches buffers when they are first needed, and `gltfClips` and
// `gltfTriangles` take from it what a simulation needs. Materials, images and compressed meshes are left to a renderer.
export { gltfClips, type GltfClip } from './gltf-clips.js'
export { GltfData } from './gltf-data.js'
export type { GltfJson } from './gltf-json.js'
export { gltfTriangles, type Triangles } from './gltf-triangles.js'
export { damagedGltf, isGltf, parseGltf, type GltfFile } from './parse-gltf.js'
