import { useInsertionEffect } from 'react'
import type { System, SystemOptions, Tick } from '#core'
import { scheduledSystem } from '#core/kernel/loop/schedule.js'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/** Runs a system for as long as the component is mounted, hidden or not. The latest function runs. */
export function useSystem(system: System, options: SystemOptions = {}): void {
  const { world } = usePlace('useSystem')
  const latest = useLatest({ system, options })
  const order = JSON.stringify(options, (_, value: unknown) => (typeof value === 'function' ? value.name : value))
  useInsertionEffect(() => {
    const run = (tick: Tick): void => latest.current.system(tick)
    const idle = (): boolean => latest.current.options.idle?.(world) ?? false
    const scheduled = { ...scheduledSystem(latest.current.system, latest.current.options), run, idle }
    const remove = world.schedule.add(scheduled)
    world.wake()
    return remove
  }, [world, latest, order])
}
