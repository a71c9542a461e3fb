import type { Camera, RootStore, Size } from '@react-three/fiber'
import type { ViewHost } from '../view/view.js'

function fit(camera: Camera, { width, height }: Size): void {
  if ('isPerspectiveCamera' in camera) camera.aspect = width / height || 1
  else Object.assign(camera, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 })
  camera.updateProjectionMatrix()
}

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
      // fiber resizes only the camera in use, and this one may have sat a resize out.
      if (!camera.manual) fit(camera, state.size)
      // fiber renders this frame from the state object that it already holds.
      state.camera = camera
      state.set({ camera })
    },
  }
}
