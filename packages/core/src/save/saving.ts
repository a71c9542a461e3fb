import { defineService, type Service } from '../ecs/services.js'
import { internalsOf } from '../world/world.js'
import { Saver } from './saver.js'

/** A world looks for it by its name, so that a bundle which never mentions it goes without. */
export const Savers = /* @__PURE__ */ defineService('playset/Saver', {
  create: (world) => new Saver(internalsOf(world)),
})

/**
 * The code behind `world.snapshot`, `restore` and `hash`. Only a browser bundle that takes its world from
 * `playset/core` has to ask for it, with `world.use(Saving)`.
 */
export const Saving: Service = Savers
