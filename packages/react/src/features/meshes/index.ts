export { MeshRenderer } from './mesh-renderer.js'
export { Part, type PartProps } from './gltf/part.js'
export { modelAsset, type LoneModels, type ModelSource } from './model-asset.js'
