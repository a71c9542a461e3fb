// Agents that find their way. They draw nothing, so this half is only the tag.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/** Walks to a `target` or a `destination`, round 2D static colliders, tile maps and other agents. */
export const NavAgent = /* @__PURE__ */ withJsx(core.NavAgent)
