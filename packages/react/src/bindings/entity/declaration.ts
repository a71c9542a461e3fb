// What the JSX declares of an entity, as a save compares it with the game's next release. A commit that follows the world
// changes the declaration, since a restore repeats it. One that React state causes is play's doing and leaves it alone:
// no restore brings that state back, so what it wrote has to stay.

import { unmetExpectation } from '#core/kernel/ecs/field-values.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import type { Declaration } from '#core/services/saves/declared.js'
import type { EntityProps } from './entity.js'
import type { TagBinding } from './tag-binding.js'

export type DeclaredLabels = Pick<EntityProps, 'id' | 'name' | 'groups'>

export function declarationOf({ name, groups = [] }: DeclaredLabels, bindings: readonly TagBinding[]): Declaration {
  const tags = new Map<Store, AnyValues>()
  for (const { store, component, declaredValues } of bindings) {
    if (!declaredValues) continue
    const fits = ([field, value]: [string, unknown]): boolean =>
      Object.hasOwn(component.fields, field) && value !== undefined && !unmetExpectation(component.fields[field], value)
    tags.set(store, { ...tags.get(store), ...Object.fromEntries(Object.entries(declaredValues).filter(fits)) })
  }
  return { name, groups, tags }
}
