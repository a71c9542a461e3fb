// The engine's own components as JSX tags.

import * as core from '#core'
import { withJsx } from './entity/with-jsx.js'

/**
 * Where an entity is, relative to its parent. Every entity has one. `rotation` (XYZ Euler radians) and `quaternion` are
 * two forms of one value, and the last written wins. Y is up, models face +Z and cameras look down -Z. Through columns,
 * write only one of the two forms in one system.
 */
export const Transform = /* @__PURE__ */ withJsx(core.Transform)

/**
 * Makes an entity and its descendants presentation-only: they are not saved or hashed, have negative numbers, and never
 * shift the numbers or order of simulated entities. Queries list them too. It counts only when the entity is made with
 * it. Use it for what depends on frames or on the screen, and for a camera that a system spawns.
 */
export const Presentation = /* @__PURE__ */ withJsx(core.Presentation)

/** Plays the clips of what its entity draws, looping by default. Time passes in ticks, so game logic can depend on it. */
export const Animator = /* @__PURE__ */ withJsx(core.Animator)
