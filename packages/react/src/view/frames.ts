import { defineService, type Input, type World } from '#core'
import type { Camera } from 'three'
import type { Follower } from './follower.js'
import type { View } from './view.js'

/** What `useRenderLoop` gets. The object is reused, so take what you need from it. */
export interface Frame {
  readonly world: World
  readonly input: Input
  /** The three.js camera that is about to draw. */
  readonly camera: Camera
  /** Real seconds since the last frame, at most 0.25. */
  readonly dt: number
  /** How far this frame is from the tick before last to the last, 0 to 1. */
  readonly alpha: number
}

/** What happens once per frame in a world, however many views show it. */
export interface WorldFrames {
  /** The first runs the clock and the callbacks; the others only draw. */
  readonly views: View[]
  readonly followers: Set<Follower>
  /** Set by whoever steps the world by hand. */
  isSteppedByHand?: boolean
  /** Set while the game has any frame callbacks. */
  runCallbacks?: ((frame: Frame) => void) | undefined
}

export const Frames = /* @__PURE__ */ defineService('playset/Frames', {
  create: (): WorldFrames => ({ views: [], followers: new Set() }),
})
