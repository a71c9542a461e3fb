import { defineComponent } from '../ecs/definitions.js'

/**
 * Given to `spawn`, makes the entity and its descendants presentation-only: no part of the simulation's state, with
 * negative numbers, and never shifting the numbers or order of simulated entities.
 */
export const Presentation = /* @__PURE__ */ defineComponent('playset/Presentation', {}, { presentation: true })
