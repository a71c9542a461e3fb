import { defineService, internalsOf, observe, type Entity, type WorldInternals } from '#core'
import { flushSync as flushScene, reconciler } from '@react-three/fiber'
import { flushSync as flushDom } from 'react-dom'
import type { EntityHandle } from '../entity/entity-handle.js'

/** Keeps React in step with one world: what a tick changes is committed before the next, and nothing else renders. */
export class ReactSync {
  /** The entities that JSX declared, so that each one's handle hears when the world destroys it. */
  readonly declared = new Map<Entity, EntityHandle>()
  /** Those and the destroyed ones, and what `<Each>` presents, in mount order. */
  readonly mounted = new Set<EntityHandle>()
  /** Adds an update for each hook whose value has changed. Set while any hook reads the world. */
  addStaleHooks: ((updates: (() => void)[]) => void) | undefined
  /** Wraps each commit that the world causes. The test kit puts React's `act` here. */
  aroundCommit: (commit: () => void) => void = (commit) => commit()
  readonly #pollers = new Set<() => void>()
  readonly #tasks: (() => void)[] = []
  #isScheduled = false
  #isFlushing = false

  constructor(private readonly world: WorldInternals) {
    observe(world, { betweenTicks: () => this.flush(), woke: () => this.schedule() })
    // Inside flushSync, state that game code sets is urgent, and so is committed before the next tick.
    const { declared } = this
    world.loop.driver = { beforeTicks: () => this.flush(), aroundTick: flushScene }
    world.onDestroyed.push((entity) => {
      const handle = declared.size > 0 ? declared.get(entity) : undefined
      if (handle && declared.delete(entity)) handle.noteDestroyed()
    })
  }

  /** Runs `poller` on every flush, for props that follow a ref, which changes silently. Gives a function that stops it. */
  poll(poller: () => void): () => void {
    this.#pollers.add(poller)
    this.schedule()
    return () => void this.#pollers.delete(poller)
  }

  /** Runs `task` at the next flush. For what sets state, which a commit and a tick may not. */
  defer(task: () => void): void {
    this.#tasks.push(task)
    this.schedule()
  }

  schedule(): void {
    if (this.#isScheduled || this.world.ticking) return
    if (!this.addStaleHooks && this.#pollers.size + this.#tasks.length === 0) return
    this.#isScheduled = true
    queueMicrotask(() => {
      this.#isScheduled = false
      this.flush()
    })
  }

  /** Commits, now, whatever the world's changes call for. */
  flush(): void {
    if (this.#isFlushing || this.world.disposed) return
    this.#isFlushing = true
    try {
      // Hooks subscribe in passive effects, and game code may have set state in the tick. fiber exports its reconciler,
      // but the methods are React's own and change with it, which is one reason for the closed peer range.
      reconciler.flushPassiveEffects()
      flushScene(nothing)
      // A commit can change the world in turn. What still moves after this many rounds waits for the next flush.
      for (let round = 0; round < 8 && this.#commitChanges(); round++);
    } finally {
      this.#isFlushing = false
    }
  }

  #commitChanges(): boolean {
    if (this.#pollers.size > 0) for (const poll of this.#pollers) poll()
    this.addStaleHooks?.(this.#tasks)
    if (this.#tasks.length === 0) return false
    this.#commit(this.#tasks.splice(0))
    return true
  }

  /** The DOM commits first, because a hook above the canvas may choose what is in the scene. */
  #commit(updates: readonly (() => void)[]): void {
    this.aroundCommit(() => flushScene(() => flushDom(() => updates.forEach((update) => update()))))
  }
}

function nothing(): void {}

export const Sync = /* @__PURE__ */ defineService('playset/ReactSync', {
  create: (world) => new ReactSync(internalsOf(world)),
})
