import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { createMeshDrawer } from './mesh-drawer.js'

/**
 * Draws a built-in shape or a model. Entities with the same one share a draw call, whatever their colours.
 *
 * A model costs one call per material or see-through glTF node, and mirrored entities (a negative scale) one more set of calls. Of a batch that
 * reaches out of sight, each camera and each shadow draws only the places that it sees, in up to 12 calls. See-through
 * parts are painted back to front, in one order with sprites, text and shapes. A tick uploads only what changed, and the vertex
 * shader blends between the last two ticks.
 *
 * When `src` changes, the old model stays until the new one has loaded or failed.
 *
 * A model is loaded on first use, shared by all its entities, and freed after the last. A file that fails reaches
 * `onError` once, with its `url`. A model is drawn without a material or texture that failed.
 *
 * An OBJ model:
 *
 * - Its MTL files and textures are looked for beside it. It shows both sides, and its vertex colours.
 * - From MTL, the colour (`Kd`), opacity (`d`, `Tr`) and texture (`map_Kd`) are used. The colour multiplies the texture
 *   unless it is black, and clear parts of a texture are cut out.
 *
 * A glTF model:
 *
 * - The file's default scene is drawn, in its own units, without its lights and cameras. `ModelLights` and `ModelCamera`
 *   add those.
 * - Buffers and images are read through the world's `read`, relative to the file and never from another host.
 * - Draco, meshopt and KTX2 need no set-up. Their decoders come from your bundle, and load with the first file that uses
 *   them. KTX2 textures stay compressed on the GPU, if their sides are multiples of 4.
 * - Entities with the same `variant` share a batch.
 * - Models are batched, skinned and animated ones too. A mesh with morph targets takes a call of its own. Where eight or
 *   more entities have one model, those that play a single clip share poses that are baked at 60 a second, wherever that
 *   is within 0.4% of the model's size.
 * - It is drawn per entity, with shared geometry and materials, if it has lines, points or GPU instances, if it moves and
 *   has over 250,000 vertices or 2,000 nodes, or if it moves in a scene that is drawn with an `overrideMaterial`.
 * - With no `Skybox`, metal mirrors a studio, which is as bright as the scene's lights.
 * - An `Animator` on the entity plays its skinned, morph and node clips. With none, the first clip loops for show: it is
 *   no part of the simulation, follows `timeScale`, and stands still in a pause and a `Freeze`. A clip with no name is
 *   `animation_0` and so on, and a name that recurs gets `_2`.
 * - `hull` and `mesh` colliders take its triangles as they are drawn at rest, in Node too.
 * - With `node` or `omit` it is still and batched, without lines, points or `Part`s. Nodes with the same meshes in the same
 *   places, such as linked duplicates, share a batch. So picking names the nodes below a `node` without Blender's `.001`.
 * - It may have 100,000 nodes and 1 GiB of data. It must be glTF 2.0, and require no extension that Playset does not
 *   read.
 */
export const MeshRenderer = /* @__PURE__ */ withDrawer(core.MeshRenderer, createMeshDrawer)
