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
      // `set` makes a new state object, but fiber renders the running frame from the old one. So both get the camera.
      state.camera = camera
      state.set({ camera })
    },
  }
}
