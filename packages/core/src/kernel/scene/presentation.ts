import { defineComponent } from '../ecs/definitions.js'
import { PRESENTATION_NAME } from '../ecs/entities.js'

/**
 * Given to `spawn`, makes the entity and its descendants presentation-only: no part of the simulation's state, with
 * negative numbers, and never shifting the numbers or order of simulated entities. Use it for what depends on frames or
 * on the screen, and for a camera that a system spawns. Queries list such entities too. A restore or rewind destroys those
 * that were spawned by the ticks which it undoes, so that running those again does not double them.
 */
export const Presentation = /* @__PURE__ */ defineComponent(PRESENTATION_NAME, {}, { presentation: true })
