// Built-in shapes and models. The simulation knows only a glTF file's outline: its nodes and its clips.
// `MeshRenderer` loads that as a clip source. It holds the clock only for an `Animator` or a `Part`. The drawing half
// loads the rest. `skeleton/` works out poses, with the same code for both: in a tick only the nodes that a `Part` stands
// for, and in a frame those that are drawn.
// All that is known of a model builds on `modelFileAsset`. `ModelNodes` lists its nodes, for a game to make entities of.

export { getVariants } from './get-variants.js'
export { Lod, type LodLevel } from './lod.js'
export { MeshRenderer } from './mesh-renderer.js'
export { modelFileAsset, type ModelFile } from './model-file.js'
export type { ModelNode, NodeCamera, NodeLight, NodePose } from './model-node.js'
export { getModelNodes, ModelNodes, spawnModelNodes } from './model-nodes.js'
export { selectModelPiece, type ModelPiece } from './select-nodes.js'
export { getModelPose, getPart, Part, withPoseModifier } from './part.js'
export type { ModelPose, SkeletonPose } from './skeleton/pose.js'
export type { BoundModifier, ModifierContext, PoseModifier } from './skeleton/pose-modifier.js'
export type { MorphTargets, Skeleton, SkeletonClip, Track } from './skeleton/skeleton.js'
export { TrackSampler } from './skeleton/track-sampler.js'
