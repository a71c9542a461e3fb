import { defineService, type World } from '#core'

/** The ticks that a `<Rewind>` does not go back past. They belong to the world, since a pause may unmount the tag. */
export class RewindStops {
  /** The ticks at which a scene or an attempt started, in order. */
  #ticks: number[] = []
  #attempt: unknown

  constructor(private readonly world: World) {
    world.observe(
      {
        sceneStarted: () => {
          if (this.#attempt === undefined) this.#add()
        },
        // Playing on from the past drops what came later.
        tickWillStart: () => {
          while (!world.rerunning && (this.#ticks.at(-1) ?? 0) > world.tick) this.#ticks.pop()
        },
        restored: () => {
          if (!world.rerunning) this.#ticks = []
        },
      },
      { name: 'playset/rewind-stops' },
    )
  }

  /** The last one that is not ahead of the world. */
  get latest(): number {
    return this.#ticks.findLast((tick) => tick <= this.world.tick) ?? 0
  }

  setAttempt(attempt: unknown): void {
    if (Object.is(attempt, this.#attempt)) return
    this.#attempt = attempt
    this.#add()
  }

  #add(): void {
    const { rerunning, restoring, tick } = this.world
    if (!rerunning && !restoring && this.#ticks.at(-1) !== tick) this.#ticks.push(tick)
  }
}

export const Stops = /* @__PURE__ */ defineService('playset/RewindStops', { create: (world) => new RewindStops(world) })
