// The bits of `ShapeTable.traits`.

/** The two lowest bits hold the geometry's `shapeType`. */
export const SHAPE_TYPE = 3
export const STATIC = 4
export const AREA = 8
export const KINEMATIC = 16
export const CHARACTER = 32
export const SWEPT = 64
export const ONE_WAY = 128
export const RIGID = 256

/** Every body that can block. */
export const SOLID = STATIC | KINEMATIC | CHARACTER | RIGID
/** The shapes that are tested along their whole path since the last tick, and not only where they are now. */
export const HAS_PATH = KINEMATIC | CHARACTER | SWEPT | RIGID
/** The bodies that carry the characters who stand on them. */
export const CARRIES = KINEMATIC | RIGID
