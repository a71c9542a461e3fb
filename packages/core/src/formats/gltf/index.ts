// glTF 2.0 models, as `.gltf` or `.glb`. `parseGltf` reads only the JSON, and checks its references, ranges and tree of
// nodes, so that later code can trust them. `GltfData` fetches buffers when they are first needed, and `gltfClips` and
// `gltfTriangles` take from it what a simulation needs. It unpacks Draco and meshopt. Materials and images are left to a
// renderer.
export type { DecodedPrimitive, StoredNumbers } from './decode-draco.js'
export { gltfBounds, type GltfBox } from './gltf-bounds.js'
export { gltfClips, type GltfClip } from './gltf-clips.js'
export { GltfData } from './gltf-data.js'
export type { GltfCamera, GltfJson, GltfLight, GltfVariantMapping } from './gltf-json.js'
export { gltfPoints, type GltfPoints } from './gltf-points.js'
export { gltfTriangles, gltfTriangleSource, type Triangles } from './gltf-triangles.js'
export { gltfVariants } from './gltf-variants.js'
export { damagedGltf, isGltf, parseGltf, type GltfFile } from './parse-gltf.js'
export { gltfSelectionKey, placeGltfNodes, type GltfSelection } from './place-nodes.js'
