import { defineService, type World } from '#core'

const RestoreListeners = /* @__PURE__ */ defineService('playset/RestoreListeners', {
  create: () => new Set<() => void>(),
  restore: (listeners) => listeners.forEach((listener) => listener()),
})

/** Calls `listener` whenever a snapshot is written over the world, perhaps several times. Gives a function that stops it. */
export function onRestore(world: World, listener: () => void): () => void {
  const listeners = world.service(RestoreListeners)
  listeners.add(listener)
  return () => void listeners.delete(listener)
}
