import type { Entity } from '../../kernel/ecs/entities.js'
import type { Store } from '../../kernel/ecs/store.js'

/** A mounted `<Entity>`, or an entity that `<Each>` presents, as saves see it. */
export interface Declared {
  readonly entity: Entity
  index: number
  readonly parent: Declared | undefined
  readonly props: { readonly id?: string | number | undefined; readonly name?: string | undefined } | undefined
  /** For `<Each>`: the components that its tags added. */
  readonly lent: Set<Store> | undefined
}

/** What saves need of the JSX that declares a world's entities. */
export interface Jsx {
  /** In mount order, parents first. */
  readonly mounted: ReadonlySet<Declared>
  /** Commits what the world's changes call for, as far as React can from where it is. */
  flush(): void
  /** `undefined` if React can follow a restore now. Otherwise it resolves once it can. */
  whenFree(needsScene: boolean): Promise<void> | undefined
  /** Gives each `<Entity>` its restored entity: 0 if that was destroyed, and `undefined` if the save lacks it. */
  rebind(entities: ReadonlyMap<Declared, Entity | undefined>): void
}

/**
 * The mounted entities that a save knows, by identity: the parent's, then `id` or `name`, then the place in mount order
 * among the siblings that share those. For example `/level/coin#2`, or `/#0/#1`.
 */
export function identify(mounted: Iterable<Declared>): Map<string, Declared> {
  const identities = new Map<Declared, string>()
  const counts = new Map<string, number>()
  const found = new Map<string, Declared>()
  for (const handle of mounted) {
    const above = handle.parent ? identities.get(handle.parent) : ''
    if (above === undefined || handle.lent || handle.entity < 0) continue
    const label = String(handle.props?.id ?? handle.props?.name ?? '').replace(/[\\/#]/g, '\\$&')
    const stem = `${above}/${label}`
    const count = counts.get(stem) ?? 0
    const identity = label && count === 0 ? stem : `${stem}#${count}`
    counts.set(stem, count + 1)
    identities.set(handle, identity)
    found.set(identity, handle)
  }
  return found
}
