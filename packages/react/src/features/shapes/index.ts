// Draws shapes and trails, each kind as the quads of one `FlatBatch`. A rectangle or a circle is one quad, whose fragment
// shader measures the distance to its edge. A polygon is its triangles and a smooth rim. A line, a trail or the stroke of
// a polygon is a quad for each segment, and neighbours share out the pixels at their joint, so that none is blended twice.

import * as core from '#core'
import { withDrawer } from '../../engine.js'
import { ShapeDrawer } from './shape-drawer.js'
import { TrailDrawer } from './trail-drawer.js'

/**
 * A rectangle, circle, polygon or line, filled or stroked, with smooth edges at any zoom. Shapes are painted in one order
 * with sprites and text, and all that are next to each other in it share a draw call. On one entity, a shape is in front
 * of a sprite and behind text.
 *
 * A line has round ends and joints, and faces the camera wherever its points are. The stroke of a polygon has round
 * joints. The pointer finds the fill and the stroke, and not the inside of an empty shape. A size or a point that is no
 * finite number is reported once, and that shape is left out.
 */
export const Shape = /* @__PURE__ */ withDrawer(core.Shape, (view) => new ShapeDrawer(view))

/**
 * A ribbon along the path that its entity has taken, which narrows and fades with age and faces the camera. It moves
 * smoothly between ticks, stands still in a `Freeze`, and is saved. `world.teleport` leaves a gap in it.
 *
 * It is painted at its entity's place in the order, behind that entity's sprite, and lets the pointer through.
 *
 * When its entity or the component goes, what is left of it fades as usual, on a presentation-only entity. A restore or
 * the end of its scene clears that, and so does `visible: false` beforehand. At most a sixteenth of the world's
 * `capacity` fade like this at once, and none in a world that has been three quarters full.
 */
export const Trail = /* @__PURE__ */ withDrawer(core.Trail, (view) => new TrailDrawer(view))
