import { useInsertionEffect } from 'react'
import { FrameCallbacks } from '../view/frame-callbacks.js'
import type { Frame } from '../view/frames.js'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/** Calls `callback` before each frame is drawn, also when paused. For cameras and tools; game logic belongs in ticks. */
export function useRenderLoop(callback: (frame: Frame) => void): void {
  const { world } = usePlace('useRenderLoop')
  const latest = useLatest(callback)
  useInsertionEffect(() => world.service(FrameCallbacks).add(latest), [world, latest])
}
