import { defineService, type QueryTerm } from '#core'
import type { PointerHandlers } from './pointer-handlers.js'

type Latest = { readonly current: PointerHandlers & { readonly of: readonly QueryTerm[] } }

/** The props of each mounted `<Each>`, whose handlers are for the entities that match. */
export const EachHandlers = /* @__PURE__ */ defineService('playset/EachHandlers', {
  create: () => new Set<Latest>(),
})
