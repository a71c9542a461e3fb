import type { RootStore } from '@react-three/fiber'
import type { ViewHost } from '../../render/view/view-internals.js'

/** A fiber root as the host of a view. */
export function fiberHost({ getState }: RootStore): ViewHost {
  return {
    renderer: getState().gl,
    scene: getState().scene,
    get size() {
      return getState().size
    },
    get camera() {
      return getState().camera
    },
    set camera(next) {
      const state = getState()
      const camera = next as typeof state.camera
      // fiber renders this frame from the state object that it already holds.
      state.camera = camera
      state.set({ camera })
    },
  }
}
