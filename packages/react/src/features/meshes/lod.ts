import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { LodDrawer } from './lod-drawer.js'

/**
 * Levels of detail: simpler models by distance, and a distance past which an entity is not drawn. It changes only the
 * picture: colliders, clips and all else in the simulation keep to the `MeshRenderer`'s own model.
 *
 * - Distance is measured from each view's camera to the entity's origin. Shadows and picking use the level that is drawn.
 * - A level takes over at its distance, and hands back at 95% of it, so that nothing flickers at the boundary.
 * - A `shape` that stands in for a model is stretched to that model's bounds, and takes the colour of its largest triangle.
 * - The entity's colour, `Material` and scale apply to every level. An animated level plays the `Animator`'s clip of the
 *   same name.
 * - All levels load with the first entity that names them. Until one has, or if it fails, the next nearer one is drawn.
 * - `maxDistance` hides whatever the entity and its children draw: meshes, characters, sprites, particles, labels, lights
 *   and three.js elements. Their cameras and sounds go on working.
 * - Entities that rest are looked at only as the camera comes near one of their distances.
 *
 * Each `Camera` chooses for itself. A three.js camera of your own sees what was chosen for the main one.
 */
export const Lod = /* @__PURE__ */ withDrawer(core.Lod, (view) => new LodDrawer(view))
