// Agents that find their way. They draw nothing, so this half is only the tags.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/**
 * Walks to a `target` or a `destination`, round colliders, tile maps and other agents.
 *
 * With no body, it moves its own Transform, under a parent too, and never enters a wall. One that starts in a wall is
 * put beside it. With a `CharacterBody`, it sets the body's velocity on the plane. On the `xy` plane that body needs
 * `topDown`, since an agent does not plan jumps.
 *
 * Walls are the static 2D colliders, apart from `oneWay` ones and those of agents. Give a body to whatever moves all
 * the time, so that it is no wall. When a wall comes, moves or goes, the same tick follows it. A target that stands
 * against a wall counts as reached from beside it. Kinds of ground have no costs.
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
 *
 * In a world with 3D colliders and no 2D ones, it walks on a navigation mesh, with y up, whatever the collision plane:
 *
 * - Floors and walls are the colliders of static, kinematic and rigid bodies, on the layers of its `blockedBy`. Rigid
 *   bodies count while they are slower than 3 units a second and at least 0.4 in size.
 * - With no collider at all below it, it walks on the level at its own height, round the walls, unless it is falling.
 * - A change to them is followed 16 ticks later, or up to twice that while an earlier one is under way. The tiles that it
 *   touches are rebuilt over those ticks. A change of more than half the level is followed at once.
 * - Its size is that of an upright cylinder round its origin that holds its colliders. It fits a gap of 3 radii, and
 *   of 2.5 between upright boxes. It climbs its body's `maxSlope`, up to 69 degrees, or else 45.
 * - With a `CharacterBody`, it sets the x and z of the body's velocity, and gravity is the game's to add. With no body,
 *   it follows the floor at the height above it that it has, and no moving floor carries it.
 * - A goal counts as on the floor below it, within the agent's height. Two numbers are x and z, on its own storey.
 * - Of two that meet, the one with the shorter path has the right of way. One that rests makes way, unless its `speed`
 *   is 0.
 * - Of two ways round that differ by less than a tile, it may take the longer.
 * - Each size of agent has its own mesh, with tiles of 12 radii. A level of up to 512 tiles is built in
 *   its first tick, for the sizes that are there. Other tiles are built as they are explored. A path is at most 256
 *   tiles long, and a tile's floors span at most 500 radii.
 */
export const NavAgent = /* @__PURE__ */ withJsx(core.NavAgent)

/**
 * A jump or a ladder for agents among 3D colliders, from the entity's origin to the point `to` in its own space. While
 * an agent crosses, its `link` is this entity, so a game can choose a clip by the link's `type`.
 */
export const NavLink = /* @__PURE__ */ withJsx(core.NavLink)
