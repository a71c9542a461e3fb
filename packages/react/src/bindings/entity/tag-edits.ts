import type { AnyValues } from '#core/kernel/ecs/schema.js'
import type { Store } from '#core/kernel/ecs/store.js'
import { Sync } from '../world/react-sync.js'
import type { EntityHandle } from './entity-handle.js'
import type { TagBinding } from './tag-binding.js'

/** What tags have done so far, in this commit, to an entity from an earlier one. It makes their order irrelevant. */
export interface TagEdits {
  readonly added: Set<Store>
  readonly unmounted: Map<Store, TagBinding>
  /** The tags of a former leaf that React is about to mount, each with the props of its element. */
  readonly handedOver: Map<TagBinding, AnyValues>
}

export function editsInThisCommit(handle: EntityHandle): TagEdits {
  // React does not say when a commit ends, but it has by the next flush.
  if (!handle.edits) handle.world.service(Sync).defer(() => (handle.edits = undefined))
  return (handle.edits ??= { added: new Set(), unmounted: new Map(), handedOver: new Map() })
}
