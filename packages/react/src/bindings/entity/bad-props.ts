// One bad prop must not take the running game down, so it is reported and left out.

import { checkValues, PlaysetError, type Component, type ErrorCode } from '#core'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import { Sync } from '../world/react-sync.js'
import type { EntityHandle } from './entity-handle.js'

/** Reports after the commit, when the entity has its name and `onError` may set state. */
export function reportBadJsx(handle: EntityHandle, code: ErrorCode, message: string): void {
  handle.world.service(Sync).defer(() => {
    const { world, entity } = handle
    world.report(new PlaysetError(code, `On ${world.describe(entity)}: ${message}`, { entity }))
  })
}

/** Those of the values that fit their fields. The rest are reported, where there is an entity to blame. */
export function usableValues(component: Component, values: AnyValues, handle?: EntityHandle): AnyValues {
  if (!faultIn(component, values)) return values
  const usable = Object.entries(values).filter(([name, value]) => {
    const fault = faultIn(component, { [name]: value })
    if (fault && handle) reportBadJsx(handle, fault.code, fault.message)
    return !fault
  })
  return Object.fromEntries(usable)
}

function faultIn(component: Component, values: AnyValues): PlaysetError | undefined {
  try {
    checkValues(component.name, component.fields, values)
    return undefined
  } catch (thrown) {
    return thrown as PlaysetError
  }
}
