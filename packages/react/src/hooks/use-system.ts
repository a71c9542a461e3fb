import { scheduledSystem, type System, type SystemOptions, type Tick } from '#core'
import { useInsertionEffect } from 'react'
import { usePlace } from '../world/place.js'
import { useLatest } from './use-latest.js'

/** Runs a system for as long as the component is mounted, hidden or not. The latest function runs. */
export function useSystem(system: System, options: SystemOptions = {}): void {
  const { world } = usePlace('useSystem')
  const latest = useLatest({ system, options })
  const order = JSON.stringify(options, (_, value: unknown) => (typeof value === 'function' ? value.name : value))
  useInsertionEffect(() => {
    const run = (tick: Tick): void => latest.current.system(tick)
    const scheduled = { ...scheduledSystem(latest.current.system, latest.current.options), run }
    const remove = world.schedule.add(scheduled)
    world.wake()
    return remove
  }, [world, latest, order])
}
