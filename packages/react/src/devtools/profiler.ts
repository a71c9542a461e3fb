import type { WorldInternals } from '#core/kernel/world/world.js'
import type { ViewInternals } from '../render/view/view-internals.js'
import { chainCallback } from '../render/view/chain-callback.js'

/** Times are averaged over this long, which steadies them and evens out the browser's coarse clock. */
const WINDOW_MILLISECONDS = 450

/** A view reports this part exactly once per frame, so it is used to count frames. */
const FRAME_MARK = 'playset/poses'

export interface Timing {
  readonly name: string
  readonly milliseconds: number
}

export interface Profile {
  readonly framesPerSecond: number
  /** Each system's time per tick, in running order. The last figures stay while the game is paused. */
  readonly systems: readonly Timing[]
  /** CPU time per frame. */
  readonly drawing: readonly Timing[]
}

/** Times a world's systems and a view's drawing. */
export class Profiler {
  #profile: Profile = { framesPerSecond: 0, systems: [], drawing: [] }
  #view: ViewInternals | undefined
  #stop: (() => void) | undefined
  readonly #systems = new Map<object, number>()
  readonly #drawing = new Map<string, number>()
  #ticks = 0
  #frames = 0
  #since = 0

  constructor(private readonly world: WorldInternals) {}

  /** Sets the view to time. `undefined` stops all timing. */
  setView(view: ViewInternals | undefined): void {
    if (view === this.#view) return
    this.#stop?.()
    this.#view = view
    this.#stop = view && this.#start(view)
  }

  read(): Profile {
    const elapsed = performance.now() - this.#since
    if (elapsed < WINDOW_MILLISECONDS) return this.#profile
    const systems = this.world.schedule.systems.map((system) => ({
      name: system.name,
      milliseconds: (this.#systems.get(system) ?? 0) / (this.#ticks || 1),
    }))
    const drawing = Array.from(this.#drawing, ([name, total]) => ({ name, milliseconds: total / (this.#frames || 1) }))
    const last = this.#profile
    this.#profile = {
      framesPerSecond: (this.#frames * 1000) / elapsed,
      systems: this.#ticks > 0 || last.systems.length !== systems.length ? systems : last.systems,
      drawing: this.#frames > 0 ? drawing : last.drawing,
    }
    this.#reset()
    return this.#profile
  }

  #reset(): void {
    this.#systems.clear()
    this.#drawing.clear()
    this.#ticks = 0
    this.#frames = 0
    this.#since = performance.now()
  }

  #start(view: ViewInternals): () => void {
    const { world } = this
    const { scene } = view
    let lapStart = 0
    let renderStart = 0
    const timePart = (part: string, milliseconds: number): void => {
      if (part === FRAME_MARK) this.#frames++
      addTo(this.#drawing, part, milliseconds)
    }
    const lap = (part?: string): void => {
      const now = performance.now()
      if (part) timePart(part, now - lapStart)
      lapStart = now
    }
    let systemStart = 0
    this.#reset()
    const stops = [
      world.observe({
        tickEnded: () => {
          this.#ticks++
        },
      }),
      chainCallback(world.loop, 'onLap', (ended) => {
        if (ended) addTo(this.#systems, ended, performance.now() - systemStart)
        else systemStart = performance.now()
      }),
      chainCallback(view, 'onLap', lap),
      chainCallback(scene, 'onBeforeRender', () => {
        renderStart = performance.now()
      }),
      chainCallback(scene, 'onAfterRender', () => timePart('three.js render', performance.now() - renderStart)),
    ]
    return () => stops.forEach((stop) => stop())
  }
}

function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount)
}
