// Rectangles, circles, polygons and lines, and the trails of things that move. A `Shape` is only data. A `Trail` records
// its entity's path at the end of each tick, in a field, so that it is saved and rewound with the rest.

export { Shape } from './shape.js'
export { Trail } from './trail.js'
