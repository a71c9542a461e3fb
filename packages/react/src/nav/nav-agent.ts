import * as core from '#core'
import { withJsx } from '../entity/with-jsx.js'

/** Walks to a `target` or a `destination`, round 2D static colliders, tile maps and other agents. */
export const NavAgent = /* @__PURE__ */ withJsx(core.NavAgent)
