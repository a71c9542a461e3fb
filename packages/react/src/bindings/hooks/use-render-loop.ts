import { useInsertionEffect } from 'react'
import { Frames, type Frame } from '../../render/view/frames.js'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/**
 * Calls `callback` before each frame is drawn, also when paused. For cameras and tools; game logic belongs in ticks.
 * The latest function runs. The frame's `drawnPose` says where an entity is drawn.
 *
 * What it writes to the Transform of an entity with a `Camera` or `Camera2D` is only shown: ticks, saves, hashes and
 * recordings keep the pose that the simulation gave. A shown position, rotation or scale lasts until a tick writes that
 * field. Any other write is a change to the simulation.
 */
export function useRenderLoop(callback: (frame: Frame) => void): void {
  const { world } = usePlace('useRenderLoop')
  const latest = useLatest(callback)
  useInsertionEffect(() => world.service(Frames).addCallback(latest), [world, latest])
}
