import { defineEvent, entityRef } from '../../engine.js'

/** A tween has played to its end, or was skipped there. One that is cancelled, replaced or loses its target has none. */
export const TweenFinish = /* @__PURE__ */ defineEvent('playset/TweenFinish', {
  /** Its target, or 0 for a resource. */
  entity: /* @__PURE__ */ entityRef(),
  /** What `tween` gave. */
  id: 0,
})
