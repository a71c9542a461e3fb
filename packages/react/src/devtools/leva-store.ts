import { defineService } from '#core'
import { levaStore } from 'leva'

export type LevaStore = typeof levaStore

/** Starts the path of each of the inspector's own fields. All other paths in a store are the game's controls. */
export const OWN_PATH = 'playset:'

/** Each game's Leva store. Leva exports no way to make one outside a component, but its global one has the class. */
export const GameLevaStore = /* @__PURE__ */ defineService('playset/LevaStore', {
  create: () => new (levaStore.constructor as new () => LevaStore)(),
})
