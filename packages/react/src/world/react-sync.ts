import { defineService, internalsOf, type WorldInternals } from '#core'
import { flushSync as flushScene, reconciler } from '@react-three/fiber'
import { flushSync as flushDom } from 'react-dom'

/** A hook's subscription. */
export interface Watcher {
  isStale(): boolean
  notify(): void
}

/** Keeps React in step with one world: what a tick changes is committed before the next, and nothing else renders. */
export class ReactSync {
  readonly watchers = new Set<Watcher>()
  /** Run on every flush. For props that follow a ref, which changes without telling anyone. */
  readonly pollers = new Set<() => void>()
  #tasks: (() => void)[] = []
  #checkedRevision = -1
  #isScheduled = false
  #isFlushing = false

  constructor(private readonly world: WorldInternals) {
    world.observe({ betweenTicks: () => this.flush(), woke: () => this.schedule() })
  }

  /** Runs `task` at the next flush. For what sets state, which a commit and a tick may not. */
  defer(task: () => void): void {
    this.#tasks.push(task)
    this.schedule()
  }

  schedule(): void {
    if (this.#isScheduled || this.world.activity.ticking) return
    if (this.watchers.size + this.pollers.size + this.#tasks.length === 0) return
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
      // Hooks subscribe in passive effects, and game code may have set state in the tick.
      reconciler.flushPassiveEffects()
      flushScene(nothing)
      // A commit can change the world in turn. What still moves after this many rounds waits for the next flush.
      for (let round = 0; round < 8 && this.#commitChanges(); round++);
    } finally {
      this.#isFlushing = false
    }
  }

  #commitChanges(): boolean {
    if (this.pollers.size > 0) for (const poll of this.pollers) poll()
    let stale: Watcher[] | undefined
    if (this.watchers.size > 0 && this.#checkedRevision !== (this.#checkedRevision = this.world.revision)) {
      for (const watcher of this.watchers) if (watcher.isStale()) (stale ??= []).push(watcher)
    }
    if (!stale && this.#tasks.length === 0) return false
    commitNow([...this.#tasks.splice(0), ...(stale ?? []).map((watcher) => () => watcher.notify())])
    return true
  }
}

function nothing(): void {}

/** The DOM commits first, because a hook above the canvas may choose what is in the scene. */
function commitNow(updates: readonly (() => void)[]): void {
  flushScene(() => flushDom(() => updates.forEach((update) => update())))
}

export const Sync = /* @__PURE__ */ defineService('playset/ReactSync', {
  create: (world) => new ReactSync(internalsOf(world)),
})
