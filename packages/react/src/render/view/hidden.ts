import { defineComponent } from '#core'

/** On an entity that Suspense or Activity hides. It and its descendants are simulated but not drawn. */
export const Hidden = /* @__PURE__ */ defineComponent('playset/Hidden', {}, { presentation: true })
