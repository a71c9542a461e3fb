import {
  Click,
  Clickable,
  defineService,
  Drag,
  DragStart,
  PointerEnter,
  type Draggable,
  type Entity,
  type Service,
  type World,
} from '#core'
import { POINTER_HANDLERS } from '#core/services/pointing/drag-events.js'
import type { DragNotice } from '#core/services/pointing/drag-state.js'
import { Picks, type PickNotice, type PickQueue } from '#core/services/pointing/picks.js'
import { Sync } from '../world/react-sync.js'
import { EachHandlers } from './each-handlers.js'
import { hasDragHandler, type PointerHandlers } from './pointer-handlers.js'

type DragPlane = 'screen' | 'xy' | 'xz' | 'yz'

/** `Draggable`, if the world has used it. It is sought by name, so that a game without one does not bundle it. */
const draggableIn = (world: World): typeof Draggable | undefined =>
  world.componentNamed('playset/Draggable') as typeof Draggable | undefined

export function draggableOn(world: World, entity: Entity): { enabled: boolean; plane: DragPlane } | undefined {
  const component = draggableIn(world)
  return component && world.tryGet(entity, component)
}

/** Calls the pointer handlers of `<Entity>` and `<Each>` with a tick's picks. */
class PickDispatcher {
  /** Whether an `<Entity>` has ever had a drag handler. */
  hasHadDragHandler = false
  readonly #picks: PickQueue

  constructor(private readonly world: World) {
    this.#picks = world.service(Picks)
  }

  get isIdle(): boolean {
    return this.#picks.waiting.length === 0 && !this.#picks.drag.held
  }

  run(): void {
    const { notices, drag } = this.#picks
    while (notices.length > 0) this.#dispatch(notices.shift()!)
    while (drag.notices.length > 0) this.#dispatchDrag(drag.notices.shift()!)
  }

  /** Whether a click on an entity would mean something to it or to an ancestor. */
  isClickable(entity: Entity | undefined): boolean {
    const { world } = this
    for (let at = entity; world.isAlive(at); at = world.parent(at!)) {
      if (world.has(at!, Clickable) || this.#handlersOf(at!).some(({ onClick }) => onClick)) return true
    }
    return false
  }

  /** False where nothing can be dragged, so that a press need not be picked. */
  get mayDrag(): boolean {
    const { world } = this
    if (this.hasHadDragHandler || draggableIn(world)) return true
    return world.service(EachHandlers).items.some(({ current }) => hasDragHandler(current))
  }

  /** The entity that a press on this one would drag: itself, or an ancestor. */
  draggableOf(entity: Entity | undefined): Entity | undefined {
    const { world } = this
    for (let at = entity; world.isAlive(at); at = world.parent(at!)) {
      if (draggableOn(world, at!)?.enabled ?? this.#handlersOf(at!).some(hasDragHandler)) return at
    }
    return undefined
  }

  #dispatchDrag({ type, values }: DragNotice): void {
    const { world } = this
    const name = type === DragStart ? 'onDragStart' : type === Drag ? 'onDrag' : 'onDragEnd'
    const event = { ...values, world, dragged: values.entity }
    this.#call(values.entity, name, (handlers) => handlers[name]?.(event))
    if (name !== 'onDragEnd') return
    for (let at: Entity | undefined = values.over; world.isAlive(at); at = world.parent(at!)) {
      const entity = at!
      if (!this.#handlersOf(entity).some(({ onDrop }) => onDrop)) continue
      if (world.isAlive(values.entity)) this.#call(entity, 'onDrop', ({ onDrop }) => onDrop?.({ ...event, entity }))
      return
    }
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
      const event = { world, entity, target, point: { ...pick.point }, part: pick.part, stopPropagation }
      this.#call(entity, name, (handlers) => handlers[name]?.(event))
      if (isStopped) return
    }
  }

  #call(entity: Entity, name: string, call: (handlers: PointerHandlers) => void): void {
    for (const handlers of this.#handlersOf(entity)) {
      if (!this.world.isAlive(entity)) return
      try {
        call(handlers)
      } catch (thrown) {
        this.world.fail(thrown, name, entity)
      }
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
      { name: POINTER_HANDLERS, idle: (world) => world.service(Dispatcher).isIdle },
    ],
  ],
})
