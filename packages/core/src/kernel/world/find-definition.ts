import type { Component, EventType, Resource } from '../ecs/definitions.js'
import { keyOf, onlyOnPage } from '../ecs/page-definitions.js'
import type { World } from './world-api.js'
import { internalsOf } from './world.js'

/**
 * The component, resource or event that a name in saved data means: the one that this world knows, or else the page's,
 * if it has made exactly one.
 */
export function findDefinition<Kind extends 'component' | 'resource' | 'event'>(
  world: World,
  kind: Kind,
  name: string,
): Extract<Component | Resource | EventType, { kind: Kind }> | undefined {
  const { registry } = internalsOf(world)
  const wanted = { kind, name }
  const known = kind === 'event' ? registry.eventNamed(name) : registry.byName.get(keyOf(wanted))?.definition
  return (known ?? onlyOnPage<Component | Resource | EventType>(wanted)) as
    Extract<Component | Resource | EventType, { kind: Kind }> | undefined
}
