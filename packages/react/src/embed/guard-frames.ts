import type { RenderCallback, RootStore } from '@react-three/fiber'

/** Catches what a root's `useFrame` callbacks throw. fiber has one loop for all roots, which a throw would cut short. */
export function guardFrames(store: RootStore, onThrow: (thrown: unknown) => void): void {
  const { internal } = store.getState()
  const { subscribe } = internal
  internal.subscribe = (callback, priority, owner) => {
    const current: RenderCallback = (state, seconds, frame) => {
      try {
        callback.current(state, seconds, frame)
      } catch (thrown) {
        onThrow(thrown)
      }
    }
    return subscribe({ current }, priority, owner)
  }
}
