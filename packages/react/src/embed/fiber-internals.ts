// All that a view needs of fiber's `internal` state. fiber has one loop for all roots, and no public way to pause one
// while its `invalidate` stays usable, or to keep a throw in one from cutting the others short.

import type { RenderCallback, RootState, RootStore } from '@react-three/fiber'
import { unsupportedPeer } from '../world/unsupported-peer.js'

function internalOf(store: RootStore): RootState['internal'] {
  const { internal } = store.getState()
  if (typeof internal?.subscribe === 'function' && typeof internal.active === 'boolean') return internal
  throw unsupportedPeer('@react-three/fiber', 'run an <Embed>')
}

/** Catches what a root's `useFrame` callbacks throw. Call it before any of them mounts. */
export function guardFrames(store: RootStore, onThrow: (thrown: unknown) => void): void {
  const internal = internalOf(store)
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

/** A stopped root is passed over by fiber's loop, and cannot start it. */
export function setRootRunning(store: RootStore, isRunning: boolean): void {
  internalOf(store).active = isRunning
}
