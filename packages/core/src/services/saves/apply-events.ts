import { restoredEvent } from '../../kernel/ecs/restored-event.js'
import type { AnyValues } from '../../kernel/ecs/schema.js'
import type { SaveHost } from './save-host.js'
import type { Placement, Simulation } from './saved-state.js'

/** Replaces the pending events, and how many of them each system has seen. `scopes` has the scope of each saved scene. */
export function applyEvents(
  { world, unknown }: SaveHost,
  simulation: Simulation,
  placement: Placement,
  scopes: readonly number[],
): void {
  const { eventLog: log, schedule } = world
  const { recentEvents, delayedEvents } = simulation
  const { delayedScopes, delayedIds, seenBySystem, seenAtEnd, delivered } = placement
  function restore(name: string, values: AnyValues): AnyValues {
    const type = world.registry.eventNamed(name)
    const event = restoredEvent(values, type)
    if (!type && !unknown.events.has(name)) unknown.events.set(name, [])
    if (!type) unknown.events.get(name)!.push(event)
    return event
  }

  unknown.events.clear()
  log.deliveredUpTo = log.nextSerial
  log.dropBefore(Infinity)
  // A gap in the serials, so that no earlier read is taken for one of these.
  log.firstSerial++
  const { firstSerial } = log
  for (const { name, values } of recentEvents) log.emitUnchecked({ name }, restore(name, values))
  const delayed = delayedEvents.map(({ name, values, dueTick, whileFrozen, repetition }, i) => ({
    id: delayedIds[i],
    channel: log.channel({ name }),
    event: restore(name, values),
    dueTick,
    whileFrozen,
    repetition,
    scope: scopes[delayedScopes[i]] ?? 0,
  }))
  log.delayed.replace(delayed, simulation.tick)
  log.deliveredUpTo = firstSerial + delivered
  schedule.endedAt = firstSerial + seenAtEnd

  // A system that the save does not know has seen what the one after it has.
  const unmatched = [...seenBySystem]
  let serial = schedule.endedAt
  for (const system of schedule.systems.toReversed()) {
    const at = unmatched.findLastIndex(({ name }) => name === system.name)
    if (at >= 0) serial = firstSerial + unmatched.splice(at, 1)[0].seen
    system.startedAt = serial
  }
}
