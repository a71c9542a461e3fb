// Draws built-in shapes, OBJ models and glTF models. Shapes and still models are batches of an `Instancer`. `gltf/` poses the
// glTF models whose nodes move. `posed/` draws those in batches too, each as one skin whose poses are in textures. The few
// that no batch can draw get a copy of their nodes for each entity. The code for each file format is loaded with the first
// file of that format. A `Lod` chooses which model an entity shows, from its distance to the camera.

export type { LodLevel } from '#core'
export { Lod } from './lod.js'
export { MeshRenderer } from './mesh-renderer.js'
export { modelAsset, type ModelSource, type PosedModels } from './model-asset.js'
export { ModelNodes, useModelNodes, type ModelNodesProps } from './model-nodes.js'
export { Part, type PartProps } from './part.js'
export { useVariants } from './use-variants.js'
