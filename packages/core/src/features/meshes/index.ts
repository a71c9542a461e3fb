// Built-in shapes and models. The simulation knows only a glTF file's outline: its clips and the names of its nodes.
// `MeshRenderer` loads that as a clip source, and `Part` is checked against it. It holds the clock only for an
// `Animator` or a `Part`. The drawing half loads the rest.
// All that is known of a model builds on `modelFileAsset`. `ModelNodes` lists its nodes, for a game to make entities of.

export { Lod, type LodLevel } from './lod.js'
export { MeshRenderer } from './mesh-renderer.js'
export { modelFileAsset, type ModelFile } from './model-file.js'
export type { ModelNode, NodePose } from './model-node.js'
export { getModelNodes, ModelNodes, spawnModelNodes } from './model-nodes.js'
export { selectModelPiece, type ModelPiece } from './select-nodes.js'
export { Part } from './part.js'
