import { defineService, type QueryTerm } from '#core'
import { RankedSet } from '#core/base/ranked-set.js'
import type { PointerHandlers } from './pointer-handlers.js'

type Latest = { readonly current: PointerHandlers & { readonly of: readonly QueryTerm[] } }

/** The props of each mounted `<Each>` in the order of the JSX, whose handlers are for the entities that match. */
export const EachHandlers = /* @__PURE__ */ defineService('playset/EachHandlers', {
  create: () => new RankedSet<Latest>(),
})
