// What a quad of a shape holds. Its four vectors depend on its kind:
//
// | Kind         | first         | second                        | third                    | fourth     |
// | ------------ | ------------- | ----------------------------- | ------------------------ | ---------- |
// | RECT         | centre        | half size, corner radius      |                          |            |
// | CIRCLE       | centre        | radius twice                  | middle angle, half arc   |            |
// | TRIANGLE     | corner        | corner                        | corner                   | z          |
// | RIM          | corner        | corner                        |                          | z          |
// | EDGE, LINE   | point before  | start                         | end                      | point after|
//
// A corner of a polygon is x, y, and the directions of its two edges as angles, going round anticlockwise. The w of a
// point before or after is 1 if there is one.

export const SHAPE_ATTRIBUTES = { first: 4, second: 4, third: 4, fourth: 4, paint: 4, style: 3 }
export const QUAD_SIZE = 23

/** Where the attributes start in a quad. */
export const FIRST = 0
export const SECOND = 4
export const THIRD = 8
export const FOURTH = 12
/** The fill's colour and opacity, and the stroke's. */
export const PAINT = 16
/** The kind, the stroke's width, and 1 for a shape that is filled. */
export const STYLE = 20

export const RECT = 0
export const CIRCLE = 1
export const TRIANGLE = 2
/** The pixel along an edge of a polygon in which its fill fades out. */
export const RIM = 3
/** A segment of a polygon's stroke, which lies in its plane. */
export const EDGE = 4
/** A segment that faces the camera. */
export const LINE = 5
