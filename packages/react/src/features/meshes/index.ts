// Draws built-in shapes, OBJ models and glTF models. Shapes and still models are batches of an `Instancer`. A glTF model
// that is animated, or has a hidden or restyled `Part`, gets a copy of its nodes for each entity, which `gltf/` poses and
// draws. The code for each file format is loaded with the first file of that format. A `Lod` chooses which model an entity
// shows, from its distance to the camera.

export type { LodLevel } from '#core'
export { Lod } from './lod.js'
export { MeshRenderer } from './mesh-renderer.js'
export { modelAsset, type ModelSource, type PosedModels } from './model-asset.js'
export { ModelNodes, useModelNodes, type ModelNodesProps } from './model-nodes.js'
export { Part, type PartProps } from './part.js'
