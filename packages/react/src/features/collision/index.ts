// Colliders and bodies. They draw nothing, so this half is only their tags.

import * as core from '#core'
import { withJsx } from '../../bindings/index.js'

/**
 * A shape that moves, turns, scales and mirrors with its entity and its ancestors.
 *
 * The nearest body, on the entity or an ancestor, owns it, and with none it is static. An entity has one collider and
 * one body at most. Children with colliders make a compound shape, whose parts never meet each other. 2D and 3D shapes
 * never meet, and a world with both logs a warning in development.
 *
 * 2D shapes lie on the world's `collisionPlane`, and ignore the third axis.
 *
 * - Turning a shape out of the plane narrows it, so tumble a model in a child of the collider's entity. A shape that is
 *   scaled or turned flat meets nothing.
 * - Shapes that only abut do not overlap. A circle that is stretched more one way than the other becomes a polygon of
 *   48 sides.
 * - A shape must lie within ±10¹⁵. Sizes from 0.001 to 10⁶, and positions 10⁹ from the origin, are tested.
 * - Shapes at rest cost nothing per tick, and circles and upright rects cost least when they move. With no character,
 *   and nothing moved, collision needs no tick at all.
 *
 * 3D shapes live in the deterministic build of Rapier. It loads with the first one, and no tick runs until then.
 *
 * - Under an uneven scale a `sphere` stays round at the greatest scale, and a `capsule` at the greater of X and Z. The
 *   other shapes stretch. A change of scale rebuilds the shape, which is slow for a large model.
 * - `hull` is the convex hull, and `mesh` the triangles, of the `MeshRenderer` on the collider's own entity: its OBJ or
 *   glTF `src`, or else its `shape`. A glTF model counts as it is drawn at rest, with its `node`, `omit`, skins, default
 *   morph weights and GPU instances. The file holds the clock while it loads. One that is asked for within
 *   a tick takes effect from the next, cached or not.
 * - For a collider that is simpler than what is drawn, name another `node` of the file, or use a child with a
 *   plain model in `<MeshRenderer visible={false}>`.
 * - An `Md2Character` is no such model. Use a capsule with an `offset` of half its height, since the model stands on
 *   its origin.
 * - A `mesh` is a hollow, two-sided surface. What lies wholly inside it does not touch it, and it cannot be a rigid
 *   body or a character.
 * - A `heightfield` is such a surface too, through its `heights`. Its cells are split as those of three's `PlaneGeometry`
 *   are, once that is laid flat with `rotateX(-Math.PI / 2)`.
 * - Rapier works in 32-bit numbers, and is tuned for metres. Keep rigid bodies within a few thousand units of the
 *   origin, and the triangles that characters walk on below about 100 across. Boxes can be any size.
 *
 * A bad collider is reported to `onError` once, by the next tick, as `INVALID_COLLIDER` with its entity. The game goes
 * on without it until it is put right. With no `onError`, that tick finishes and then throws.
 *
 * In development, likely mistakes get one warning each. Among them are a `radius` on a rect, two bodies on one entity,
 * a misspelt layer in a `mask`, a listening collider that moves with no body, and a character that walks along z with
 * no `collisionPlane`.
 */
export const Collider = /* @__PURE__ */ withJsx(core.Collider)

/** Blocks, and never meets another static body. It is what a collider with no body is. */
export const StaticBody = /* @__PURE__ */ withJsx(core.StaticBody)

/**
 * Notices what overlaps it, and blocks nothing. It is tested where it is in each tick, unless it is `swept`.
 *
 * A swept area meets kinematic bodies, characters and other swept areas as they move, and anything else where it ends
 * the tick. A `teleport` or `reparent` is not swept. An area that is spawned in the `update` phase is swept from the
 * next tick on. In 2D, a sweep ignores overlaps shallower than 0.00001 units.
 */
export const Area = /* @__PURE__ */ withJsx(core.Area)

/**
 * Is moved by its Transform, and carries and pushes characters. `world.teleport` moves it without carrying or pushing
 * anyone.
 *
 * In 2D:
 *
 * - It carries those that stand on it, and those that stand on them, also as it turns. They need not be its children.
 * - It pushes those in its way, and they push the next. A character that it crushes against a wall stays on its side of
 *   the wall, and the platform passes through it.
 * - A jump from a rising platform gains the platform's upward speed. Horizontal speed is not passed on.
 * - Its turning is not swept, so a thin, fast blade can pass through a character.
 */
export const KinematicBody = /* @__PURE__ */ withJsx(core.KinematicBody)

/**
 * Moves by its `velocity` in the physics phase, and slides along what blocks it.
 *
 * With a 2D collider, metres and pixels work alike. Every move is swept, so no speed takes it through a wall. It stops
 * exactly on the surface, so tiles have no seams and it fits a gap of its own size.
 *
 * - On a floor it keeps its horizontal speed, uphill and down, and does not slide at rest. `velocity` loses its fall.
 * - It slides down a wall or a steep slope, and cannot run up it. `velocity` keeps `y`, and loses the `x` that goes
 *   into the wall.
 * - It slides along a ceiling, or any surface with `topDown`. `velocity` loses the part that goes into the surface.
 * - Between two steep slopes in a V it stands as on a level floor, and `velocity` becomes zero.
 * - Characters block each other, and do not push. One that stands on another is neither carried by its walking nor
 *   lifted by its jump.
 * - One that starts inside something is moved out. From deep in a wall, or from a crowd on one point, it goes to the
 *   nearest open space along an axis, up to 128 times its size away.
 * - It pushes rigid bodies with up to 600 newtons, by the world's `unitsPerMeter`, and they cannot push it. It rides the
 *   one that it stands on, and its `mass` weighs on that.
 * - Overlaps of less than 0.00001 units do not count, so keep shapes well above 0.01 units.
 *
 * With 3D colliders, Y is up, and all its colliders count.
 *
 * - It keeps a gap of 0.01 units to what blocks it, and touches it within 0.02.
 * - It walks up steps of `stepHeight` and slopes of `maxSlope` at its full pace, and does not slide at rest. With
 *   `snapToFloor` it stays on them going down. It slides down what is steeper. Steep slopes that hold it between them
 *   count as a floor.
 * - It rides kinematic and rigid bodies, without turning with them. Kinematic ones push it. A jump from one that
 *   rises gains that speed.
 * - It pushes rigid bodies with up to 600 newtons, enough for 120 kg at the default friction. Its `mass` weighs on
 *   the one that it stands on. They cannot push it.
 * - One that is spawned inside something leaves by the shortest way. One that grows under a low roof keeps its feet on
 *   the floor.
 */
export const CharacterBody = /* @__PURE__ */ withJsx(core.CharacterBody)

/**
 * Is moved by gravity and by what it hits. One with no collider does not move. The distances and speeds below are in
 * metres, which are units unless the world's `unitsPerMeter` says otherwise.
 *
 * With `rect`, `circle` or `polygon` colliders it is 2D: it moves on the `collisionPlane` and turns about the third axis,
 * and the other parts of its vectors and locks do nothing. Rapier's 2D build loads with the first one, and no tick runs
 * until then. The first of a level that is spawned within a tick starts to move in the next.
 *
 * - `velocity` and `angularVelocity` can be read or written at any time. Writing its Transform, or moving its parent,
 *   moves it and wakes it, and it keeps its velocity. Its ancestors must be scaled evenly and not mirrored.
 * - It slides over static and kinematic shapes that lie flush, within 0.004 metres, as over one.
 * - It touches a solid within 0.02 metres. The enter comes in the tick that resolves the impact, which can be the one
 *   after it arrives.
 * - A body that stays slower than about 0.1 metres a second for half a second sleeps. It stops, even in empty space,
 *   until it is hit or written to.
 * - A value that cannot be, such as a mass of 0, is reported as `INVALID_BODY` and set to its default.
 *
 * A run repeats exactly from a new world, and from the start of a `<Scene>`. A body that outlasts the restart of a scene
 * goes on awake from its pose and velocities.
 *
 * A snapshot holds Rapier's whole state, so stacks, sleepers and contacts go on exactly. Its size and cost grow with
 * the number of colliders, and with the triangles of hulls and meshes. Where Rapier or a collider's model has yet to
 * load, a restore holds the clock, so await `world.ready()` before you step or query.
 *
 * Each release of Playset depends on exactly one version of Rapier, which reads only its own snapshots. A save that was
 * made with another version opens too: its bodies start awake, from their components' poses and velocities, and
 * contacts that hold are not told again. The run may differ from there, so a replay with rigid bodies is exact only with
 * the version that recorded it.
 */
export const RigidBody = /* @__PURE__ */ withJsx(core.RigidBody)

/**
 * Holds the body at or above its entity to the one at or above `to`, or to the world. It is the same in 2D and 3D. An
 * entity has one joint, so put further ones on its children.
 *
 * - One side has to be a rigid body. The other may be any entity, which the joint then follows and never moves.
 * - It starts in the next physics phase, from the poses that the two have then. A change to `type`, `to` or to an
 *   anchor or axis starts it again. Limits, motors and the rest can change at any time.
 * - It holds on when a side is moved or teleported, so move both, or set `broken` meanwhile.
 * - When its partner is destroyed it ends, with no event, until `to` is another.
 * - A missing or impossible partner or value is reported once, as `INVALID_JOINT`. The joint is left out until that is
 *   put right.
 */
export const Joint = /* @__PURE__ */ withJsx(core.Joint)

/**
 * Lets its entity's glTF model go limp, from the pose and velocity that it has. Put it beside the `MeshRenderer`, and
 * take it away to give the model back to its clips.
 *
 * - It picks up to 24 bones by the size of the skin that they move, and fits a capsule or box to each. Bones that move
 *   no skin, fingers and carried things go with the limb above them. Arms and legs get elbows and knees.
 * - Each limb is an entity with a `RigidBody`, `Collider`, `Joint` and `RagdollLimb`, which queries find and impulses
 *   move. `mass`, `stiffness`, `layer`, `mask` and `bones` are read as they are spawned. If one is destroyed, it starts again.
 * - The character is the nearest entity at or above it with a `CharacterBody` or a capsule, or else its own. That one's
 *   colliders are off meanwhile, and it follows the hips, so it gets up where it lay. `world.teleport` moves them both.
 * - It starts in the next physics phase, or the one after if it is added within a tick. A model's first ragdoll holds
 *   the clock while its vertices are read.
 */
export const Ragdoll = /* @__PURE__ */ withJsx(core.Ragdoll)

/** Marks a body that a `<Ragdoll>` has spawned. Read it to tell whose limb a ray or a collision has met. */
export const RagdollLimb = /* @__PURE__ */ withJsx(core.RagdollLimb)

/**
 * Drives its entity's 3D rigid body on the `<Wheel>`s of its children, along its own +Z. Write `throttle`, `steer` and
 * `brake`. It needs a collider that clears the ground, and brings a `RigidBody` of 500 kg. It drives the same at any mass.
 *
 * - With no throttle it rolls to a halt, and stays put on slopes of up to 8 degrees. On steeper ones it needs the brake.
 * - Its wheels ride on what would stop its body, characters aside, and press on rigid bodies. A moving floor carries it.
 * - A vehicle or wheel that cannot work is reported once, as `INVALID_BODY`, and left out.
 */
export const Vehicle = /* @__PURE__ */ withJsx(core.Vehicle)

/**
 * A wheel of the `<Vehicle>` on its parent. Put its entity where the wheel's centre is while the vehicle stands. Physics then
 * steers it, rolls it about the vehicle's X and lifts it, on top of the Transform that the game gave it.
 *
 * It is one ray, and needs no collider. It climbs steps of up to about its radius.
 */
export const Wheel = /* @__PURE__ */ withJsx(core.Wheel)
