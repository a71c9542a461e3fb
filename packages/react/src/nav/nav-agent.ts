import * as core from '#core'
import { watchTargetNames } from '../view/target-names.js'
import { withDrawer } from '../view/drawer.js'

/** Walks to a `target` or a `destination`, round 2D static colliders, tile maps and other agents. */
export const NavAgent = /* @__PURE__ */ withDrawer(core.NavAgent, ({ world }) => {
  // It draws nothing. A view that starts is the moment to watch its names.
  watchTargetNames(world, core.NavAgent, 'target')
  return { dispose() {} }
})
