import { defineService } from '#core'

/** How often a save has been written over the world since a camera first asked. */
export const RestoreCount = /* @__PURE__ */ defineService('playset/CameraRestores', {
  create(world) {
    const state = { count: 0 }
    world.observe({ restored: () => state.count++ })
    return state
  },
})
