import { defineService, internalsOf, type WorldInternals } from '#core'
import { withSaving } from '../save/saving.js'
import { Frames, type Frame } from './frames.js'

type FrameCallback = { readonly current: (frame: Frame) => void }

/** What a game runs before each frame of one world is drawn. */
class WorldFrameCallbacks {
  readonly #callbacks = new Set<FrameCallback>()
  /** These threw, and rest until the game goes on. */
  readonly #failed = new Set<FrameCallback>()

  constructor(private readonly world: WorldInternals) {}

  /** Gives a function that removes it again. */
  add(callback: FrameCallback): () => void {
    const frames = this.world.service(Frames)
    this.#callbacks.add(callback)
    frames.runCallbacks = this.#run
    this.world.wake()
    return () => {
      this.#callbacks.delete(callback)
      if (this.#callbacks.size === 0) frames.runCallbacks = undefined
    }
  }

  readonly #run = (frame: Frame): void => {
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

export const FrameCallbacks = /* @__PURE__ */ defineService('playset/FrameCallbacks', {
  create: (world) => new WorldFrameCallbacks(withSaving(internalsOf(world))),
})
