import type { Entity, EventType } from '#core'
import type { Listener } from '#core/kernel/ecs/events.js'
import { END_OF_JSX } from '#core/kernel/loop/ranks.js'
import type { WorldInternals } from '#core/kernel/world/world.js'
import { Order, type OrderedItem } from './jsx-order.js'

export type OrderedListener = Listener & Pick<OrderedItem, 'ref' | 'inside' | 'placeInRef'>

/** Listens to an entity's events, or to all with 0, in the order of the JSX. Gives a function that stops it. */
export function listenInOrder(
  world: WorldInternals,
  type: EventType,
  entity: Entity,
  listener: OrderedListener,
): () => void {
  const log = world.logFor(type)
  const stop = log.listen(type, entity, listener, END_OF_JSX)
  const group = log.channel(type).listeners.get(entity)!
  const { ref, inside, placeInRef } = listener
  // An entity's own tags come before those that `<Each>` gives it, which mount only once it exists.
  const firstRank = entity !== 0 && inside?.lent ? END_OF_JSX : 0
  const setRank = (place: number): void => void group.set(listener, firstRank + place)
  const leave = world.service(Order).add({ ref, inside, placeInRef, group, setRank })
  return () => {
    leave()
    stop()
  }
}
