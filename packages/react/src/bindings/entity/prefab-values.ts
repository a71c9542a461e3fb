import { storesAt } from '#core/kernel/ecs/registry.js'
import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import type { EntityHandle } from './entity-handle.js'

const requires = (prefab: Store, part: Store): boolean => prefab.requirements.some(({ store }) => store === part)

/** Whether any of an entity's components requires `part`. */
export function isRequired({ world, index }: EntityHandle, part: Store): boolean {
  return storesAt(world.registry, index).some((prefab) => requires(prefab, part))
}

/** What an entity's prefabs give to one of their parts. An outer prefab wins over its own parts, then the later tag. */
export function prefabValues({ world, index, tags }: EntityHandle, part: Store): AnyValues {
  const stores = [...storesAt(world.registry, index), ...tags.map((tag) => tag.store)]
  const prefabs = stores.filter((store) => requires(store, part))
  const outermost = prefabs.filter((inner) => !prefabs.some((outer) => requires(outer, inner)))
  return Object.assign({}, ...outermost.map((prefab) => prefab.requirements.find((r) => r.store === part)!.values))
}
