import { defineService } from '#core'
import { levaStore } from 'leva'

export type LevaStore = typeof levaStore

/** Starts the path of each of the inspector's own fields. All other paths in a store are the game's controls. */
export const OWN_PATH = 'playset:'

/** Each game's Leva store. Leva has no way to make one outside a component, so this uses its global store's class. */
export const GameLevaStore = /* @__PURE__ */ defineService('playset/LevaStore', {
  create: () => new (levaStore.constructor as new () => LevaStore)(),
})
