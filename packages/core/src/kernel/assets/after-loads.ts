import { defineService } from '../ecs/services.js'
import type { World } from '../world/world-api.js'
import { internalsOf, type WorldInternals } from '../world/world.js'

interface Task {
  readonly run: () => void
  readonly description: string | undefined
}

/** The tasks of one world that wait for its loads. They share one hold on the clock, so none waits for another. */
class TaskQueue {
  /** In the order they were added. */
  readonly #tasks = new Set<Task>()
  /** The queue's own entry in `loop.holds`, while it has one. */
  #hold: Promise<unknown> | undefined

  constructor(private readonly world: WorldInternals) {
    // A level that a tick makes from loaded files is complete before the next picture, and never holds the clock.
    const betweenTicks = (): void => {
      try {
        if (this.#tasks.size > 0) this.#tryRun()
      } finally {
        this.#holdClock()
      }
    }
    world.observe({ betweenTicks }, { name: 'playset/after-loads' })
  }

  add(run: () => void, description: string | undefined): () => void {
    const task = { run, description }
    this.#tasks.add(task)
    if (!this.world.ticking) this.#holdClock()
    return () => {
      this.#tasks.delete(task)
    }
  }

  clear(): void {
    this.#tasks.clear()
  }

  #holdClock(): void {
    if (this.#hold || this.#tasks.size === 0) return
    const [{ description }] = this.#tasks
    this.world.hold(this.#runWhenLoaded(), description)
    this.#hold = [...this.world.loop.holds.keys()].at(-1)
  }

  async #runWhenLoaded(): Promise<void> {
    // Never within the call that asked, so that a run is the same whether or not the files were already loaded.
    await Promise.resolve()
    try {
      while (this.#tasks.size > 0) {
        if (!this.#tryRun()) await Promise.allSettled(this.#otherHolds())
      }
    } finally {
      this.#hold = undefined
    }
  }

  /** Runs the tasks, unless a load is still under way. Says whether it did. */
  #tryRun(): boolean {
    const { loop } = this.world
    // React may have more to mount, which can start further loads.
    loop.driver?.beforeTicks()
    if (this.#otherHolds().length > 0) return false
    // A copy, because a task that one of these adds may have a load of its own to wait for.
    for (const task of Array.from(this.#tasks)) {
      if (this.#tasks.delete(task)) task.run()
    }
    // React follows what the tasks did while the clock is still held.
    loop.driver?.beforeTicks()
    return true
  }

  #otherHolds(): Promise<unknown>[] {
    return [...this.world.loop.holds.keys()].filter((hold) => hold !== this.#hold)
  }
}

const AfterLoads = /* @__PURE__ */ defineService('playset/AfterLoads', {
  create: (world) => new TaskQueue(internalsOf(world)),
  dispose: (queue) => queue.clear(),
})

/**
 * Runs `task` once every load that holds the clock has ended, and before the next tick. Tasks run in the order they were
 * given, never within this call. Use it to spawn entities from a file: their numbers then do not depend on which file
 * arrives first. `description` names the wait in errors. Gives a function that cancels the task.
 */
export function afterLoads(world: World, task: () => void, description?: string): () => void {
  return world.service(AfterLoads).add(task, description)
}
