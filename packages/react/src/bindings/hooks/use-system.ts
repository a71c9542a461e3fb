import { useInsertionEffect, useRef } from 'react'
import type { System, SystemOptions, Tick } from '#core'
import { END_OF_JSX } from '#core/kernel/loop/ranks.js'
import { scheduledSystem, takeOver, type ScheduledSystem } from '#core/kernel/loop/schedule.js'
import { Order } from '../world/jsx-order.js'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/**
 * Runs a system for as long as the component is mounted, hidden or not. The latest function runs.
 *
 * Unless their options say otherwise, systems run in the order of the JSX, whenever each was mounted: a component's in
 * the order of its calls, after those of its children, and the HUD's before the scene's.
 */
export function useSystem(system: System, options: SystemOptions = {}): void {
  const { world, entity: inside } = usePlace('useSystem')
  const latest = useLatest({ system, options })
  const previous = useRef<{ readonly world: object; readonly scheduled: ScheduledSystem }>(null)
  const order = JSON.stringify(options, (_, value: unknown) => (typeof value === 'function' ? value.name : value))
  useInsertionEffect(() => {
    const { schedule } = world
    const run = (tick: Tick): void => latest.current.system(tick)
    const idle = (): boolean => latest.current.options.idle?.(world) ?? false
    const scheduled = { ...scheduledSystem(latest.current.system, latest.current.options), run, idle }
    if (previous.current?.world === world) takeOver(scheduled, previous.current.scheduled)
    previous.current = { world, scheduled }
    const remove = schedule.add(scheduled, END_OF_JSX)
    const setRank = (rank: number): void => schedule.setRank(scheduled, rank)
    const leave = world.service(Order).add({ ref: latest, inside, group: schedule, setRank })
    world.wake()
    return () => {
      leave()
      remove()
    }
  }, [world, inside, latest, order])
}
