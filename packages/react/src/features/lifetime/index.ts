// Entities that destroy themselves after a time. There is nothing to draw, so this half is only the tag.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/** Destroys its entity when `seconds` (default 1) has counted down to zero. */
export const Lifetime = /* @__PURE__ */ withJsx(core.Lifetime)
