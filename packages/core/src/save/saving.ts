// Joins saves with the features. No other file of this folder knows one.

import { defineService, type Service } from '../ecs/services.js'
import { ModelSaves } from '../gltf/model-saves.js'
import { MeshRenderer } from '../mesh/mesh-renderer.js'
import { Picks } from '../pick/picks.js'
import { Freeze } from '../scene/freeze.js'
import { internalsOf } from '../world/world.js'
import type { BuiltIn } from './restoration.js'
import { Saver } from './saver.js'

/**
 * A feature lists its services in its component's `services`. These cannot be listed there: no component owns them, or
 * every game would then load their code.
 */
const builtIns = (): BuiltIn[] => [[Freeze], [Picks], [ModelSaves, MeshRenderer]]

/** A world looks for it by its name, so that a bundle which never mentions it goes without. */
export const Savers = /* @__PURE__ */ defineService('playset/Saver', {
  create: (world) => new Saver(internalsOf(world), builtIns()),
})

/**
 * The code behind `world.snapshot`, `restore` and `hash`. Only a browser bundle that takes its world from
 * `playset/core` has to ask for it, with `world.use(Saving)`.
 */
export const Saving: Service = Savers
