// Colliders and bodies. They draw nothing, so this half is only their tags.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/** A shape, scaled with its entity. The nearest body, on the entity or an ancestor, says what it is; by default static. */
export const Collider = /* @__PURE__ */ withJsx(core.Collider)

/** Blocks, and never meets another static body. It is what a collider with no body is. */
export const StaticBody = /* @__PURE__ */ withJsx(core.StaticBody)

/** Notices what overlaps it, and blocks nothing. */
export const Area = /* @__PURE__ */ withJsx(core.Area)

/** Is moved by its Transform, and carries and pushes what it meets. */
export const KinematicBody = /* @__PURE__ */ withJsx(core.KinematicBody)

/** Moves by its `velocity` in the physics phase, and slides along what blocks it. */
export const CharacterBody = /* @__PURE__ */ withJsx(core.CharacterBody)

/** Is moved by gravity and by what it hits. 3D only. Writing its Transform moves it. */
export const RigidBody = /* @__PURE__ */ withJsx(core.RigidBody)
