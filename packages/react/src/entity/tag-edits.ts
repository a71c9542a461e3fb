import { defineService, internalsOf, observe, type Store } from '#core'
import type { EntityHandle } from './entity-handle.js'
import type { TagBinding } from './tag-binding.js'

/** What tags have done so far, in this commit, to an entity from an earlier one. It makes their order irrelevant. */
export interface TagEdits {
  readonly added: Set<Store>
  readonly unmounted: Map<Store, TagBinding>
}

/** React does not say when a commit ends, but it has by the next microtask or tick. */
const RecentEdits = /* @__PURE__ */ defineService('playset/TagEdits', {
  create(world) {
    const edits = new Map<EntityHandle, TagEdits>()
    observe(internalsOf(world), {
      tickWillStart() {
        // Clearing allocates, even when there is nothing to clear.
        if (edits.size > 0) edits.clear()
      },
    })
    return edits
  },
})

export function editsInThisCommit(handle: EntityHandle): TagEdits {
  const recent = handle.world.service(RecentEdits)
  if (recent.size === 0) queueMicrotask(() => recent.clear())
  let edits = recent.get(handle)
  if (!edits) recent.set(handle, (edits = { added: new Set(), unmounted: new Map() }))
  return edits
}
