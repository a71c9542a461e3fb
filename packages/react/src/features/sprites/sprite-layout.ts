// What the two instance buffers hold for each sprite. The vertex shader reads them as vec4 attributes.

/** The floats that change as a sprite moves and plays: its position, then `FRAME`. */
export const MOTION_SIZE = 4
/** The row of the frame that it shows, in the `FrameTable`. */
export const FRAME = 3

/** The floats that seldom change. Where each is follows. */
export const APPEARANCE_SIZE = 12
/** Three floats, in world space. */
export const X_AXIS = 0
export const ANCHOR_X = 3
/** Three floats, in world space. */
export const Y_AXIS = 4
export const ANCHOR_Y = 7
/** Red + 256 green + 65536 blue, in sRGB. */
export const TINT = 8
export const OPACITY = 9
export const STYLE = 10
/** flipX + 2 flipY. */
export const FLIPS = 11

/** The bits of `STYLE`. The lowest three say which of its draw call's textures the sprite reads. */
export const TEXTURE_BITS = 7
export const SMOOTH = 8
export const BILLBOARD = 16
export const UPRIGHT = 32
export const ANCHORED = 64
