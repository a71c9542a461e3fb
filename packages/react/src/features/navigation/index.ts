// Agents that find their way. They draw nothing, so this half is only the tag.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/**
 * Walks to a `target` or a `destination`, round 2D static colliders, tile maps and other agents.
 *
 *
 * With no body, it moves its own Transform, under a parent too, and never enters a wall. One that starts in a wall is
 * put beside it. With a `CharacterBody`, it sets the body's velocity on the plane. On the `xy` plane that body needs
 * `topDown`, since an agent does not plan jumps.
 *
 * Walls are the static 2D colliders, apart from `oneWay` ones and those of agents. Give a body to whatever moves all
 * the time, so that it is no wall. When a wall comes, moves or goes, the same tick follows it. A target that stands
 * against a wall counts as reached from beside it. 3D colliders are not seen, and kinds of ground have no costs.
 *
 * Agents with one goal give way to those that are nearer to it, and those at the back wait with `arrived` false. Agents
 * with different goals step round each other, and squeeze past where there is no room.
 *
 * - An agent fits any gap 16% wider than itself. Between upright walls 7% is enough, and a radius such as 0.5 or 8
 *   needs none.
 * - Paths are the shortest in a level of up to about 50 rects or 25 circles. In a larger one they may be some percent
 *   longer.
 * - Agents of about one size, with one `blockedBy` and one goal, share one search. Each other size or mask needs its
 *   own map of the level. With thousands of walls, the first search of a map takes many frames' time, so let the first
 *   agent set out before play begins.
 * - A change to a wall has only its surroundings worked out again, and gives the same paths as a level that was built
 *   so from the start. A change that moves the outer bounds of the level has the whole map made again.
 * - A position, goal, speed, radius or knock-back that is no number, or beyond 10¹⁵, is reported once as
 *   `INVALID_NAV_AGENT`, as is a negative speed or radius. That agent stands until it is put right.
 */
export const NavAgent = /* @__PURE__ */ withJsx(core.NavAgent)
