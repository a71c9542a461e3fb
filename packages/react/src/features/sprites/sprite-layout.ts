// What the two instance buffers hold for each sprite. Its pose is that of the last tick, with the way back to the tick
// before, as in `TickPoses`.

/** The floats that change as a sprite moves and plays: its position, then `FRAME` and `SHIFT`. */
export const MOTION_SIZE = 7
/** The row of the frame that it shows, in the `FrameTable`. */
export const FRAME = 3
/** Three floats: its earlier position minus the later. */
export const SHIFT = 4

/** The floats that seldom change. Where each is follows. */
export const APPEARANCE_SIZE = 18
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
/** Four floats: the quaternion that turns the axes into those of the tick before. */
export const TURN = 12
/** Two floats: the earlier length of each axis, divided by the later. */
export const RATIOS = 16

/** The bits of `STYLE`. The lowest three say which of its draw call's textures the sprite reads. */
export const TEXTURE_BITS = 7
export const SMOOTH = 8
export const BILLBOARD = 16
export const UPRIGHT = 32
export const ANCHORED = 64
