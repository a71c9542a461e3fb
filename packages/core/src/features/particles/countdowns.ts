import { isSaved, TICK_TOLERANCE, type Component, type Entity, type World } from '../../engine.js'
import { streamRate, type particleFields } from './particle-fields.js'

interface Countdown {
  /** Ticks since the emitter last started. Counted only where it has a `duration`. */
  age: number
  /** Ticks since it last emitted. */
  quiet: number
}

/** A countdown as a save holds it. */
export type SavedCountdown = [entity: Entity, age: number, quiet: number]

/** Destroys each emitter with `destroyOnEnd` once its last particle must have died. It needs no view for that. */
export class Countdowns {
  readonly #running = new Map<Entity, Countdown>()

  constructor(
    private readonly world: World,
    private readonly component: Component<typeof particleFields>,
  ) {}

  get isEmpty(): boolean {
    return this.#running.size === 0
  }

  start(entity: Entity): void {
    this.#running.set(entity, { age: 0, quiet: 0 })
  }

  stop(entity: Entity): void {
    this.#running.delete(entity)
  }

  /** Counts one tick of `dt` seconds. */
  advance(dt: number): void {
    const { world } = this
    for (const [entity, countdown] of this.#running) {
      const { emitting, rate, burst, duration, lifetime } = world.get(entity, this.component)
      const isOver = duration > 0 && countdown.age >= duration / dt - TICK_TOLERANCE
      if (duration > 0) countdown.age++
      if (emitting && streamRate(rate, burst) > 0 && !isOver) {
        countdown.quiet = 0
        continue
      }
      countdown.quiet++
      if (countdown.quiet >= Math.max(lifetime.min, lifetime.max) / dt - TICK_TOLERANCE) world.destroyLater(entity)
    }
  }

  save(): SavedCountdown[] | undefined {
    const saved = [...this.#running].filter(([entity]) => isSaved(this.world, entity, this.component))
    return saved.length > 0 ? saved.map(([entity, { age, quiet }]) => [entity, age, quiet]) : undefined
  }

  /** The countdowns of emitters that no save holds, such as those of presentation entities, run on. */
  restore(saved: readonly SavedCountdown[] = []): void {
    const { world, component } = this
    for (const entity of this.#running.keys()) {
      if (!world.has(entity, component) || isSaved(world, entity, component)) this.stop(entity)
    }
    for (const [entity, age, quiet] of saved) {
      if (world.has(entity, component)) this.#running.set(entity, { age, quiet })
    }
  }
}
