// What features draw with, and build their tags and hooks from. Built-in features import the engine from here and from
// `bindings/index.ts`, and so use only what a game can.

export { withDrawer } from './bindings/entity/with-drawer.js'
export { withMergingJsx } from './bindings/entity/with-jsx.js'
export { withOwnEntity } from './bindings/entity/with-own-entity.js'
export { useOptionalEntity } from './bindings/hooks/use-entity.js'
export { useLatest } from './bindings/hooks/use-latest.js'
export { useWorldFor } from './bindings/hooks/use-world.js'
export { useWorldValue } from './bindings/hooks/use-world-value.js'
export { CarryContexts, type Carry } from './bindings/world/carry-contexts.js'
export { useIsOnStage } from './bindings/world/place.js'
export { flushReact } from './bindings/world/react-sync.js'
export { Scope, type ScopeProps } from './bindings/world/scope.js'

export { FlatGroup, FlatMesh } from './render/flat/flat-group.js'
export { FlatMaterial } from './render/flat/flat-material.js'
export { FlatOrder, flatOrderOf } from './render/flat/flat-order.js'
export { acquireFlatTexture, maxTextureSizeOf, textureSizeProblem } from './render/flat/flat-texture.js'
export { findImage, withLowerCaseName, type ImageSearch } from './render/images/find-image.js'
export { imageAsset, textureOf, type Image } from './render/images/image-asset.js'
export { Batch, type BatchSetup } from './render/instancing/batch.js'
export type { Deformation } from './render/instancing/drawn-instances.js'
export { InstanceBuffer } from './render/instancing/instance-buffer.js'
export { InstancedModel, type InstancedModelOptions } from './render/instancing/instanced-model.js'
export { Instancer, type InstancerOptions } from './render/instancing/instancer.js'
export { Model, type ModelPart } from './render/instancing/model.js'
export { addToShader, type ShaderAddition } from './render/materials/add-to-shader.js'
export {
  createShadowMaterials,
  isDeformingMaterial,
  type DeformingMaterial,
  type ShadowMaterials,
} from './render/materials/deforming-material.js'
export { addMetalLighting } from './render/materials/metal-lighting.js'
export { PhongMaterial } from './render/materials/phong-material.js'
export { boundsOf } from './render/picking/bounds-of.js'
export { CameraWatch } from './render/picking/camera-watch.js'
export { castPickRay, pickAt, type Picked } from './render/picking/pick-at.js'
export { PickRay } from './render/picking/pick-ray.js'
export { addObjectBounds } from './render/picking/surfaces.js'
export type { VertexReader } from './render/picking/triangles.js'
export { Colors } from './render/view/colors.js'
export type { Drawer } from './render/view/drawer.js'
export { onFrame } from './render/view/frames.js'
export type { Styler } from './render/view/styler.js'
export type { FramePoses } from './render/view/frame-poses.js'
export type { TickPoses } from './render/view/pose-table.js'
export type { View } from './render/view/view.js'
