import { defineService, internalsOf, type Input, type World, type WorldInternals } from '#core'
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

type FrameCallback = { readonly current: (frame: Frame) => void }

/** What happens once per frame in a world, however many views show it. */
export class WorldFrames {
  /** The first runs the clock and the callbacks; the others only draw. */
  readonly views: View[] = []
  readonly followers = new Set<Follower>()
  /** Set by whoever steps the world by hand. */
  isSteppedByHand = false
  readonly #callbacks = new Set<FrameCallback>()
  /** These threw, and rest until the game goes on. */
  readonly #failed = new Set<FrameCallback>()

  constructor(private readonly world: WorldInternals) {}

  get hasCallbacks(): boolean {
    return this.#callbacks.size > 0
  }

  /** Gives a function that removes it again. */
  add(callback: FrameCallback): () => void {
    this.#callbacks.add(callback)
    this.world.wake()
    return () => void this.#callbacks.delete(callback)
  }

  runCallbacks(frame: Frame): void {
    const failed = this.#failed
    if (failed.size > 0 && !this.world.paused) failed.clear()
    for (const callback of this.#callbacks) {
      if (failed.has(callback)) continue
      try {
        callback.current(frame)
      } catch (thrown) {
        failed.add(callback)
        this.world.fail(thrown, callback.current.name || 'useRenderLoop')
      }
    }
  }
}

export const Frames = /* @__PURE__ */ defineService('playset/Frames', {
  create: (world) => new WorldFrames(internalsOf(world)),
})
