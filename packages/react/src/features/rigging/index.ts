// Looking, reaching, feet on the ground and root motion. They change poses, which `meshes` draws, so this half is only the tags.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/** Turns the bone of its `<Part>` towards a target, on top of the clip: a head, an eye or a turret. */
export const LookAt = /* @__PURE__ */ withJsx(core.LookAt)

/**
 * Bends the two bones above its `<Part>`, so that the part is on a target: a hand on a lever. A target that is out of reach
 * is pointed at.
 */
export const TwoBoneIk = /* @__PURE__ */ withJsx(core.TwoBoneIk)

/**
 * Puts the foot of its `<Part>` on the colliders under it, on slopes and stairs. The body sinks for the lowest foot. It lets
 * go while a `CharacterBody` is in the air.
 */
export const FootIk = /* @__PURE__ */ withJsx(core.FootIk)

/**
 * Moves an entity as its model's clips do, and plays them in place. It drives the nearest `CharacterBody` or `RigidBody` at
 * or above the model. A clip that ends where it began moves nothing, so the game can steer meanwhile.
 */
export const RootMotion = /* @__PURE__ */ withJsx(core.RootMotion)
