import type { Camera } from 'three'
import { defineService, type Input, type Target, type World } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { PlayerScreen } from '#core/services/pointing/screen-sample.js'
import type { DrawnPose } from './drawn-pose.js'
import type { Follower } from './follower.js'
import type { ViewInternals } from './view-internals.js'

/** What `useRenderLoop` callbacks and drawers get. The object is reused, so take what you need from it. */
export interface Frame {
  readonly world: World
  readonly input: Input
  /** The three.js camera that is about to draw. */
  readonly camera: Camera
  /** Real seconds since the last frame, at most 0.25. */
  readonly dt: number
  /** How far this frame is from the tick before last to the last, 0 to 1. */
  readonly alpha: number
  /**
   * Where an entity, a ref or a name is drawn in this frame, in world space, or `undefined` if there is no such entity.
   * That is between its last two ticks, so it moves smoothly where `world.worldPosition` moves in steps. Writes to `out`
   * where given, which may be a three.js object.
   */
  readonly drawnPose: (target: Target | null | undefined, out?: DrawnPose) => DrawnPose | undefined
}

/** `current` can change from call to call, as a hook's latest function does. */
export interface FrameCallback {
  readonly current: (frame: Frame) => void
}

/** What happens once per frame in a world, however many views show it: its clock moves, and its callbacks run. */
export class FrameLoop {
  /** As they were added. */
  readonly views: ViewInternals[] = []
  readonly followers = new Set<Follower>()
  /** Set by whoever steps the world by hand, so that frames leave its clock alone. */
  isSteppedByHand = false
  readonly #callbacks = new Set<FrameCallback>()
  /** These threw, and rest until the game is unpaused. */
  readonly #failed = new Set<FrameCallback>()

  constructor(private readonly world: WorldInternals) {
    const sceneStarted = (): void => {
      world.files.isStarting = this.views.length > 0
    }
    world.observe({ sceneStarted }, { name: 'playset/level-start' })
  }

  /** The view whose frames time the clock and whose camera is the player's: the oldest that is drawing. */
  get leadingView(): ViewInternals | undefined {
    const { views } = this
    for (let i = 0; i < views.length; i++) if (views[i].isRunning) return views[i]
    return views[0]
  }

  get hasCallbacks(): boolean {
    return this.#callbacks.size > 0
  }

  add(view: ViewInternals): void {
    this.views.push(view)
    if (this.views.length === 1) this.world.files.isStarting = true
    this.world.service(PlayerScreen).source = () => this.leadingView
  }

  /** Says whether it was there. */
  remove(view: ViewInternals): boolean {
    const at = this.views.indexOf(view)
    if (at >= 0) this.views.splice(at, 1)
    if (this.views.length === 0) this.world.files.isStarting = false
    return at >= 0
  }

  advanceClock(seconds: number): void {
    if (!this.isSteppedByHand) this.world.advance(seconds)
  }

  /** Gives a function that removes it again. */
  addCallback(callback: FrameCallback): () => void {
    this.#callbacks.add(callback)
    this.world.wake()
    return () => {
      this.#callbacks.delete(callback)
    }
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
  create: (world) => new FrameLoop(internalsOf(world)),
})

/** Calls `callback` before each frame is drawn, as `useRenderLoop` does. Gives a function that stops it. */
export function onFrame(world: World, callback: (frame: Frame) => void): () => void {
  return world.service(Frames).addCallback({ current: callback })
}
