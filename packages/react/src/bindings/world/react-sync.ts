import { flushSync as flushScene } from '@react-three/fiber'
import { flushSync as flushDom } from 'react-dom'
import { defineService, type Entity, type World, type WorldObserver } from '#core'
import { internalsOf, type WorldInternals } from '#core/kernel/world/world.js'
import { saverOf } from '#core/services/saves/saving-world.js'
import type { EntityHandle } from '../entity/entity-handle.js'
import { flushSceneEffects } from '../peer-internals.js'
import { createJsxLink } from '../saves/jsx-link.js'
import { MountedTreeCache } from '../saves/mounted-tree.js'
import { Order } from './jsx-order.js'

/** A commit can change the world in turn. What still changes after this many rounds waits for the next flush. */
const MAX_COMMIT_ROUNDS = 8

/** Keeps React in step with one world: what a tick changes is committed before the next, and nothing else renders. */
export class ReactSync {
  /** The entities that JSX declared, so that each one's handle hears when the world destroys it. */
  readonly declared = new Map<Entity, EntityHandle>()
  /** Those and the destroyed ones, and what `<Each>` presents, in mount order. */
  readonly mounted = new Set<EntityHandle>()
  readonly tree: MountedTreeCache
  /** Adds an update for each hook whose value has changed. Set while any hook reads the world. */
  addStaleHooks: ((updates: (() => void)[]) => void) | undefined
  /** Wraps each commit that the world causes. The test kit puts React's `act` here. */
  aroundCommit: (commit: () => void) => void = (commit) => commit()
  readonly #pollers = new Set<() => void>()
  readonly #tasks: (() => void)[] = []
  #isScheduled = false
  isFlushing = false
  #isCommitting = false
  /** Whether a `<WorldProvider>` has the world, so that a scene is there or still to come. */
  isProvided = false

  constructor(private readonly world: WorldInternals) {
    const { declared } = this
    this.tree = new MountedTreeCache(world, this.mounted)
    const observer: WorldObserver = {
      betweenTicks: () => this.flush(),
      woke: () => this.schedule(),
      destroyed(entity) {
        const handle = declared.size > 0 ? declared.get(entity) : undefined
        if (handle && declared.delete(entity)) handle.noteDestroyed()
      },
    }
    world.observe(observer, { name: 'playset/react' })
    // Inside flushSync, state that game code sets is urgent, and so is committed before the next tick.
    world.loop.driver = { beforeTicks: () => this.flush(), aroundTick: flushScene }
    saverOf(world).jsx = createJsxLink(world, this)
  }

  /** Whether what React commits now follows from the world, and not from React state. */
  get isFollowingWorld(): boolean {
    return this.#isCommitting || this.world.restoring
  }

  /** Runs `poller` on every flush, for props that follow a ref, which changes silently. Gives a function that stops it. */
  poll(poller: () => void): () => void {
    this.#pollers.add(poller)
    this.schedule()
    return () => {
      this.#pollers.delete(poller)
    }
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
    if (this.isFlushing || this.world.disposed) return
    this.isFlushing = true
    try {
      // Hooks subscribe in passive effects, and game code may have set state in the tick.
      flushSceneEffects()
      flushScene(nothing)

      this.updateOrder()
      this.#isCommitting = true
      for (let round = 0; round < MAX_COMMIT_ROUNDS; round++) if (!this.#commitChanges()) break
    } finally {
      this.isFlushing = false
      this.#isCommitting = false
    }
  }

  /** Puts hooks, listeners and scenes into the order of what is committed. */
  updateOrder(): void {
    this.world.tryService(Order)?.update()
  }

  #commitChanges(): boolean {
    if (this.#pollers.size > 0) for (const poll of this.#pollers) poll()
    this.addStaleHooks?.(this.#tasks)
    if (this.#tasks.length === 0) return false
    this.#commit(this.#tasks.splice(0))
    this.updateOrder()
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

/** Commits at once what the world's changes call for, as happens between ticks. Not for a render, an effect or a tick. */
export function flushReact(world: World): void {
  world.service(Sync).flush()
}
