import type { RootStore } from '@react-three/fiber'
import { PerspectiveCamera } from 'three'
import type { ViewHost } from '../view/view.js'

/** A fiber root as the host of a view. */
export function fiberHost(store: RootStore): ViewHost {
  return {
    renderer: store.getState().gl,
    get scene() {
      return store.getState().scene
    },
    get size() {
      return store.getState().size
    },
    get camera() {
      return store.getState().camera
    },
    set camera(next) {
      const state = store.getState()
      const camera = next as typeof state.camera
      // fiber resizes only the camera in use, and this one may have sat a resize out.
      if (camera instanceof PerspectiveCamera && !camera.manual) {
        camera.aspect = state.size.width / state.size.height || 1
        camera.updateProjectionMatrix()
      }
      // fiber renders this frame from the state object that it already holds.
      state.camera = camera
      state.set({ camera })
    },
  }
}
