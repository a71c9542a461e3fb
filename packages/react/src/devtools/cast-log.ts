import type { RayHit, Vec3 } from '#core'
import { runningPhysics } from '#core/features/collision/outlines.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { listen } from './listen.js'

/** More than this in one tick, or between two frames, are not kept. */
const MAX_CASTS = 10_000

/** A ray, or the path of a cast shape. */
export interface Cast {
  readonly origin: Vec3
  readonly direction: Vec3
  /** How far it got, which may be without end. */
  readonly distance: number
  readonly hit: Pick<RayHit, 'point' | 'normal'> | undefined
}

/** Remembers the rays and shape casts of a world's last tick, and those made outside ticks since the last frame. */
export class CastLog {
  #ofTick: Cast[] = []
  #ofFrame: Cast[] = []
  #stopListening: (() => void) | undefined
  readonly #stopObserving: () => void

  constructor(private readonly world: WorldInternals) {
    this.#listen()
    this.#stopObserving = world.observe({
      tickWillStart: () => {
        this.#ofTick = []
        this.#listen()
      },
    })
  }

  /** Gives those to draw in a frame. */
  take(): Cast[] {
    this.#listen()
    return [...this.#ofTick, ...this.#ofFrame.splice(0)]
  }

  dispose(): void {
    this.#stopObserving()
    this.#stopListening?.()
  }

  /** Does nothing until the world has physics. */
  #listen(): void {
    const physics = this.#stopListening ? undefined : runningPhysics(this.world)
    if (!physics) return
    this.#stopListening = listen(physics, 'onCast', (origin, direction, distance, found) => {
      const casts = this.world.ticking ? this.#ofTick : this.#ofFrame
      // The game may change the hit that it is given.
      const hit = found && { point: { ...found.point }, normal: { ...found.normal } }
      if (casts.length < MAX_CASTS) casts.push({ origin, direction, distance: found?.distance ?? distance, hit })
    })
  }
}
