import { Click, Clickable, defineService, PointerEnter, type Entity, type Service, type World } from '#core'
import { Picks, type PickNotice, type PickQueue } from '#core/services/pointing/picks.js'
import { Sync } from '../world/react-sync.js'
import { EachHandlers } from './each-handlers.js'
import type { PointerHandlers } from './pointer-handlers.js'

/** Calls the pointer handlers of `<Entity>` and `<Each>` with a tick's picks. */
class PickDispatcher {
  readonly #picks: PickQueue

  constructor(private readonly world: World) {
    this.#picks = world.service(Picks)
  }

  get isIdle(): boolean {
    return this.#picks.waiting.length === 0
  }

  run(): void {
    const { notices } = this.#picks
    while (notices.length > 0) this.#dispatch(notices.shift()!)
  }

  /** Whether a click on an entity would mean something to it or to an ancestor. */
  isClickable(entity: Entity | undefined): boolean {
    const { world } = this
    for (let at = entity; world.isAlive(at); at = world.parent(at!)) {
      if (world.has(at!, Clickable) || this.#handlersOf(at!).some(({ onClick }) => onClick)) return true
    }
    return false
  }

  #dispatch({ type, pick, entities }: PickNotice): void {
    const { world } = this
    const name = type === Click ? 'onClick' : type === PointerEnter ? 'onPointerEnter' : 'onPointerLeave'
    const target = pick.target || pick.drawn
    let isStopped = false
    const stopPropagation = (): void => {
      isStopped = type === Click
    }
    for (const entity of entities) {
      for (const handlers of this.#handlersOf(entity)) {
        if (!world.isAlive(entity)) break
        try {
          handlers[name]?.({ world, entity, target, point: { ...pick.point }, part: pick.part, stopPropagation })
        } catch (thrown) {
          world.fail(thrown, name, entity)
        }
      }
      if (isStopped) return
    }
  }

  #handlersOf(entity: Entity): PointerHandlers[] {
    const { world } = this
    const own = world.service(Sync).declared.get(entity)?.props
    const found: PointerHandlers[] = own ? [own] : []
    for (const { current } of world.service(EachHandlers).items) {
      if (world.query(...current.of).entities.includes(entity)) found.push(current)
    }
    return found
  }
}

export const Dispatcher: Service<PickDispatcher> = /* @__PURE__ */ defineService('playset/PickDispatcher', {
  create: (world) => new PickDispatcher(world),
  systems: [
    [
      ({ world }) => world.service(Dispatcher).run(),
      { name: 'playset/pointing', idle: (world) => world.service(Dispatcher).isIdle },
    ],
  ],
})
