import {
  Click,
  Clickable,
  defineService,
  internalsOf,
  Picks,
  PointerEnter,
  type Entity,
  type PickNotice,
  type WorldInternals,
} from '#core'
import { Sync } from '../world/react-sync.js'
import { EachHandlers } from './each-handlers.js'
import type { PointerHandlers } from './pointer-handlers.js'

/** Calls the pointer handlers of `<Entity>` and `<Each>` with a tick's picks. */
class PickDispatcher {
  constructor(private readonly world: WorldInternals) {
    world.service(Picks).onNotice = (notice) => this.#dispatch(notice)
  }

  /** Whether a click on an entity would mean something to it or to an ancestor. */
  isClickable(entity: Entity | undefined): boolean {
    const { world } = this
    if (!world.isAlive(entity)) return false
    if (world.has(entity!, Clickable) || this.#handlersOf(entity!).some(({ onClick }) => onClick)) return true
    return this.isClickable(world.parent(entity!))
  }

  #dispatch({ type, pick, entities }: PickNotice): void {
    const { world } = this
    const name = type === Click ? 'onClick' : type === PointerEnter ? 'onPointerEnter' : 'onPointerLeave'
    const target = pick.target || pick.drawn
    let isStopped = false
    const stopPropagation = (): void => void (isStopped = type === Click)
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
    for (const { current } of world.service(EachHandlers)) {
      if (world.query(...current.of).entities.includes(entity)) found.push(current)
    }
    return found
  }
}

export const Dispatcher = /* @__PURE__ */ defineService('playset/PickDispatcher', {
  create: (world) => new PickDispatcher(internalsOf(world)),
})
