import type { RayHit, Vec3 } from '#core'
import { runningPhysics } from '#core/features/collision/outlines.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { chainCallback } from '../render/view/chain-callback.js'

/** The most casts that are kept from one tick, or from between two frames. */
const MAX_CASTS = 10_000

/** A ray, or the path of a cast shape. */
export interface LoggedRaycast {
  readonly origin: Vec3
  readonly direction: Vec3
  /** The distance to the hit, or else the length of the cast, which may be `Infinity`. */
  readonly distance: number
  readonly hit: Pick<RayHit, 'point' | 'normal'> | undefined
}

/** Remembers the rays and shape casts of a world's last tick, and those made outside ticks since the last frame. */
export class RaycastLog {
  #ofTick: LoggedRaycast[] = []
  #ofFrame: LoggedRaycast[] = []
  #stopListening: (() => void) | undefined
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    this.#chainCallback()
    this.#stopObserving = world.observe({
      tickWillStart: () => {
        this.#ofTick = []
        this.#chainCallback()
      },
    })
  }

  /** The casts to draw in a frame. Those made outside a tick are returned only once. */
  nextFrame(): LoggedRaycast[] {
    this.#chainCallback()
    return [...this.#ofTick, ...this.#ofFrame.splice(0)]
  }

  dispose(): void {
    this.#stopObserving()
    this.#stopListening?.()
  }

  /** Starts listening to the world's physics, as soon as the world has any. */
  #chainCallback(): void {
    const physics = this.#stopListening ? undefined : runningPhysics(this.world)
    if (!physics) return
    this.#stopListening = chainCallback(physics, 'onCast', (origin, direction, distance, found) => {
      const casts = this.world.ticking ? this.#ofTick : this.#ofFrame
      // The game may change the hit that it is given.
      const hit = found && { point: { ...found.point }, normal: { ...found.normal } }
      if (casts.length < MAX_CASTS) casts.push({ origin, direction, distance: found?.distance ?? distance, hit })
    })
  }
}
